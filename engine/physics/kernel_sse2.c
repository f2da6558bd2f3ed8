// The kernel in four lanes.
#include "engine/physics/kernel.h"

#ifdef __SSE2__
#include <immintrin.h>

enum { LANES = 4 };
typedef __m128 wide;

typedef struct four {
    wide x, y, z, w;
} four;

static inline wide load(const float *from)
{
    return _mm_loadu_ps(from);
}

static inline void store(float *to, wide value)
{
    _mm_storeu_ps(to, value);
}

static inline wide splat(float value)
{
    return _mm_set1_ps(value);
}

static inline wide least(wide a, wide b)
{
    return _mm_min_ps(a, b);
}

static inline wide most(wide a, wide b)
{
    return _mm_max_ps(a, b);
}

static inline wide if_above(wide a, wide b, wide then, wide otherwise)
{
    wide above = _mm_cmpgt_ps(a, b);
    return _mm_or_ps(_mm_and_ps(above, then), _mm_andnot_ps(above, otherwise));
}

static ALWAYS_INLINE four transpose(four rows)
{
    wide a = _mm_unpacklo_ps(rows.x, rows.y), b = _mm_unpackhi_ps(rows.x, rows.y);
    wide c = _mm_unpacklo_ps(rows.z, rows.w), d = _mm_unpackhi_ps(rows.z, rows.w);
    return (four){ _mm_shuffle_ps(a, c, 0x44), _mm_shuffle_ps(a, c, 0xee),
                   _mm_shuffle_ps(b, d, 0x44), _mm_shuffle_ps(b, d, 0xee) };
}

static ALWAYS_INLINE wide load_row(const char *base, size_t stride, const int *index)
{
    return load((const float *)(base + stride * (size_t)*index));
}

static ALWAYS_INLINE void store_row(quad *base, const int *index, wide row)
{
    base[*index] = row;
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

job_fn *const kernel_sse2 = run;
#else
job_fn *const kernel_sse2 = NULL;
#endif
