#include "engine/graphics/parallax.h"

#include "engine/graphics/perch.h"

const component_type parallax_type = {
    .name = "parallax",
    .doc =
        "Scrolls the entity and its children at their own rate, to seem far or near. Its position "
        "is where it shows when the view's top-left is at (0, 0).",
    .size = sizeof(parallax),
    .defaults = &(const parallax){ .x = 1, .y = 1 },
    .fields =
        (const field[]){
            FIELD(NUMBER, parallax, x, WITHIN(1e3),
                  .doc = "0 stays with the view, and 1 with the world."),
            FIELD(NUMBER, parallax, y, WITHIN(1e3),
                  .doc = "0 stays with the view, and 1 with the world."),
            FIELD(BOOL, parallax, repeat_x, .doc = "Repeats its sprite across the view."),
            FIELD(BOOL, parallax, repeat_y, .doc = "Repeats its sprite down the view."),
            FIELD(BOOL, parallax, centered,
                  .doc = "True has it at its position when the view is centred on the origin "
                         "below, as in Tiled."),
            FIELD(NUMBER, parallax, origin_x, WITHIN(1e12), .doc = "In the world."),
            FIELD(NUMBER, parallax, origin_y, WITHIN(1e12), .doc = "In the world."),
            { 0 },
        },
    .changed = perches_leave,
};
