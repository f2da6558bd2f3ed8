// A joint during a step.
#pragma once

#include "engine/physics/solver.h"

typedef struct tie_end {
    int index;     // Its actor if that is dynamic, or else 0.
    vec2 arm;      // From the centre of mass to the anchor, as the step began.
    vec2 velocity; // Of an anchor that is not dynamic,
    double spin;   // and of what that is on.
} tie_end;

// What a joint has done in a substep: an impulse on the second body, and a turning one on each.
typedef struct tie_push {
    vec2 force;
    double torques[2];
} tie_push;

struct tie {
    joint *link;
    entity owner;
    tie_end ends[2]; // `to`, and then `body`.
    // As the step began.
    vec2 gap; // From the first anchor to the second.
    double angle;
    vec2 axis;

    tie_push applied;
    vec2 pull; // The sum of its impulses over the step.
};

// Its `position`, when it lies so.
static inline double tie_position(int type, vec2 gap, double angle, vec2 axis)
{
    if (type == JOINT_HINGE || type == JOINT_WELD) {
        return angle;
    }
    return type == JOINT_SLIDER || type == JOINT_WHEEL ? vec2_dot(gap, axis) : vec2_length(gap);
}
