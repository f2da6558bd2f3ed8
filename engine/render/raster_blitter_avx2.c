// The blitter in eight lanes. Only this file is compiled for AVX2.
#include "engine/render/raster_blitter.h"

#ifdef __AVX2__
#include <immintrin.h>

enum { LANES = 8 };

#include "engine/render/raster_lanes.h"

static inline halves product(halves a, halves b)
{
    return (halves)_mm256_mulhi_epu16((__m256i)(a * b + 128), _mm256_set1_epi16(257));
}

// Out of 32,768, and negated so that a whole one fits.
static inline halves prepare_weights(halves weights)
{
    return -(weights << 7);
}

static inline halves mix(halves a, halves b, halves weights)
{
    return a + (halves)_mm256_mulhrs_epi16((__m256i)(a - b), (__m256i)weights);
}

static inline wide add_saturated(wide a, wide b)
{
    return (wide)_mm256_adds_epu8((__m256i)a, (__m256i)b);
}

static inline halves alphas(wide pixels)
{
    const halves places = { 3, 3, 7, 7, 11, 11, 15, 15, 3, 3, 7, 7, 11, 11, 15, 15 };
    return (halves)_mm256_shuffle_epi8((__m256i)pixels, (__m256i)(places | 0x8000));
}

static inline bool is_clear(wide pixels)
{
    return _mm256_testz_si256((__m256i)pixels, (__m256i)pixels);
}

static inline bool is_opaque(wide pixels)
{
    return _mm256_testc_si256((__m256i)pixels, (__m256i)((wide){ 0 } + 0xff000000));
}

static inline wide reverse(wide pixels)
{
    return (wide)_mm256_permutevar8x32_epi32((__m256i)pixels,
                                             (__m256i)(wide){ 7, 6, 5, 4, 3, 2, 1, 0 });
}

static inline signed_halves hold_within(signed_halves cells, signed_halves low, signed_halves high)
{
    return (signed_halves)_mm256_min_epi16(_mm256_max_epi16((__m256i)cells, (__m256i)low),
                                           (__m256i)high);
}

static inline wide offsets_of(signed_halves cells, int pitch)
{
    return (wide)_mm256_madd_epi16((__m256i)cells, _mm256_set1_epi32(pitch << 16 | 1));
}

static inline __m256i splat_pair(const color *texels)
{
    return _mm256_broadcastq_epi64(_mm_loadl_epi64((const void *)texels));
}

// For lanes 0, 1, 4 and 5. On many processors this is faster than the instruction that gathers.
static inline __m256 load_pairs(const color *texels, const uint32_t *offsets)
{
    __m256i low =
        _mm256_blend_epi32(splat_pair(texels + offsets[0]), splat_pair(texels + offsets[1]), 0xcc);
    __m256i high =
        _mm256_blend_epi32(splat_pair(texels + offsets[4]), splat_pair(texels + offsets[5]), 0xcc);
    return (__m256)_mm256_blend_epi32(low, high, 0xf0);
}

static inline neighbours gather_neighbours(const color *texels, const uint32_t *offsets)
{
    __m256 low = load_pairs(texels, offsets), high = load_pairs(texels, offsets + 2);
    return (neighbours){ (wide)_mm256_shuffle_ps(low, high, 0x88),
                         (wide)_mm256_shuffle_ps(low, high, 0xdd) };
}

static inline wide gather(const color *texels, const uint32_t *offsets)
{
    return gather_neighbours(texels, offsets).left;
}

#include "engine/render/raster_blitter_body.h"

const blitter *const blitter_avx2 = &tools;
#else
const blitter *const blitter_avx2 = NULL;
#endif
