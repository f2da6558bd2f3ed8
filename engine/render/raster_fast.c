#include "engine/render/raster_fast.h"

#include <stdlib.h>

#include "engine/core/attributes.h"
#include "engine/render/raster_plain.h"

enum { SPAN_LIMIT = 64 };

// A quad that is being cut into spans.
typedef struct cutter {
    const blitter *tools;
    const band *target;
    const brush *fill;
    texel_map map;
    int count;
    span spans[SPAN_LIMIT];
} cutter;

// The first pixel on or right of an edge, row after row. It is kept as a whole number and a
// fraction, so that it stays exact with no division.
typedef struct edge {
    int64_t x, fraction;
    int64_t step, step_fraction;
    int64_t denominator;
} edge;

static inline int64_t to_fixed(double texels)
{
    return (int64_t)(texels * (double)ONE_TEXEL);
}

static void flush(cutter *cut)
{
    if (cut->fill->texels) {
        cut->tools->sample(cut->target, cut->fill, cut->spans, cut->count,
                           to_fixed(cut->map.per_x.x), to_fixed(cut->map.per_x.y));
    } else {
        cut->tools->fill(cut->target, cut->fill, cut->spans, cut->count);
    }
    cut->count = 0;
}

// Rounds down, so that what is left is never negative.
static inline int64_t divide(int64_t a, int64_t b, int64_t *left)
{
    int64_t short_by = a % b < 0;
    *left = a % b + short_by * b;
    return a / b - short_by;
}

// From row `y` on. An edge that crosses no row is never stepped, and so may be level.
static inline edge edge_from(fixed_point top, fixed_point bottom, int y)
{
    int64_t run = bottom.x - top.x;
    int64_t height = bottom.y > top.y ? bottom.y - top.y : 1;
    int64_t drop = (int64_t)y * SUBPIXELS + PIXEL_CENTER - top.y;
    edge e = { .denominator = height * SUBPIXELS };
    e.x = divide((top.x + PIXEL_CENTER) * height + run * drop - 1, e.denominator, &e.fraction);
    e.step = divide(run * SUBPIXELS, e.denominator, &e.step_fraction);
    return e;
}

static inline void edge_advance(edge *e)
{
    int64_t sum = e->fraction + e->step_fraction;
    bool carry = sum >= e->denominator;
    e->x += e->step + carry;
    e->fraction = carry ? sum - e->denominator : sum;
}

static void cut_rows(cutter *cut, edge left, edge right, int y, int end)
{
    const texel_map map = cut->map;
    int width = cut->target->width;
    while (y < end) {
        int stop = confine(y + SPAN_LIMIT - cut->count, y, end);
        span *next = cut->spans + cut->count;
        for (; y < stop; y++, edge_advance(&left), edge_advance(&right)) {
            int from = confine(left.x, 0, width), to = confine(right.x, 0, width);
            if (from < to) {
                vec2 texel = texel_at_pixel(&map, from, y);
                *next++ = (span){ y, from, to, to_fixed(texel.x), to_fixed(texel.y) };
            }
        }
        cut->count = (int)(next - cut->spans);
        if (cut->count == SPAN_LIMIT) {
            flush(cut);
        }
    }
}

static void cut_triangle(cutter *cut, fixed_point top, fixed_point middle, fixed_point bottom)
{
    order_by_y(&top, &middle);
    order_by_y(&middle, &bottom);
    order_by_y(&top, &middle);
    // 1 if the long edge is the right one.
    int side = (middle.x - top.x) * (bottom.y - top.y) < (bottom.x - top.x) * (middle.y - top.y);
    const fixed_point ends[] = { top, middle, bottom };
    for (int half = 0; half < 2; half++) {
        int y = first_row(cut->target, ends[half].y);
        int end = first_row(cut->target, ends[half + 1].y);
        if (y < end) {
            edge edges[2];
            edges[side] = edge_from(top, bottom, y);
            edges[!side] = edge_from(ends[half], ends[half + 1], y);
            cut_rows(cut, edges[0], edges[1], y, end);
        }
    }
}

