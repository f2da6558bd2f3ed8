// Paints several pixels at a time. raster_blitter_body.h is compiled once for each kind of vector,
// and works in whole numbers, so all give the same pixels.
//
// A vector that juts out of a shape paints clear texels there, which changes nothing. It is moved
// back where it would leave the view, so the view must be at least a vector wide.
#pragma once

#include "engine/render/raster_quad.h"

// No sample may be further than this many texels from its image's origin.
enum { BLITTER_REACH = 30000 };

// An upright box of pixels, not empty, that shows one texel in each.
typedef struct block {
    int left, top, right, bottom;
    int u, v; // The place in the image that the first pixel's centre shows, in 256ths of a texel.
    bool flip_x, flip_y;
} block;

// Part of a row, not empty.
typedef struct span {
    int y, left, right;
    int64_t u, v; // The place in the image that the first pixel's centre shows.
} span;

typedef struct blitter {
    int lanes;
    void (*clear)(const band *target, color shade);
    // A block of plain colour, one of the nearest texels, and a smooth one.
    void (*cover)(const band *target, const brush *fill, const block *box);
    void (*copy)(const band *target, const brush *fill, const block *box);
    void (*slide)(const band *target, const brush *fill, const block *box);
    // Spans of plain colour, and of an image. The steps are from one pixel to the next.
    void (*fill)(const band *target, const brush *fill, const span *spans, int count);
    void (*sample)(const band *target, const brush *fill, const span *spans, int count,
                   int64_t step_u, int64_t step_v);
} blitter;

// Those that this build lacks are NULL.
extern const blitter *const blitter_portable, *const blitter_sse2, *const blitter_avx2;

// The fastest that this processor has.
const blitter *blitter_choose(void);
