// A span's texels are gathered into a row, and the row is blended. Blending works on four pixels at
// a time, in vector types that the compiler maps to whatever the processor has.
#include "engine/render/raster_span.h"

#include <string.h>

enum { ROW_SIZE = 256, LANES = 4 };

typedef uint32_t four_pixels __attribute__((vector_size(16)));
typedef uint16_t half_channels
    __attribute__((vector_size(16))); // Red and blue, or green and alpha.

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "alpha is taken from a pixel's top byte");

typedef struct channels {
    half_channels even, odd;
} channels;

static inline channels split(four_pixels packed)
{
    return (channels){ (half_channels)packed & 255, (half_channels)packed >> 8 };
}

static inline half_channels product(half_channels a, half_channels b)
{
    half_channels wide = a * b + 128;
    return (wide + (wide >> 8)) >> 8;
}

static inline half_channels saturate(half_channels sum)
{
    return (sum | -(sum >> 8)) & 255;
}

static inline four_pixels blend(four_pixels under, four_pixels over, const channels *factor,
                                bool multiply)
{
    channels top = split(over);
    channels bottom = split(under);
    if (factor) {
        top = (channels){ product(top.even, factor->even), product(top.odd, factor->odd) };
    }
    four_pixels alpha = (four_pixels)top.odd >> 16;
    half_channels clear = 255 - (half_channels)(alpha | alpha << 16);
    if (multiply) {
        top = (channels){ product(top.even, bottom.even), product(top.odd, bottom.odd) };
    }
    return (four_pixels)(saturate(top.even + product(bottom.even, clear)) |
                         saturate(top.odd + product(bottom.odd, clear)) << 8);
}

static inline void blend_row(color *pixels, const color *texels, int count, const channels *factor,
                             bool multiply)
{
    four_pixels under = { 0 };
    four_pixels over = { 0 };
    int i = 0;
    for (; i + LANES <= count; i += LANES) {
        memcpy(&under, pixels + i, sizeof under);
        memcpy(&over, texels + i, sizeof over);
        under = blend(under, over, factor, multiply);
        memcpy(pixels + i, &under, sizeof under);
    }
    for (; i < count; i++) {
        memcpy(&under, pixels + i, sizeof(color));
        memcpy(&over, texels + i, sizeof(color));
        under = blend(under, over, factor, multiply);
        memcpy(pixels + i, &under, sizeof(color));
    }
}

static void blend_texels(color *pixels, const color *texels, int count, const span_paint *fill)
{
    uint32_t packed;
    memcpy(&packed, &fill->factor, sizeof packed);
    channels factor = split((four_pixels){ packed, packed, packed, packed });
    if (fill->multiply) {
        blend_row(pixels, texels, count, &factor, true);
    } else if (packed == UINT32_MAX) {
        blend_row(pixels, texels, count, NULL, false);
    } else {
        blend_row(pixels, texels, count, &factor, false);
    }
}

static inline int confine(int64_t texel, int first, int end)
{
    return texel < first ? first : texel >= end ? end - 1 : (int)texel;
}

static inline const color *texel_at(const span_paint *fill, int64_t x, int64_t y)
{
    size_t row = (size_t)confine(y, fill->source.top, fill->source.bottom);
    return fill->picture->pixels + row * (size_t)fill->picture->width +
           confine(x, fill->source.left, fill->source.right);
}

// `weight` is out of 256.
static inline uint32_t mix(uint32_t a, uint32_t b, uint32_t weight)
{
    const uint32_t mask = 0x00ff00ff;
    uint32_t even = (a & mask) * (256 - weight) + (b & mask) * weight + 0x00800080;
    uint32_t odd = (a >> 8 & mask) * (256 - weight) + (b >> 8 & mask) * weight + 0x00800080;
    return (even >> 8 & mask) | (odd & ~mask);
}

static color sample_smoothly(const span_paint *fill, int64_t u, int64_t v)
{
    const int64_t half = (INT64_C(1) << (TEXEL_BITS - 1)) - (INT64_C(1) << (TEXEL_BITS - 9));
    int64_t x = (u - half) >> (TEXEL_BITS - 8);
    int64_t y = (v - half) >> (TEXEL_BITS - 8);
    uint32_t corners[4];
    for (int i = 0; i < 4; i++) {
        memcpy(&corners[i], texel_at(fill, (x >> 8) + (i & 1), (y >> 8) + (i >> 1)), sizeof(color));
    }
    uint32_t mixed =
        mix(mix(corners[0], corners[1], x & 255), mix(corners[2], corners[3], x & 255), y & 255);
    color sample;
    memcpy(&sample, &mixed, sizeof sample);
    return sample;
}

static void gather(color *row, int count, const span_paint *fill, int64_t u, int64_t v)
{
    if (!fill->picture) {
        memset(row, 255, sizeof(color) * (size_t)count);
        return;
    }
    for (int i = 0; i < count; i++, u += fill->step_u, v += fill->step_v) {
        row[i] = fill->smooth ? sample_smoothly(fill, u, v)
                              : *texel_at(fill, u >> TEXEL_BITS, v >> TEXEL_BITS);
    }
}

void raster_span(color *pixels, int count, const span_paint *fill, int64_t u, int64_t v)
{
    int64_t first = u >> TEXEL_BITS;
    if (fill->picture && !fill->smooth && fill->step_u == INT64_C(1) << TEXEL_BITS &&
        fill->step_v == 0 && first >= fill->source.left && first + count <= fill->source.right) {
        blend_texels(pixels, texel_at(fill, first, v >> TEXEL_BITS), count, fill);
        return;
    }
    color row[ROW_SIZE];
    for (int done = 0; done < count; done += ROW_SIZE) {
        int part = count - done < ROW_SIZE ? count - done : ROW_SIZE;
        gather(row, part, fill, u + fill->step_u * done, v + fill->step_v * done);
        blend_texels(pixels + done, row, part, fill);
    }
}
