// A growable array of any type, in an arena. A zeroed one is empty. Growing moves the items, and
// the macros may evaluate `array` more than once.
#pragma once

#include "engine/core/arena.h"

#define ARRAY(type)   \
    struct {          \
        type *items;  \
        int count;    \
        int capacity; \
    }

#define COUNT_OF(fixed_array) ((int)(sizeof(fixed_array) / sizeof((fixed_array)[0])))

// NOLINTBEGIN(bugprone-sizeof-expression): the items may well be pointers.

// Makes room for `wanted` items in all.
#define array_reserve(memory, array, wanted)                                                   \
    ((wanted) > (array)->capacity                                                              \
         ? (void)((array)->items = array_grow(memory, (array)->items, sizeof(*(array)->items), \
                                              &(array)->capacity, wanted))                     \
         : (void)0)

// Adds one uninitialised item and gives its address.
#define array_add(memory, array) \
    (array_reserve(memory, array, (array)->count + 1), &(array)->items[(array)->count++])

#define array_push(memory, array, ...)                 \
    (array_reserve(memory, array, (array)->count + 1), \
     (array)->items[(array)->count] = (__VA_ARGS__), (void)(array)->count++)

// Sets the count; items that this adds are zeroed.
#define array_resize(memory, array, wanted)                                       \
    (array_reserve(memory, array, wanted),                                        \
     array_zero((array)->items, sizeof(*(array)->items), (array)->count, wanted), \
     (void)((array)->count = (wanted)))

#define array_free(memory, array)                                                             \
    (arena_free(memory, (array)->items, sizeof(*(array)->items) * (size_t)(array)->capacity), \
     (array)->items = NULL, (void)((array)->count = (array)->capacity = 0))

// NOLINTEND(bugprone-sizeof-expression)

void *array_grow(arena *memory, void *items, size_t item_size, int *capacity, int wanted);
void array_zero(void *items, size_t item_size, int from, int to);
