// An agent walks to a target round the walls of the scene's tilemaps.
#pragma once

#include "engine/ecs/world.h"

typedef enum agent_status {
    AGENT_IDLE,
    AGENT_MOVING,
    AGENT_ARRIVED,
    AGENT_UNREACHABLE,
    AGENT_BLOCKED // Steered just as one that is moving.
} agent_status;

// The straight line that an agent is on.
typedef struct agent_leg {
    uint64_t
        basis;     // A hash of the terrain and the goal that it was chosen for; 0 if there is none.
    vec2 end;      // In the world. Where there is no way, it is where that was found.
    double rate;   // The mean cost on the way there,
    double beyond; // and what is left to pay after it.
    bool is_last;  // Then `end` follows the goal.
} agent_leg;

typedef struct agent {
    double speed, radius, stop_distance;
    bool keep_apart, diagonal;
    entity map;
    value *costs;

    entity target;
    entity followed; // `target` as it was before the last write.
    // Where the target was at the last two sightings. From afar it heads for the older.
    bool has_sighted;
    vec2 older, newer;
    bool has_destination;
    vec2 destination;

    int status; // An agent_status.
    double vx, vy, distance;
    agent_leg leg;
    // Where it last made headway, and the seconds since. Only `status` follows from these.
    vec2 headway_at;
    double stalled;
} agent;

extern const component_type agent_type;

// Sends it to a point in the world, in place of any target.
void agent_move_to(agent *a, vec2 point);
// Leaves it with nowhere to go, and at rest.
void agent_stop(world *w, entity e, agent *a);
// Gives this velocity to its character, its body, or else its glide.
void agent_drive(world *w, entity e, vec2 velocity);
