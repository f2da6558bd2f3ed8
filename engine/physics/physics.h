// Moves the bodies and characters of one world, and tells what touches what.
//
// Components are the truth between steps. Physics mirrors them in structures of its own, in the
// world's arena, and learns of every change from `world.changes`, so what is static costs nothing
// per step. Results never depend on an address.
//
// A tick uses it so:
//
//     physics_step(p, gravity, dt);
//     for (int i = 0; i < physics_event_count(p); i++) { ...physics_event_at(p, i)... }
//     ...
//     physics_part_from_dead(p);
//     for (int i = 0; i < physics_event_count(p); i++) { ...the survivors' exits... }
//     world_remove_dead(w);
#pragma once

#include "engine/core/scratch.h"
#include "engine/physics/body.h"
#include "engine/physics/character.h"
#include "engine/physics/collider.h"
#include "engine/physics/glide.h"
#include "engine/physics/hull.h"
#include "engine/physics/joint.h"

typedef struct physics physics;

// The world's context must list collider_type, body_type, character_type, joint_type and
// tilemap_type. The world must outlive the result. After world_clear, destroy this and create
// another.
physics *physics_create(world *w);
void physics_destroy(physics *p);

// Advances by `dt` seconds and refills the event queue. Given 0, nothing moves and the queue is
// left empty. `gravity` is in pixels a second squared.
void physics_step(physics *p, vec2 gravity, double dt);

enum { PHYSICS_USUAL_SUBSTEPS = 4 };
// A step has at least this many, and more if it is longer than a sixtieth of a second.
void physics_set_substeps(physics *p, int substeps);
int physics_substeps(const physics *p);

// Takes in the world's changes, and so puts back the bodies whose parents have moved. Every step
// and query begins with this.
void physics_sync(physics *p);

// For these, `e` must have a body, and only a dynamic one is affected. `point` is in the world, or
// NULL for the centre of mass. A force pushes throughout the next step in which time passes.
void physics_apply_impulse(physics *p, entity e, vec2 impulse, const vec2 *point);
void physics_apply_force(physics *p, entity e, vec2 force, const vec2 *point);
void physics_apply_torque(physics *p, entity e, double torque);

typedef struct physics_bulk {
    double mass;
    double gyration; // Inertia over mass.
    vec2 center;     // Of mass, in the world.
} physics_bulk;

physics_bulk physics_weigh(physics *p, entity e);

// Events.

typedef enum physics_event_kind {
    PHYSICS_COLLISION_ENTER,
    PHYSICS_COLLISION_EXIT,
    PHYSICS_TRIGGER_ENTER,
    PHYSICS_TRIGGER_EXIT,
    // Only `a` hears of these.
    PHYSICS_JOINT_BREAK, // `a` has the joint, and `contact.impulse` is the force that broke it.
    PHYSICS_CRUSHED,     // `a` is a character, and `b` what presses on it.
} physics_event_kind;

// A cell of a tilemap.
typedef struct physics_cell {
    int col, row;
    int tile;  // What it holds; 0 when what was met is not a tile.
    int piece; // Of that tile's shape.
} physics_cell;

// As `a` sees it. For `b`, negate the normal and the velocity.
typedef struct physics_contact {
    vec2 point;
    vec2 normal;   // Points at `a`.
    vec2 velocity; // Of `a` relative to `b`, before the impact.
    physics_cell cell;
    double impulse; // Of the impact, along the normal. 0 unless a dynamic body took it.
} physics_contact;

// `a` and `b` are the entities that have the colliders, which may be children of the bodies. With a
// tile, `b` is the tilemap; otherwise `a` is the older. An exit has only the contact's `cell`.
typedef struct physics_event {
    physics_event_kind kind;
    entity a, b;
    physics_contact contact;
} physics_event;

static inline bool physics_event_enters(const physics_event *event)
{
    return event->kind == PHYSICS_COLLISION_ENTER || event->kind == PHYSICS_TRIGGER_ENTER;
}

// The queue holds the pairs in which at least one side's record has `listens`, in order of the
// older id, then the younger, then row and column; but what a trigger swept into comes after the
// rest, in order of impact. Only physics_step and physics_part_from_dead refill it, so it stays
// valid while callbacks spawn, destroy, move and query.
int physics_event_count(const physics *p);
const physics_event *physics_event_at(const physics *p, int index);

// Says that this enter event was not delivered, so that no exit follows it.
void physics_skip_event(physics *p, int index);
// Refills the queue with an exit for each touching pair that has a side in `world.dead`. Call it
// just before world_remove_dead, and again if the callbacks destroy more: no exit comes twice.
void physics_part_from_dead(physics *p);

// Queries. They see every change made since the last step, and only living entities.

// Zeroed, it accepts every solid collider and tile.
typedef struct physics_filter {
    uint32_t skip_layers;  // A bit for each layer to pass over.
    const entity *exclude; // Passed over, as are the colliders of their bodies and characters.
    int exclude_count;
    bool triggers; // Whether triggers count too.
} physics_filter;

typedef struct physics_hit {
    entity entity;
    vec2 point, normal;
    double distance;
    physics_cell cell;
} physics_hit;

// Finds the first thing that `shape` would run into on moving by `step`; of several as near, the
// oldest. Sliding along a surface is no hit, and one-way shapes are met only from above. What it
// overlaps from the start is a hit, unless it is moving out of that. A circle of no radius is a
// ray, which skips the shapes that hold its start. `filter` may be NULL, here and below.
bool physics_cast(physics *p, const hull *shape, vec2 step, const physics_filter *filter,
                  physics_hit *hit);
// The same for the solid colliders of `e` and of its body, and whatever blocks them.
bool physics_cast_entity(physics *p, entity e, vec2 step, const physics_filter *filter,
                         physics_hit *hit);

// Lists each place where a ray enters something, nearest first, in `space`. Tiles that lie
// together are one thing.
physics_hit *physics_raycast_all(physics *p, vec2 from, vec2 to, const physics_filter *filter,
                                 scratch *space, int *count);
// Lists the entities that overlap the area, and not those that only touch its edge, in id order, in
// `space`. A tilemap is listed once if any of its tiles does.
entity *physics_overlap(physics *p, const hull *area, const physics_filter *filter, scratch *space,
                        int *count);

// Outlines, for a debug overlay.

typedef enum physics_outline_kind {
    PHYSICS_OUTLINE_STATIC,
    PHYSICS_OUTLINE_KINEMATIC,
    PHYSICS_OUTLINE_DYNAMIC,
    PHYSICS_OUTLINE_CHARACTER,
    PHYSICS_OUTLINE_TRIGGER,
    PHYSICS_OUTLINE_ONE_WAY,
    PHYSICS_OUTLINE_TILE,
    PHYSICS_OUTLINE_ASLEEP,
    PHYSICS_OUTLINE_JOINT,
} physics_outline_kind;

// Any function may be NULL, but `line` and `circle` only together.
typedef struct physics_visitor {
    void *context;
    void (*line)(void *context, vec2 from, vec2 to, physics_outline_kind kind);
    void (*circle)(void *context, vec2 center, double radius, physics_outline_kind kind);
    // The cell of the spatial hash that a collider is filed in. Larger ones lie in larger cells.
    void (*cell)(void *context, rect area);
    // Where solid shapes touch, unless they are asleep.
    void (*contact)(void *context, vec2 point, vec2 normal);
} physics_visitor;

// Visits what reaches into `area`, as the last step or query left it. It changes nothing, and works
// in `memory`.
void physics_visit(const physics *p, rect area, arena *memory, const physics_visitor *visitor);
