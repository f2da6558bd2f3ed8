// Looks into a binary file that may be cut short. Bytes past its end read as zero. Offsets have 64
// bits on every platform, so that adding a length from the file cannot wrap one round.
#pragma once

#include <string.h>

#include "engine/core/files.h"

static inline uint8_t peek_byte(file_data file, uint64_t offset)
{
    return offset < file.size ? (uint8_t)file.bytes[offset] : 0;
}

// A little-endian number of up to 4 bytes.
static inline uint32_t peek_little(file_data file, uint64_t offset, int size)
{
    uint32_t number = 0;
    for (int i = 0; i < size; i++) {
        number |= (uint32_t)peek_byte(file, offset + (uint64_t)i) << 8 * i;
    }
    return number;
}

// A big-endian one.
static inline uint32_t peek_big(file_data file, uint64_t offset, int size)
{
    uint32_t number = 0;
    for (int i = 0; i < size; i++) {
        number = number << 8 | peek_byte(file, offset + (uint64_t)i);
    }
    return number;
}

static inline bool peek_is(file_data file, uint64_t offset, const char *text)
{
    return offset + strlen(text) <= file.size &&
           memcmp(file.bytes + offset, text, strlen(text)) == 0;
}
