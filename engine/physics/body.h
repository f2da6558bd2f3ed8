// A rigid body: an entity that physics moves by its velocity.
#pragma once

#include "engine/ecs/world.h"

typedef enum body_kind { BODY_DYNAMIC, BODY_KINEMATIC } body_kind;

// Physics holds every speed below this many pixels, or radians, a second.
#define BODY_MAX_SPEED 1e6
#define BODY_LEAST_MASS 1e-6
#define BODY_MOST_MASS 1e12

// Physics reads the members in every step. After writing `type` from C, call world_note_change, and
// after writing any other, body_wake.
typedef struct body {
    int type;      // A body_kind.
    double vx, vy; // Of the centre of mass.
    double angular_velocity;
    double mass, drag, angular_drag, gravity_scale;
    bool fixed_rotation, can_sleep, continuous;
    bool asleep;
    vec2 force;     // Gathered for the next step,
    double turning; // as is its torque, times the mass over the inertia.
} body;

extern const component_type body_type;

// Takes effect when physics next looks at the world's changes.
static inline void body_wake(world *w, entity e, body *sleeper)
{
    if (sleeper->asleep) {
        sleeper->asleep = false;
        world_note_change(w, e);
    }
}

// What its colliders' densities give, or else its own.
double body_mass(world *w, entity e, const body *weighed);
