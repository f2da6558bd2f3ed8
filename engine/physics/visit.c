// Traces what physics holds, for a debug overlay.
#include "engine/physics/physics_internal.h"

// In pixels: shapes that touch are held a little apart.
#define CONTACT_REACH 0.5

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
    const actor *a = actor_of(p, &p->proxies.items[piece.proxy]);
    return piece.cell.tile ? PHYSICS_OUTLINE_TILE
           : a->island     ? PHYSICS_OUTLINE_ASLEEP
                           : by_actor[a->kind];
}

static void visit_part(const physics *p, part piece, const physics_visitor *visitor)
{
    hull shape = part_hull(p, piece);
    physics_outline_kind kind = outline_kind(p, piece);
    for (int i = 0; i < shape.count; i++) {
        if (shape.radius > 0) {
            visitor->circle(visitor->context, shape.points[i], shape.radius, kind);
        }
        bool smoothed = kind != PHYSICS_OUTLINE_TRIGGER && kind != PHYSICS_OUTLINE_ONE_WAY;
        if (shape.count > 1 && !(smoothed && part_face_is_buried(p, piece, &shape, i))) {
            vec2 out = vec2_scale(shape.normals[i], shape.radius);
            visitor->line(visitor->context, vec2_add(shape.points[i], out),
                          vec2_add(shape.points[hull_next(&shape, i)], out), kind);
        }
    }
}

static void visit_joints(const physics *p, bounds box, const physics_visitor *visitor)
{
    for (int i = 0; i < p->joints->count; i++) {
        const joint *link = pool_at(p->joints, i);
        const vec2 *ends = link->last_anchors;
        if (link->measured && !link->broken &&
            bounds_meet(box, bounds_include((bounds){ ends[0], ends[0] }, ends[1]))) {
            visitor->line(visitor->context, ends[0], ends[1], PHYSICS_OUTLINE_JOINT);
            visitor->circle(visitor->context, ends[1], 2, PHYSICS_OUTLINE_JOINT);
        }
    }
}

static void visit_contacts(const physics *p, bounds box, const physics_visitor *visitor)
{
    for (int i = 0; i < p->pairs.count; i++) {
        const pair *link = &p->pairs.items[i];
        const pair_details *about = &p->details.items[i];
        if (!link->touching || link->trigger || !world_is_alive(p->w, about->a) ||
            !world_is_alive(p->w, about->b) || !pair_still_holds(p, i)) {
            continue;
        }
        manifold found = pair_collide(p, i, (vec2){ 0 }, CONTACT_REACH);
        for (int k = 0; k < found.count; k++) {
            if (bounds_hold(box, (bounds){ found.points[k], found.points[k] })) {
                visitor->contact(visitor->context, found.points[k], found.normal);
            }
        }
    }
}

void physics_visit(const physics *p, rect area, arena *memory, const physics_visitor *visitor)
{
    bounds box = bounds_of_rect(area);
    index_list found = { 0 };
    part_list parts = { 0 };
    grid_search(&p->places, box, GRID_ALL, memory, &found);
    for (int i = 0; i < found.count; i++) {
        const proxy *shape = &p->proxies.items[found.items[i]];
        if (shape->kind != PROXY_MAP && visitor->cell) {
            visitor->cell(visitor->context, grid_cell_of(&p->places, found.items[i]));
        }
        const tilemap *tiles = pool_get(p->tilemaps, shape->owner);
        if (visitor->line && (shape->kind != PROXY_MAP || (tiles && tilemap_collides(tiles)))) {
            parts_add(p, found.items[i], box, memory, &parts);
        }
    }
    for (int i = 0; i < parts.count; i++) {
        visit_part(p, parts.items[i], visitor);
    }
    if (visitor->line) {
        visit_joints(p, box, visitor);
    }
    if (visitor->contact) {
        visit_contacts(p, box, visitor);
    }
    array_free(memory, &found);
    array_free(memory, &parts);
}
