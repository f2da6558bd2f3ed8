#include "engine/core/scratch.h"

#include <string.h>

enum { FIRST_CHUNK_SIZE = 256, LARGEST_STEP = 1 << 20 };

struct scratch_chunk {
    scratch_chunk *next;
    size_t size;
    _Alignas(8) char bytes[];
};

static void free_chunk(arena *memory, scratch_chunk *chunk)
{
    arena_free(memory, chunk, sizeof *chunk + chunk->size);
}

// Moves on to a chunk with room for `size`. Spare ones that are too small make way for a larger.
static void advance(scratch *space, size_t size)
{
    scratch_chunk **link = space->current ? &space->current->next : &space->first;
    while (*link && (*link)->size < size) {
        scratch_chunk *small = *link;
        *link = small->next;
        free_chunk(space->memory, small);
    }
    if (!*link) {
        size_t step = space->current ? space->current->size * 2 : FIRST_CHUNK_SIZE;
        step = step > LARGEST_STEP ? LARGEST_STEP : step;
        size = size > step ? size + size / 4 : step;
        *link = arena_resize(space->memory, NULL, 0, sizeof(scratch_chunk) + size);
        **link = (scratch_chunk){ .size = size };
    }
    space->current = *link;
    space->used = 0;
}

void *scratch_alloc(scratch *space, size_t size)
{
    size = (size + 7) & ~(size_t)7;
    if (!space->current || space->current->size - space->used < size) {
        advance(space, size);
    }
    void *block = space->current->bytes + space->used;
    space->used += size;
    return memset(block, 0, size);
}

char *scratch_copy_text(scratch *space, const char *text, size_t length)
{
    return memcpy(scratch_alloc(space, length + 1), text, length);
}

scratch_mark scratch_save(const scratch *space)
{
    return (scratch_mark){ space->current, space->used };
}

void scratch_rewind(scratch *space, scratch_mark mark)
{
    space->current = mark.chunk;
    space->used = mark.used;
}

void scratch_free(scratch *space)
{
    while (space->first) {
        scratch_chunk *chunk = space->first;
        space->first = chunk->next;
        free_chunk(space->memory, chunk);
    }
    *space = (scratch){ .memory = space->memory };
}
