// Notices when the files that a game has read are saved. It asks for their times and sizes, which
// works on every file system and for every way of saving, and waits until those stop changing.
#pragma once

#include "engine/assets/assets.h"
#include "engine/core/array.h"

typedef struct watched_file {
    const char *path;
    file_stamp seen, settled; // At the last look, and when it was last still for two.
    bool outdated;            // The cache does not have what it holds. The caller clears this.
} watched_file;

// Set `cache` and `memory`, and zero the rest.
typedef struct file_watch {
    const assets *cache;
    arena *memory;
    int64_t next_look;
    ARRAY(watched_file) files;
} file_watch;

// Call it often. Returns whether any file has just been saved.
bool file_watch_poll(file_watch *watch, int64_t now);