static inline block block_between(const band *target, fixed_point a, fixed_point b)
{
    return (block){ .left = first_column(target, a.x < b.x ? a.x : b.x),
                    .right = first_column(target, a.x < b.x ? b.x : a.x),
                    .top = first_row(target, a.y < b.y ? a.y : b.y),
                    .bottom = first_row(target, a.y < b.y ? b.y : a.y) };
}

// Whether every sample is within a blitter's reach. Three corners lie on the source by definition,
// so only the fourth can stray, unless the quad is so thin that rounding takes over.
static bool is_tame(const texel_map *map, fixed_point fourth)
{
    vec2 place = offset_between((fixed_point){ PIXEL_CENTER, PIXEL_CENTER }, fourth);
    vec2 texel = texel_at_pixel(map, place.x, place.y);
    double rate = fabs(map->per_x.x) + fabs(map->per_x.y) + fabs(map->per_y.x) + fabs(map->per_y.y);
    return rate < BLITTER_REACH && max_of(fabs(texel.x), fabs(texel.y)) < BLITTER_REACH;
}

// False if it is not for a blitter.
NOINLINE static bool paint_spans(const blitter *tools, const band *target, const brush *fill,
                                 const fixed_point c[4])
{
    cutter cut;
    cut.tools = tools;
    cut.target = target;
    cut.fill = fill;
    cut.map = fill->texels ? map_texels(c, fill) : (texel_map){ 0 };
    cut.count = 0;
    if (!is_tame(&cut.map, c[2])) {
        return false;
    }
    if (is_upright(c)) {
        block box = block_between(target, c[0], c[2]);
        cut_rows(&cut, (edge){ box.left, .denominator = 1 }, (edge){ box.right, .denominator = 1 },
                 box.top, box.bottom);
    } else {
        cut_triangle(&cut, c[0], c[1], c[2]);
        cut_triangle(&cut, c[0], c[2], c[3]);
    }
    flush(&cut);
    return true;
}

// Whether a side from one place to another has a pixel for each of its texels. A flipped one that
// ends on a pixel's centre does not count, since that pixel shows a place just past the source.
static inline bool is_unscaled(int64_t from, int64_t to, int texels)
{
    return llabs(to - from) == texels * SUBPIXELS &&
           (from < to || (to & (SUBPIXELS - 1)) != PIXEL_CENTER);
}

static inline int place_in_source(int pixel, int64_t from, int64_t to, int first_texel)
{
    int64_t offset = pixel * SUBPIXELS + PIXEL_CENTER - from;
    return first_texel * SUBPIXELS + (int)(from < to ? offset : -offset);
}

// False if it is not a block.
static inline bool paint_block(const blitter *tools, const band *target, const brush *fill,
                               const fixed_point c[4])
{
    const texel_box *source = &fill->source;
    if (!is_upright(c) ||
        (fill->texels && !(is_unscaled(c[0].x, c[2].x, source->right - source->left) &&
                           is_unscaled(c[0].y, c[2].y, source->bottom - source->top)))) {
        return false;
    }
    block box = block_between(target, c[0], c[2]);
    if (box.left < box.right && box.top < box.bottom) {
        box.u = place_in_source(box.left, c[0].x, c[2].x, source->left);
        box.v = place_in_source(box.top, c[0].y, c[2].y, source->top);
        box.flip_x = c[2].x < c[0].x;
        box.flip_y = c[2].y < c[0].y;
        (!fill->texels  ? tools->cover
         : fill->smooth ? tools->slide
                        : tools->copy)(target, fill, &box);
    }
    return true;
}

void raster_fast(const blitter *tools, const band *target, const draw_quad *quad,
                 const atlas *images, bool smooth)
{
    fixed_point corners[4];
    snap_corners(quad, corners);
    brush fill = brush_of(&quad->paint, images, smooth);
    if (target->width < tools->lanes || !(paint_block(tools, target, &fill, corners) ||
                                          paint_spans(tools, target, &fill, corners))) {
        raster_plain(target, quad, images, smooth);
    }
}
