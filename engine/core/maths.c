// Trigonometry. Each function shrinks its argument into a range where a short Taylor series is
// exact to the last bit or two.
#include "engine/core/maths.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

// Half of pi in three parts. The first two are short, so small multiples of them are exact.
#define QUARTER_TURN_HIGH 0x1.921fb544p+0
#define QUARTER_TURN_MIDDLE 0x1.0b4611a6p-34
#define QUARTER_TURN_LOW 0x1.3198a2e037073p-69

enum { LIMBS = 6, LEADING_ZEROES = 96 };

// The binary places of 2/pi, as far as the largest double needs them, after LEADING_ZEROES.
static const uint32_t quarters_in_a_radian[] = {
    0,          0,          0,          0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0,
    0xdb629599, 0x3c439041, 0xfe5163ab, 0xdebbc561, 0xb7246e3a, 0x424dd2e0, 0x06492eea,
    0x09d1921c, 0xfe1deb1c, 0xb129a73e, 0xe88235f5, 0x2ebb4484, 0xe99c7026, 0xb45f7e41,
    0x3991d639, 0x835339f4, 0x9c845f8b, 0xbdf9283b, 0x1ff897ff, 0xde05980f, 0xef2f118b,
    0x5a0a6d1f, 0x6d367ecf, 0x27cb09b7, 0x4f463f66, 0x9e5fea2d, 0x7527bac7, 0xebe5f17b,
    0x3d0739f7, 0x8a5292ea, 0x6bfb5fb1, 0x1f8d5d08, 0x56033046, 0xfc7b6bab,
};

// `size` in quarter turns, modulo 4, as a fixed-point number with 2 bits before the point and the
// lowest limb first. The places of 2/pi that would only add whole turns are skipped.
static void count_quarters(double size, uint32_t product[LIMBS])
{
    int exponent;
    uint64_t mantissa = (uint64_t)ldexp(frexp(size, &exponent), 53);
    int first = exponent - 53 - 2 + LEADING_ZEROES;
    for (int half = 0; half < 2; half++) {
        uint64_t carry = 0;
        for (int i = half; i < LIMBS; i++) {
            const uint32_t *words = &quarters_in_a_radian[first / 32 + LIMBS - 1 - (i - half)];
            uint64_t limb = (uint32_t)(((uint64_t)words[0] << 32 | words[1]) >> (32 - first % 32));
            carry += limb * (uint32_t)(mantissa >> 32 * half) + (half ? product[i] : 0);
            product[i] = (uint32_t)carry;
            carry >>= 32;
        }
    }
}

// Payne and Hanek's reduction: slow, but right for any angle from 1 radian up.
static double reduce_exactly(double angle, int *quadrant)
{
    uint32_t product[LIMBS];
    count_quarters(fabs(angle), product);
    uint32_t top = product[LIMBS - 1];
    uint32_t flip = top >> 29 & 1 ? UINT32_MAX : 0; // The next quarter turn is the nearer.
    double rest = 0;
    for (int i = 0; i < LIMBS; i++) {
        rest = rest * 0x1p-32 + ((product[i] ^ flip) & (i == LIMBS - 1 ? 0x3fffffff : UINT32_MAX));
    }
    rest *= 0x1p-30 * (MATHS_PI / 2);
    int quarters = (int)(top >> 30) + (flip != 0);
    *quadrant = (angle < 0 ? -quarters : quarters) & 3;
    return (angle < 0) == (flip != 0) ? rest : -rest;
}

// What is left of `angle` after the nearest whole number of quarter turns.
static inline double reduce(double angle, int *quadrant)
{
    if (fabs(angle) > 1e6) {
        return reduce_exactly(angle, quadrant);
    }
    double quarters = floor(angle * (2 / MATHS_PI) + 0.5);
    double x = angle - quarters * QUARTER_TURN_HIGH;
    x = x - quarters * QUARTER_TURN_MIDDLE - quarters * QUARTER_TURN_LOW;
    *quadrant = (int)quarters & 3;
    return fabs(x) < 0x1p-60 * fabs(quarters) ? reduce_exactly(angle, quadrant) : x;
}

// 1 - x²/(n(n+1)) (1 - x²/((n+2)(n+3)) (1 - ...)): the cosine from n = 1, and sin(x)/x from 2.
static inline double alternating_series(double square, int n)
{
    double sum = 1;
#pragma GCC unroll 8
    for (int k = n + 14; k >= n; k -= 2) {
        sum = 1 - square * (1.0 / (k * (k + 1))) * sum;
    }
    return sum;
}

void maths_sincos(double angle, double *sine, double *cosine)
{
    if (angle == 0 || !isfinite(angle)) {
        *sine = angle * 0;
        *cosine = 1 + *sine;
        return;
    }
    int quadrant;
    double x = reduce(angle, &quadrant);
    double s = x * alternating_series(x * x, 2);
    double c = alternating_series(x * x, 1);
    const double wave[] = { s, c, -s, -c, s };
    *sine = wave[quadrant];
    *cosine = wave[quadrant + 1];
}

double maths_sin(double angle)
{
    double sine, cosine;
    maths_sincos(angle, &sine, &cosine);
    return sine;
}

double maths_cos(double angle)
{
    double sine, cosine;
    maths_sincos(angle, &sine, &cosine);
    return cosine;
}

double maths_tan(double angle)
{
    double sine, cosine;
    maths_sincos(angle, &sine, &cosine);
    return sine / cosine;
}

// For x from 0 to 1.
static double arctangent(double x)
{
    bool upper = x > 0.4142;
    x = upper ? (x - 1) / (x + 1) : x;
    double sum = 0;
    for (int k = 43; k >= 3; k -= 2) {
        sum = x * x * (1.0 / k - sum);
    }
    return (upper ? MATHS_PI / 4 : 0) + (x - x * sum);
}

double maths_atan2(double y, double x)
{
    double across = fabs(x);
    double down = fabs(y);
    double angle = 0;
    if (down == across) {
        angle = down == 0 ? 0 : MATHS_PI / 4;
    } else {
        angle =
            down < across ? arctangent(down / across) : MATHS_PI / 2 - arctangent(across / down);
    }
    return copysign(signbit(x) ? MATHS_PI - angle : angle, y);
}

double maths_asin(double x)
{
    return maths_atan2(x, sqrt((1 - x) * (1 + x)));
}

double maths_acos(double x)
{
    return maths_atan2(sqrt((1 - x) * (1 + x)), x);
}
