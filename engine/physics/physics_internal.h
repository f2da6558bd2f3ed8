// What the files of the physics module share.
//
// An actor mirrors a body or a character. A proxy mirrors a tilemap, a collider, or one convex
// piece of a polygon. A part is one convex shape: a proxy, or one cell of a tilemap. A pair is two
// parts near enough to be worth watching. Actors and proxies are named by index, and index 0 of
// each is unused and all zero, so that a static proxy's actor is one that never moves.
#pragma once

#include "engine/core/jobs.h"
#include "engine/core/sort.h"
#include "engine/ecs/transform.h"
#include "engine/physics/grid.h"
#include "engine/physics/hull.h"
#include "engine/physics/kernel.h"
#include "engine/physics/key_table.h"
#include "engine/physics/physics.h"
#include "engine/tilemap/tile_shapes.h"

// Shapes this near are solved as a contact, so that they stop at the surface and not inside it.
#define CONTACT_MARGIN 1.0
// The most that their speed adds to that.
#define MOST_LOOKAHEAD 4.0
// What is written further than this in one step has jumped, and pushes and pulls nothing.
#define LONGEST_WRITTEN_MOVE 64.0

typedef enum actor_kind {
    ACTOR_STATIC,
    ACTOR_KINEMATIC,
    ACTOR_DYNAMIC,
    ACTOR_CHARACTER
} actor_kind;

typedef struct actor {
    actor_kind kind;
    int island;    // While it sleeps: the first actor of those that it sleeps with.
    vec2 center;   // Of mass, in the world.
    vec2 velocity; // As the step began, as is `spin`.
    vec2 travel;   // How far it has moved in this step; for a kinematic body, since the last.
    bool continuous, turns; // Copied from its body.
    bool has_parent;
    bool weighed;     // Whether `mass_center` and the four after it are up to date.
    uint32_t jointed; // The last step in which a joint held it.
    double spin;

    entity owner; // ENTITY_NONE while it is free.
    int first_proxy;
    float rested;  // Seconds for which it has been nearly still.
    vec2 position; // Of the entity, in the world, as are the next two.
    double rotation;
    vec2 turn;

    vec2 mass_center; // From `position`, before turning.
    float thinness;   // Half the least width of a solid collider; 0 without one.
    float reach;      // From the centre of mass to the furthest that a solid collider may lie.

    double gyration; // Inertia over mass.
    double mass;     // What its colliders' densities give, or 0.

} actor;

// The rest of an actor, which a step seldom needs.
typedef struct actor_notes {
    vec2 written;        // The part of `travel` that came from writing its transform,
    double written_turn; // and how far that has turned it.
    // The transform as physics last saw it, which tells a parent's move from the entity's own.
    entity parent;
    double own_x, own_y, own_rotation;

    int next_sleeper;  // In its island.
    int first_resting; // Of the island that it heads: one more than an index of `physics.resting`.
} actor_notes;

// The lists that a step works through. Sleepers are in none.
typedef enum actor_role {
    ROLE_NONE,
    ROLE_KINEMATIC,
    ROLE_AWAKE,
    ROLE_CHARACTER,
    ROLE_COUNT
} actor_role;

// What a character remembers between steps.
typedef struct footing {
    entity carrier;             // The owner of the actor that it stands on, if any.
    vec2 anchor, anchor_offset; // Where it stood: in the world, and in that actor's frame.
    vec2 last_travel, carried;  // The second is the part that was not its own doing.
    uint32_t walked;            // The step in which it last moved.
    double support;             // How far above its round feet the edge is that it stands on.
    double floor_speed;         // Of a conveyor that it stands on.
    entity passing;             // A one-way collider that it is dropping through,
    double passing_seconds;     // and for how much longer.
} footing;

// These begin as collider_shape does.
typedef enum proxy_kind {
    PROXY_BOX,
    PROXY_CIRCLE,
    PROXY_CAPSULE,
    PROXY_POLYGON,
    PROXY_MAP
} proxy_kind;

// How a part behaves; a tile has its own say.
typedef struct surface {
    bool trigger, one_way;
    float friction, restitution, speed;
} surface;

