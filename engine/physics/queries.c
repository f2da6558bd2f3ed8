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

// Tiles that lie together count as one shape, as do the pieces of a polygon.
static bool is_inside_whole(const physics *p, part piece, vec2 point)
{
    return piece.cell.tile
               ? map_is_solid_at(p, piece.proxy, point)
               : p->proxies.items[piece.proxy].split && collider_holds(p, piece.proxy, point);
}

static bool blocks_from(const physics *p, part piece, const hull_hit *hit)
{
    return !part_surface(p, piece).one_way ||
           (!hit->inside && proxy_faces_up(&p->proxies.items[piece.proxy], hit->normal));
}

// A ray or a shape on its way, and what it has met.
typedef struct journey {
    physics *p;
    const physics_filter *filter;
    const hull *shape; // A ray's is one point.
    const proxy *own;  // Optional: the proxy that the shape is of.
    vec2 step;
    physics_hit *first;
    bool at_corner;
    bool keeps_all;
    ARRAY(physics_hit) hits;
} journey;

static bool ray_meets(const journey *j, part piece, const hull *shape, hull_hit *hit)
{
    vec2 from = j->shape->points[0];
    if (!hull_ray(from, j->step, shape, hit)) {
        return false;
    }
    vec2 point = vec2_along(from, j->step, hit->fraction);
    bool whole = piece.cell.tile || j->p->proxies.items[piece.proxy].split;
    bool inner =
        whole && !find_open_face(j->p, piece, shape, point, j->step, hit) &&
        is_inside_whole(j->p, piece, vec2_along(point, j->step, -1e-6 / vec2_length(j->step)));
    return !inner || (!j->keeps_all && !is_inside_whole(j->p, piece, from));
}

// Of two hits at once, a face is believed over a corner, which may be just a seam.
static void keep_if_first(journey *j, const physics_hit *hit, bool corner)
{
    double lead = j->first->distance - hit->distance;
    if (fabs(lead) > 1e-9        ? lead > 0
        : corner != j->at_corner ? j->at_corner
                                 : hit->entity < j->first->entity) {
        *j->first = *hit;
        j->at_corner = corner;
    }
}

static void meet(journey *j, part piece)
{
    hull target = part_hull(j->p, piece);
    hull_hit met;
    bool ray = j->shape->count == 1 && j->shape->radius == 0;
    if (!(ray ? ray_meets(j, piece, &target, &met) : hull_cast(j->shape, j->step, &target, &met)) ||
        !blocks_from(j->p, piece, &met)) {
        return;
    }
    hull there = *j->shape;
    hull_move(&there, vec2_scale(j->step, met.fraction));
    physics_hit hit = { j->p->proxies.items[piece.proxy].owner,
                        ray ? there.points[0] : hull_touch_point(&there, &target, met.normal),
                        met.normal, met.fraction * vec2_length(j->step), piece.cell };
    if (j->keeps_all) {
        array_push(j->p->memory, &j->hits, hit);
    } else {
        keep_if_first(j, &hit, met.corner);
    }
}

// A collider with no body is cast as if it had one.
static bool would_block(const physics *p, const proxy *own, const proxy *other)
{
    bool itself = own->actor ? other->actor == own->actor : other->owner == own->owner;
    return !itself && layers_meet(own, other) && !proxies_are_joined(p, own, other);
}

static void travel(journey *j)
{
    physics *p = j->p;
    double length = vec2_length(j->step);
    bounds box = hull_bounds(j->shape);
    int stretches =
        (int)min_of(ceil(length / max_of(SHORTEST_STRETCH, bounds_side(box))), MOST_STRETCHES);
    for (int n = 0; n < stretches && j->first->distance > length * n / stretches; n++) {
        vec2 gone = vec2_scale(j->step, (double)n / stretches);
        bounds start = { vec2_add(box.low, gone), vec2_add(box.high, gone) };
        parts_search(p, bounds_sweep(start, vec2_scale(j->step, 1.0 / stretches)), GRID_ALL, NULL);
        for (int i = 0; i < p->parts.count; i++) {
            const proxy *other = &p->proxies.items[p->parts.items[i].proxy];
            if (accepts(p, j->filter, p->parts.items[i]) &&
                (!j->own || would_block(p, j->own, other))) {
                meet(j, p->parts.items[i]);
            }
        }
    }
}

bool physics_cast(physics *p, const hull *shape, vec2 step, const physics_filter *filter,
                  physics_hit *hit)
{
    physics_sync(p);
    *hit = (physics_hit){ .distance = INFINITY };
    travel(&(journey){ p, filter, shape, NULL, step, hit });
    return hit->entity != ENTITY_NONE;
}

bool physics_cast_entity(physics *p, entity e, vec2 step, const physics_filter *filter,
                         physics_hit *hit)
{
    physics_sync(p);
    *hit = (physics_hit){ .distance = INFINITY };
    journey j = { p, filter, .step = step, .first = hit };
    int mover = mirror_find_actor(p, e);
    int index = mover ? p->actors.items[mover].first_proxy : mirror_find_collider(p, e);
    for (; index; index = mover ? p->proxies.items[index].next : p->proxies.items[index].sibling) {
        j.own = &p->proxies.items[index];
        if (j.own->kind != PROXY_MAP && (!j.own->skin.trigger || j.own->owner == e)) {
            hull shape = proxy_hull(j.own);
            j.shape = &shape;
            travel(&j);
        }
    }
    return hit->entity != ENTITY_NONE;
}

static bool hit_precedes(void *context, uint32_t a, uint32_t b)
{
    const physics_hit *hits = context;
    return hits[a].distance != hits[b].distance ? hits[a].distance < hits[b].distance
                                                : hits[a].entity < hits[b].entity;
}

physics_hit *physics_raycast_all(physics *p, vec2 from, vec2 to, const physics_filter *filter,
                                 scratch *space, int *count)
{
    physics_sync(p);
    hull point = hull_circle(from, 0);
    journey j = { p,
                  filter,
                  &point,
                  NULL,
                  vec2_sub(to, from),
                  &(physics_hit){ .distance = INFINITY },
                  .keeps_all = true };
    travel(&j);
    uint32_t *order = scratch_new(space, uint32_t, 2 * j.hits.count + 1);
    physics_hit *hits = scratch_new(space, physics_hit, j.hits.count);
    sort_stably(order, order + j.hits.count, j.hits.count, hit_precedes, j.hits.items);
    *count = 0;
    for (int i = 0; i < j.hits.count; i++) {
        // Two stretches may find one shape, and a ray may enter two tiles at their seam.
        const physics_hit *hit = &j.hits.items[order[i]];
        if (*count == 0 || hit->entity != hits[*count - 1].entity ||
            hit->distance > hits[*count - 1].distance + 1e-6) {
            hits[(*count)++] = *hit;
        }
    }
    array_free(p->memory, &j.hits);
    return hits;
}

entity *physics_overlap(physics *p, const hull *area, const physics_filter *filter, scratch *space,
                        int *count)
{
    physics_sync(p);
    parts_search(p, hull_bounds(area), GRID_ALL, NULL);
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
