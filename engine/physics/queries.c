#include "engine/physics/physics_internal.h"

// A ray is searched in stretches, so that a long one stops early and looks only near its line.
enum { MOST_STRETCHES = 1024 };
#define SHORTEST_STRETCH 64.0

static bool accepts(const physics *p, const physics_filter *filter, part piece)
{
    const proxy *shape = &p->proxies.items[piece.proxy];
    filter = filter ? filter : &(const physics_filter){ 0 };
    for (int i = 0; i < filter->exclude_count; i++) {
        if (filter->exclude[i] == shape->owner || filter->exclude[i] == actor_of(p, shape)->owner) {
            return false;
        }
    }
    return !(shape->layer_bit & filter->skip_layers) &&
           (filter->triggers || !part_surface(p, piece).trigger);
}

// A ray that meets a tile exactly at a seam takes the normal of the face that is out in the open.
static bool find_open_face(const physics *p, part piece, const hull *shape, vec2 point, vec2 step,
                           hull_hit *hit)
{
    for (int face = 0; face < shape->count; face++) {
        vec2 normal = shape->normals[face];
        if (vec2_dot(step, normal) < 0 &&
            fabs(vec2_dot(vec2_sub(point, shape->points[face]), normal)) < 1e-6 &&
            !part_face_is_buried(p, piece, shape, face)) {
            hit->normal = normal;
            return true;
        }
    }
    return false;
}

static bool ray_meets(const physics *p, part piece, vec2 from, vec2 step, hull_hit *hit)
{
    hull shape = part_hull(p, piece);
    if (!hull_ray(from, step, &shape, hit)) {
        return false;
    }
    // Solid tiles that lie together count as one shape, which a ray from inside it passes through.
    if (piece.cell.tile &&
        !find_open_face(p, piece, &shape, vec2_along(from, step, hit->fraction), step, hit) &&
        map_is_solid_at(p, piece.proxy,
                        vec2_along(from, step, hit->fraction - 1e-6 / vec2_length(step))) &&
        map_is_solid_at(p, piece.proxy, from)) {
        return false;
    }
    return !part_surface(p, piece).one_way ||
           proxy_faces_up(&p->proxies.items[piece.proxy], hit->normal);
}

bool physics_raycast(physics *p, vec2 from, vec2 to, const physics_filter *filter, physics_hit *hit)
{
    physics_sync(p);
    vec2 step = vec2_sub(to, from);
    double length = vec2_length(step);
    int stretches = (int)min_of(ceil(length / SHORTEST_STRETCH), MOST_STRETCHES);
    *hit = (physics_hit){ .distance = INFINITY };
    for (int n = 0; n < stretches && hit->distance > length * n / stretches; n++) {
        vec2 start = vec2_along(from, step, (double)n / stretches);
        parts_search(p, bounds_sweep((bounds){ start, start }, vec2_scale(step, 1.0 / stretches)),
                     NULL);
        for (int i = 0; i < p->parts.count; i++) {
            part piece = p->parts.items[i];
            entity owner = p->proxies.items[piece.proxy].owner;
            hull_hit met;
            if (!accepts(p, filter, piece) || !ray_meets(p, piece, from, step, &met)) {
                continue;
            }
            double distance = met.fraction * length;
            if (distance < hit->distance || (distance == hit->distance && owner < hit->entity)) {
                *hit = (physics_hit){ owner, vec2_along(from, step, met.fraction), met.normal,
                                      distance, piece.cell };
            }
        }
    }
    return hit->entity != ENTITY_NONE;
}

static entity *overlap(physics *p, const hull *area, const physics_filter *filter, scratch *space,
                       int *count)
{
    physics_sync(p);
    parts_search(p, hull_bounds(area), NULL);
    entity *found = scratch_new(space, entity, p->parts.count);
    int total = 0;
    for (int i = 0; i < p->parts.count; i++) {
        part piece = p->parts.items[i];
        hull shape = part_hull(p, piece);
        if (accepts(p, filter, piece) && hull_collide(&shape, area, -1e-9).count > 0) {
            found[total++] = p->proxies.items[piece.proxy].owner;
        }
    }
    sort_integers(found, total);
    *count = 0;
    for (int i = 0; i < total; i++) {
        if (i == 0 || found[i] != found[i - 1]) {
            found[(*count)++] = found[i];
        }
    }
    return found;
}

entity *physics_overlap_box(physics *p, rect area, const physics_filter *filter, scratch *space,
                            int *count)
{
    // A box with no width or height still finds what it lies inside.
    vec2 half = { max_of(fabs(area.width) / 2, 1e-5), max_of(fabs(area.height) / 2, 1e-5) };
    vec2 center = { area.x + area.width / 2, area.y + area.height / 2 };
    hull shape = hull_box(center, half, (vec2){ 1, 0 });
    return overlap(p, &shape, filter, space, count);
}

entity *physics_overlap_circle(physics *p, vec2 center, double radius, const physics_filter *filter,
                               scratch *space, int *count)
{
    hull shape = hull_circle(center, radius);
    return overlap(p, &shape, filter, space, count);
}

static physics_outline_kind outline_kind(const physics *p, part piece)
{
    static const physics_outline_kind by_actor[] = {
        [ACTOR_STATIC] = PHYSICS_OUTLINE_STATIC,
        [ACTOR_KINEMATIC] = PHYSICS_OUTLINE_KINEMATIC,
        [ACTOR_DYNAMIC] = PHYSICS_OUTLINE_DYNAMIC,
        [ACTOR_CHARACTER] = PHYSICS_OUTLINE_CHARACTER,
    };
    surface traits = part_surface(p, piece);
    if (traits.trigger || traits.one_way) {
        return traits.trigger ? PHYSICS_OUTLINE_TRIGGER : PHYSICS_OUTLINE_ONE_WAY;
    }
    return piece.cell.tile ? PHYSICS_OUTLINE_TILE
                           : by_actor[actor_of(p, &p->proxies.items[piece.proxy])->kind];
}

static void visit_part(const physics *p, part piece, const physics_visitor *visitor)
{
    hull shape = part_hull(p, piece);
    physics_outline_kind kind = outline_kind(p, piece);
    if (shape.count == 1) {
        visitor->circle(visitor->context, shape.points[0], shape.radius, kind);
    }
    for (int face = 0; shape.count > 1 && face < shape.count; face++) {
        if (kind != PHYSICS_OUTLINE_TILE || !part_face_is_buried(p, piece, &shape, face)) {
            visitor->line(visitor->context, shape.points[face],
                          shape.points[(face + 1) % shape.count], kind);
        }
    }
}

void physics_visit(const physics *p, rect area, arena *memory, const physics_visitor *visitor)
{
    bounds box = { { area.x, area.y }, { area.x + area.width, area.y + area.height } };
    index_list found = { 0 };
    part_list parts = { 0 };
    grid_search(&p->places, box, memory, &found);
    for (int i = 0; i < found.count; i++) {
        const proxy *shape = &p->proxies.items[found.items[i]];
        if (shape->kind != PROXY_MAP) {
            visitor->cell(visitor->context, grid_cell_of(&p->places, found.items[i]));
        }
        if (shape->kind != PROXY_MAP || pool_get(p->tilemaps, shape->owner)) {
            parts_add(p, found.items[i], box, memory, &parts);
        }
    }
    for (int i = 0; i < parts.count; i++) {
        visit_part(p, parts.items[i], visitor);
    }
    array_free(memory, &found);
    array_free(memory, &parts);
}