typedef struct proxy {
    proxy_kind kind;
    int actor;
    uint32_t stamp;    // The step that must check its pairs again.
    bool altered;      // More than its room has changed for that step.
    bool refiled;      // It is in `physics.refiled`.
    bool split;        // It is one of several pieces.
    bool far_reaching; // It may meet what is further than MOST_LOOKAHEAD away.
    uint8_t crowding;  // Each step of this halves the room that it is given ahead.
    bounds box;        // Tight. The grid has a roomier one.
    surface skin;
    vec2 center; // In the world. A map's centre is its corner.
    vec2 half;   // Half of its size. A map has its scale here.
    vec2 turn;
    vec2 own_center, own_turn; // In its actor's frame.
    int next, sibling;         // The next proxy of that actor, and of the same collider.
    uint32_t layer_bit, ignored;
    entity owner; // ENTITY_NONE while it is free.
    hull *piece;  // A polygon's, about its centre and before turning; owned.
    double density;
} proxy;

typedef struct part {
    int proxy;
    physics_cell cell;
} part;

typedef ARRAY(part) part_list;

// A pair is kept in three arrays, so that a step reads no more of it than it must: this, its
// contact, and its details. With a tile, `b` is the tile's side; otherwise `a` is the older.
typedef struct pair {
    int proxy_a, proxy_b;
    int first, second; // The dynamic actors of its contact; the first may be 0.
    uint8_t points;    // Of its contact, if it has one.
    uint8_t bucket;    // Where the solver sorts that.
    bool trigger, with_tile;
    bool sensed; // It has a trigger or a character, so its touching is not the solver's to tell.
    bool touching, was_touching;
    bool reported; // It is counted in `physics.touches`.

    // What the contacts' search found in this step.
    bool solved; // Its contact is to be solved.
    bool bounces;
    bool driven;   // One side is a conveyor, or is immovable and moving.
    bool squeezes; // The second is deep in something immovable.
    bool stale;    // It no longer holds.
    bool wakes;    // It disturbs a sleeper.
} pair;

typedef struct pair_details {
    entity a, b;
    uint64_t key;
    physics_cell cell;
    float share;        // Of the step, at which a swept trigger first touched.
    vec2 point, normal; // Where it began to touch. The normal points at `a`.
} pair_details;

// A touching pair that was put aside with its island.
typedef struct resting_pair {
    pair link;
    contact rows;
    pair_details details;
    int next; // As `actor_notes.first_resting`.
} resting_pair;

// Where a character ran into something in this step.
typedef struct strike {
    vec2 point, normal;
} strike;

typedef struct queued_event {
    physics_event event;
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
    const pool *colliders, *bodies, *characters, *glides, *tilemaps, *joints;
    uint32_t step; // Counts the searches for contacts, from 1.
    double dt;     // Of the step under way, or the last one.
    vec2 gravity;  // Likewise.
    int least_substeps;

    ARRAY(mirror) mirrors;
    ARRAY(actor) actors;
    ARRAY(actor_notes) notes; // By actor, as are the next two.
    ARRAY(footing) footings;
    ARRAY(uint8_t) roles;
    index_list cast[ROLE_COUNT]; // See actors_in_role.
    bool recast;
    ARRAY(proxy) proxies;
    index_list free_actors, free_proxies;
    spatial_hash places;    // Of the proxies.
    ARRAY(bounds) searched; // By proxy: its room when it last looked for pairs.
    index_list refiled;     // Proxies that have yet to look for new pairs.

    ARRAY(pair) pairs;
    ARRAY(contact) contacts;
    ARRAY(pair_details) details;
    key_table pair_keys; // Of those.
    int disorder;        // Pairs that were added or moved since they were sorted.
    key_table joined;    // Bodies that a joint keeps from colliding.
    ARRAY(strike) strikes;
    key_table strike_keys;

    int sleepers;
    ARRAY(resting_pair) resting;
    int free_resting;   // As `actor_notes.first_resting`.
    index_list islands; // By actor: one nearer to the head of its island.

    ARRAY(queued_event) events;
    ARRAY(physics_event) partings; // Exits that may be due.
    key_table touches;
    ARRAY(sort_item) order; // Of the events. Sorting the pairs borrows it.
    solver *solver;

    index_list found; // Results of the latest search.
    part_list parts;
};

