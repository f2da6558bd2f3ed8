#include "runtime/overlay.h"

#include "engine/assets/font.h"
#include "engine/graphics/pen.h"

typedef struct sketch {
    pen brush;
    compose_view view;
} sketch;

static const color outline_colors[] = {
    [PHYSICS_OUTLINE_STATIC] = { 120, 255, 120, 255 },
    [PHYSICS_OUTLINE_KINEMATIC] = { 110, 170, 255, 255 },
    [PHYSICS_OUTLINE_DYNAMIC] = { 255, 120, 200, 255 },
    [PHYSICS_OUTLINE_CHARACTER] = { 80, 255, 255, 255 },
    [PHYSICS_OUTLINE_TRIGGER] = { 255, 230, 70, 255 },
    [PHYSICS_OUTLINE_ONE_WAY] = { 255, 160, 60, 255 },
    [PHYSICS_OUTLINE_TILE] = { 255, 255, 255, 220 },
    [PHYSICS_OUTLINE_ASLEEP] = { 150, 110, 150, 255 },
    [PHYSICS_OUTLINE_JOINT] = { 255, 80, 60, 255 },
};

static vec2 to_view(const sketch *s, vec2 point)
{
    return vec2_sub(vec2_scale(point, s->view.zoom), s->view.corner);
}

static void draw_line(void *context, vec2 from, vec2 to, physics_outline_kind kind)
{
    sketch *s = context;
    s->brush.color = outline_colors[kind];
    pen_line(&s->brush, (vec2[]){ to_view(s, from), to_view(s, to) }, 2);
}

static void draw_circle(void *context, vec2 center, double radius, physics_outline_kind kind)
{
    sketch *s = context;
    s->brush.color = outline_colors[kind];
    pen_circle(&s->brush, to_view(s, center), radius * s->view.zoom, false);
}

static void draw_cell(void *context, rect area)
{
    sketch *s = context;
    vec2 corner = to_view(s, (vec2){ area.x, area.y });
    s->brush.color = (color){ 255, 255, 255, 56 };
    pen_rect(&s->brush,
             (rect){ corner.x, corner.y, area.width * s->view.zoom, area.height * s->view.zoom },
             false);
}

static void draw_contact(void *context, vec2 point, vec2 normal)
{
    sketch *s = context;
    vec2 at = to_view(s, point);
    s->brush.color = (color){ 255, 70, 70, 255 };
    pen_line(&s->brush, (vec2[]){ at, vec2_along(at, normal, 14) }, 2);
    pen_rect(&s->brush, (rect){ at.x - 2.5, at.y - 2.5, 5, 5 }, true);
}

void overlay_draw_physics(draw_list *list, const physics *bodies, compose_view view, rect place,
                          unsigned parts)
{
    sketch s = { pen_on_list(list, NULL), view };
    double scale = 1 / view.zoom;
    rect seen = { (view.corner.x + place.x) * scale, (view.corner.y + place.y) * scale,
                  place.width * scale, place.height * scale };
    if (parts & OVERLAY_DIMS) {
        s.brush.color = (color){ 0, 0, 0, 100 };
        pen_rect(&s.brush, place, true);
    }
    bool outlines = parts & OVERLAY_COLLIDERS;
    physics_visit(bodies, seen, list->memory,
                  &(physics_visitor){ &s, outlines ? draw_line : NULL,
                                      outlines ? draw_circle : NULL,
                                      parts & OVERLAY_CELLS ? draw_cell : NULL,
                                      parts & OVERLAY_CONTACTS ? draw_contact : NULL });
}

static void draw_figures(draw_list *list, const game *g, const profile *times, int draw_calls)
{
    char names[96], figures[160];
    const histogram *m = times->measures;
    snprintf(names, sizeof names, "%s\n%s\n%s\n%s\nentities\ndraws", measure_names[0],
             measure_names[1], measure_names[2], measure_names[3]);
    snprintf(figures, sizeof figures, "%.2f ms\n%.2f ms\n%.2f ms\n%.2f ms\n%d\n%d", m[0].recent_ms,
             m[1].recent_ms, m[2].recent_ms, m[3].recent_ms, game_entity_count(g), draw_calls);
    double scale = overlay_scale(list);
    rect panel = { 0, 0, 88 * scale, (6 * FONT_LINE_HEIGHT + 3) * scale };
    panel.y = list->height - panel.height;
    pen brush = pen_on_list(list, g->source->cache);
    brush.color = (color){ 0, 0, 0, 170 };
    pen_rect(&brush, panel, true);
    brush.color = COLOR_WHITE;
    pen_text(&brush, names, (vec2){ 3 * scale, panel.y + 2 * scale },
             &(text_style){ .scale = scale });
    pen_text(&brush, figures, (vec2){ panel.width - 3 * scale, panel.y + 2 * scale },
             &(text_style){ .scale = scale, .align = TEXT_RIGHT });
}

void overlay_draw(draw_list *list, const game *g, double alpha, const profile *times,
                  int draw_calls)
{
    const stage *top = game_top(g);
    compose_desc desc = game_picture_desc(g, top, alpha);
    overlay_draw_physics(list, top->physics, compose_find_view(list, top->w, &desc),
                         (rect){ 0, 0, list->width, list->height },
                         OVERLAY_COLLIDERS | OVERLAY_CELLS);
    draw_figures(list, g, times, draw_calls);
}
