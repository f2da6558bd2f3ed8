// The vectors of a blitter, for a file that has first defined LANES. A lane is a pixel.
#pragma once

#include <string.h>

#include "engine/core/attributes.h"
#include "engine/render/raster_blitter.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "alpha is taken from a pixel's top byte");
_Static_assert((int)LANES < (int)ATLAS_MARGIN, "a vector may jut out of an image");

typedef uint32_t wide __attribute__((vector_size(4 * LANES)));
typedef int32_t wide_ints __attribute__((vector_size(4 * LANES)));
// Two numbers in each lane: red and blue, green and alpha, or a column and a row.
typedef uint16_t halves __attribute__((vector_size(4 * LANES)));
typedef int16_t signed_halves __attribute__((vector_size(4 * LANES)));
// One number for every two lanes.
typedef uint64_t longs __attribute__((vector_size(4 * LANES)));

// Texels, and those to their right.
typedef struct neighbours {
    wide left, right;
} neighbours;
