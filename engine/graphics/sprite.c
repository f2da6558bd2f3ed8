#include "engine/graphics/sprite.h"

#include <string.h>

#include "engine/ecs/world.h"
#include "engine/graphics/draw_list.h"

static void changed(world *w, entity e, void *data, const field *written)
{
    world_stir(w, e);
    if (written && (written->offset == offsetof(sprite, image) ||
                    written->offset == offsetof(sprite, source))) {
        memset(((sprite *)data)->trim, 0, sizeof((sprite *)data)->trim);
    }
}

const component_type sprite_type = {
    .name = "sprite",
    .doc = "A picture, or without an image a plain rectangle.",
    .size = sizeof(sprite),
    .defaults = &(const sprite){ .color = { 255, 255, 255, 255 },
                                 .origin_x = 0.5,
                                 .origin_y = 0.5,
                                 .alpha = 1,
                                 .visible = true },
    .fields =
        (const field[]){
            FIELD(ASSET, sprite, image, .asset = ASSET_IMAGE, .doc = "The path of an image file."),
            FIELD(RECT, sprite, source, .doc = "The part of the image to draw; by default all."),
            FIELD(NUMBER, sprite, width, .max = 1e12, .flags = FIELD_SPECIAL_MIN,
                  .doc = "0 is the source's, or 16 with no image."),
            FIELD(NUMBER, sprite, height, .max = 1e12, .flags = FIELD_SPECIAL_MIN,
                  .doc = "0 is the source's, or 16 with no image."),
            FIELD(NUMBER, sprite, origin_x, WITHIN(1e6),
                  .doc = "The point that lies on the entity: 0 is the left edge, 1 the right."),
            FIELD(NUMBER, sprite, origin_y, WITHIN(1e6), .doc = "0 is the top edge, 1 the bottom."),
            FIELD(BOOL, sprite, flip_x, .doc = "Mirrors it about its origin."),
            FIELD(BOOL, sprite, flip_y, .doc = "Turns it over about its origin."),
            FIELD(ENUM, sprite, blend, .names = blend_mode_names,
                  .doc = "How it mixes with what is behind."),
            LOOK_FIELDS(sprite),
            { 0 },
        },
    .changed = changed,
};

sprite sprite_defaults(void)
{
    return *(const sprite *)sprite_type.defaults;
}

vec2 sprite_image_size(const sprite *look, const assets *cache)
{
    const image *source = look->image ? assets_image(cache, look->image) : NULL;
    return source ? (vec2){ source->width, source->height } : (vec2){ 0 };
}
