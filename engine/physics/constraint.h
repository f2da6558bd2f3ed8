// One contact, solved by impulses in soft substeps. Overlap is pushed out by a stiff, damped
// spring, and a second pass without the spring takes back the speed that this added.
#pragma once

#include "engine/core/geometry.h"

// A dynamic body during a step. The zeroed one stands for everything immovable.
typedef struct motion {
    vec2 velocity;
    double spin;
    vec2 moved; // Since the step began, as is `turned`.
    double turned;
    double inverse_mass, inverse_inertia;
} motion;

typedef struct softness {
    double push_rate; // The share of an overlap that is removed in a second.
    double scale;     // The share of a rigid contact's impulse that this one gives.
} softness;

typedef struct constraint_point {
    vec2 arm_a, arm_b;                      // From each centre of mass.
    double separation;                      // As the step began.
    double normal_impulse, tangent_impulse; // In one substep.
    double normal_give, tangent_give;       // The change of speed that a unit of impulse makes.
    double approach; // Along the normal, before the step; negative if closing.
    bool pressed;    // Whether it pushed at any time in the step.
} constraint_point;

typedef struct constraint {
    motion *a, *b;
    vec2 normal; // From `a` to `b`.
    vec2 drift; // What the motion of an immovable side adds to the velocity of `b` relative to `a`.
    double friction, restitution;
    softness spring;
    double coupling; // The change of speed at one point from a unit of impulse at the other.
    int count;
    constraint_point points[2];
    int pair;
} constraint;

softness softness_of(double hertz, double substep);

// Works out the rest, given the bodies, the normal, and each point's arms and separation.
void constraint_prepare(constraint *c);
void constraint_warm_start(constraint *c);
// `elapsed` is how far into the step the bodies' positions are.
void constraint_solve(constraint *c, double substep, double elapsed, bool push);
// Approaches slower than `threshold` do not bounce.
void constraint_bounce(constraint *c, double threshold);
