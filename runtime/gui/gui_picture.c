// The toolkit draws clipped triangles with a colour at each corner. A draw list has neither
// clipping nor gradients, so both are done here.
#include "runtime/gui/gui.h"

#include "engine/core/bounds.h"

// A gradient is painted in patches of this many pixels.
enum { PATCH = 3 };

// Keeps the part of a convex polygon where the dot product with `normal` is at most `limit`.
static int cut(const vec2 *points, int count, vec2 normal, double limit, vec2 *out)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        vec2 from = points[i], to = points[(i + 1) % count];
        double a = vec2_dot(from, normal) - limit, b = vec2_dot(to, normal) - limit;
        if (a <= 0) {
            out[kept++] = from;
        }
        if (a * b < 0) {
            out[kept++] = vec2_along(from, vec2_sub(to, from), a / (a - b));
        }
    }
    return kept;
}

static void add_plain(draw_list *list, const vec2 *corners, int count, color tint, bounds clip)
{
    vec2 a[24], b[24]; // A cut adds one corner to a convex polygon, and at most half again to any.
    count = cut(corners, count, (vec2){ 1, 0 }, clip.high.x, a);
    count = cut(a, count, (vec2){ -1, 0 }, -clip.low.x, b);
    count = cut(b, count, (vec2){ 0, 1 }, clip.high.y, a);
    count = cut(a, count, (vec2){ 0, -1 }, -clip.low.y, b);
    for (int i = 1; i + 1 < count; i += 2) {
        draw_list_add(list, (vec2[]){ b[0], b[i], b[i + 1], b[i + 2 < count ? i + 2 : i + 1] },
                      &(paint){ .tint = tint });
    }
}

static bool is_same(color a, color b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

static color mix(color a, color b, double t)
{
    return (color){ (uint8_t)lerp(a.r, b.r, t), (uint8_t)lerp(a.g, b.g, t),
                    (uint8_t)lerp(a.b, b.b, t), (uint8_t)lerp(a.a, b.a, t) };
}

// The corners are those of an upright box.
static void add_gradient(draw_list *list, const im_corner *c, bounds clip)
{
    vec2 size = vec2_sub(c[2].at, c[0].at);
    bool varies_across = !is_same(c[0].tint, c[1].tint) || !is_same(c[3].tint, c[2].tint);
    bool varies_down = !is_same(c[0].tint, c[3].tint) || !is_same(c[1].tint, c[2].tint);
    int across = varies_across ? (int)ceil(size.x / PATCH) : 1;
    int down = varies_down ? (int)ceil(size.y / PATCH) : 1;
    for (int i = 0; i < across * down; i++) {
        int col = i % across, row = i / across;
        double u = (col + 0.5) / across, v = (row + 0.5) / down;
        vec2 low = { c[0].at.x + size.x * col / across, c[0].at.y + size.y * row / down };
        vec2 high = { c[0].at.x + size.x * (col + 1) / across,
                      c[0].at.y + size.y * (row + 1) / down };
        add_plain(list, (vec2[]){ low, { high.x, low.y }, high, { low.x, high.y } }, 4,
                  mix(mix(c[0].tint, c[1].tint, u), mix(c[3].tint, c[2].tint, u), v), clip);
    }
}

// Takes whole texels off the ends of one axis of a picture, until it lies between `low` and `high`.
static bool crop(double edges[2], double texels[2], double low, double high)
{
    double step = (edges[1] - edges[0]) / (texels[1] - texels[0]);
    for (int end = 0; end < 2; end++) {
        double outside = fabs(edges[end] - clamp(edges[end], low, high));
        double dropped = ceil(outside / fabs(step) - 1e-3) * (end ? -1 : 1);
        texels[end] += dropped;
        edges[end] += dropped * step;
    }
    return texels[0] < texels[1];
}

static void add_image(draw_list *list, const im_corner *c, asset_id picture, vec2 scale,
                      bounds clip)
{
    double xs[2] = { c[0].at.x, c[2].at.x }, ys[2] = { c[0].at.y, c[2].at.y };
    double us[2] = { round(c[0].texel.x * scale.x), round(c[2].texel.x * scale.x) };
    double vs[2] = { round(c[0].texel.y * scale.y), round(c[2].texel.y * scale.y) };
    vec2 corners[4] = { c[0].at, c[1].at, c[2].at, c[3].at };
    bool shown = us[0] < us[1] && vs[0] < vs[1];
    if (c[0].at.y == c[1].at.y && c[0].at.x == c[3].at.x) {
        shown =
            shown && crop(xs, us, clip.low.x, clip.high.x) && crop(ys, vs, clip.low.y, clip.high.y);
        for (int i = 0; i < 4; i++) {
            corners[i] = (vec2){ xs[i == 1 || i == 2], ys[i >= 2] };
        }
    } else {
        for (int i = 0; i < 4; i++) {
            shown &= bounds_hold(clip, (bounds){ corners[i], corners[i] });
        }
    }
    if (shown) {
        texel_box source = { (uint16_t)us[0], (uint16_t)vs[0], (uint16_t)us[1], (uint16_t)vs[1] };
        draw_list_add(list, corners, &(paint){ source, picture, c[0].tint, .crisp = true });
    }
}

static void add_shape(void *context, const im_corner *c, int count, uint32_t picture, rect clip)
{
    gui *ui = context;
    if (count == 4 && (picture || c[0].texel.x != c[2].texel.x)) {
        add_image(&ui->picture, c, picture ? picture : ui->font,
                  picture ? (vec2){ 1, 1 } : ui->font_size, bounds_of_rect(clip));
    } else if (count == 4 && !is_same(c[0].tint, c[2].tint)) {
        add_gradient(&ui->picture, c, bounds_of_rect(clip));
    } else {
        add_plain(&ui->picture, (vec2[]){ c[0].at, c[1].at, c[2].at, c[count - 1].at }, count,
                  c[0].tint, bounds_of_rect(clip));
    }
}

draw_list *gui_start_picture(gui *ui)
{
    pixel_box all = renderer_window_box(ui->output);
    ui->picture.width = all.width;
    ui->picture.height = all.height;
    draw_list_reset(&ui->picture);
    return &ui->picture;
}

void gui_finish_picture(gui *ui)
{
    im_paint(ui->toolkit, add_shape, ui);
    renderer_draw_over(ui->output, &ui->picture);
}
