// A quad as the CPU back end sees it: where its corners fall, and which texel each pixel shows.
#pragma once

#include "engine/render/atlas.h"

// Corners are rounded to this fraction of a pixel, as GPUs round them.
enum { SUBPIXEL_BITS = 8, SUBPIXELS = 1 << SUBPIXEL_BITS, PIXEL_CENTER = SUBPIXELS / 2 };

// Texel coordinates are fixed point, with this many bits after the point.
enum { TEXEL_BITS = 32 };
#define ONE_TEXEL (INT64_C(1) << TEXEL_BITS)
// From a smooth sample to the first of the texels that it mixes: half a texel, less the half of a
// 256th that rounds its weights.
#define SMOOTH_OFFSET (ONE_TEXEL / 2 - ONE_TEXEL / 512)

// The rows that are being painted. Others are neither read nor written.
typedef struct band {
    color *pixels; // Of the whole view.
    int width;
    int top, bottom;
} band;

typedef struct brush {
    const color *texels; // Of an atlas_image. NULL for plain colour.
    int pitch;           // That image's width.
    texel_box source;
    color factor;
    bool multiply, smooth;
} brush;

typedef struct fixed_point {
    int64_t x, y;
} fixed_point;

typedef struct texel_map {
    vec2 origin;       // The texel coordinates at the centre of pixel (0, 0),
    vec2 per_x, per_y; // and their change with each pixel.
} texel_map;

static inline int confine(int64_t number, int least, int most)
{
    number = number < least ? least : number;
    return (int)(number > most ? most : number);
}

static inline color *band_row(const band *target, int y)
{
    return target->pixels + (size_t)y * (size_t)target->width;
}

// The first pixel whose centre is at or past `edge`.
static inline int64_t first_pixel(int64_t edge)
{
    return (edge + PIXEL_CENTER - 1) >> SUBPIXEL_BITS;
}

static inline int first_column(const band *target, int64_t edge)
{
    return confine(first_pixel(edge), 0, target->width);
}

static inline int first_row(const band *target, int64_t edge)
{
    return confine(first_pixel(edge), target->top, target->bottom);
}

static inline brush brush_of(const paint *fill, const atlas *images, bool smooth)
{
    const atlas_image *picture = &images->images.items[fill->image];
    return (brush){ .texels = picture->pixels,
                    .pitch = picture->width,
                    .source = fill->source,
                    .factor = paint_factor(fill),
                    .multiply = fill->blend == BLEND_MULTIPLY,
                    .smooth = smooth && !fill->crisp };
}

static inline void snap_corners(const draw_quad *quad, fixed_point corners[4])
{
    for (int i = 0; i < 4; i++) {
        corners[i] = (fixed_point){ llrint((quad->corners[i].x - CORNER_BIAS) * SUBPIXELS),
                                    llrint((quad->corners[i].y - CORNER_BIAS) * SUBPIXELS) };
    }
}

static inline bool is_upright(const fixed_point c[4])
{
    return c[0].y == c[1].y && c[1].x == c[2].x && c[2].y == c[3].y && c[3].x == c[0].x;
}

static inline void order_by_y(fixed_point *a, fixed_point *b)
{
    fixed_point first = *a, second = *b;
    bool swapped = second.y < first.y;
    *a = (fixed_point){ swapped ? second.x : first.x, swapped ? second.y : first.y };
    *b = (fixed_point){ swapped ? first.x : second.x, swapped ? first.y : second.y };
}

static inline vec2 offset_between(fixed_point from, fixed_point to)
{
    return (vec2){ (double)(to.x - from.x) / SUBPIXELS, (double)(to.y - from.y) / SUBPIXELS };
}

static inline vec2 texel_at_pixel(const texel_map *map, double x, double y)
{
    return vec2_along(vec2_along(map->origin, map->per_x, x), map->per_y, y);
}

static inline texel_map map_texels(const fixed_point corners[4], const brush *fill)
{
    const texel_box *box = &fill->source;
    vec2 across = offset_between(corners[0], corners[1]);
    vec2 down = offset_between(corners[0], corners[3]);
    vec2 start = offset_between(corners[0], (fixed_point){ PIXEL_CENTER, PIXEL_CENTER });
    double area = vec2_cross(across, down);
    vec2 size = { box->right - box->left, box->bottom - box->top };
    double bias = fill->smooth ? 0 : SAMPLE_BIAS;
    texel_map map = { { box->left + bias, box->top + bias } };
    if (area != 0) {
        map.per_x = (vec2){ size.x * down.y / area, -size.y * across.y / area };
        map.per_y = (vec2){ -size.x * down.x / area, size.y * across.x / area };
    }
    map.origin = texel_at_pixel(&map, start.x, start.y);
    return map;
}
