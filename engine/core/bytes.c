#include "engine/core/bytes.h"

#include <string.h>

void bytes_put(byte_writer *out, const void *bytes, size_t size)
{
    if (size > out->capacity - out->size) {
        size_t capacity = out->size + size + out->capacity / 2 + 64;
        out->bytes = arena_resize(out->memory, out->bytes, out->capacity, capacity);
        out->capacity = capacity;
    }
    if (size > 0) {
        memcpy(out->bytes + out->size, bytes, size);
        out->size += size;
    }
}

void bytes_put_fixed(byte_writer *out, int size, uint64_t number)
{
    uint8_t bytes[8];
    bytes_store(bytes, size, number);
    bytes_put(out, bytes, (size_t)size);
}

void bytes_put_count(byte_writer *out, uint64_t count)
{
    for (; count > 127; count >>= 7) {
        bytes_put_fixed(out, 1, count | 128);
    }
    bytes_put_fixed(out, 1, count);
}

void bytes_put_block(byte_writer *out, const void *bytes, size_t size)
{
    bytes_put_count(out, size);
    bytes_put(out, bytes, size);
}

void bytes_put_text(byte_writer *out, const char *text)
{
    bytes_put_block(out, text, strlen(text) + 1);
}

void bytes_free(byte_writer *out)
{
    arena_free(out->memory, out->bytes, out->capacity);
    *out = (byte_writer){ out->memory };
}

// NULL if there are too few.
static const uint8_t *take(byte_reader *in, uint64_t size)
{
    in->failed |= size > in->size - in->offset;
    if (in->failed) {
        return NULL;
    }
    in->offset += size;
    return in->bytes + in->offset - size;
}

uint64_t bytes_take_fixed(byte_reader *in, int size)
{
    const uint8_t *at = take(in, (uint64_t)size);
    return at ? bytes_load(at, size) : 0;
}

uint64_t bytes_take_count(byte_reader *in)
{
    uint64_t count = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint64_t byte = bytes_take_fixed(in, 1);
        count |= (byte & 127) << shift;
        if (byte < 128) {
            return count;
        }
    }
    in->failed = true;
    return 0;
}

file_data bytes_take_block(byte_reader *in)
{
    uint64_t size = bytes_take_count(in);
    const char *at = (const char *)take(in, size);
    return at ? (file_data){ at, size } : (file_data){ "" };
}

const char *bytes_take_text(byte_reader *in)
{
    file_data block = bytes_take_block(in);
    in->failed |= block.size == 0 || block.bytes[block.size - 1];
    return in->failed ? "" : block.bytes;
}
