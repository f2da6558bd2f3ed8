// A sound as the simulation knows it: its length, read from the file's headers. That needs no
// decoder or device, so a game runs the same with and without sound.
#pragma once

#include "engine/assets/assets.h"

typedef enum sound_format { SOUND_WAV, SOUND_VORBIS, SOUND_FLAC, SOUND_MP3 } sound_format;

typedef struct sound_file {
    file_data file; // Still encoded.
    sound_format format;
    double seconds;
    int rate;            // Frames a second, of Vorbis and FLAC; otherwise 0.
    file_data mp3_frame; // The first one of an MP3.
} sound_file;

static inline const sound_file *assets_sound(const assets *cache, asset_id id)
{
    return assets_get(cache, id, ASSET_SOUND);
}

// `out` borrows `file`. A fault has no place.
bool sound_file_probe(file_data file, sound_file *out, diag *err);
