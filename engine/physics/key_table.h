// A hash table from keys, which are hashes already and never 0, to integers.
#pragma once

#include <stdint.h>

#include "engine/core/array.h"

typedef struct key_entry {
    uint64_t key; // 0 in a free entry.
    int number;
} key_entry;

// A zeroed one is empty.
typedef struct key_table {
    ARRAY(key_entry) entries;
    int count;
} key_table;

// NULL if it is absent. Adding and removing move the entries.
int *key_table_find(const key_table *table, uint64_t key);
// A new entry has the number 0.
int *key_table_add(arena *memory, key_table *table, uint64_t key);
// It must be there.
void key_table_remove(key_table *table, uint64_t key);
void key_table_clear(key_table *table);
// As grid_warm.
void key_table_warm(const key_table *table, int searches);
