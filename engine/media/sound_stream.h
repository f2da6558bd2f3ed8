// Decodes an Ogg Vorbis file a little at a time, from any place in it. It needs libvorbisfile. One
// thread at a time may use a stream.
#pragma once

#include "engine/assets/sound_file.h"

typedef struct sound_stream sound_stream;

typedef struct stream_format {
    int channels; // 1 or 2.
    int rate;
    int frames;
} stream_format;

// NULL if this file cannot be streamed, or this build streams none. `source` must outlive it.
sound_stream *sound_stream_open(const sound_file *source, stream_format *format);
void sound_stream_close(sound_stream *stream);

// Points `*data` at the frames from `first` on, until the next call, and returns how many there
// are: 0 past the end. Reading on is quick, even from a few frames back. Anything else seeks.
int sound_stream_read(sound_stream *stream, int first, const int16_t **data);
// Whether it has met a part that cannot be decoded, and so ends there.
bool sound_stream_is_damaged(const sound_stream *stream);