static inline actor *actor_of(const physics *p, const proxy *shape)
{
    return &p->actors.items[shape->actor];
}

static inline actor_notes *notes_of(const physics *p, const actor *a)
{
    return &p->notes.items[a - p->actors.items];
}

static inline grid_group group_of(const physics *p, const proxy *shape)
{
    return actor_of(p, shape)->kind == ACTOR_DYNAMIC ? GRID_MOVABLE : GRID_IMMOVABLE;
}

static inline bool proxy_is_altered(const physics *p, const proxy *shape)
{
    return shape->altered && shape->stamp == p->step;
}

static inline bounds room_of(const physics *p, int index)
{
    return p->places.nodes.items[index].box;
}

static inline part pair_part_b(const physics *p, int index)
{
    const pair *link = &p->pairs.items[index];
    return (part){ link->proxy_b,
                   link->with_tile ? p->details.items[index].cell : (physics_cell){ 0 } };
}

static inline bool vec2_is_zero(vec2 a)
{
    return a.x == 0 && a.y == 0;
}

static inline vec2 vec2_unrotate(vec2 a, vec2 turn)
{
    return vec2_rotate(a, (vec2){ turn.x, -turn.y });
}

static inline vec2 vec2_confine(vec2 a, double limit)
{
    return (vec2){ clamp(a.x, -limit, limit), clamp(a.y, -limit, limit) };
}

static inline bool layers_meet(const proxy *a, const proxy *b)
{
    return !(a->layer_bit & b->ignored) && !(b->layer_bit & a->ignored);
}

// Whether two proxies, which must be in use, may meet at all.
static inline bool proxies_interact(const proxy *a, const proxy *b)
{
    return a->actor != b->actor && layers_meet(a, b);
}

// Whether a surface with this normal is the top of a one-way proxy.
static inline bool proxy_faces_up(const proxy *shape, vec2 normal)
{
    return vec2_dot(normal, vec2_perp(shape->turn)) < -0.7;
}

static inline bool pair_is_heard(const physics *p, const pair_details *about)
{
    const entity_record *records = p->w->records.items;
    return records[entity_slot(about->a)].listens || records[entity_slot(about->b)].listens;
}

// mirror.c

// The index of the actor of `e`, or 0.
int mirror_find_actor(const physics *p, entity e);
// The same, of the nearest at or above `e`.
int mirror_find_owning_actor(const physics *p, entity e);
// The first proxy of the collider of `e`, or 0.
int mirror_find_collider(const physics *p, entity e);

// actors.c

void actor_set_role(physics *p, int index, actor_role role);
// In order of index. It stays as it is until the next call.
const index_list *actors_in_role(physics *p, actor_role role);
// How far it is from the centre of a shape to its outline, at the least.
double proxy_thinness(const proxy *shape);
// Brings its mass and the like up to date.
void actor_weigh(const physics *p, actor *a);
// Sets its pose and no more.
void actor_set_pose(actor *a, vec2 position, double rotation);
void actor_remember_transform(const physics *p, const actor *a, const transform *t);
// Moves it with its proxies and its transform, adding to its travel. True if it must then be
// refiled. This touches nothing else, unless its entity has a parent or children.
bool actor_move(physics *p, actor *a, vec2 position, double rotation, vec2 velocity);
// Files those of its proxies that have outgrown their rooms, for going on at `velocity`.
void actor_refile(physics *p, const actor *a, vec2 velocity);
// Both of those, at the velocity that it has.
void actor_place(physics *p, actor *a, vec2 position, double rotation);
// Files a proxy whose box is up to date, if it has outgrown its room or `always`.
void proxy_file(physics *p, int index, vec2 velocity, bool always);
// Has it check its pairs, and look for new ones.
void proxy_renew_pairs(physics *p, int index, bool altered);
// Tells it how many rooms its own has met.
void proxy_note_crowding(proxy *shape, int met);

// parts.c

hull proxy_hull(const proxy *shape);
bounds proxy_find_bounds(const physics *p, const proxy *shape);

