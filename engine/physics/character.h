// A character goes where its velocity takes it and slides along what it meets. Only kinematic
// bodies push it, so a game has exact control over how it moves.
#pragma once

#include "engine/ecs/world.h"

// Physics reads the members in every step, so C may write them freely.
typedef struct character {
    double vx, vy; // Relative to the floor, when that moves.
    double gravity_scale, max_slope, push_force, step_height, snap_distance;
    bool top_down;

    // What the last step found.
    bool on_floor, on_wall, on_ceiling, crushed;
    double wall_normal_x, wall_normal_y;
    double floor_normal_x, floor_normal_y;
    entity floor;

    bool dropping; // Set it to fall through a one-way floor in the next step.
} character;

extern const component_type character_type;
