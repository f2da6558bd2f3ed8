// The shapes of plain colour: rectangles, circles, lines and polygons.
#include "engine/graphics/shape.h"

#include "engine/core/maths.h"
#include "engine/core/sort.h"

typedef struct brush {
    draw_list *list;
    const draw_space *space;
    paint fill;
} brush;

static void fill_box(const brush *b, double left, double top, double right, double bottom)
{
    vec2 corners[4];
    draw_space_box(b->space, (vec2){ left, top }, (vec2){ right, bottom }, corners);
    draw_list_add(b->list, corners, &b->fill);
}

static void fill_quad(const brush *b, vec2 p, vec2 q, vec2 r, vec2 s)
{
    draw_list_add(b->list, (vec2[]){ p, q, r, s }, &b->fill);
}

static vec2 to_view(const brush *b, vec2 point)
{
    return draw_space_point(b->space, point.x, point.y);
}

static void draw_rect(const brush *b, rect box, bool filled, double width)
{
    double left = min_of(box.x, box.x + box.width);
    double top = min_of(box.y, box.y + box.height);
    double right = left + fabs(box.width);
    double bottom = top + fabs(box.height);
    if (filled || 2 * width >= min_of(right - left, bottom - top)) {
        fill_box(b, left, top, right, bottom);
        return;
    }
    fill_box(b, left, top, right, top + width);
    fill_box(b, left, top + width, left + width, bottom - width);
    fill_box(b, right - width, top + width, right, bottom - width);
    fill_box(b, left, bottom - width, right, bottom);
}

static void draw_ring(const brush *b, vec2 center, double outer, double inner)
{
    // Enough sides that none strays a twentieth of a pixel, and a multiple of four, for symmetry.
    double pixels = outer * max_of(vec2_length(b->space->across), vec2_length(b->space->down));
    int sides = pixels > 0 ? 4 * (int)clamp(ceil(2.5 * sqrt(pixels)), 2, 256) : 0;
    vec2 from = { 1, 0 };
    for (int i = 1; i <= sides; i++) {
        vec2 to = vec2_from_angle(2 * MATHS_PI * (i % sides) / sides);
        fill_quad(b, to_view(b, vec2_along(center, from, outer)),
                  to_view(b, vec2_along(center, to, outer)),
                  to_view(b, vec2_along(center, to, inner)),
                  to_view(b, vec2_along(center, from, inner)));
        from = to;
    }
}

