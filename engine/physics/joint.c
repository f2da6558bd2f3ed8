#include "engine/physics/joint.h"

#include <string.h>

#include "engine/core/maths.h"
#include "engine/ecs/hierarchy.h"
#include "engine/ecs/transform.h"
#include "engine/physics/body.h"

// By the order of the fields.
enum {
    GIVEN_TO_X = 1 << 5,
    GIVEN_TO_Y = 1 << 6,
    GIVEN_LENGTH = 1 << 7,
    GIVEN_REST_ANGLE = 1 << 8,
    GIVEN_AXIS = 1 << 9,
    GIVEN_FREQUENCY = 1 << 12
};

#define FAR TRANSFORM_MAX_COORDINATE

void joint_measure(world *w, entity e, joint *link)
{
    pose own = *transform_world(w, link->body ? link->body : e);
    pose other = link->to ? *transform_world(w, link->to) : (pose){ .scale_x = 1, .scale_y = 1 };
    vec2 anchor = pose_to_world(&own, (vec2){ link->anchor_x, link->anchor_y });
    bool apart = link->type <= JOINT_SPRING && link->to;
    vec2 usual = apart ? (vec2){ 0 } : pose_to_local(&other, anchor);
    link->to_x = link->given & GIVEN_TO_X ? link->to_x : usual.x;
    link->to_y = link->given & GIVEN_TO_Y ? link->to_y : usual.y;
    vec2 end = pose_to_world(&other, (vec2){ link->to_x, link->to_y });
    link->length = link->given & GIVEN_LENGTH ? link->length : vec2_length(vec2_sub(anchor, end));
    link->rest_angle =
        link->given & GIVEN_REST_ANGLE ? link->rest_angle : own.rotation - other.rotation;
    link->measured = true;
}

void joint_find_anchors(world *w, entity e, const joint *link, vec2 anchors[2])
{
    entity own = link->body ? link->body : e;
    anchors[0] = link->last_anchors[0];
    anchors[1] = link->last_anchors[1];
    if (world_record(w, own) && (!link->to || world_record(w, link->to))) {
        joint now = *link;
        if (!now.measured) {
            joint_measure(w, e, &now);
        }
        vec2 end = { now.to_x, now.to_y };
        anchors[0] = now.to ? pose_to_world(transform_world(w, now.to), end) : end;
        anchors[1] = pose_to_world(transform_world(w, own), (vec2){ now.anchor_x, now.anchor_y });
    }
}

static void wake_side(world *w, entity side)
{
    for (; world_is_alive(w, side); side = hierarchy_parent(w, side)) {
        body *found = world_get(w, side, &body_type);
        if (found) {
            body_wake(w, side, found);
            return;
        }
    }
}

static void release(world *w, entity e, void *data)
{
    const joint *link = data;
    wake_side(w, link->body ? link->body : e);
    wake_side(w, link->to);
    wake_side(w, link->held[0]);
    wake_side(w, link->held[1]);
}

static bool validate(world *w UNUSED, entity e UNUSED, const void *data, diag *err)
{
    const joint *link = data;
    return link->min <= link->max ||
           diag_fail(err, NOWHERE, "joint.min is %g, which is above its max of %g", link->min,
                     link->max);
}

static void changed(world *w, entity e, void *data, const field *written)
{
    static const double usual_frequency[JOINT_DRAG + 1] = {
        [JOINT_SPRING] = 2, [JOINT_WHEEL] = 4, [JOINT_DRAG] = 5
    };
    joint *link = data;
    link->frequency = link->given & GIVEN_FREQUENCY ? link->frequency : usual_frequency[link->type];
    link->axis = link->given & GIVEN_AXIS    ? link->axis
                 : link->type == JOINT_WHEEL ? MATHS_PI / 2
                                             : 0;
    size_t offset = written ? written->offset : 0;
    link->measured &= offset > offsetof(joint, to);
    // A row that this turns off would otherwise go on pushing.
    if (!link->measured || offset == offsetof(joint, broken)) {
        link->point_impulse = (vec2){ 0 };
        memset(link->impulses, 0, sizeof link->impulses);
    }
    link->impulses[ROW_MOTOR] *= link->max_force > 0;
    link->impulses[ROW_SPRING] *= offset != offsetof(joint, frequency);
    link->impulses[ROW_LOWER] *= offset != offsetof(joint, min);
    link->impulses[ROW_UPPER] *=
        offset != offsetof(joint, max) && offset != offsetof(joint, frequency);
    release(w, e, data);
}

