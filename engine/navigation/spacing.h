// Bends the velocities of a crowd so that its members keep apart.
//
// Pushing alone would not do, as the back of a crowd would crush the front. So among those with one
// goal, each gives way to any that is nearer to it. Others only nudge and sidestep one another, too
// weakly to come to a standstill in a corridor.
#pragma once

#include "engine/core/geometry.h"
#include "engine/core/scratch.h"

// All in the world.
typedef struct spaced {
    vec2 position;
    vec2 velocity; // What it wants; and afterwards what it gets, which is no more than `speed`.
    vec2 last_velocity;
    double radius; // With 0 it takes no part.
    double speed;
    bool has_goal;
    vec2 goal;
    double distance; // To the goal, by its route.
} spaced;

// Ties go to the earlier member.
void spacing_apply(spaced *crowd, int count, double dt, scratch *space);
