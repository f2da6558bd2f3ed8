// Makes the simulation's voices heard: on the sound card, in a file, or both.
#pragma once

#include "engine/sound/sound.h"

typedef struct audio audio;

typedef struct audio_desc {
    const assets *cache; // Must outlive the result.
    arena *memory;       // The presentation's.
    int tick_rate;
    bool device;      // Whether to play on the sound card.
    const char *file; // A WAV file to write, the same sample for sample on each run; or NULL.
    // The nanoseconds that pace the ticks. Without it, nothing on the sound card keeps their time.
    int64_t (*clock)(void);
    bool pulled; // With `device`: the caller is the sound card, and calls audio_pull.
} audio_desc;

// NULL on failure. A missing sound card is no failure, but a warning.
audio *audio_create(const audio_desc *desc, diag *err);
// Finishes the file, and reports if that failed.
bool audio_destroy(audio *output, diag *err);

// Call after every tick.
void audio_follow(audio *output, const sound_state *state);
// Call after the ticks of each frame: at `now`, the game was `ahead` seconds past the last one that
// was followed. Music that has a beat keeps to that, and waits if no word comes for `patience`
// seconds, which is the most that the game makes up after a stall.
void audio_pace(audio *output, int64_t now, double ahead, double patience);
// Silences the sound card, for a game that is paused. Its voices carry on from wherever they are
// when it is next followed.
void audio_hush(audio *output);
// The sound card's request, made at `now` on its own thread, for stereo frames at SOUND_RATE.
void audio_pull(audio *output, int16_t *out, int frames, int64_t now);

// A sentence about something that went wrong, given out once; or NULL.
const char *audio_take_warning(audio *output);
// The memory in sounds that are held decoded whole.
size_t audio_decoded_bytes(const audio *output);
