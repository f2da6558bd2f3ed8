#include "engine/render/raster.h"

#include "engine/render/raster_span.h"

// Corners are rounded to this fraction of a pixel, as GPUs round them.
enum { SUBPIXELS = 256, PIXEL_CENTER = SUBPIXELS / 2 };

typedef struct fixed_point {
    int64_t x, y;
} fixed_point;

// One quad on its way to the pixels.
typedef struct job {
    color *pixels;
    int width, height;
    fixed_point corners[4];
    span_paint fill;
    vec2 origin;       // The texel coordinates at the centre of pixel (0, 0),
    vec2 per_x, per_y; // and their change with each pixel.
} job;

static int64_t divide_up(int64_t a, int64_t b)
{
    return a / b + (a % b > 0);
}

// The first pixel whose centre is at or past `edge`, held within the view.
static int first_pixel(int64_t edge, int size)
{
    int64_t pixel = divide_up(edge - PIXEL_CENTER, SUBPIXELS);
    return pixel < 0 ? 0 : pixel > size ? size : (int)pixel;
}

static int64_t to_fixed(double texels)
{
    return (int64_t)(clamp(texels, -1e6, 1e6) * (double)(INT64_C(1) << TEXEL_BITS));
}

static vec2 offset_between(fixed_point from, fixed_point to)
{
    return (vec2){ (double)(to.x - from.x) / SUBPIXELS, (double)(to.y - from.y) / SUBPIXELS };
}

static void map_texels(job *j)
{
    const texel_box *box = &j->fill.source;
    vec2 across = offset_between(j->corners[0], j->corners[1]);
    vec2 down = offset_between(j->corners[0], j->corners[3]);
    vec2 start = offset_between(j->corners[0], (fixed_point){ PIXEL_CENTER, PIXEL_CENTER });
    double area = vec2_cross(across, down);
    vec2 size = { box->right - box->left, box->bottom - box->top };
    if (area != 0) {
        j->per_x = (vec2){ size.x * down.y / area, -size.y * across.y / area };
        j->per_y = (vec2){ -size.x * down.x / area, size.y * across.x / area };
    }
    double bias = j->fill.smooth ? 0 : SAMPLE_BIAS;
    j->origin = vec2_along((vec2){ box->left + bias, box->top + bias }, j->per_x, start.x);
    j->origin = vec2_along(j->origin, j->per_y, start.y);
    j->fill.step_u = to_fixed(j->per_x.x);
    j->fill.step_v = to_fixed(j->per_x.y);
}

static inline void fill_row(const job *j, int y, int left, int right)
{
    if (left < right) {
        vec2 texel = vec2_along(vec2_along(j->origin, j->per_x, left), j->per_y, y);
        raster_span(j->pixels + (size_t)y * (size_t)j->width + left, right - left, &j->fill,
                    to_fixed(texel.x), to_fixed(texel.y));
    }
}

static void fill_upright(const job *j)
{
    fixed_point a = j->corners[0];
    fixed_point b = j->corners[2];
    int left = first_pixel(a.x < b.x ? a.x : b.x, j->width);
    int right = first_pixel(a.x < b.x ? b.x : a.x, j->width);
    int bottom = first_pixel(a.y < b.y ? b.y : a.y, j->height);
    for (int y = first_pixel(a.y < b.y ? a.y : b.y, j->height); y < bottom; y++) {
        fill_row(j, y, left, right);
    }
}

// The first pixel of row `y` that is on or right of an edge. It is exact, and the same from either
// side, so triangles that share the edge leave no gap and paint nothing twice.
static int crossing(const job *j, fixed_point top, fixed_point bottom, int y)
{
    int64_t drop = (int64_t)y * SUBPIXELS + PIXEL_CENTER - top.y;
    return first_pixel(top.x + divide_up((bottom.x - top.x) * drop, bottom.y - top.y), j->width);
}

static void order_by_y(fixed_point *a, fixed_point *b)
{
    if (b->y < a->y) {
        fixed_point kept = *a;
        *a = *b;
        *b = kept;
    }
}

static void fill_triangle(const job *j, fixed_point top, fixed_point middle, fixed_point bottom)
{
    order_by_y(&top, &middle);
    order_by_y(&middle, &bottom);
    order_by_y(&top, &middle);
    int bend = first_pixel(middle.y, j->height);
    int end = first_pixel(bottom.y, j->height);
    for (int y = first_pixel(top.y, j->height); y < end; y++) {
        int a = crossing(j, top, bottom, y);
        int b = y < bend ? crossing(j, top, middle, y) : crossing(j, middle, bottom, y);
        fill_row(j, y, a < b ? a : b, a < b ? b : a);
    }
}

static int64_t snap(float coordinate)
{
    return llrint((coordinate - CORNER_BIAS) * SUBPIXELS);
}

static void draw_quad_at(job *j, const draw_quad *quad)
{
    const fixed_point *c = j->corners;
    for (int i = 0; i < 4; i++) {
        j->corners[i] = (fixed_point){ snap(quad->corners[i].x), snap(quad->corners[i].y) };
    }
    if (j->fill.picture) {
        map_texels(j);
    }
    if (c[0].y == c[1].y && c[1].x == c[2].x && c[2].y == c[3].y && c[3].x == c[0].x) {
        fill_upright(j);
    } else {
        fill_triangle(j, c[0], c[1], c[2]);
        fill_triangle(j, c[0], c[2], c[3]);
    }
}

void raster_draw(color *pixels, const draw_list *list, const atlas *images, bool smooth)
{
    for (size_t i = 0; i < (size_t)list->width * (size_t)list->height; i++) {
        pixels[i] = list->clear;
    }
    for (int i = 0; i < list->quads.count; i++) {
        const paint *fill = &list->quads.items[i].paint;
        job j = { pixels, list->width, list->height,
                  .fill = { fill->image ? &images->images.items[fill->image] : NULL, fill->source,
                            paint_factor(fill), fill->blend == BLEND_MULTIPLY,
                            smooth && !fill->crisp } };
        draw_quad_at(&j, &list->quads.items[i]);
    }
}
