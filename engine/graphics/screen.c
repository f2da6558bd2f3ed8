#include "engine/graphics/screen.h"

#include "engine/graphics/perch.h"

const component_type screen_type = {
    .name = "screen",
    .doc = "Fixes the entity and its children to the view, above the world.",
    .size = sizeof(screen),
    .fields =
        (const field[]){
            FIELD(NUMBER, screen, anchor_x, .max = 1,
                  .doc = "Where `x` counts from: 0 is the view's left edge, 1 its right."),
            FIELD(NUMBER, screen, anchor_y, .max = 1,
                  .doc = "0 is the view's top edge, 1 its bottom."),
            { 0 },
        },
    .changed = perches_leave,
};
