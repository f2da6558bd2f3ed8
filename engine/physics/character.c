#include "engine/physics/character.h"

#include "engine/core/maths.h"
#include "engine/physics/body.h"

static bool validate(world *w, entity e, const void *data UNUSED, diag *err)
{
    return !world_get(w, e, &body_type) ||
           diag_fail(err, NOWHERE, "an entity has a body or a character, not both");
}

static void changed(world *w, entity e, void *data UNUSED, const field *written)
{
    if (!written) {
        world_note_change(w, e);
    }
}

static void release(world *w, entity e, void *data UNUSED)
{
    world_note_change(w, e);
}

#define FOUND(kind, member, about) \
    FIELD(kind, character, member, .flags = FIELD_READ_ONLY, .doc = (about))

const component_type character_type = {
    .name = "character",
    .doc = "Moves the entity by its velocity, sliding along whatever its collider meets.",
    .size = sizeof(character),
    .defaults = &(const character){ .gravity_scale = 1,
                                    .max_slope = MATHS_PI * 50 / 180,
                                    .push_force = 2000,
                                    .step_height = 0.5 },
    .fields =
        (const field[]){
            FIELD(NUMBER, character, vx, WITHIN(BODY_MAX_SPEED),
                  .doc = "Pixels a second, over its floor."),
            FIELD(NUMBER, character, vy, WITHIN(BODY_MAX_SPEED),
                  .doc = "Pixels a second; 0 on a floor."),
            FIELD(NUMBER, character, gravity_scale, WITHIN(1e6), .doc = "Multiplies gravity."),
            FIELD(ANGLE, character, max_slope, .max = 1.56, .doc = "Anything steeper is a wall."),
            FIELD(NUMBER, character, push_force, .max = 1e15,
                  .doc = "The most force with which it shoves a dynamic body."),
            FIELD(NUMBER, character, step_height, .max = 1e6,
                  .doc = "The highest step that it walks up."),
            FIELD(NUMBER, character, snap_distance, .max = 1e6,
                  .doc = "The deepest drop at which it keeps to the floor, as on stairs."),
            FIELD(BOOL, character, top_down,
                  .doc = "True gives it no gravity and no floor: all that it meets is a wall."),
            FOUND(BOOL, on_floor, "Whether it stands on something."),
            FOUND(BOOL, on_wall, "Whether it ran into a wall in the last tick."),
            FOUND(BOOL, on_ceiling, "Whether it hit its head in the last tick."),
            FOUND(BOOL, crushed, "Whether a kinematic body is pressing it against something."),
            FOUND(NUMBER, wall_normal_x, "Points away from that wall: -1 for one on the right."),
            FOUND(NUMBER, wall_normal_y, "Likewise: -1 for one below."),
            FOUND(NUMBER, floor_normal_x, "Points away from the floor."),
            FOUND(NUMBER, floor_normal_y, "-1 on level ground."),
            FOUND(ENTITY, floor, "What it stands on."),
            { 0 },
        },
    .validate = validate,
    .changed = changed,
    .release = release,
};
