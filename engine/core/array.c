#include "engine/core/array.h"

#include <limits.h>
#include <string.h>

void *array_grow(arena *memory, void *items, size_t item_size, int *capacity, int wanted)
{
    int grown = *capacity < INT_MAX / 2 ? *capacity * 2 : INT_MAX;
    grown = grown < 4 ? 4 : grown;
    grown = grown < wanted ? wanted : grown;
    items = arena_resize(memory, items, item_size * (size_t)*capacity, item_size * (size_t)grown);
    *capacity = grown;
    return items;
}

void array_zero(void *items, size_t item_size, int from, int to)
{
    if (from < to) {
        memset((char *)items + item_size * (size_t)from, 0, item_size * (size_t)(to - from));
    }
}
