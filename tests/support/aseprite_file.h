// Writes an .aseprite file of one frame, a chunk at a time.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct aseprite_file {
    uint8_t bytes[1024];
    size_t size;
} aseprite_file;

typedef struct aseprite_layer {
    int flags, kind, level, blend, opacity;
} aseprite_layer;

typedef struct aseprite_cel {
    int layer, x, opacity, kind, z, width; // It is one pixel high.
} aseprite_cel;

// It is 3 pixels by 1. `depth` is in bytes.
aseprite_file aseprite_file_begin(int depth, int flags);
void aseprite_file_add_layer(aseprite_file *file, aseprite_layer layer);
void aseprite_file_add_cel(aseprite_file *file, aseprite_cel cel, const char *pixels, size_t size);
// Each colour is four bytes.
void aseprite_file_add_palette(aseprite_file *file, const char *colors, int count);
