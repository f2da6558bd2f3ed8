// Times the phases of ticks and frames. It keeps counts of times and not the times themselves, so
// its medians cost the same memory however long the game runs.
#pragma once

#include "runtime/profiler.h"

typedef enum measure {
    MEASURE_TICK,
    MEASURE_SCRIPTS,
    MEASURE_PHYSICS,
    MEASURE_FRAME, // Drawing and presenting, without ticks.
    MEASURE_COUNT,
} measure;

extern const char *const measure_names[MEASURE_COUNT];

// Each doubling of time is split this finely, so a median is right to under 1%.
enum { PROFILE_STEPS = 64, PROFILE_BINS = 40 * PROFILE_STEPS };

typedef struct histogram {
    uint32_t bins[PROFILE_BINS];
    uint64_t count;
    double last_ms;
    double recent_ms; // Smoothed over the last second or so.
} histogram;

// A zeroed one is empty.
typedef struct profile {
    histogram measures[MEASURE_COUNT];
    int64_t spent[PHASE_IDLE]; // In the tick under way.
    int64_t since;             // 0 between ticks.
    tick_phase phase;
    profiler detail; // Is told of each phase too.
} profile;

tick_observer profile_observer(profile *times);
void profile_add(profile *times, measure what, int64_t nanoseconds);
// 0 if there are none.
double profile_median_ms(const profile *times, measure what);