static ALWAYS_INLINE bounds proxy_bounds(const physics *p, const proxy *shape)
{
    if (shape->kind > PROXY_CIRCLE) {
        return proxy_find_bounds(p, shape);
    }
    return shape->kind == PROXY_BOX ? bounds_around_turned(shape->center, shape->half, shape->turn)
                                    : bounds_around(shape->center, shape->half);
}

hull part_hull(const physics *p, part piece);
surface part_surface(const physics *p, part piece);
// Whether a tile is still there, and reaches into `area`.
bool part_still_meets(const physics *p, part piece, bounds area);
// Adds the parts of one proxy that reach into `area`.
void parts_add(const physics *p, int index, bounds area, arena *memory, part_list *parts);
// Refills `p->parts` with all that reach into `area` and, unless it is NULL, interact with `with`.
void parts_search(physics *p, bounds area, grid_group groups, const proxy *with);
// Whether a solid tile of this map holds `point`.
bool map_is_solid_at(const physics *p, int index, vec2 point);
// Whether any piece of the same collider does.
bool collider_holds(const physics *p, int index, vec2 point);

// seams.c

// Whether others lie against a face of a tile or of a piece, so that nothing can touch it.
bool part_face_is_buried(const physics *p, part piece, const hull *shape, int face);
// As hull_collide from the part to `other`, with the seams between tiles, and between the colliders
// of one immovable whole, smoothed over.
manifold part_collide(const physics *p, part piece, const hull *other, double margin);
// The same for a pair, whichever side is the ground, once `a` has moved by `lead`. The normal
// points at `a`.
manifold pair_collide(const physics *p, int index, vec2 lead, double margin);

// pairs.c

void pairs_find_new(physics *p);
// Adds the pair unless it is there, and gives its key; or 0 if the two cannot matter to each other.
uint64_t pairs_include(physics *p, int index, part other);
void pairs_put_back(physics *p, const resting_pair *rested);
bool pair_still_holds(const physics *p, int index);
// The last takes its place.
void pairs_remove(physics *p, int index);
// Keeps the pairs of a crowd roughly in the order of their proxies.
void pairs_tidy(physics *p);

// contacts.c

// Fills in the contact of each pair that the solver must keep apart, drops the pairs that no longer
// hold, and wakes the sleepers that are disturbed.
void contacts_find(physics *p);

// sense.c

// Records that a proxy ran into a part, whose surface has this normal.
void sense_strike(physics *p, int index, part other, vec2 point, vec2 normal);
// Finds out which of the pairs that the solver leaves alone are touching.
void sense_pairs(physics *p);

// events.c

// Call before removing a pair for good.
void events_part(physics *p, int index);
// Queues an event that only `a` hears.
void events_tell(physics *p, physics_event_kind kind, entity a, entity b, double force);
// Queues an event for each pair that began or ceased to touch, and sorts the queue.
void events_finish(physics *p);

// solver.c

solver *solver_create(arena *memory);
void solver_destroy(solver *s);
// Finds the new pairs, and moves every body.
void solver_step(physics *p);
// The impulse with which a pair has just met.
double solver_impact(const physics *p, int index);

// joints.c

// Whether a joint keeps the two from colliding.
bool proxies_are_joined(const physics *p, const proxy *a, const proxy *b);
// Calls `join` with the actors of each joint that was solved between two dynamic bodies.
void joints_each_link(physics *p, void (*join)(physics *p, int a, int b));

// sleep.c

// Wakes its whole island. Harmless if it is awake.
void sleep_wake(physics *p, int index);
// Wakes what may depend on a proxy, where that is filed.
void sleep_wake_around(physics *p, int index);
void sleep_wake_all(physics *p);
// Puts to sleep the islands that have rested for long enough.
void sleep_settle(physics *p);

// sweep.c

// The share of `step` that a dynamic body can take without passing through something immovable.
double sweep_body(physics *p, const actor *a, vec2 step);
// False if nothing immovable is near its way. It changes nothing.
bool sweep_is_needed(const physics *p, const actor *a, vec2 step);

// walk.c

// Moves every character.
void walk_step(physics *p);
