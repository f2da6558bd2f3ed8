// Writes 16-bit stereo sound at SOUND_RATE to a WAV file.
#pragma once

#include <stdint.h>

#include "engine/core/diag.h"

typedef struct wav_writer {
    FILE *out;
    const char *path; // Borrowed.
    uint64_t frames;
} wav_writer;

bool wav_writer_open(wav_writer *writer, const char *path, diag *err);
void wav_writer_add(wav_writer *writer, const int16_t *frames, int count);
bool wav_writer_close(wav_writer *writer, diag *err);
