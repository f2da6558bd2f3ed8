// Sorting that never allocates behind the caller's back, as qsort may.
#pragma once

#include <stdbool.h>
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

typedef bool sort_precedes_fn(void *context, uint32_t a, uint32_t b);

// Fills `order` with the numbers below `count`, sorted stably. `spare` has room for half as many.
// The comparisons depend on their own answers alone, and answers that conflict do no harm.
void sort_stably(uint32_t *order, uint32_t *spare, int count, sort_precedes_fn *precedes,
                 void *context);
