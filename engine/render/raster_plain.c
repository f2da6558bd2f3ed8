#include "engine/render/raster_plain.h"

typedef struct job {
    const band *target;
    brush fill;
    texel_map map;
} job;

static color texel_at(const brush *fill, int64_t x, int64_t y)
{
    int row = confine(y, fill->source.top, fill->source.bottom - 1);
    return fill->texels[row * fill->pitch + confine(x, fill->source.left, fill->source.right - 1)];
}

// `weight` is out of 256.
static uint8_t mix_channel(int a, int b, int weight)
{
    return (uint8_t)((a * (256 - weight) + b * weight + 128) >> 8);
}

static color mix(color a, color b, int weight)
{
    return (color){ mix_channel(a.r, b.r, weight), mix_channel(a.g, b.g, weight),
                    mix_channel(a.b, b.b, weight), mix_channel(a.a, b.a, weight) };
}

static color sample(const brush *fill, int64_t u, int64_t v)
{
    if (!fill->smooth) {
        return texel_at(fill, u >> TEXEL_BITS, v >> TEXEL_BITS);
    }
    u -= SMOOTH_OFFSET;
    v -= SMOOTH_OFFSET;
    int64_t x = u >> TEXEL_BITS, y = v >> TEXEL_BITS;
    int across = (int)(u >> (TEXEL_BITS - 8) & 255), down = (int)(v >> (TEXEL_BITS - 8) & 255);
    return mix(mix(texel_at(fill, x, y), texel_at(fill, x + 1, y), across),
               mix(texel_at(fill, x, y + 1), texel_at(fill, x + 1, y + 1), across), down);
}

static color product(color a, color b)
{
    return (color){ channel_product(a.r, b.r), channel_product(a.g, b.g), channel_product(a.b, b.b),
                    channel_product(a.a, b.a) };
}

static uint8_t blend_channel(int under, int over, int alpha)
{
    return (uint8_t)confine(over + channel_product(under, 255 - alpha), 0, 255);
}

static color blend(color under, color over, bool multiply)
{
    color top = multiply ? product(over, under) : over;
    return (color){ blend_channel(under.r, top.r, over.a), blend_channel(under.g, top.g, over.a),
                    blend_channel(under.b, top.b, over.a), blend_channel(under.a, top.a, over.a) };
}

static int64_t to_fixed(double texels)
{
    return (int64_t)(clamp(texels, -1e6, 1e6) * (double)ONE_TEXEL);
}

// Between two edges, in either order.
static void fill_row(const job *j, int y, int64_t edge, int64_t other_edge)
{
    int left = first_column(j->target, edge < other_edge ? edge : other_edge);
    int right = first_column(j->target, edge < other_edge ? other_edge : edge);
    vec2 start = texel_at_pixel(&j->map, left, y);
    int64_t u = to_fixed(start.x), step_u = to_fixed(j->map.per_x.x);
    int64_t v = to_fixed(start.y), step_v = to_fixed(j->map.per_x.y);
    color *row = band_row(j->target, y);
    for (int x = left; x < right; x++) {
        color texel = j->fill.texels ? sample(&j->fill, u, v) : COLOR_WHITE;
        row[x] = blend(row[x], product(texel, j->fill.factor), j->fill.multiply);
        // A sliver that stretches across a wide view could overflow them.
        u = (int64_t)((uint64_t)u + (uint64_t)step_u);
        v = (int64_t)((uint64_t)v + (uint64_t)step_v);
    }
}

static void fill_upright(const job *j, fixed_point top, fixed_point bottom)
{
    order_by_y(&top, &bottom);
    for (int y = first_row(j->target, top.y); y < first_row(j->target, bottom.y); y++) {
        fill_row(j, y, top.x, bottom.x);
    }
}

// Where an edge crosses the centres of row `y`, rounded up. It is exact, and the same from either
// side, so triangles that share the edge leave no gap and paint nothing twice.
static int64_t crossing(fixed_point top, fixed_point bottom, int y)
{
    int64_t run = (bottom.x - top.x) * ((int64_t)y * SUBPIXELS + PIXEL_CENTER - top.y);
    int64_t height = bottom.y - top.y;
    return top.x + run / height + (run % height > 0);
}

static void fill_triangle(const job *j, fixed_point top, fixed_point middle, fixed_point bottom)
{
    order_by_y(&top, &middle);
    order_by_y(&middle, &bottom);
    order_by_y(&top, &middle);
    int bend = first_row(j->target, middle.y);
    for (int y = first_row(j->target, top.y); y < first_row(j->target, bottom.y); y++) {
        fill_row(j, y, crossing(top, bottom, y),
                 y < bend ? crossing(top, middle, y) : crossing(middle, bottom, y));
    }
}

void raster_plain(const band *target, const draw_quad *quad, const atlas *images, bool smooth)
{
    fixed_point c[4];
    snap_corners(quad, c);
    job j = { target, brush_of(&quad->paint, images, smooth) };
    j.map = map_texels(c, &j.fill);
    if (is_upright(c)) {
        fill_upright(&j, c[0], c[2]);
    } else {
        fill_triangle(&j, c[0], c[1], c[2]);
        fill_triangle(&j, c[0], c[2], c[3]);
    }
}
