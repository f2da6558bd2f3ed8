#include "engine/physics/body.h"

#include "engine/physics/character.h"
#include "engine/physics/collider.h"

static bool validate(world *w, entity e, const void *data UNUSED, diag *err)
{
    return !world_get(w, e, &character_type) ||
           diag_fail(err, NOWHERE, "an entity has a body or a character, not both");
}

double body_mass(world *w, entity e, const body *weighed)
{
    double mass = e ? collider_mass_of_body(w, e) : 0;
    return mass > 0 ? clamp(mass, BODY_LEAST_MASS, BODY_MOST_MASS) : weighed->mass;
}

static value get_mass(world *w, entity e, const void *data, scratch *space UNUSED)
{
    return VALUE_OF_NUMBER(body_mass(w, e, data));
}

static void changed(world *w, entity e, void *data, const field *written)
{
    body_wake(w, e, data);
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
            FIELD(NUMBER, body, mass, .min = BODY_LEAST_MASS, .max = BODY_MOST_MASS,
                  .get = get_mass,
                  .doc = "1 unless it is given, and spread evenly over its colliders; or what "
                         "their `density` makes it."),
            FIELD(NUMBER, body, drag, .max = 1e6, .doc = "Speed falls as e^(-drag * seconds)."),
            FIELD(NUMBER, body, angular_drag, .max = 1e6, .doc = "The same, for turning."),
            FIELD(NUMBER, body, gravity_scale, WITHIN(1e6), .doc = "Multiplies gravity."),
            FIELD(BOOL, body, fixed_rotation, .doc = "True keeps it from turning."),
            FIELD(BOOL, body, can_sleep, .doc = "Allows the engine to skip it while it rests."),
            FIELD(BOOL, body, continuous,
                  .doc = "True keeps it from passing through other dynamic bodies, however fast it "
                         "goes."),
            FIELD(BOOL, body, asleep, .flags = FIELD_READ_ONLY,
                  .doc = "Whether it is being skipped."),
            { 0 },
        },
    .validate = validate,
    .changed = changed,
    .release = release,
};
