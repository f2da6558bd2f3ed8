// Gives every image a place on a few large pages, so that sprites of different images share a draw
// call, and splits a draw list into those calls. Both back ends use it, and so count alike.
#pragma once

#include "engine/graphics/draw_list.h"

enum { ATLAS_PAGE_SIZE = 2048 };
// This many texels may be read before an image's pixels, and a row and this many after them.
enum { ATLAS_MARGIN = 16 };

// Both back ends move every corner this far up and left, and every sample this far right and down.
// An edge or a sample that would lie exactly on a boundary then falls to the same side in both.
#define CORNER_BIAS (1.0 / 256)
#define SAMPLE_BIAS (1.0 / 1024)

typedef struct atlas_image {
    int page, x, y;
    int width, height;
    color *pixels; // Premultiplied. NULL for an asset that is no image.
} atlas_image;

// Its height doubles as it fills, so that a small game has a small texture.
typedef struct atlas_page {
    int width, height; // An image that is too large for a page has one to itself.
    int used_height;
} atlas_page;

// A row of a page, filled from the left.
typedef struct atlas_shelf {
    int page, y, height, used_width;
} atlas_shelf;

// Quads that are drawn in one call.
typedef struct batch {
    int first, count;
    int page;
    int material;  // As in paint.
    bool multiply; // Adding needs no call of its own: it is blending with an alpha of 0.
} batch;

// Set `memory` and zero the rest.
typedef struct atlas {
    arena *memory;
    ARRAY(atlas_image) images; // By asset id.
    ARRAY(atlas_page) pages;
    ARRAY(atlas_shelf) shelves;
    ARRAY(batch) batches;
} atlas;

// Packs the images that the cache has gained. Places never change.
void atlas_update(atlas *pages, const assets *cache);
// Refills `batches`. None straddles a pass.
void atlas_split(atlas *pages, const draw_list *list);
void atlas_free(atlas *pages);

static inline uint8_t channel_product(unsigned a, unsigned b)
{
    unsigned product = a * b + 128;
    return (uint8_t)((product + (product >> 8)) >> 8);
}

static inline color premultiply(color shade)
{
    return (color){ channel_product(shade.r, shade.a), channel_product(shade.g, shade.a),
                    channel_product(shade.b, shade.a), shade.a };
}

// What a quad's premultiplied texels are multiplied by.
static inline color paint_factor(const paint *fill)
{
    color factor = fill->tint.a == 255 ? fill->tint : premultiply(fill->tint);
    factor.a = fill->blend == BLEND_ADD ? 0 : factor.a;
    return factor;
}
