// What the files of the physics module share.
//
// An actor mirrors a body or a character, and a proxy a collider or a tilemap. A part is one convex
// shape: a collider, or one cell of a tilemap. A pair is two parts near enough to be worth
// watching. Actors and proxies are named by index, and index 0 of each is unused and all zero, so
// that a static proxy's actor is one that never moves.
#pragma once

#include "engine/core/sort.h"
#include "engine/ecs/transform.h"
#include "engine/physics/grid.h"
#include "engine/physics/hull.h"
#include "engine/physics/physics.h"
#include "engine/tilemap/tilemap.h"

// Shapes this near are solved as a contact, so that they stop at the surface and not inside it.
#define CONTACT_MARGIN 1.0
// The most that their speed adds to that.
#define MOST_LOOKAHEAD 4.0

typedef enum actor_kind {
    ACTOR_STATIC,
    ACTOR_KINEMATIC,
    ACTOR_DYNAMIC,
    ACTOR_CHARACTER
} actor_kind;

typedef struct actor {
    entity owner; // ENTITY_NONE while it is free.
    actor_kind kind;
    int first_proxy;
    vec2 position; // Of the entity, in the world, as are the next two.
    double rotation;
    vec2 turn;
    vec2 velocity; // As the step began.
    double spin;
    vec2 travel;  // How far it has moved in this step; for a kinematic body, since the last.
    vec2 written; // The part of that which came from writing its transform.

    bool weighed;     // Whether the next three are up to date.
    vec2 mass_center; // From `position`, before turning.
    double gyration;  // Inertia over mass.
    double thinness;  // Half the least width of a solid collider; 0 without one.

    // The transform as physics last saw it, which tells a parent's move from the entity's own.
    entity parent;
    double own_x, own_y, own_rotation;
} actor;

// What a character remembers between steps.
typedef struct footing {
    entity carrier;             // The owner of the actor that it stands on, if any.
    vec2 anchor, anchor_offset; // Where it stood: in the world, and in that actor's frame.
    vec2 last_travel;
    entity passing;         // A one-way collider that it is dropping through,
    double passing_seconds; // and for how much longer.
} footing;

typedef enum proxy_kind { PROXY_BOX, PROXY_CIRCLE, PROXY_MAP } proxy_kind;

typedef struct proxy {
    entity owner;    // ENTITY_NONE while it is free.
    int actor, next; // The next proxy of that actor.
    proxy_kind kind;
    bool trigger, one_way;
    bool refiled; // It is in `physics.refiled`.
    uint32_t layer_bit, ignored;
    vec2 center, turn;         // In the world. A map's centre is its corner.
    vec2 half;                 // Half of its size. A map has its scale here.
    bounds box;                // Tight. The grid has a roomier one.
    vec2 own_center, own_turn; // In its actor's frame.
    double friction, restitution;
} proxy;

typedef struct part {
    int proxy;
    physics_cell cell;
} part;

typedef ARRAY(part) part_list;

// How a part behaves; a tile has its own say.
typedef struct surface {
    bool trigger, one_way;
    double friction, restitution;
} surface;

typedef struct contact_point {
    vec2 anchor; // From the centre of mass of the dynamic side, to find it again in the next step.
    double normal_impulse, tangent_impulse;
} contact_point;

// With a tile, `b` is the tile's side; otherwise `a` is the older.
typedef struct pair {
    entity a, b;
    int proxy_a;
    part part_b;
    bool trigger;
    bool touching, was_touching;
    bool reported;      // Its enter event went out, so it is owed an exit.
    bool struck;        // A character ran into the other side in this step.
    vec2 point, normal; // Of the last touch. The normal points at `a`.
    float share;        // Of the step, at which a swept trigger first touched.
    int point_count;
    contact_point points[2];
} pair;

typedef struct queued_event {
    physics_event event;
    int pair;
    float share;
} queued_event;

// What an entity has in here, by its slot.
typedef struct mirror {
    entity owner;
    int actor, collider, map;
} mirror;

typedef struct solver solver;

struct physics {
    world *w;
    arena *memory;
    const pool *colliders, *bodies, *characters, *tilemaps;
    ARRAY(mirror) mirrors;
    ARRAY(actor) actors;
    ARRAY(footing) footings; // By actor.
    ARRAY(proxy) proxies;
    index_list free_actors, free_proxies;
    spatial_hash places; // Of the proxies.
    index_list refiled;  // Proxies that have yet to look for new pairs.
    ARRAY(pair) pairs;
    index_list pair_slots; // A hash table of one more than each pair's index.
    ARRAY(queued_event) events;
    ARRAY(sort_item) event_order;
    solver *solver;
    double dt; // Of the step under way, or the last one.

