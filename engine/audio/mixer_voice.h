// One voice of a mixer: it keeps its place in its sound, resamples it, and smooths its gains.
#pragma once

#include "engine/audio/sound_bank.h"
#include "engine/sound/sound.h"

enum { MIXER_BLOCK = 128 }; // The most frames that a voice renders at a time.

// Where the frames being rendered fall on the simulation's clock, in seconds.
typedef struct mixer_time {
    double first, step;
    double limit; // The clock stops here for now, and so must the voices that are tied to it.
} mixer_time;

typedef enum mixer_action { MIXER_START, MIXER_CHANGE, MIXER_STOP } mixer_action;

typedef struct mixer_order {
    mixer_action action;
    asset_id source; // Of its samples.
    voice_id id;
    sound_feed *feed; // To start. The mixer releases it.

    double seconds, at; // It is this far into its sound at this time.
    double length;
    double pitch;
    float left, right; // Gains.
    voice_timing timing;
    bool loop;
} mixer_order;

typedef struct mixer_voice {
    mixer_order now;   // Its id is 0 while the voice is free.
    float left, right; // On their way to those of `now`, so that a change does not click,
    int glide;         // over this many more frames.
    double position;   // In frames of its sound. It has yet to begin until that is above 0.
} mixer_voice;

// Takes a MIXER_CHANGE or a MIXER_STOP.
void mixer_voice_change(mixer_voice *v, const mixer_order *order);
// Adds stereo frames to `mix`. Returns false once the voice is over.
bool mixer_voice_render(mixer_voice *v, float *mix, int frames, mixer_time time);