#define TRACKED(kind, member, ...) FIELD(kind, joint, member, .flags = FIELD_TRACKED, __VA_ARGS__)

const component_type joint_type = {
    .name = "joint",
    .doc =
        "Holds a body to another, or to the world. [Physics](physics.md#joints) shows each type. "
        "The place, length and angle that it is not given are those that it finds in its first "
        "tick.",
    .size = sizeof(joint),
    .given = offsetof(joint, given),
    .defaults =
        &(const joint){
            .type = JOINT_HINGE, .min = -JOINT_NO_LIMIT, .max = JOINT_NO_LIMIT, .damping = 0.7 },
    .fields =
        (const field[]){
            FIELD(ENUM, joint, type,
                  .names = (const char *const[]){ "distance", "rope", "spring", "hinge", "slider",
                                                  "weld", "wheel", "drag", NULL },
                  .doc = "What it allows."),
            FIELD(
                ENTITY, joint, body,
                .doc =
                    "What it holds: by default its own entity, or the body that this is part of."),
            FIELD(ENTITY, joint, to, .doc = "What it holds that to: by default the world."),
            FIELD(NUMBER, joint, anchor_x, WITHIN(FAR),
                  .doc = "Where it holds, in the space of `body`."),
            FIELD(NUMBER, joint, anchor_y, WITHIN(FAR),
                  .doc = "Where it holds, in the space of `body`."),
            TRACKED(NUMBER, to_x, WITHIN(FAR),
                    .doc = "Its other end, in the space of `to`, or in the world."),
            TRACKED(NUMBER, to_y, WITHIN(FAR),
                    .doc = "Its other end, in the space of `to`, or in the world."),
            TRACKED(NUMBER, length, .max = FAR, .doc = "Of a distance, a rope or a spring."),
            TRACKED(ANGLE, rest_angle, WITHIN(FAR),
                    .doc = "The angle between the two that counts as 0."),
            TRACKED(ANGLE, axis, WITHIN(FAR),
                    .doc = "The way that a slider (0) or a wheel (straight down) slides. It turns "
                           "with `to`."),
            FIELD(ANGLE, joint, min, WITHIN(JOINT_NO_LIMIT),
                  .doc = "The least `position` that it allows: for a slider, in pixels."),
            FIELD(ANGLE, joint, max, WITHIN(JOINT_NO_LIMIT), .doc = "The greatest."),
            TRACKED(NUMBER, frequency, .max = 1000,
                    .doc = "Above 0 it is sprung, and swings this often a second. A spring has 2, "
                           "a wheel 4 and a drag 5."),
            FIELD(NUMBER, joint, damping, .max = 1000,
                  .doc = "Of that: 0 swings for ever, and 1 just fails to swing."),
            FIELD(ANGLE, joint, motor_speed, WITHIN(BODY_MAX_SPEED),
                  .doc = "The change of `position` in a second; for a wheel, its turning."),
            FIELD(NUMBER, joint, max_force, .max = 1e30,
                  .doc = "The force or torque of its motor, which is off at 0. For a drag, its "
                         "most force, with no limit at 0."),
            FIELD(NUMBER, joint, break_force, .max = 1e30,
                  .doc = "Above 0, a greater `force` breaks it and calls `on_joint_break`."),
            FIELD(BOOL, joint, collide, .doc = "Whether the two still collide with each other."),
            FIELD(BOOL, joint, broken,
                  .doc = "True while it holds nothing. Destroying either side breaks it."),
            FIELD(NUMBER, joint, position, .flags = FIELD_READ_ONLY,
                  .doc = "A hinge's or weld's angle, a slider's or wheel's travel, or the distance "
                         "between its ends."),
            FIELD(NUMBER, joint, force, .flags = FIELD_READ_ONLY,
                  .doc = "With which it pulled or pushed in the last tick."),
            { 0 },
        },
    .validate = validate,
    .changed = changed,
    .release = release,
};
