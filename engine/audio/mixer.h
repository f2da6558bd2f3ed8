// Adds voices together. One thread sends it orders through a bounded queue and another renders, and
// neither ever waits for the other or allocates.
#pragma once

#include "engine/media/sound_decode.h"
#include "engine/sound/sound.h"

// Twice the simulation's voices, since those that were stopped take a moment to die away.
enum { MIXER_VOICES = 2 * VOICE_LIMIT, MIXER_QUEUE_SIZE = 1024 };

typedef enum mixer_action { MIXER_START, MIXER_CHANGE, MIXER_STOP } mixer_action;

typedef struct mixer_order {
    mixer_action action;
    asset_id source; // Of its samples.
    voice_id id;
    const samples *sound; // To start. It must last as long as the mixer.

    double seconds;    // Where in them to start.
    float left, right; // Gains.
    float pitch;
    bool loop;
} mixer_order;

typedef struct mixer_voice {
    mixer_order now;   // Its id is 0 while the voice is free.
    float left, right; // On their way to those of `now`, so that a change does not click.
    double position;   // In frames.
} mixer_voice;

// A zeroed mixer is silent.
typedef struct mixer {
    mixer_order queue[MIXER_QUEUE_SIZE];
    _Atomic unsigned sent, received;
    mixer_voice voices[MIXER_VOICES];
    float squeeze; // How far the limiter is turning everything down, from 0 to 1.
} mixer;

// False when the queue is full.
bool mixer_send(mixer *m, const mixer_order *order);
// Fills `out` with stereo frames at SOUND_RATE. However loud the voices, it never clips.
void mixer_render(mixer *m, int16_t *out, int frames);
