// Time as a count of equal steps from a base, which gathers no rounding error as a sum would.
#pragma once

// A zeroed one is at 0.
typedef struct step_clock {
    double now;
    double base, step, steps;
} step_clock;

static inline void step_clock_advance(step_clock *clock, double step)
{
    if (step != clock->step) {
        *clock = (step_clock){ .base = clock->now, .step = step };
    }
    clock->now = clock->base + ++clock->steps * step;
}
