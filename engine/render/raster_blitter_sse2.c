// The blitter in SSE2's four lanes.
#include "engine/render/raster_blitter.h"

#ifdef __SSE2__
#include <immintrin.h>

enum { LANES = 4 };

#include "engine/render/raster_lanes.h"

static inline halves product(halves a, halves b)
{
    return (halves)_mm_mulhi_epu16((__m128i)(a * b + 128), _mm_set1_epi16(257));
}

static inline halves prepare_weights(halves weights)
{
    return weights;
}

static inline halves mix(halves a, halves b, halves weights)
{
    return ((a << 8) + (b - a) * weights + 128) >> 8;
}

static inline wide add_saturated(wide a, wide b)
{
    return (wide)_mm_adds_epu8((__m128i)a, (__m128i)b);
}

static inline halves alphas(wide pixels)
{
    return (halves)_mm_shufflehi_epi16(_mm_shufflelo_epi16((__m128i)pixels, 0xf5), 0xf5) >> 8;
}

static inline bool is_clear(wide pixels)
{
    return _mm_movemask_epi8((__m128i)(pixels == 0)) == 0xffff;
}

static inline bool is_opaque(wide pixels)
{
    return is_clear(~pixels >> 24);
}

static inline wide reverse(wide pixels)
{
    return (wide)_mm_shuffle_epi32((__m128i)pixels, 0x1b);
}

static inline signed_halves hold_within(signed_halves cells, signed_halves low, signed_halves high)
{
    return (signed_halves)_mm_min_epi16(_mm_max_epi16((__m128i)cells, (__m128i)low), (__m128i)high);
}

static inline wide offsets_of(signed_halves cells, int pitch)
{
    return (wide)_mm_madd_epi16((__m128i)cells, _mm_set1_epi32(pitch << 16 | 1));
}

static inline __m128 load_pairs(const color *texels, const uint32_t *offsets)
{
    __m128i first = _mm_loadl_epi64((const void *)(texels + offsets[0]));
    __m128i second = _mm_loadl_epi64((const void *)(texels + offsets[1]));
    return (__m128)_mm_unpacklo_epi64(first, second);
}

static inline neighbours gather_neighbours(const color *texels, const uint32_t *offsets)
{
    __m128 low = load_pairs(texels, offsets), high = load_pairs(texels, offsets + 2);
    return (neighbours){ (wide)_mm_shuffle_ps(low, high, 0x88),
                         (wide)_mm_shuffle_ps(low, high, 0xdd) };
}

static inline wide gather(const color *texels, const uint32_t *offsets)
{
    return gather_neighbours(texels, offsets).left;
}

#include "engine/render/raster_blitter_body.h"

const blitter *const blitter_sse2 = &tools;
#else
const blitter *const blitter_sse2 = NULL;
#endif
