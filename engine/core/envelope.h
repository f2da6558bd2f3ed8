// The header of a file that the engine stores for a user. It is the same in every version:
//
//     8 bytes   what kind of file it is
//     4 bytes   the version of its format
//     8 bytes   the size of the body that follows
//     4 bytes   the CRC-32 of that body, and then of the 20 bytes above
#pragma once

#include <stdint.h>

#include "engine/core/files.h"

enum { ENVELOPE_SIZE = 24 };

typedef struct envelope_kind {
    char magic[9];
    uint32_t version; // The newest, which is the one that is written.
} envelope_kind;

typedef enum envelope_state {
    ENVELOPE_WHOLE,
    ENVELOPE_FOREIGN, // Some other kind of file.
    ENVELOPE_DAMAGED,
    ENVELOPE_NEWER,
} envelope_state;

void envelope_seal(const envelope_kind *kind, uint64_t body_size, uint32_t body_crc,
                   uint8_t header[ENVELOPE_SIZE]);
// Finds the body of a whole file. Bytes after it are ignored: they are an append that was cut off.
envelope_state envelope_open(const envelope_kind *kind, file_data file, file_data *body);
