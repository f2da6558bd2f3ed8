// Each function shrinks its argument into a range where a short Taylor series is exact to the last
// bit or two.
#include "engine/core/maths.h"

#include <math.h>
#include <stdbool.h>

// Half of pi in three parts. The first two are short, so small multiples of them are exact.
#define QUARTER_TURN_HIGH 0x1.921fb544p+0
#define QUARTER_TURN_MIDDLE 0x1.0b4611a6p-34
#define QUARTER_TURN_LOW 0x1.3198a2e037073p-69
#define LN_2 0.693147180559945309417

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
    if (fabs(angle) > 1e6) {
        angle = fmod(angle, 2 * MATHS_PI);
    }
    double quarters = floor(angle * (2 / MATHS_PI) + 0.5);
    double x = angle - quarters * QUARTER_TURN_HIGH;
    x = x - quarters * QUARTER_TURN_MIDDLE - quarters * QUARTER_TURN_LOW;
    double s = x * alternating_series(x * x, 2);
    double c = alternating_series(x * x, 1);
    const double wave[] = { s, c, -s, -c, s };
    int quadrant = (int)quarters & 3;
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

double maths_exp2(double x)
{
    if (!(fabs(x) < 1100)) {
        return x < 0 ? 0 : x * HUGE_VAL;
    }
    double whole = floor(x + 0.5);
    double rest = (x - whole) * LN_2;
    double sum = 1;
    for (int k = 14; k >= 1; k--) {
        sum = 1 + rest / k * sum;
    }
    return ldexp(sum, (int)whole);
}
