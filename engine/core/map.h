// A hash map from text to pointers. It borrows its keys, which must outlive their entries. A zeroed
// map is empty. It offers no iteration, so its order cannot leak into a game.
#pragma once

#include <stdint.h>

#include "engine/core/arena.h"

typedef struct map_entry map_entry;

typedef struct map {
    map_entry *entries;
    uint32_t count, capacity;
} map;

// NULL when absent.
void *map_get(const map *table, const char *key);
void map_put(arena *memory, map *table, const char *key, void *item);
void map_remove(map *table, const char *key);
void map_free(arena *memory, map *table);
