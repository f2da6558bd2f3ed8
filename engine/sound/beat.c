#include "engine/sound/beat.h"

#include <math.h>
#include <stdbool.h>

#include "engine/core/hash.h"

void beat_set_grid(beat_clock *clock, beat_grid grid)
{
    bool moved = grid.tempo != clock->grid.tempo || grid.offset != clock->grid.offset;
    clock->grid = grid;
    if (moved) {
        clock->announced = (int64_t)fmax(ceil(beat_count(clock)), 0);
    }
}

double beat_count(const beat_clock *clock)
{
    // Rounded, so that a beat which falls on a tick is a whole number in that tick.
    double beats = (clock->played.now - clock->grid.offset) * clock->grid.tempo / 60;
    return floor(beats * 0x1p30 + 0.5) * 0x1p-30;
}

uint64_t beat_hash(uint64_t hash, const beat_clock *clock)
{
    if (clock->grid.tempo == 0) {
        return hash;
    }
    hash = hash_number(hash_number(hash, clock->grid.tempo), beat_count(clock));
    return hash_integer(hash_integer(hash, (uint64_t)clock->grid.beats_per_bar),
                        (uint64_t)clock->announced);
}
