// Weighs and moves actors, and files their proxies in the grid.
#include "engine/physics/physics_internal.h"

#include <string.h>

#include "engine/core/maths.h"

// A proxy is filed with room for this many steps at its speed, so that it is seldom filed again.
enum { STEPS_AHEAD = 16, CROWD = 10, MOST_CROWDING = 5 };
#define MOST_ROOM_AHEAD 36.0
#define ELBOW_ROOM 1.0

void actor_set_role(physics *p, int index, actor_role role)
{
    array_resize(p->memory, &p->roles, (p->actors.count + 7) / 8 * 8);
    p->roles.items[index] = (uint8_t)role;
    p->recast = true;
}

const index_list *actors_in_role(physics *p, actor_role role)
{
    for (int i = 0; p->recast && i < ROLE_COUNT; i++) {
        p->cast[i].count = 0;
    }
    for (int first = 0; p->recast && first < p->roles.count; first += 8) {
        uint64_t any;
        memcpy(&any, &p->roles.items[first], sizeof any);
        for (int i = first; any && i < first + 8; i++) {
            if (p->roles.items[i] != ROLE_NONE) {
                array_push(p->memory, &p->cast[p->roles.items[i]], i);
            }
        }
    }
    p->recast = false;
    return &p->cast[role];
}

typedef struct bulk {
    double area;
    double gyration; // About its centre.
    double thinness;
} bulk;

static bulk weigh_polygon(const hull *piece)
{
    bulk whole = { .thinness = INFINITY };
    for (int i = 0; i < piece->count; i++) {
        vec2 from = piece->points[i], to = piece->points[hull_next(piece, i)];
        double area = vec2_cross(from, to) / 2;
        whole.area += area;
        whole.gyration += area * (vec2_dot(from, from) + vec2_dot(from, to) + vec2_dot(to, to)) / 6;
        whole.thinness = min_of(whole.thinness, vec2_dot(from, piece->normals[i]));
    }
    whole.gyration = whole.area > 0 ? whole.gyration / whole.area : 0;
    return whole;
}

static bulk weigh_proxy(const proxy *shape)
{
    vec2 half = shape->half;
    if (shape->kind == PROXY_POLYGON) {
        return weigh_polygon(shape->piece);
    }
    double radius = min_of(half.x, half.y);
    if (shape->kind == PROXY_BOX) {
        return (bulk){ 4 * half.x * half.y, vec2_dot(half, half) / 3, radius };
    }
    // A box between two half discs.
    double core = fabs(half.x - half.y);
    double box = 4 * core * radius, disc = MATHS_PI * radius * radius;
    double of_ends = radius * radius / 2 + core * core + core * 8 * radius / (3 * MATHS_PI);
    return (bulk){ box + disc,
                   (box * (core * core + radius * radius) / 3 + disc * of_ends) / (box + disc),
                   radius };
}

double proxy_thinness(const proxy *shape)
{
    return weigh_proxy(shape).thinness;
}

static bool has_bulk(const proxy *shape)
{
    return !shape->skin.trigger && shape->kind != PROXY_MAP;
}

void actor_weigh(const physics *p, actor *a)
{
    const proxy *proxies = p->proxies.items;
    bool dense = false;
    for (int index = a->first_proxy; index; index = proxies[index].next) {
        dense |= has_bulk(&proxies[index]) && proxies[index].density > 0;
    }
    double mass = 0, inertia = 0, thinness = INFINITY, reach = 1; // About the entity.
    vec2 moment = { 0 };
    for (int index = a->first_proxy; index; index = proxies[index].next) {
        const proxy *shape = &proxies[index];
        if (has_bulk(shape)) {
            bulk own = weigh_proxy(shape);
            double weight = own.area * (dense ? shape->density : 1);
            mass += weight;
            moment = vec2_along(moment, shape->own_center, weight);
            inertia += weight * (own.gyration + vec2_dot(shape->own_center, shape->own_center));
            thinness = min_of(thinness, own.thinness);
            reach = max_of(reach, vec2_length(shape->own_center) + vec2_length(shape->half));
        }
    }
    a->mass_center = mass > 0 ? vec2_scale(moment, 1 / mass) : moment;
    a->gyration =
        mass > 0 ? max_of(inertia / mass - vec2_dot(a->mass_center, a->mass_center), 1e-6) : 1;
    a->mass = dense ? clamp(mass, BODY_LEAST_MASS, BODY_MOST_MASS) : 0;
    a->thinness = mass > 0 ? (float)max_of(thinness, 1e-3) : 0;
    a->reach = (float)(reach + vec2_length(a->mass_center));
    a->weighed = true;
    actor_set_pose(a, a->position, a->rotation);
}

void actor_set_pose(actor *a, vec2 position, double rotation)
{
    if (rotation != a->rotation) {
        a->rotation = rotation;
        a->turn = vec2_from_angle(rotation);
    }
    a->position = position;
    a->center = vec2_add(position, vec2_rotate(a->mass_center, a->turn));
}

