#include "engine/physics/collider.h"

#include "engine/assets/tileset.h"

#define LARGEST 1e9

static void changed(world *w, entity e, void *data UNUSED, const field *written UNUSED)
{
    world_note_change(w, e);
}

static void release(world *w, entity e, void *data UNUSED)
{
    world_note_change(w, e);
}

const component_type collider_type = {
    .name = "collider",
    .doc =
        "The shape by which the entity touches others: centred on it, and turned and scaled with "
        "it. It belongs to the nearest body or character at or above it, or else is static.",
    .size = sizeof(collider),
    .defaults =
        &(const collider){
            .width = 16, .height = 16, .radius = 8, .friction = TILE_DEFAULT_FRICTION },
    .fields =
        (const field[]){
            FIELD(ENUM, collider, shape, .names = (const char *const[]){ "box", "circle", NULL },
                  .doc = "Its outline."),
            FIELD(NUMBER, collider, width, POSITIVE(LARGEST), .doc = "Of a box."),
            FIELD(NUMBER, collider, height, POSITIVE(LARGEST), .doc = "Of a box."),
            FIELD(NUMBER, collider, radius, POSITIVE(LARGEST), .doc = "Of a circle."),
            FIELD(NUMBER, collider, offset_x, WITHIN(LARGEST),
                  .doc = "Of its centre from the entity."),
            FIELD(NUMBER, collider, offset_y, WITHIN(LARGEST),
                  .doc = "Of its centre from the entity."),
            FIELD(NUMBER, collider, friction, .max = 1000,
                  .doc = "A pair uses the geometric mean."),
            FIELD(NUMBER, collider, restitution, .max = 1,
                  .doc = "Bounce. A pair uses the larger."),
            FIELD(LAYER, collider, layer, .doc = "Its collision layer."),
            FIELD(LAYERS, collider, ignore, .doc = "Layers that it passes through."),
            FIELD(BOOL, collider, trigger, .doc = "True detects others, and blocks none."),
            FIELD(BOOL, collider, one_way, .doc = "True blocks only what comes from above."),
            { 0 },
        },
    .changed = changed,
    .release = release,
};