    index_list found; // Results of the latest search.
    part_list parts;
    index_list *neighbours; // For searches made while those are in use.
};

static inline actor *actor_of(const physics *p, const proxy *shape)
{
    return &p->actors.items[shape->actor];
}

static inline vec2 actor_mass_center(const actor *a)
{
    return vec2_add(a->position, vec2_rotate(a->mass_center, a->turn));
}

static inline vec2 vec2_unrotate(vec2 a, vec2 turn)
{
    return vec2_rotate(a, (vec2){ turn.x, -turn.y });
}

static inline vec2 vec2_confine(vec2 a, double limit)
{
    return (vec2){ clamp(a.x, -limit, limit), clamp(a.y, -limit, limit) };
}

// Whether two proxies, which must be in use, may meet at all.
static inline bool proxies_interact(const proxy *a, const proxy *b)
{
    return a->actor != b->actor && !(a->layer_bit & b->ignored) && !(b->layer_bit & a->ignored);
}

// Whether a surface with this normal is the top of a one-way proxy.
static inline bool proxy_faces_up(const proxy *shape, vec2 normal)
{
    return vec2_dot(normal, vec2_perp(shape->turn)) < -0.7;
}

static inline bool pair_is_heard(const physics *p, const pair *link)
{
    const entity_record *records = p->w->records.items;
    return records[entity_slot(link->a)].listens || records[entity_slot(link->b)].listens;
}

// mirror.c

// The index of the actor of `e`, or 0.
int mirror_find_actor(const physics *p, entity e);
// Brings an actor's mass_center, gyration and thinness up to date.
void actor_weigh(physics *p, actor *a);
// Files its proxies for the velocity that it has now.
void actor_refile(physics *p, const actor *a);
// Moves an actor with its proxies and its transform, adding to its travel.
void actor_place(physics *p, actor *a, vec2 position, double rotation);

// parts.c

hull proxy_hull(const proxy *shape);
bounds proxy_bounds(const physics *p, const proxy *shape);
hull part_hull(const physics *p, part piece);
surface part_surface(const physics *p, part piece);
// Whether a tile is still there, and reaches into `area`.
bool part_still_meets(const physics *p, part piece, bounds area);
// Adds the parts of one proxy that reach into `area`.
void parts_add(const physics *p, int index, bounds area, arena *memory, part_list *parts);
// Refills `p->parts` with all that reach into `area` and, unless it is NULL, interact with `with`.
void parts_search(physics *p, bounds area, const proxy *with);
// Whether a solid tile of this map holds `point`.
bool map_is_solid_at(const physics *p, int index, vec2 point);

// seams.c

// Whether other tiles lie against a face of a tile, so that nothing can touch it.
bool part_face_is_buried(const physics *p, part piece, const hull *shape, int face);
// As hull_collide from the part to `other`, with the seams between tiles, and between the colliders
// of one immovable whole, smoothed over.
manifold part_collide(const physics *p, part piece, const hull *other, double margin);
// The same for a pair, whichever side is the ground. The normal points at `a`.
manifold pair_collide(const physics *p, const pair *link, double margin);

// pairs.c

// Drops the pairs that have come apart, queueing their exits, and readies the rest for a step.
void pairs_prune(physics *p);
void pairs_find_new(physics *p);
// Records that a proxy ran into a part, whose surface has this normal.
void pairs_strike(physics *p, int index, part other, vec2 point, vec2 normal);
// Finds out which of the pairs that the solver leaves alone are touching.
void pairs_sense(physics *p);

// events.c

void events_queue_exit(physics *p, pair *link);
// Queues an event for each pair that began or ceased to touch, and sorts the queue.
void events_finish(physics *p);

// solver.c

solver *solver_create(arena *memory);
void solver_destroy(solver *s);
// Finds the new pairs, and moves every body.
void solver_step(physics *p, vec2 gravity);

// sweep.c

// The share of `step` that a dynamic body can take without passing through something immovable.
double sweep_body(physics *p, const actor *a, vec2 step);

// walk.c

// Moves every character.
void walk_step(physics *p, vec2 gravity);
