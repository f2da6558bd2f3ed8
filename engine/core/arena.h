// A heap inside one region of memory that never moves. Its bookkeeping lives in the region too, so
// a copy of the used part is a complete snapshot, and destroying it frees everything at once.
//
// Callers pass a block's size back when they free it, which saves a header on small blocks.
// Allocation does not return failure: past the limit the arena calls its `exhausted` handler, which
// abandons the work in progress. An arena belongs to one thread.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct arena arena;

// Must not return.
typedef void arena_exhausted_fn(void *context);

// It takes memory from the system only as it is used, up to `limit` bytes. NULL on failure.
arena *arena_create(size_t limit);
// One that takes its memory in pieces as it grows, and so has no images. On Windows and the web,
// where games are only played, every arena is such.
arena *arena_create_chained(size_t limit);
void arena_destroy(arena *memory);
// Past its first few megabytes an arena asks for huge pages, and the first touch of one can stall
// for milliseconds. This is for an arena that would rather grow smoothly.
void arena_use_small_pages(arena *memory);

// Without a handler, running out prints a message and ends the program with status 1.
void arena_on_exhausted(arena *memory, arena_exhausted_fn *handler, void *context);
// For something of a library's that is needed while allocating. It is released by arena_let_go, or
// before the handler if memory runs out first. An arena holds one thing at a time.
void arena_hold(arena *memory, void (*release)(void *thing), void *thing);
void arena_let_go(arena *memory);

// Zeroed, and aligned to 16 bytes. A size of 0 gives NULL.
void *arena_alloc(arena *memory, size_t size);
// Keeps the contents; added bytes are not zeroed. `block` may be NULL.
void *arena_resize(arena *memory, void *block, size_t old_size, size_t new_size);
// As arena_resize, but returns NULL past the limit and leaves the block alone.
void *arena_try_resize(arena *memory, void *block, size_t old_size, size_t new_size);
void arena_free(arena *memory, void *block, size_t size);

#define arena_new(memory, type) ((type *)arena_alloc(memory, sizeof(type)))

char *arena_copy_text(arena *memory, const char *text);
// `text` may be NULL.
void arena_free_text(arena *memory, const char *text);

bool arena_holds(const arena *memory, const void *address);
// The bytes in blocks that were not freed.
size_t arena_live_bytes(const arena *memory);
// How far into the region blocks reach: what a snapshot would copy.
size_t arena_used_bytes(const arena *memory);
size_t arena_limit(const arena *memory);
// Whether it was the system that last refused it memory, short of its limit.
bool arena_is_starved(const arena *memory);
// What follows "needs more memory than".
typedef struct arena_limit_words {
    char text[48];
} arena_limit_words;
arena_limit_words arena_describe_limit(const arena *memory);
// No lower than what is in use, and no higher than the limit that it was created with.
void arena_set_limit(arena *memory, size_t limit);

// An image is a copy of an arena, which can be put back into that arena and no other. That undoes
// everything since, even work that was abandoned halfway. The handler stays as it is.
size_t arena_image_size(const arena *memory);
void arena_save_image(arena *memory, void *image);
void arena_restore_image(arena *memory, const void *image);
