#include "tests/support/aseprite_file.h"

#include <string.h>

enum { HEADER_SIZE = 128, FRAME_HEADER_SIZE = 16 };

static void put(uint8_t *at, int count, int number)
{
    for (int i = 0; i < count; i++) {
        at[i] = (uint8_t)((uint32_t)number >> 8 * i);
    }
}

static uint8_t *add_chunk(aseprite_file *file, int kind, size_t size)
{
    uint8_t *chunk = file->bytes + file->size;
    put(chunk, 4, (int)size + 6);
    put(chunk + 4, 2, kind);
    file->size += size + 6;
    put(file->bytes, 4, (int)file->size);
    put(file->bytes + HEADER_SIZE, 4, (int)file->size - HEADER_SIZE);
    file->bytes[HEADER_SIZE + 6]++;
    return chunk + 6;
}

aseprite_file aseprite_file_begin(int depth, int flags)
{
    aseprite_file file = { .size = HEADER_SIZE + FRAME_HEADER_SIZE };
    const int words[] = { 0xa5e0, 1, 3, 1, 8 * depth, flags };
    for (int i = 0; i < 6; i++) {
        put(file.bytes + 4 + 2 * i, 2, words[i]);
    }
    put(file.bytes + HEADER_SIZE + 4, 2, 0xf1fa);
    return file;
}

void aseprite_file_add_layer(aseprite_file *file, aseprite_layer layer)
{
    uint8_t *chunk = add_chunk(file, 0x2004, 18);
    const int words[] = { layer.flags, layer.kind, layer.level, 0, 0, layer.blend, layer.opacity };
    for (int i = 0; i < 7; i++) {
        put(chunk + 2 * i, 2, words[i]);
    }
}

void aseprite_file_add_cel(aseprite_file *file, aseprite_cel cel, const char *pixels, size_t size)
{
    uint8_t *chunk = add_chunk(file, 0x2005, 20 + size);
    put(chunk, 2, cel.layer);
    put(chunk + 2, 2, cel.x);
    put(chunk + 6, 1, cel.opacity);
    put(chunk + 7, 2, cel.kind);
    put(chunk + 9, 2, cel.z);
    put(chunk + 16, 2, cel.width);
    put(chunk + 18, 2, 1);
    memcpy(chunk + 20, pixels, size);
}

void aseprite_file_add_palette(aseprite_file *file, const char *colors, int count)
{
    uint8_t *chunk = add_chunk(file, 0x2019, 20 + 6 * (size_t)count);
    put(chunk, 4, count);
    put(chunk + 8, 4, count - 1);
    for (int i = 0; i < count; i++) {
        memcpy(chunk + 22 + 6 * i, colors + 4 * i, 4);
    }
}
