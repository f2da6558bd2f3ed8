// A rigid body: an entity that physics moves by its velocity.
#pragma once

#include "engine/ecs/world.h"

typedef enum body_kind { BODY_DYNAMIC, BODY_KINEMATIC } body_kind;

// Physics holds every speed below this many pixels, or radians, a second.
#define BODY_MAX_SPEED 1e6

// After writing a member from C, call world_note_change.
typedef struct body {
    int type;      // A body_kind.
    double vx, vy; // Of the centre of mass.
    double angular_velocity;
    double mass, drag, angular_drag, gravity_scale;
    bool fixed_rotation, can_sleep;
    bool sleeping;
    vec2 force; // Gathered for the next step, as is `torque`.
    double torque;
} body;

extern const component_type body_type;

// For both, `e` must have a body. `point` is in the world, or NULL for the centre of mass. They
// wake a dynamic body and do nothing to a kinematic one.

// Changes the velocity at once, by `impulse` over the mass.
void body_apply_impulse(world *w, entity e, vec2 impulse, const vec2 *point);
// Pushes throughout the next step in which time passes.
void body_apply_force(world *w, entity e, vec2 force, const vec2 *point);
