// Writing and reading binary formats. A fixed number is little-endian. A count takes 7 bits a byte,
// lowest first, with the top bit set in all but the last. A block is a count and that many bytes.
#pragma once

#include <stdint.h>

#include "engine/core/files.h"

static inline uint64_t bytes_load(const uint8_t *at, int size)
{
    uint64_t number = 0;
#pragma GCC unroll 8
    for (int i = 0; i < size; i++) {
        number |= (uint64_t)at[i] << 8 * i;
    }
    return number;
}

static inline void bytes_store(uint8_t *at, int size, uint64_t number)
{
    for (int i = 0; i < size; i++) {
        at[i] = (uint8_t)(number >> 8 * i);
    }
}

// Set `memory`, and zero the rest.
typedef struct byte_writer {
    arena *memory;
    uint8_t *bytes;
    size_t size, capacity;
} byte_writer;

void bytes_put(byte_writer *out, const void *bytes, size_t size);
void bytes_put_fixed(byte_writer *out, int size, uint64_t number);
void bytes_put_count(byte_writer *out, uint64_t count);
void bytes_put_block(byte_writer *out, const void *bytes, size_t size);
// As a block that ends with its NUL.
void bytes_put_text(byte_writer *out, const char *text);
void bytes_free(byte_writer *out);

// Reading past the end gives zeroes and empty blocks, and sets `failed`, so one check at the end
// is enough.
typedef struct byte_reader {
    const uint8_t *bytes;
    size_t size, offset;
    bool failed;
} byte_reader;

static inline byte_reader bytes_reader(file_data data)
{
    return (byte_reader){ (const uint8_t *)data.bytes, data.size };
}

static inline bool bytes_remain(const byte_reader *in)
{
    return !in->failed && in->offset < in->size;
}

uint64_t bytes_take_fixed(byte_reader *in, int size);
uint64_t bytes_take_count(byte_reader *in);
// Both borrow from the reader. No NUL follows a block.
file_data bytes_take_block(byte_reader *in);
const char *bytes_take_text(byte_reader *in);
