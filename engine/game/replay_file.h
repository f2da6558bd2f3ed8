// Replays on disk. One that is being recorded is whole after each flush, so a crash loses nothing.
#pragma once

#include "engine/game/replay.h"

// Reads a file of the system's, which a fault calls `name`. NULL on failure.
replay *replay_file_read(const char *full, const char *name, arena *memory, diag *err);

typedef struct replay_file {
    const char *path; // Borrowed.
    int descriptor;
    size_t notes_written, steps_written;
    unsigned cuts;
    uint32_t crc;
} replay_file;

bool replay_file_create(replay_file *file, const char *path, diag *err);
// Brings the file up to date with `r`. It allocates nothing, so a crash's handler may call it.
bool replay_file_flush(replay_file *file, const replay *r, diag *err);
// Flushes it first.
bool replay_file_close(replay_file *file, const replay *r, diag *err);
