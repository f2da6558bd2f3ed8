// A pack is a whole game in one file, alone or at the end of a program. docs/shipping.md has its
// format.
#pragma once

#include "engine/assets/unpack.h"
#include "engine/core/bytes.h"

enum { PACK_SIZE_LIMIT = 1 << 30 };

typedef struct pack_entry {
    const char *path;
    packing how;
    size_t size; // Once it is unpacked.
    file_data stored;
} pack_entry;

typedef struct pack {
    arena *memory;
    const char *name;    // For the folder of its saves, unless game.json has an id.
    const char *notices; // The licences of the libraries in its runtime.
    pack_entry *entries; // Sorted by path.
    int count;
} pack;

// Whether this file of the system's ends as a pack does, or begins as one.
bool pack_is_at(const char *full);
// Reads it whole, and verifies it. NULL on failure. No fault here has a place.
pack *pack_open(const char *full, diag *err);
// The same for bytes, which must outlive it.
pack *pack_parse(file_data whole, const char *name, diag *err);
void pack_close(pack *packed);

const pack_entry *pack_find(const pack *packed, const char *path);
// Fails as reading a folder would.
bool pack_read(const pack *packed, const char *path, arena *memory, file_data *out, diag *err);
const char **pack_list(const pack *packed, scratch *space, int *count);
file_tree pack_tree(const pack *packed);

// Begin, add each file in order of path, and finish. `out` must start empty.
void pack_write_start(byte_writer *out, const char *name, const char *notices);
void pack_write_file(byte_writer *out, const char *path, packing how, size_t size,
                     file_data stored);
void pack_write_end(byte_writer *out);
