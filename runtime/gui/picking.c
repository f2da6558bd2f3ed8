#include "runtime/gui/picking.h"

#include "engine/core/sort.h"
#include "engine/graphics/shape.h"
#include "engine/graphics/text.h"
#include "engine/physics/collider.h"
#include "engine/tilemap/tilemap.h"

sight sight_of(draw_list *list, const world *w, const compose_desc *desc, rect place, int ui_scale,
               scratch *space)
{
    double scale = place.width / list->width;
    compose_view view = compose_find_view(list, w, desc);
    view = (compose_view){ vec2_sub(vec2_scale(view.corner, scale), (vec2){ place.x, place.y }),
                           view.zoom * scale };
    return (sight){ w,           compose_locator_create(list, w, desc, space), place, scale, view,
                    6 * ui_scale };
}

vec2 sight_to_window(const sight *s, vec2 point)
{
    return vec2_sub(vec2_scale(point, s->view.zoom), s->view.corner);
}

vec2 sight_to_world(const sight *s, vec2 point)
{
    return vec2_scale(vec2_add(point, s->view.corner), 1 / s->view.zoom);
}

draw_space sight_space(const sight *s, entity e)
{
    draw_space own = compose_locate(s->locator, e);
    return (draw_space){ vec2_along((vec2){ s->place.x, s->place.y }, own.origin, s->scale),
                         vec2_scale(own.across, s->scale), vec2_scale(own.down, s->scale),
                         own.alpha };
}

vec2 sight_to_own(const draw_space *space, vec2 point)
{
    vec2 away = vec2_sub(point, space->origin);
    double area = vec2_cross(space->across, space->down);
    return area == 0 ? (vec2){ 0 }
                     : (vec2){ vec2_cross(away, space->down) / area,
                               vec2_cross(space->across, away) / area };
}

static bounds text_extent(const text_component *label)
{
    text_style style = text_style_of(label);
    vec2 size = text_measure(label->text, &style);
    vec2 low = { -size.x * style.align / 2, -size.y * style.origin_y };
    return (bounds){ low, vec2_add(low, size) };
}

static bounds collider_extent(const collider *solid)
{
    vec2 center = { solid->offset_x, solid->offset_y };
    if (solid->shape != COLLIDER_POLYGON) {
        return bounds_around(center, collider_half_size(solid, (vec2){ 1, 1 }));
    }
    vec2 points[OUTLINE_POINT_LIMIT];
    bounds box = { center, center };
    for (int i = collider_points(solid, points) - 1; i >= 0; i--) {
        box = bounds_include(box, vec2_add(center, points[i]));
    }
    return box;
}

bool entity_extent(const world *w, entity e, bounds *out)
{
    const sprite *look = world_get(w, e, &sprite_type);
    sprite_box box;
    if (look && shape_fit_sprite(look, sprite_image_size(look, w->context->assets), &box)) {
        *out = bounds_include((bounds){ box.from, box.from }, box.to);
        return true;
    }
    const text_component *label = world_get(w, e, &text_type);
    const tilemap *grid = world_get(w, e, &tilemap_type);
    const collider *solid = world_get(w, e, &collider_type);
    bool has_text = label && label->text && label->text[0],
         has_cells = grid && (grid->width > 0 || grid->map);
    *out = has_text    ? text_extent(label)
           : has_cells ? bounds_of_rect(tilemap_own_rect(grid, w->context->assets))
           : solid     ? collider_extent(solid)
                       : (bounds){ 0 };
    return has_text || has_cells || solid;
}

static void find_corners(const sight *s, entity e, vec2 corners[4])
{
    draw_space space = sight_space(s, e);
    bounds box;
    if (!entity_extent(s->w, e, &box)) {
        space = (draw_space){ space.origin,
                              { s->reach / 2, s->reach / 2 },
                              { -s->reach / 2, s->reach / 2 } };
        box = (bounds){ { -1, -1 }, { 1, 1 } };
    }
    draw_space_box(&space, box.low, box.high, corners);
}

bounds sight_bounds(const sight *s, entity e)
{
    vec2 c[4];
    find_corners(s, e, c);
    return bounds_include(bounds_include(bounds_include((bounds){ c[0], c[0] }, c[1]), c[2]), c[3]);
}

static bool is_seen(const sight *s, entity e)
{
    const sprite *look = world_get(s->w, e, &sprite_type);
    return look ? look->visible && look->alpha > 0
                : world_get(s->w, e, &text_type) || world_get(s->w, e, &tilemap_type);
}

entity *sight_pick(const sight *s, vec2 point, bool unseen_last, scratch *space, int *count)
{
    int living;
    entity *all = world_living_owners(s->w, &s->w->pools[0], space, &living);
    sort_item *order = scratch_new(space, sort_item, 2 * living);
    *count = 0;
    for (int i = living - 1; i >= 0; i--) { // Of equals, the newest is drawn on top.
        vec2 c[4];
        find_corners(s, all[i], c);
        double area = fabs(vec2_cross(vec2_sub(c[1], c[0]), vec2_sub(c[3], c[0])));
        if (area > 0 && convex_holds(c, 4, point) && sight_space(s, all[i]).alpha > 0) {
            order[(*count)++] =
                (sort_item){ sort_key_of(min_of(round(area), 1e12) +
                                         (unseen_last && !is_seen(s, all[i]) ? 1e13 : 0)),
                             (uint32_t)i };
        }
    }
    sort_items(order, order + *count, *count);
    entity *found = scratch_new(space, entity, *count);
    for (int i = 0; i < *count; i++) {
        found[i] = all[order[i].index];
    }
    return found;
}

void sight_outline(const sight *s, const pen *brush, entity e)
{
    vec2 corners[4];
    find_corners(s, e, corners);
    for (int i = 0; i < 4; i++) { // As lines, which cost less than a polygon's joints.
        pen_line(brush, (vec2[]){ corners[i], corners[(i + 1) % 4] }, 2);
    }
}
