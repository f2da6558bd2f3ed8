// Adds voices together. One thread sends it orders through a bounded queue and another renders, and
// neither ever waits for the other.
#pragma once

#include "engine/audio/mixer_voice.h"

// Twice the simulation's voices, since those that were stopped take a moment to die away.
enum { MIXER_VOICES = 2 * VOICE_LIMIT, MIXER_QUEUE_SIZE = 1024 };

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
void mixer_render(mixer *m, int16_t *out, int frames, mixer_time time);
