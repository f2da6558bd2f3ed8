// Functions that give the same bits on every platform, which libm's do not. The simulation uses
// these, and from libm only what IEEE 754 fixes exactly: sqrt, floor, fabs, fmod and the like.
//
// Each is within 5 units in the last place of the true result, and treats zeroes, infinities and
// NaN as C's own does.
#pragma once

#define MATHS_PI 3.14159265358979323846

void maths_sincos(double angle, double *sine, double *cosine);
double maths_sin(double angle);
double maths_cos(double angle);
double maths_tan(double angle);
double maths_asin(double x);
double maths_acos(double x);
double maths_atan2(double y, double x);

// These are within 1 unit, and exact wherever the result is a double: 10^3 is 1000.
double maths_exp(double x);
double maths_exp2(double x);
double maths_log(double x);
double maths_log2(double x);
double maths_log10(double x);
double maths_pow(double x, double y);
