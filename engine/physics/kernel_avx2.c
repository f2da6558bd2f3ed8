// The kernel in eight lanes. Only this file is compiled for AVX2.
#include "engine/physics/kernel.h"

#ifdef __AVX2__
#include <immintrin.h>

enum { LANES = 8 };
typedef __m256 wide;

typedef struct four {
    wide x, y, z, w;
} four;

static inline wide load(const float *from)
{
    return _mm256_loadu_ps(from);
}

static inline void store(float *to, wide value)
{
    _mm256_storeu_ps(to, value);
}

static inline wide splat(float value)
{
    return _mm256_set1_ps(value);
}

static inline wide least(wide a, wide b)
{
    return _mm256_min_ps(a, b);
}

static inline wide most(wide a, wide b)
{
    return _mm256_max_ps(a, b);
}

static inline wide if_above(wide a, wide b, wide then, wide otherwise)
{
    return _mm256_blendv_ps(otherwise, then, _mm256_cmp_ps(a, b, _CMP_GT_OQ));
}

static ALWAYS_INLINE four transpose(four rows)
{
    wide a = _mm256_unpacklo_ps(rows.x, rows.y), b = _mm256_unpackhi_ps(rows.x, rows.y);
    wide c = _mm256_unpacklo_ps(rows.z, rows.w), d = _mm256_unpackhi_ps(rows.z, rows.w);
    return (four){ _mm256_shuffle_ps(a, c, 0x44), _mm256_shuffle_ps(a, c, 0xee),
                   _mm256_shuffle_ps(b, d, 0x44), _mm256_shuffle_ps(b, d, 0xee) };
}

// Each half of a vector is transposed by itself, so a row holds lanes that are four apart.
static ALWAYS_INLINE wide load_row(const char *base, size_t stride, const int *index)
{
    __m128 low = _mm_loadu_ps((const float *)(base + stride * (size_t)index[0]));
    __m128 high = _mm_loadu_ps((const float *)(base + stride * (size_t)index[4]));
    return _mm256_insertf128_ps(_mm256_castps128_ps256(low), high, 1);
}

static ALWAYS_INLINE void store_row(quad *base, const int *index, wide row)
{
    base[index[0]] = _mm256_castps256_ps128(row);
    base[index[4]] = _mm256_extractf128_ps(row, 1);
}

static ALWAYS_INLINE four gather(const void *base, size_t stride, const int *indices)
{
    return transpose((four){ load_row(base, stride, indices), load_row(base, stride, indices + 1),
                             load_row(base, stride, indices + 2),
                             load_row(base, stride, indices + 3) });
}

static ALWAYS_INLINE void scatter(quad *base, const int *indices, four values)
{
    four rows = transpose(values);
    store_row(base, indices, rows.x);
    store_row(base, indices + 1, rows.y);
    store_row(base, indices + 2, rows.z);
    store_row(base, indices + 3, rows.w);
}

#include "engine/physics/kernel_body.h"

job_fn *const kernel_avx2 = run;
#else
job_fn *const kernel_avx2 = NULL;
#endif