void actor_remember_transform(const physics *p, const actor *a, const transform *t)
{
    actor_notes *notes = notes_of(p, a);
    notes->own_x = t->x;
    notes->own_y = t->y;
    notes->own_rotation = t->rotation;
}

static inline bool reaches_far(const actor *a)
{
    return a->kind == ACTOR_KINEMATIC || a->continuous;
}

// What a proxy's room must hold, when it is going on by `step`.
static inline bounds needed_room(const proxy *shape, const actor *a, vec2 step)
{
    bounds needed = bounds_grow(shape->box, CONTACT_MARGIN / 2);
    // For what is swept. The pairs of its last room are still there, and cover a short way.
    if (a->kind != ACTOR_DYNAMIC ||
        fabs(a->travel.x) + fabs(a->travel.y) > MOST_LOOKAHEAD + a->thinness) {
        needed = bounds_sweep(needed, vec2_scale(a->travel, -1));
    }
    return bounds_sweep(needed, reaches_far(a) ? step : vec2_confine(step, MOST_LOOKAHEAD));
}

// In a crowd that moves as one, rooms that reach ahead would pair each body with dozens.
void proxy_note_crowding(proxy *shape, int met)
{
    shape->crowding = (uint8_t)clamp(shape->crowding + (met > 2 * CROWD    ? 2
                                                        : met > CROWD      ? 1
                                                        : met <= CROWD / 2 ? -1
                                                                           : 0),
                                     0, MOST_CROWDING);
}

static inline vec2 room_ahead(const proxy *shape, vec2 step)
{
    return vec2_confine(vec2_scale(step, STEPS_AHEAD), MOST_ROOM_AHEAD / (1 << shape->crowding));
}

static inline bool room_fits(const physics *p, int index, bounds needed, vec2 step)
{
    bounds room = room_of(p, index);
    bool holds = bounds_hold(room, needed);
    if (!holds || (p->step + (uint32_t)index / 64) % STEPS_AHEAD != 0) {
        return holds;
    }
    // Now and then one that is far too large is given up, since it makes needless pairs.
    vec2 spare = vec2_sub(vec2_sub(room.high, room.low), vec2_sub(needed.high, needed.low));
    vec2 ahead = room_ahead(&p->proxies.items[index], step);
    return spare.x + spare.y < 7 * ELBOW_ROOM + 2 * (fabs(ahead.x) + fabs(ahead.y));
}

void proxy_renew_pairs(physics *p, int index, bool altered)
{
    proxy *shape = &p->proxies.items[index];
    shape->altered = altered || proxy_is_altered(p, shape);
    shape->stamp = p->step;
    if (!shape->refiled) {
        shape->refiled = true;
        array_push(p->memory, &p->refiled, index);
    }
}

void proxy_file(physics *p, int index, vec2 velocity, bool always)
{
    proxy *shape = &p->proxies.items[index];
    shape->far_reaching = reaches_far(actor_of(p, shape));
    vec2 step = vec2_scale(velocity, p->dt);
    bounds needed = needed_room(shape, actor_of(p, shape), step);
    if (always || !room_fits(p, index, needed, step)) {
        needed = bounds_grow(needed, shape->actor ? ELBOW_ROOM : 0);
        grid_put(&p->places, index, bounds_sweep(needed, room_ahead(shape, step)),
                 group_of(p, shape));
        proxy_renew_pairs(p, index, always);
    }
}

void actor_refile(physics *p, const actor *a, vec2 velocity)
{
    for (int index = a->first_proxy; index; index = p->proxies.items[index].next) {
        proxy_file(p, index, velocity, p->proxies.items[index].kind == PROXY_MAP);
    }
}

bool actor_move(physics *p, actor *a, vec2 position, double rotation, vec2 velocity)
{
    position = vec2_confine(position, TRANSFORM_MAX_COORDINATE);
    a->travel = vec2_add(a->travel, vec2_sub(position, a->position));
    bool turned = rotation != a->rotation;
    actor_set_pose(a, position, rotation);
    transform *t = transform_of(p->w, a->owner);
    transform_place(p->w, a->owner, t, position, rotation);
    if (a->has_parent) {
        actor_remember_transform(p, a, t);
    }
    vec2 step = vec2_scale(velocity, p->dt);
    bool outgrown = false;
    for (int index = a->first_proxy; index; index = p->proxies.items[index].next) {
        proxy *shape = &p->proxies.items[index];
        shape->center = vec2_add(position, vec2_rotate(shape->own_center, a->turn));
        if (turned) {
            shape->turn = vec2_rotate(shape->own_turn, a->turn);
        }
        shape->box = proxy_bounds(p, shape);
        outgrown |=
            shape->kind == PROXY_MAP || !room_fits(p, index, needed_room(shape, a, step), step);
    }
    return outgrown;
}

void actor_place(physics *p, actor *a, vec2 position, double rotation)
{
    if (actor_move(p, a, position, rotation, a->velocity)) {
        actor_refile(p, a, a->velocity);
    }
}
