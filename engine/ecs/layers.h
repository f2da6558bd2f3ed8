// A game's collision layers. Layer 0 is "default".
#pragma once

#include <stdint.h>

#include "engine/core/value.h"

enum { LAYER_LIMIT = 32 };

typedef struct layer_table {
    const char *names[LAYER_LIMIT + 1]; // Ends with NULL.
    uint32_t ignored[LAYER_LIMIT];      // For each layer, a bit for each that it passes through.
} layer_table;

// Reads one name as its index.
bool layers_read_one(const layer_table *layers, const value *item, const char *what, int *out,
                     diag *err);
// Reads a list of names, or one name, as a bit for each.
bool layers_read_mask(const layer_table *layers, const value *item, const char *what, uint32_t *out,
                      diag *err);
