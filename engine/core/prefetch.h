#pragma once

#include <stddef.h>

#include "engine/core/attributes.h"

// Asks for memory that is about to be used, which the processor does not do by itself across pages.
static ALWAYS_INLINE void prefetch(const void *start, size_t size)
{
    for (size_t offset = 0; offset < size; offset += 64) {
        __builtin_prefetch((const char *)start + offset);
    }
    __builtin_prefetch((const char *)start + size - 1);
}
