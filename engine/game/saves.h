// Saved data as the simulation sees it. What it has written is part of its state, so it rewinds.
// What was there before it started, and whether a write succeeds, are input, and come from a
// device.
#pragma once

#include "engine/core/array.h"
#include "engine/core/files.h"
#include "engine/core/map.h"

enum { SAVE_NAME_LIMIT = 64 };

typedef struct save_contents {
    file_data data;      // Empty if there is nothing to load.
    const char *problem; // Why not, or why the data is not the latest; or NULL.
} save_contents;

// Its answers last as long as it does.
typedef struct save_device {
    void *context;
    // These two tell how things were at the start. Each name ends with a NUL.
    save_contents (*read)(void *context, const char *slot);
    file_data (*list)(void *context);
    // Empty data deletes. `number` counts the game's writes. Returns why it failed, or NULL.
    const char *(*write)(void *context, uint64_t number, const char *slot, file_data data);
} save_device;

// Set `memory` and zero the rest. With no device, it starts empty and every write succeeds.
typedef struct save_state {
    arena *memory;
    save_device device;
    uint64_t writes;
    map by_name;
    ARRAY(struct written_slot *) written;
} save_state;

// Why `slot` is no name for a save, or NULL. The functions below take only valid names.
const char *saves_name_flaw(const char *slot);

// The result lasts until the next write.
save_contents saves_read(const save_state *saves, const char *slot);
// Empty data deletes. Returns why it failed, having changed nothing; or NULL.
const char *saves_write(save_state *saves, const char *slot, file_data data);
// Sorted, in `space`.
const char **saves_list(const save_state *saves, scratch *space, int *count);
