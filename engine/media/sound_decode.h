// Decodes sound files into samples. SDL2_mixer must have its device open, at SOUND_RATE in 16-bit
// stereo. Decoding may run on any one thread while another plays what is ready.
#pragma once

#include <stdatomic.h>

#include "engine/assets/sound_file.h"

enum { SOUND_RATE = 44100 };

// A zeroed one has nothing ready. `ready` is written last, and makes the rest safe to read.
typedef struct samples {
    int16_t *data; // The channels of each frame, side by side.
    int channels;  // 1 or 2.
    int rate;
    _Atomic int ready;     // Frames so far.
    _Atomic bool complete; // No more will come, which is so after a failure too.
    void *owner;           // Of `data`, if that is SDL2_mixer.
} samples;

// Stops early once `cancel` is set. False if the file is damaged.
bool sound_decode(const sound_file *source, samples *out, const _Atomic bool *cancel);
void samples_free(samples *decoded);
