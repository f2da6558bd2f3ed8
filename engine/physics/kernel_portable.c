// The kernel in plain C, one lane at a time, and the choice of kernel.
#include "engine/physics/kernel.h"

enum { LANES = 1 };
typedef float wide;

typedef struct four {
    wide x, y, z, w;
} four;

static inline wide load(const float *from)
{
    return *from;
}

static inline void store(float *to, wide value)
{
    *to = value;
}

static inline wide splat(float value)
{
    return value;
}

static inline wide least(wide a, wide b)
{
    return a < b ? a : b;
}

static inline wide most(wide a, wide b)
{
    return a > b ? a : b;
}

static inline wide if_above(wide a, wide b, wide then, wide otherwise)
{
    return a > b ? then : otherwise;
}

static inline four gather(const void *base, size_t stride, const int *indices)
{
    four found;
    __builtin_memcpy(&found, (const char *)base + stride * (size_t)*indices, sizeof found);
    return found;
}

static inline void scatter(quad *base, const int *indices, four values)
{
    base[*indices] = (quad){ values.x, values.y, values.z, values.w };
}

#include "engine/physics/kernel_body.h"

job_fn *const kernel_portable = run;

job_fn *kernel_choose(int lanes)
{
#if defined(__x86_64__) || defined(__i386__)
    if (kernel_avx2 && (lanes == 0 || lanes >= 8) && __builtin_cpu_supports("avx2")) {
        return kernel_avx2;
    }
#endif
    return kernel_sse2 && (lanes == 0 || lanes >= 4) ? kernel_sse2 : kernel_portable;
}
