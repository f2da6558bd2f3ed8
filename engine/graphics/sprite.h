// A picture, or a plain rectangle, drawn at its entity.
#pragma once

#include "engine/assets/assets.h"
#include "engine/ecs/component.h"

// The side of a plain rectangle that was given no size, in pixels.
enum { SPRITE_DEFAULT_SIZE = 16 };

// Systems may write any member directly, and call world_stir if that may change its extent.
typedef struct sprite {
    asset_id image;
    color color;
    rect source; // All zero is the whole image. What lies outside the image is clear.
    double width, height;
    double origin_x, origin_y;
    double alpha, z;
    int blend; // A blend_mode.
    bool flip_x, flip_y, visible;
    int16_t trim[4]; // Clear margins around the source, as in clip_frame. Writing that clears them.
} sprite;

extern const component_type sprite_type;

// A visible, untinted sprite with its origin at its centre.
sprite sprite_defaults(void);
// Of its whole image; zero if it has none.
vec2 sprite_image_size(const sprite *look, const assets *cache);
