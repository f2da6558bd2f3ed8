// The blitter in vectors that the compiler maps to whatever the processor has, and the choice of
// blitter.
enum { LANES = 4 };

#include "engine/render/raster_lanes.h"

static inline halves product(halves a, halves b)
{
    halves sum = a * b + 128;
    return (sum + (sum >> 8)) >> 8;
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
    typedef uint8_t bytes __attribute__((vector_size(sizeof(wide))));
    bytes sum = (bytes)a + (bytes)b;
    return (wide)sum | (wide)(sum < (bytes)a);
}

static inline halves alphas(wide pixels)
{
    return (halves)(pixels >> 24 | pixels >> 24 << 16);
}

static inline bool is_clear(wide pixels)
{
    return (((longs)pixels)[0] | ((longs)pixels)[1]) == 0;
}

static inline bool is_opaque(wide pixels)
{
    return is_clear(~pixels >> 24);
}

static inline wide reverse(wide pixels)
{
    return (wide){ pixels[3], pixels[2], pixels[1], pixels[0] };
}

static inline signed_halves hold_within(signed_halves cells, signed_halves low, signed_halves high)
{
    signed_halves under = cells < low;
    signed_halves over = cells > high;
    return (low & under) | (high & over) | (cells & ~(under | over));
}

static inline wide offsets_of(signed_halves cells, int pitch)
{
    return ((wide)cells & 0xffff) + ((wide)cells >> 16) * (uint32_t)pitch;
}

static inline wide gather(const color *texels, const uint32_t *offsets)
{
    uint32_t found[LANES];
    for (int i = 0; i < LANES; i++) {
        memcpy(&found[i], texels + offsets[i], sizeof *found);
    }
    return (wide){ found[0], found[1], found[2], found[3] };
}

static inline neighbours gather_neighbours(const color *texels, const uint32_t *offsets)
{
    return (neighbours){ gather(texels, offsets), gather(texels + 1, offsets) };
}

#include "engine/render/raster_blitter_body.h"

const blitter *const blitter_portable = &tools;

const blitter *blitter_choose(void)
{
#if defined(__x86_64__) || defined(__i386__)
    if (blitter_avx2 && __builtin_cpu_supports("avx2")) {
        return blitter_avx2;
    }
#endif
    return blitter_sse2 ? blitter_sse2 : blitter_portable;
}
