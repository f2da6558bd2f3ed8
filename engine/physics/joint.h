// Holds a body to another, or to the world. It may be on the body's own entity, on a child that
// marks the place, or on any entity at all if it names the body.
#pragma once

#include "engine/ecs/world.h"

typedef enum joint_kind {
    JOINT_DISTANCE,
    JOINT_ROPE,
    JOINT_SPRING,
    JOINT_HINGE,
    JOINT_SLIDER,
    JOINT_WELD,
    JOINT_WHEEL,
    JOINT_DRAG,
} joint_kind;

// The things that a joint may hold in one direction.
typedef enum joint_row {
    ROW_SPRING,
    ROW_MOTOR,
    ROW_LOWER,
    ROW_UPPER,
    ROW_LINE,
    ROW_ANGLE,
    ROW_COUNT
} joint_row;

// Limits beyond this are none.
#define JOINT_NO_LIMIT 1e12

typedef struct joint {
    int type; // A joint_kind.
    uint32_t given;
    entity body, to;
    double anchor_x, anchor_y, to_x, to_y;
    double length, rest_angle, axis, min, max;
    double frequency, damping, motor_speed, max_force, break_force;
    bool collide, broken;
    double position, force; // As of the last step.

    // Physics keeps these.
    bool measured;        // What was not given has been taken from where the bodies were.
    entity held[2];       // The bodies that it last held, which must wake if it lets go.
    vec2 last_anchors[2]; // A side that is not dynamic wakes the other by moving,
    double last_angle;    // or by turning.
    vec2 point_impulse;   // In the last substep, as are the next.
    double impulses[ROW_COUNT];
    double substep; // How long that was.
} joint;

extern const component_type joint_type;

// Fills in the fields that were not given. `e` is the joint's own entity.
void joint_measure(world *w, entity e, joint *link);
// Where it holds `to`, and then `body`, in the world. An end whose entity is gone stays where it
// was.
void joint_find_anchors(world *w, entity e, const joint *link, vec2 anchors[2]);