static bool is_same_point(vec2 a, vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

static void draw_path(const brush *b, const vec2 *points, int count, bool closed, double width)
{
    // A thin line along whole coordinates lies between two pixels; this picks the later one.
    vec2 nudge = b->space->snaps ? (vec2){ 1.0 / 64, 1.0 / 64 } : (vec2){ 0 };
    vec2 last_side = { 0 };
    // The bend at the first point is found from the side before it, which must have a length.
    while (closed && count > 1 && is_same_point(points[count - 1], points[0])) {
        count--;
    }
    for (int i = closed ? -1 : 0; i < count - !closed; i++) {
        vec2 from = points[(i + count) % count];
        vec2 to = points[(i + 1) % count];
        vec2 along = vec2_sub(to, from);
        if (vec2_length(along) == 0) {
            continue;
        }
        vec2 side = vec2_scale(vec2_perp(along), width / 2 / vec2_length(along));
        double outward = vec2_cross(last_side, side) > 0 ? -1 : 1;
        vec2 spots[] = { vec2_add(from, side),
                         vec2_add(to, side),
                         vec2_sub(to, side),
                         vec2_sub(from, side),
                         vec2_along(from, last_side, outward),
                         vec2_along(from, side, outward),
                         from };
        for (int j = 0; j < COUNT_OF(spots); j++) {
            spots[j] = vec2_add(to_view(b, spots[j]), nudge);
        }
        if (i >= 0) {
            fill_quad(b, spots[0], spots[1], spots[2], spots[3]);
        }
        if (vec2_cross(last_side, side) != 0) { // The notch on the outside of a bend.
            fill_quad(b, spots[4], spots[5], spots[6], spots[6]);
        }
        last_side = side;
    }
}

// It always turns the same way, and goes round only once.
static bool is_convex(const vec2 *points, int count)
{
    bool left = false;
    bool right = false;
    int reversals = 0;
    for (int i = 0; i < count; i++) {
        vec2 in = vec2_sub(points[(i + 1) % count], points[i]);
        vec2 out = vec2_sub(points[(i + 2) % count], points[(i + 1) % count]);
        left |= vec2_cross(in, out) < 0;
        right |= vec2_cross(in, out) > 0;
        reversals += (in.y > 0) != (out.y > 0);
    }
    return !(left && right) && reversals <= 2;
}

// Fills what a polygon winds around, one row of pixels at a time.
static void fill_rows(const brush *b, const vec2 *points, int count)
{
    sort_item *order = scratch_new(&b->list->space, sort_item, 2 * count);
    double *crossings = scratch_new(&b->list->space, double, count);
    for (int row = 0; row < b->list->height; row++) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            vec2 p = points[i];
            vec2 q = points[(i + 1) % count];
            if ((p.y <= row + 0.5) != (q.y <= row + 0.5)) {
                crossings[i] = lerp(p.x, q.x, (row + 0.5 - p.y) / (q.y - p.y));
                order[found++] = (sort_item){ sort_key_of(crossings[i]), (uint32_t)i };
            }
        }
        sort_items(order, order + count, found);
        for (int i = 0, winding = 0; i + 1 < found; i++) {
            winding += points[order[i].index].y <= row + 0.5 ? 1 : -1;
            double left = crossings[order[i].index];
            double right = crossings[order[i + 1].index];
            if (winding != 0) {
                fill_quad(b, (vec2){ left, row }, (vec2){ right, row }, (vec2){ right, row + 1 },
                          (vec2){ left, row + 1 });
            }
        }
    }
}

static void fill_polygon(const brush *b, const vec2 *local, int given)
{
    scratch_mark mark = scratch_save(&b->list->space);
    vec2 *points = scratch_new(&b->list->space, vec2, given);
    int count = 0;
    for (int i = 0; i < given; i++) {
        // A point that is repeated would hide its turn from is_convex.
        if (!is_same_point(local[i], local[(i + 1) % given])) {
            points[count++] = to_view(b, local[i]);
        }
    }
    if (is_convex(points, count)) {
        for (int i = 1; i + 1 < count; i += 2) {
            fill_quad(b, points[0], points[i], points[i + 1],
                      points[i + 2 < count ? i + 2 : i + 1]);
        }
    } else {
        fill_rows(b, points, count);
    }
    scratch_rewind(&b->list->space, mark);
}

void shape_draw(draw_list *list, const draw_space *space, const shape *figure)
{
    brush b = { list,
                space,
                { .tint = color_fade(figure->color, space->alpha),
                  .blend = (uint8_t)figure->blend } };
    double width = figure->line_width;
    draw_space inner;
    switch (figure->kind) {
    case SHAPE_RECT:
        if (figure->corner_radius > 0) {
            shape_draw_rounded(list, space, figure);
        } else {
            draw_rect(&b, figure->box, figure->filled, width);
        }
        break;
    case SHAPE_CIRCLE:
        draw_ring(&b, figure->position, figure->radius,
                  figure->filled ? 0 : max_of(figure->radius - width, 0));
        break;
    case SHAPE_LINE:
    case SHAPE_POLYGON:
        if (figure->filled) {
            fill_polygon(&b, figure->path.points, figure->path.count);
        } else {
            draw_path(&b, figure->path.points, figure->path.count, figure->kind == SHAPE_POLYGON,
                      width);
        }
        break;
    case SHAPE_TEXT:
        inner = draw_space_inside(space, figure->position, 0);
        shape_draw_text(list, &inner, figure->words.text, &figure->words.style, figure->blend);
        break;
    case SHAPE_IMAGE:
        inner = draw_space_inside(space, figure->position, figure->picture.rotation);
        shape_draw_sprite(list, &inner, &figure->picture.look, figure->picture.image_size);
        break;
    }
}
