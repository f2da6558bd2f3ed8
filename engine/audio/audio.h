// Makes the simulation's voices heard: on the sound card, in a file, or both. It compares each
// tick's voices with the last and tells a mixer the difference, so it needs no events.
#pragma once

#include "engine/sound/sound.h"

typedef struct audio audio;

typedef struct audio_desc {
    const assets *cache; // Must outlive the result.
    arena *memory;       // The presentation's.
    int tick_rate;
    bool device;      // Whether to play on the sound card.
    const char *file; // A WAV file to write, the same sample for sample on each run; or NULL.
} audio_desc;

// NULL on failure. A missing sound card is no failure, but a warning.
audio *audio_create(const audio_desc *desc, diag *err);
// Finishes the file, and reports if that failed.
bool audio_destroy(audio *output, diag *err);

// Call after every tick.
void audio_follow(audio *output, const sound_state *state);
// Silences the sound card, for a game that is paused. Its voices carry on from wherever they are
// when it is next followed.
void audio_hush(audio *output);
// A sentence about something that went wrong, given out once; or NULL.
const char *audio_take_warning(audio *output);
