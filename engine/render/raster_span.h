// Paints one row of pixels of one quad.
#pragma once

#include "engine/render/atlas.h"

// Texel coordinates are fixed point, with this many bits after the point.
enum { TEXEL_BITS = 32 };

typedef struct span_paint {
    const atlas_image *picture; // NULL for plain colour.
    texel_box source;
    color factor;
    bool multiply, smooth;
    int64_t step_u, step_v; // From one pixel to the next.
} span_paint;

// (u, v) is the place in the image that the first pixel's centre shows.
void raster_span(color *pixels, int count, const span_paint *fill, int64_t u, int64_t v);
