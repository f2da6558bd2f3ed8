// Points, rectangles and colours. Units are pixels; y points down and angles turn clockwise.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct vec2 {
    double x, y;
} vec2;

typedef struct rect {
    double x, y, width, height;
} rect;

// Straight alpha, not premultiplied.
typedef struct color {
    uint8_t r, g, b, a;
} color;

#define COLOR_WHITE ((color){ 255, 255, 255, 255 })

// A time that is this many seconds short counts as reached, so that six ticks of 1/60 make 0.1.
#define TIME_TOLERANCE 1e-9

static inline double min_of(double a, double b)
{
    return a < b ? a : b;
}

static inline double max_of(double a, double b)
{
    return a > b ? a : b;
}

static inline double clamp(double x, double low, double high)
{
    return min_of(max_of(x, low), high);
}

static inline double lerp(double from, double to, double t)
{
    return from + (to - from) * t;
}

static inline vec2 vec2_add(vec2 a, vec2 b)
{
    return (vec2){ a.x + b.x, a.y + b.y };
}

static inline vec2 vec2_sub(vec2 a, vec2 b)
{
    return (vec2){ a.x - b.x, a.y - b.y };
}

static inline vec2 vec2_scale(vec2 a, double factor)
{
    return (vec2){ a.x * factor, a.y * factor };
}

// a + b * factor
static inline vec2 vec2_along(vec2 a, vec2 b, double factor)
{
    return (vec2){ a.x + b.x * factor, a.y + b.y * factor };
}

static inline double vec2_dot(vec2 a, vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double vec2_cross(vec2 a, vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

static inline double vec2_length(vec2 a)
{
    return sqrt(vec2_dot(a, a));
}

// A quarter turn clockwise.
static inline vec2 vec2_perp(vec2 a)
{
    return (vec2){ -a.y, a.x };
}

// `turn` is the cosine and sine of an angle.
static inline vec2 vec2_rotate(vec2 a, vec2 turn)
{
    return (vec2){ a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x };
}

// The cosine and sine of `angle`.
vec2 vec2_from_angle(double angle);

static inline color color_multiply(color a, color b)
{
    return (color){ (uint8_t)((a.r * b.r + 127) / 255), (uint8_t)((a.g * b.g + 127) / 255),
                    (uint8_t)((a.b * b.b + 127) / 255), (uint8_t)((a.a * b.a + 127) / 255) };
}

// Reads "#rgb", "#rrggbb" or "#rrggbbaa".
bool color_parse(const char *text, color *out);

enum { COLOR_TEXT_SIZE = 10 };
// Writes "#rrggbb", or "#rrggbbaa" unless it is opaque.
void color_format(color shade, char text[COLOR_TEXT_SIZE]);
