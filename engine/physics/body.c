#include "engine/physics/body.h"

#include "engine/physics/character.h"

static bool validate(world *w, entity e, const void *data UNUSED, diag *err)
{
    return !world_get(w, e, &character_type) ||
           diag_fail(err, NOWHERE, "an entity has a body or a character, not both");
}

static void changed(world *w, entity e, void *data UNUSED, const field *written)
{
    if (!written || written->offset == offsetof(body, type)) {
        world_note_change(w, e);
    }
}

static void release(world *w, entity e, void *data UNUSED)
{
    world_note_change(w, e);
}

const component_type body_type = {
    .name = "body",
    .doc = "Moves the entity by its velocity. It needs no collider.",
    .size = sizeof(body),
    .defaults = &(const body){ .mass = 1, .gravity_scale = 1, .can_sleep = true },
    .fields =
        (const field[]){
            FIELD(ENUM, body, type, .names = (const char *const[]){ "dynamic", "kinematic", NULL },
                  .doc = "Nothing pushes a kinematic body, and gravity leaves it alone."),
            FIELD(NUMBER, body, vx, WITHIN(BODY_MAX_SPEED), .doc = "Pixels a second."),
            FIELD(NUMBER, body, vy, WITHIN(BODY_MAX_SPEED), .doc = "Pixels a second."),
            FIELD(ANGLE, body, angular_velocity, WITHIN(BODY_MAX_SPEED),
                  .doc = "Clockwise, a second."),
            FIELD(NUMBER, body, mass, .min = 1e-6, .max = 1e12,
                  .doc = "Spread evenly over its colliders."),
            FIELD(NUMBER, body, drag, .max = 1e6, .doc = "Speed falls as e^(-drag * seconds)."),
            FIELD(NUMBER, body, angular_drag, .max = 1e6, .doc = "The same, for turning."),
            FIELD(NUMBER, body, gravity_scale, WITHIN(1e6), .doc = "Multiplies gravity."),
            FIELD(BOOL, body, fixed_rotation, .doc = "True keeps it from turning."),
            FIELD(BOOL, body, can_sleep, .doc = "Allows the engine to skip it while it rests."),
            { 0 },
        },
    .validate = validate,
    .changed = changed,
    .release = release,
};
