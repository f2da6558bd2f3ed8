// Memory that is handed out in order and given back in one go: for work that ends with a call or a
// tick, or, if it is never rewound, for data that lasts as long as its arena.
#pragma once

#include "engine/core/arena.h"

typedef struct scratch_chunk scratch_chunk;

// Set `memory` and zero the rest. Chunks are kept for reuse, so steady use allocates nothing.
typedef struct scratch {
    arena *memory;
    scratch_chunk *first, *current;
    size_t used; // Of `current`.
} scratch;

typedef struct scratch_mark {
    scratch_chunk *chunk;
    size_t used;
} scratch_mark;

// Zeroed, and aligned to 8 bytes.
void *scratch_alloc(scratch *space, size_t size);
// Copies `length` bytes and ends them with a NUL.
char *scratch_copy_text(scratch *space, const char *text, size_t length);

#define scratch_new(space, type, count) \
    ((type *)scratch_alloc(space, sizeof(type) * (size_t)(count)))

scratch_mark scratch_save(const scratch *space);
// Gives back all that was allocated since `mark`. A zeroed mark is the very start.
void scratch_rewind(scratch *space, scratch_mark mark);
void scratch_free(scratch *space);
