// Sounds made for tests, from which the mixer's output can be read back exactly.
#pragma once

#include "tests/support/fixture.h"

#include "engine/audio/wav_writer.h"
#include "engine/media/sound_decode.h"

enum { TICK_FRAMES = SOUND_RATE / 60 };

// `side` is 0 for the left and 1 for the right.
typedef int signal_fn(int frame, int side);

static inline void write_signal(const fixture *f, const char *name, int frames, signal_fn *signal)
{
    char path[FILE_PATH_SIZE];
    wav_writer writer;
    diag err;
    snprintf(path, sizeof path, "%s/%s", f->folder.path, name);
    assert_ok(wav_writer_open(&writer, path, &err), &err);
    for (int i = 0; i < frames; i++) {
        wav_writer_add(&writer, (int16_t[]){ (int16_t)signal(i, 0), (int16_t)signal(i, 1) }, 1);
    }
    assert_ok(wav_writer_close(&writer, &err), &err);
}

typedef struct recording {
    const int16_t (*frames)[2];
    int count;
} recording;

static inline recording read_recording(const fixture *f, const char *name, arena *memory)
{
    enum { HEADER = 44 };
    char path[FILE_PATH_SIZE];
    file_data file;
    diag err;
    snprintf(path, sizeof path, "%s/%s", f->folder.path, name);
    assert_ok(file_read(path, path, memory, &file, &err), &err);
    return (recording){ (const void *)(file.bytes + HEADER), (int)(file.size - HEADER) / 4 };
}
