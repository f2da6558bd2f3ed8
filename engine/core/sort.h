// Sorting that never allocates behind the caller's back, as qsort may.
#pragma once

#include <stdint.h>

typedef struct sort_item {
    uint64_t key;
    uint32_t index;
} sort_item;

// Stable, and ascending by key. `spare` has room for `count` items too.
void sort_items(sort_item *items, sort_item *spare, int count);
// A key that sorts as `number` does.
uint64_t sort_key_of(double number);

// Ascending. Quick when they are in order already.
void sort_integers(uint64_t *items, int count);
// Bytewise.
void text_sort(const char **texts, int count);
