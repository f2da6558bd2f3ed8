// Memory from the system that stays where it is as it grows.
//
// Where address space is free, all that may ever be wanted is reserved at once. Where the system
// charges for it, as under `ulimit -v`, a small piece is placed far from all else and then
// extended.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Windows and browsers charge for memory that is only reserved, and have no such far places.
#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)
#define HAS_PAGES
#endif

typedef struct pages {
    char *start;
    size_t size; // That may be used now.
    bool small;
} pages;

#ifdef HAS_PAGES

// Room to grow to `most` bytes. `start` is NULL on failure.
pages pages_reserve(size_t most);
// Makes `size` bytes usable, unless the system refuses.
bool pages_extend(pages *span, size_t size);
// Past its first few megabytes a span asks for huge pages, unless it has been told this.
void pages_keep_small(pages *span);
void pages_release(pages span);

#endif
