#include "runtime/profile.h"

#include <string.h>

#include "runtime/pacer.h"

const char *const measure_names[MEASURE_COUNT] = { "tick", "scripts", "physics", "frame" };

void profile_add(profile *times, measure what, int64_t nanoseconds)
{
    histogram *h = &times->measures[what];
    double bin = log2(max_of((double)nanoseconds, 1)) * PROFILE_STEPS;
    h->bins[(int)min_of(bin, PROFILE_BINS - 1)]++;
    h->last_ms = (double)nanoseconds / 1e6;
    h->recent_ms = lerp(h->recent_ms, h->last_ms, h->count++ ? 0.05 : 1);
}

double profile_median_ms(const profile *times, measure what)
{
    const histogram *h = &times->measures[what];
    uint64_t seen = 0;
    for (int bin = 0; bin < PROFILE_BINS; bin++) {
        seen += h->bins[bin];
        if (2 * seen > h->count) {
            return round(exp2((bin + 0.5) / PROFILE_STEPS)) / 1e6;
        }
    }
    return 0;
}

static int64_t time_in_scripts(const int64_t spent[PHASE_IDLE])
{
    return spent[PHASE_TASKS] + spent[PHASE_UPDATE] + spent[PHASE_CONTACTS] +
           spent[PHASE_ANIMATION_END] + spent[PHASE_LATE_UPDATE] + spent[PHASE_DESTROY] +
           spent[PHASE_DRAW];
}

static void begin_phase(void *context, tick_phase phase)
{
    profile *times = context;
    if (phase == PHASE_IDLE && !times->since) {
        return;
    }
    int64_t now = clock_now();
    profiler_begin_phase(&times->detail, phase, now);
    if (times->since) {
        times->spent[times->phase] += now - times->since;
    }
    times->phase = phase;
    times->since = phase == PHASE_IDLE ? 0 : now;
    if (phase == PHASE_IDLE) {
        int64_t total = 0;
        for (int i = 0; i < PHASE_IDLE; i++) {
            total += times->spent[i];
        }
        profile_add(times, MEASURE_TICK, total);
        profile_add(times, MEASURE_SCRIPTS, time_in_scripts(times->spent));
        profile_add(times, MEASURE_PHYSICS, times->spent[PHASE_PHYSICS]);
        memset(times->spent, 0, sizeof times->spent);
    }
}

tick_observer profile_observer(profile *times)
{
    return (tick_observer){ times, begin_phase };
}
