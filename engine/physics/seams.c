// Ground is made of many shapes, and a body that sinks a hair into one would catch on the side or
// the corner of the next. So a contact with a face or corner that is not on the ground's outline is
// taken across the nearest face that is.
#include "engine/physics/physics_internal.h"

// How far past an edge to look for a neighbour, and how far in from its ends, in pixels. The second
// is the larger, so as to stay under a slope that starts there.
#define PROBE_OUT 0.00125
#define PROBE_IN 0.08
// A contact across another face than the nearest is believed if it is at most this much deeper.
#define PLAUSIBLE_DEPTH 2.0

typedef struct probe {
    const physics *p;
    const proxy *own;
    vec2 point;
} probe;

static bool is_neighbour_at(void *context, int index)
{
    const probe *at = context;
    const proxy *own = at->own, *other = &at->p->proxies.items[index];
    if (other == own || other->actor != own->actor || other->layer_bit != own->layer_bit ||
        other->ignored != own->ignored || other->skin.trigger || other->skin.one_way) {
        return false;
    }
    if (other->kind == PROXY_MAP) {
        return map_is_solid_at(at->p, index, at->point);
    }
    hull shape = proxy_hull(other);
    return shape.radius == 0 && hull_holds(&shape, at->point);
}

// Whether `point` is in the same ground as the part: its map, or whatever moves and blocks as it
// does.
static bool is_ground_at(const physics *p, part piece, vec2 point)
{
    if (piece.cell.tile) {
        return map_is_solid_at(p, piece.proxy, point);
    }
    probe at = { p, &p->proxies.items[piece.proxy], point };
    return grid_any(&p->places, (bounds){ point, point }, group_of(p, at.own), is_neighbour_at,
                    &at);
}

// Just outside a face, as near to `point` as stays clear of its ends.
static vec2 beside_face(const hull *shape, int face, vec2 point)
{
    vec2 start = shape->points[face];
    vec2 tangent = vec2_perp(shape->normals[face]);
    double length = vec2_dot(vec2_sub(shape->points[hull_next(shape, face)], start), tangent);
    double along = clamp(vec2_dot(vec2_sub(point, start), tangent), PROBE_IN, length - PROBE_IN);
    return vec2_along(vec2_along(start, tangent, along), shape->normals[face], PROBE_OUT);
}

bool part_face_is_buried(const physics *p, part piece, const hull *shape, int face)
{
    vec2 end = shape->points[hull_next(shape, face)];
    return (piece.cell.tile || p->proxies.items[piece.proxy].split) &&
           is_ground_at(p, piece, beside_face(shape, face, shape->points[face])) &&
           is_ground_at(p, piece, beside_face(shape, face, end));
}

// A collider may be long and only partly covered, so it is judged where the contact is.
static bool is_buried_at(const physics *p, part piece, const hull *shape, int face,
                         const manifold *m)
{
    if (piece.cell.tile) {
        return part_face_is_buried(p, piece, shape, face);
    }
    return is_ground_at(p, piece, beside_face(shape, face, m->points[0])) &&
           is_ground_at(p, piece, beside_face(shape, face, m->points[m->count - 1]));
}

static bool is_seam(const physics *p, part piece, const hull *shape, const manifold *m)
{
    if (m->face >= 0) {
        return is_buried_at(p, piece, shape, m->face, m);
    }
    // At a true corner, the ground falls away on both sides.
    vec2 corner = vec2_along(hull_support(shape, m->normal), m->normal, 1e-7);
    vec2 aside = vec2_scale(vec2_perp(m->normal), 0.5);
    return is_ground_at(p, piece, vec2_add(corner, aside)) ||
           is_ground_at(p, piece, vec2_sub(corner, aside));
}

static int nearest_open_face(const physics *p, part piece, const hull *shape, const hull *other,
                             const manifold *m)
{
    bool top_only = part_surface(p, piece).one_way;
    int best = -1;
    double widest = -INFINITY;
    for (int face = 0; face < shape->count; face++) {
        double gap = hull_face_separation(shape, face, other);
        if (gap > widest &&
            (top_only ? proxy_faces_up(&p->proxies.items[piece.proxy], shape->normals[face])
                      : !is_buried_at(p, piece, shape, face, m))) {
            widest = gap;
            best = face;
        }
    }
    return best;
}

// Of two that meet, the higher is the one whose seams are smoothed over. 0 has none.
static int ground_rank(const physics *p, const proxy *shape)
{
    return shape->kind == PROXY_MAP                   ? 3
           : actor_of(p, shape)->kind < ACTOR_DYNAMIC ? 2
                                                      : shape->split;
}

manifold part_collide(const physics *p, part piece, const hull *other, double margin)
{
    hull shape = part_hull(p, piece);
    manifold nearest = hull_collide(&shape, other, margin);
    if (nearest.count == 0 || !ground_rank(p, &p->proxies.items[piece.proxy]) || shape.radius > 0 ||
        shape.count < 3 ||
        !(part_surface(p, piece).one_way || is_seam(p, piece, &shape, &nearest))) {
        return nearest;
    }
    int face = nearest_open_face(p, piece, &shape, other, &nearest);
    manifold across = face < 0 ? (manifold){ 0 } : hull_collide_face(&shape, face, other, margin);
    double gap = manifold_separation(&nearest);
    bool plausible = gap < -PLAUSIBLE_DEPTH || manifold_separation(&across) > gap - PLAUSIBLE_DEPTH;
    return plausible ? across : (manifold){ 0 };
}

manifold pair_collide(const physics *p, int index, vec2 lead, double margin)
{
    const pair *link = &p->pairs.items[index];
    const proxy *a = &p->proxies.items[link->proxy_a], *b = &p->proxies.items[link->proxy_b];
    bool reversed = ground_rank(p, a) > ground_rank(p, b);
    hull mover = proxy_hull(reversed ? b : a);
    if (!vec2_is_zero(lead)) {
        hull_move(&mover, vec2_scale(lead, reversed ? -1 : 1));
    }
    manifold m =
        part_collide(p, reversed ? (part){ link->proxy_a } : pair_part_b(p, index), &mover, margin);
    for (int i = 0; reversed && i < m.count; i++) {
        m.points[i] = vec2_add(m.points[i], lead);
    }
    m.normal = vec2_scale(m.normal, reversed ? -1 : 1);
    return m;
}
