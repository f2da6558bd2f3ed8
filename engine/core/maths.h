// Functions that give the same bits on every platform, which libm's do not. The simulation uses
// these, and from libm only what IEEE 754 fixes exactly: sqrt, floor, fabs, fmod and the like.
#pragma once

#define MATHS_PI 3.14159265358979323846

void maths_sincos(double angle, double *sine, double *cosine);
double maths_sin(double angle);
double maths_cos(double angle);
double maths_atan2(double y, double x);
double maths_exp2(double x);
