// Points, rectangles and colours. Units are pixels; y points down and angles turn clockwise.
#pragma once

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

// Reads "#rgb", "#rrggbb" or "#rrggbbaa".
bool color_parse(const char *text, color *out);

enum { COLOR_TEXT_SIZE = 10 };
// Writes "#rrggbb", or "#rrggbbaa" unless it is opaque.
void color_format(color shade, char text[COLOR_TEXT_SIZE]);
