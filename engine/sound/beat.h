// The beat clock: how far the music has played, counted on through its loops, and where the beats
// fall in that.
#pragma once

#include <stdint.h>

#include "engine/core/step_clock.h"

// Of the steps, in beats, on which a sound may be asked to start.
#define BEAT_LONGEST_STEP 1024

typedef struct beat_grid {
    double tempo;  // Beats in a minute of the recording; 0 for music that has none.
    double offset; // The seconds of the recording before beat 0.
    int beats_per_bar;
} beat_grid;

// A zeroed one is at the start, with no tempo.
typedef struct beat_clock {
    beat_grid grid;
    step_clock played; // In seconds of the recording.
    int64_t announced; // The number of the first beat that scripts have yet to hear of.
} beat_clock;

// Beats that have already passed on the new grid are not announced.
void beat_set_grid(beat_clock *clock, beat_grid grid);
// The fractional number of the beat, which is negative before the offset.
double beat_count(const beat_clock *clock);

uint64_t beat_hash(uint64_t hash, const beat_clock *clock);
