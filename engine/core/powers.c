// Exponentials and logarithms, all by way of base 2. A power multiplies the error of its logarithm
// by up to a thousand, so the leading terms are carried in pairs of doubles.
#include "engine/core/maths.h"

#include <math.h>
#include <stdbool.h>

// The sum of a double and a far smaller one: about 106 bits.
typedef struct wide {
    double high, low;
} wide;

#define LN_2 ((wide){ 0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56 })
#define LOG2_E ((wide){ 0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56 })
#define LOG10_2 ((wide){ 0x1.34413509f79ffp-2, -0x1.9dc1da994fd21p-59 })
#define TWO_THIRDS ((wide){ 0x1.5555555555555p-1, 0x1.5555555555555p-55 })

// Two to any power beyond this is zero or infinite.
#define WIDEST_EXPONENT 1100

static inline wide exact_sum(double a, double b)
{
    double sum = a + b;
    double from_b = sum - a;
    return (wide){ sum, (a - (sum - from_b)) + (b - from_b) };
}

// Two halves, short enough that their products are exact.
static inline wide split(double a)
{
    double scaled = a * (0x1p27 + 1);
    double high = scaled - (scaled - a);
    return (wide){ high, a - high };
}

static inline wide exact_product(double a, double b)
{
    wide x = split(a);
    wide y = split(b);
    double product = a * b;
    return (wide){ product,
                   x.high * y.high - product + x.high * y.low + x.low * y.high + x.low * y.low };
}

static inline wide add(wide a, wide b)
{
    wide sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + (a.low + b.low));
}

static inline wide multiply(wide a, wide b)
{
    wide product = exact_product(a.high, b.high);
    return exact_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

// For a finite x above 0. With s = (m - 1) / (m + 1), ln m is 2 (s + s³/3 + s⁵/5 + ...).
static wide wide_log2(double x)
{
    int exponent;
    double m = frexp(x, &exponent);
    if (m < 0.7071) {
        m *= 2;
        exponent--;
    }
    wide below = exact_sum(m, 1);
    wide s = { (m - 1) / below.high };
    wide back = exact_product(s.high, below.high);
    s.low = (m - 1 - back.high - back.low - s.high * below.low) / below.high;

    wide square = multiply(s, s);
    double tail = 0;
#pragma GCC unroll 16
    for (int k = 27; k >= 5; k -= 2) {
        tail = square.high * (2.0 / k + tail);
    }
    wide rest = multiply(multiply(square, s), add(TWO_THIRDS, (wide){ tail }));
    wide natural = add((wide){ 2 * s.high, 2 * s.low }, rest);
    return add((wide){ exponent }, multiply(natural, LOG2_E));
}

// 2 to the power of `x` times `factor`.
static double scaled_exp2(double x, wide factor)
{
    double rough = x * factor.high;
    if (!(fabs(rough) < WIDEST_EXPONENT)) {
        return rough < 0 ? 0 : rough * HUGE_VAL;
    }
    wide power = multiply((wide){ x }, factor);
    double whole = floor(power.high + 0.5);
    wide r = multiply(exact_sum(power.high - whole, power.low), LN_2);
    double tail = 0;
#pragma GCC unroll 16
    for (int k = 15; k >= 3; k--) {
        tail = r.high * (1.0 / k) * (1 + tail);
    }
    wide square = multiply(r, r);
    wide rest = { square.high / 2, (square.low + square.high * tail) / 2 };
    return ldexp(add(add((wide){ 1 }, r), rest).high, (int)whole);
}

double maths_exp(double x)
{
    return scaled_exp2(x, LOG2_E);
}

double maths_exp2(double x)
{
    return scaled_exp2(x, (wide){ 1 });
}

static double scaled_log2(double x, wide factor)
{
    if (x > 0 && isfinite(x)) {
        return multiply(wide_log2(x), factor).high;
    }
    return x == 0 ? -HUGE_VAL : x < 0 ? NAN : x;
}

double maths_log(double x)
{
    return scaled_log2(x, LN_2);
}

double maths_log2(double x)
{
    return scaled_log2(x, (wide){ 1 });
}

double maths_log10(double x)
{
    return scaled_log2(x, LOG10_2);
}

static double power_of_size(double size, double y)
{
    if (size == 1) {
        return 1;
    }
    if (size == 0 || isinf(size)) {
        return (size == 0) == (y > 0) ? 0 : HUGE_VAL;
    }
    return y == 0.5 ? sqrt(size) : scaled_exp2(y, wide_log2(size));
}

double maths_pow(double x, double y)
{
    if (x == 1 || y == 0) {
        return 1;
    }
    if (isnan(x) || isnan(y) || (x < 0 && isfinite(x) && y != floor(y))) {
        return NAN;
    }
    bool negative = signbit(x) && fabs(fmod(y, 2)) == 1;
    double size = power_of_size(fabs(x), y);
    return negative ? -size : size;
}
