// Turns the passing of real time into ticks. It counts in whole nanoseconds, so it never drifts.
#pragma once

#include <stdint.h>

#define NANOSECONDS INT64_C(1000000000)
#define LONGEST_FRAME (NANOSECONDS / 4)

// Set `tick_rate` and `last`, the time now, and zero the rest.
typedef struct pacer {
    int tick_rate;
    int64_t last;
    int64_t owed; // In billionths of a tick.
} pacer;

// How many ticks are due. After a stall, no more than a quarter of a second's worth are.
int pacer_advance(pacer *pace, int64_t now);
// How far it is from the last tick to the next, from 0 to 1.
double pacer_alpha(const pacer *pace);

int64_t clock_now(void);
void clock_sleep_until(int64_t time);
