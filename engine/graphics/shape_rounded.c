// Rectangles with round corners. Neither back end smooths edges, so each corner is laid out in
// cells as large as the target's pixels, shaded by how much of each the arc covers.
#include "engine/graphics/shape.h"

enum { MOST_CELLS = 64 };

typedef struct rounded {
    draw_list *list;
    const draw_space *space;
    paint fill;
    vec2 from, to;
    double radius, line_width; // A filled one has an endless line.
    double cell;
    int cells; // Along a corner.
} rounded;

static void fill_box(const rounded *r, vec2 from, vec2 to, double coverage)
{
    if (coverage > 0 && from.x != to.x && from.y != to.y) {
        vec2 corners[4];
        paint fill = r->fill;
        fill.tint = color_fade(fill.tint, coverage);
        draw_space_box(r->space, from, to, corners);
        draw_list_add(r->list, corners, &fill);
    }
}

// Fills a box that is measured inwards from a corner, at all four.
static void fill_corners(const rounded *r, vec2 near, vec2 far, double coverage)
{
    for (int corner = 0; corner < 4; corner++) {
        vec2 origin = { corner & 1 ? r->to.x : r->from.x, corner & 2 ? r->to.y : r->from.y };
        vec2 in = { corner & 1 ? -1 : 1, corner & 2 ? -1 : 1 };
        fill_box(r, (vec2){ origin.x + near.x * in.x, origin.y + near.y * in.y },
                 (vec2){ origin.x + far.x * in.x, origin.y + far.y * in.y }, coverage);
    }
}

static double coverage_of(const rounded *r, int column, int row)
{
    double depth = r->cells - vec2_length((vec2){ r->cells - column - 0.5, r->cells - row - 0.5 });
    double inner = depth - r->line_width / r->cell;
    return r->list->pixel_art ? depth > 0 && inner <= 0
                              : clamp(depth + 0.5, 0, 1) - clamp(inner + 0.5, 0, 1);
}

static void fill_arcs(const rounded *r)
{
    for (int row = 0; row < r->cells; row++) {
        for (int column = 0, first = 0; column < r->cells; column++) {
            double coverage = coverage_of(r, column, row);
            if (column + 1 == r->cells || coverage_of(r, column + 1, row) != coverage) {
                fill_corners(r, (vec2){ first * r->cell, row * r->cell },
                             (vec2){ (column + 1) * r->cell, (row + 1) * r->cell }, coverage);
                first = column + 1;
            }
        }
    }
}

// All that lies outside the four squares of the corners.
static void fill_sides(const rounded *r)
{
    vec2 a = r->from, b = r->to;
    double c = r->radius, thin = min_of(r->line_width, c);
    fill_box(r, (vec2){ a.x + c, a.y }, (vec2){ b.x - c, a.y + thin }, 1);
    fill_box(r, (vec2){ a.x + c, b.y - thin }, (vec2){ b.x - c, b.y }, 1);
    if (2 * r->line_width >= min_of(b.x - a.x, b.y - a.y)) {
        fill_box(r, (vec2){ a.x, a.y + c }, (vec2){ b.x, b.y - c }, 1);
        return;
    }
    double w = r->line_width;
    fill_box(r, (vec2){ a.x, a.y + c }, (vec2){ a.x + w, b.y - c }, 1);
    fill_box(r, (vec2){ b.x - w, a.y + c }, (vec2){ b.x, b.y - c }, 1);
    if (w > c) {
        fill_box(r, (vec2){ a.x + w, a.y + c }, (vec2){ b.x - w, a.y + w }, 1);
        fill_box(r, (vec2){ a.x + w, b.y - w }, (vec2){ b.x - w, b.y - c }, 1);
    }
}

void shape_draw_rounded(draw_list *list, const draw_space *space, const shape *figure)
{
    rect box = figure->box;
    vec2 from = { min_of(box.x, box.x + box.width), min_of(box.y, box.y + box.height) };
    vec2 size = { fabs(box.width), fabs(box.height) };
    double half = min_of(size.x, size.y) / 2;
    rounded r = { list,
                  space,
                  { .tint = color_fade(figure->color, space->alpha),
                    .blend = (uint8_t)figure->blend },
                  from,
                  vec2_add(from, size),
                  min_of(figure->corner_radius, list->pixel_art ? floor(half) : half),
                  figure->filled ? INFINITY : figure->line_width };
    double zoom = vec2_length(space->across) * (list->density > 0 ? list->density : 1);
    r.cells = r.radius > 0 ? (int)clamp(round(r.radius * zoom), 1, MOST_CELLS) : 0;
    r.cell = r.radius / max_of(r.cells, 1);
    fill_arcs(&r);
    fill_sides(&r);
}
