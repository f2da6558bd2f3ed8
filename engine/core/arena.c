// Large blocks carry a header, merge with free neighbours, and wait in bins by size. Small blocks
// are cut from large ones, have no header, and wait in a list for each multiple of 16 bytes.
#include "engine/core/arena.h"

#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/core/attributes.h"
#include "engine/core/pages.h"

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define __SANITIZE_ADDRESS__ 1 // NOLINT: gcc's spelling, for clang.
#endif
#endif

// AddressSanitizer sees one mapping, so it is told which bytes belong to a block.
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define UNCHECKED __attribute__((no_sanitize_address))
#define FORBID(start, size) ASAN_POISON_MEMORY_REGION(start, size)
#define ALLOW(start, size) ASAN_UNPOISON_MEMORY_REGION(start, size)
enum { RED_ZONE = 16 };
#else
#define UNCHECKED
#define FORBID(start, size) ((void)(start), (void)(size))
#define ALLOW(start, size) ((void)(start), (void)(size))
enum { RED_ZONE = 0 };
#endif

enum { GRAIN = 16, SMALL_MAX = 512, SLAB_SIZE = 32 * 1024, BIN_COUNT = 256, HEADER_SIZE = 16 };
enum { IS_FREE = 1, LEAST_REGION = 2 << 20 };

typedef struct chunk {
    uint64_t size;                 // With the header, and IS_FREE in its lowest bit.
    uint64_t size_before;          // Of the chunk below; 0 for the first.
    struct chunk *next, *previous; // Only while it is free.
} chunk;

// One piece of a chained arena, from malloc.
typedef struct region {
    struct region *older;
    char *start, *end;
} region;

struct arena {
    pages span;    // Unless it is chained.
    region *chain; // The newest; NULL unless it is chained.
    size_t behind; // How far blocks reach in all the older ones.
    size_t reserved, limit, live;
    bool starved;
    char *top, *reached; // The end of the last chunk, and the furthest that has been.
    size_t last_size;    // Of the chunk below `top`, which is never free.
    char *slab, *slab_end;
    void *small[SMALL_MAX / GRAIN + 1];
    chunk *bins[BIN_COUNT];
    arena_exhausted_fn *exhausted;
    void *context;
    void (*release)(void *thing);
    void *held;
};

static size_t padded(size_t size)
{
    return (size + RED_ZONE + GRAIN - 1) & ~(size_t)(GRAIN - 1);
}

// Four bins for each power of two.
static int bin_of(size_t size)
{
    int power = 63 - __builtin_clzll(size);
    return power * 4 + (int)((size >> (power - 2)) & 3);
}

static chunk *chunk_at(void *base, ptrdiff_t offset)
{
    return (chunk *)((char *)base + offset);
}

UNCHECKED static void set_size(arena *memory, chunk *c, size_t size)
{
    c->size = size;
    if ((char *)c + size == memory->top) {
        memory->last_size = size;
    } else {
        chunk_at(c, (ptrdiff_t)size)->size_before = size;
    }
}

UNCHECKED static void take_from_bin(arena *memory, chunk *c)
{
    c->size &= ~(uint64_t)IS_FREE;
    if (c->previous) {
        c->previous->next = c->next;
    } else {
        memory->bins[bin_of(c->size)] = c->next;
    }
    if (c->next) {
        c->next->previous = c->previous;
    }
}

UNCHECKED static void release_chunk(arena *memory, chunk *c)
{
    size_t size = c->size;
    chunk *below = chunk_at(c, -(ptrdiff_t)c->size_before);
    if (c->size_before && (below->size & IS_FREE)) {
        take_from_bin(memory, below);
        size += below->size;
        c = below;
    }
    chunk *above = chunk_at(c, (ptrdiff_t)size);
    if ((char *)above == memory->top) {
        memory->top = (char *)c;
        memory->last_size = c->size_before;
        return;
    }
    if (above->size & IS_FREE) {
        take_from_bin(memory, above);
        size += above->size;
    }
    set_size(memory, c, size);
    c->size |= IS_FREE;
    chunk **bin = &memory->bins[bin_of(size)];
    c->previous = NULL;
    c->next = *bin;
    if (*bin) {
        (*bin)->previous = c;
    }
    *bin = c;
}

// Gives back what `c` has beyond `size`, if that is enough to be of use.
UNCHECKED static void trim_chunk(arena *memory, chunk *c, size_t size)
{
    size_t spare = c->size - size;
    if (spare > SMALL_MAX) {
        chunk *rest = chunk_at(c, (ptrdiff_t)size);
        c->size = rest->size_before = size;
        set_size(memory, rest, spare);
        release_chunk(memory, rest);
    }
}

static region *create_region(region *older, size_t size)
{
    region *made = size < SIZE_MAX / 2 ? malloc(sizeof *made + size + GRAIN + HEADER_SIZE) : NULL;
    if (made) {
        char *start = (char *)(made + 1) + (-(uintptr_t)(made + 1) & (GRAIN - 1));
        *made = (region){ older, start, start + size };
    }
    return made;
}

// The old region ends with a chunk that is never free, so that nothing merges past it.
UNCHECKED static bool add_region(arena *memory, size_t size)
{
    size_t used = arena_used_bytes(memory) + HEADER_SIZE, usual = padded(used / 4) + LEAST_REGION;
    bool allowed = used <= memory->limit && size <= memory->limit - used;
    region *added = allowed ? create_region(memory->chain, size > usual ? size : usual) : NULL;
    memory->starved = allowed && !added;
    if (added) {
        chunk *end = (chunk *)memory->top;
        end->size = HEADER_SIZE;
        memory->behind = used;
        memory->chain = added;
        memory->top = added->start;
        memory->last_size = 0;
    }
    return added != NULL;
}

static bool region_has_room(const arena *memory, size_t size)
{
    return !memory->chain || size <= (size_t)(memory->chain->end - memory->top);
}

static bool system_has_room(arena *memory UNUSED, size_t size UNUSED)
{
#ifdef HAS_PAGES
    memory->starved =
        !memory->chain && !pages_extend(&memory->span, arena_used_bytes(memory) + size);
    return !memory->starved;
#else
    return true;
#endif
}

static bool raise_top(arena *memory, size_t size)
{
    if (size > memory->limit - arena_used_bytes(memory) || !region_has_room(memory, size) ||
        !system_has_room(memory, size)) {
        return false;
    }
    FORBID(memory->top, size);
    memory->top += size;
    memory->reached = memory->top > memory->reached ? memory->top : memory->reached;
    return true;
}

UNCHECKED static void *take_large(arena *memory, size_t size)
{
    size += HEADER_SIZE;
    for (int bin = bin_of(size); bin < BIN_COUNT; bin++) {
        chunk *c = memory->bins[bin];
        if (c && c->size > size) { // The flag makes an equal size greater.
            take_from_bin(memory, c);
            trim_chunk(memory, c, size);
            return (char *)c + HEADER_SIZE;
        }
    }
    if (!region_has_room(memory, size) && !add_region(memory, size)) {
        return NULL;
    }
    chunk *c = (chunk *)memory->top;
    if (!raise_top(memory, size)) {
        return NULL;
    }
    c->size_before = memory->last_size;
    set_size(memory, c, size);
    return (char *)c + HEADER_SIZE;
}

UNCHECKED static bool resize_large(arena *memory, void *block, size_t size)
{
    size += HEADER_SIZE;
    chunk *c = chunk_at(block, -HEADER_SIZE);
    chunk *above = chunk_at(c, (ptrdiff_t)c->size);
    if (size > c->size && (char *)above == memory->top) {
        if (!raise_top(memory, size - c->size)) {
            return false;
        }
        set_size(memory, c, size);
    } else if (size > c->size) {
        if (!(above->size & IS_FREE) || c->size + above->size <= size) {
            return false;
        }
        take_from_bin(memory, above);
        set_size(memory, c, c->size + above->size);
    }
    trim_chunk(memory, c, size);
    return true;
}

UNCHECKED static void *take_small(arena *memory, size_t size)
{
    void **block = memory->small[size / GRAIN];
    if (block) {
        memory->small[size / GRAIN] = *block;
        __builtin_prefetch(*block, 1); // A collector frees in bulk, so the next is seldom cached.
        return block;
    }
    if ((size_t)(memory->slab_end - memory->slab) < size) {
        char *slab = take_large(memory, SLAB_SIZE);
        if (!slab) {
            return NULL;
        }
        memory->slab = slab;
        memory->slab_end = slab + SLAB_SIZE;
    }
    memory->slab += size;
    return memory->slab - size;
}

UNCHECKED void arena_free(arena *memory, void *block, size_t size)
{
    if (!block) {
        return;
    }
    size_t room = padded(size);
    memory->live -= size;
    FORBID(block, room);
    if (room <= SMALL_MAX) {
        *(void **)block = memory->small[room / GRAIN];
        memory->small[room / GRAIN] = block;
    } else {
        release_chunk(memory, chunk_at(block, -HEADER_SIZE));
    }
}

void *arena_try_resize(arena *memory, void *block, size_t old_size, size_t new_size)
{
    if (new_size == 0) {
        arena_free(memory, block, old_size);
        return NULL;
    }
    if (new_size > memory->limit) {
        return NULL;
    }
    size_t room = padded(new_size);
    if (block) {
        size_t old_room = padded(old_size);
        bool large = room > SMALL_MAX && old_room > SMALL_MAX;
        if (room == old_room || (large && resize_large(memory, block, room))) {
            FORBID(block, old_room);
            ALLOW(block, new_size);
            memory->live += new_size - old_size;
            return block;
        }
    }
    void *moved = room <= SMALL_MAX ? take_small(memory, room) : take_large(memory, room);
    if (!moved) {
        return NULL;
    }
    ALLOW(moved, new_size);
    memory->live += new_size;
    if (block) {
        memcpy(moved, block, old_size < new_size ? old_size : new_size);
        arena_free(memory, block, old_size);
    }
    return moved;
}

void *arena_resize(arena *memory, void *block, size_t old_size, size_t new_size)
{
    void *resized = arena_try_resize(memory, block, old_size, new_size);
    if (!resized && new_size > 0) {
        arena_let_go(memory);
        if (memory->exhausted) {
            memory->exhausted(memory->context);
        }
        fflush(NULL);
        fprintf(stderr, "error: the engine needs more memory than %s\n",
                arena_describe_limit(memory).text);
        _Exit(EXIT_FAILURE);
    }
    return resized;
}

void *arena_alloc(arena *memory, size_t size)
{
    void *block = arena_resize(memory, NULL, 0, size);
    return block ? memset(block, 0, size) : NULL;
}

arena *arena_create_chained(size_t limit)
{
    region *first = limit >= padded(sizeof(arena)) ? create_region(NULL, LEAST_REGION) : NULL;
    if (!first) {
        return NULL;
    }
    arena *memory = (arena *)first->start;
    *memory = (arena){ .chain = first,
                       .reserved = limit,
                       .limit = limit,
                       .top = first->start + padded(sizeof(arena)) };
    return memory;
}

static void destroy_chain(region *newest)
{
    for (region *older; newest; newest = older) {
        older = newest->older;
        ALLOW(newest->start, (size_t)(newest->end - newest->start));
        free(newest);
    }
}

#ifdef HAS_PAGES

arena *arena_create(size_t limit)
{
    pages span = limit >= padded(sizeof(arena)) ? pages_reserve(limit) : (pages){ 0 };
    arena *memory = (arena *)span.start;
    if (memory) {
        char *start = span.start + padded(sizeof(arena));
        *memory =
            (arena){ span, .reserved = limit, .limit = limit, .top = start, .reached = start };
    }
    return memory;
}

void arena_use_small_pages(arena *memory)
{
    if (!memory->chain) {
        pages_keep_small(&memory->span);
    }
}

void arena_destroy(arena *memory)
{
    if (memory && memory->chain) {
        destroy_chain(memory->chain);
    } else if (memory) {
        ALLOW(memory, (size_t)(memory->reached - (char *)memory));
        pages_release(memory->span);
    }
}

#else

arena *arena_create(size_t limit)
{
    return arena_create_chained(limit);
}

void arena_use_small_pages(arena *memory UNUSED)
{
}

void arena_destroy(arena *memory)
{
    destroy_chain(memory ? memory->chain : NULL);
}

#endif

bool arena_holds(const arena *memory, const void *address)
{
    for (const region *one = memory->chain; one; one = one->older) {
        if ((uintptr_t)address - (uintptr_t)one->start < (size_t)(one->end - one->start)) {
            return true;
        }
    }
    return !memory->chain && (uintptr_t)address - (uintptr_t)memory < memory->span.size;
}

void arena_on_exhausted(arena *memory, arena_exhausted_fn *handler, void *context)
{
    memory->exhausted = handler;
    memory->context = context;
}

void arena_hold(arena *memory, void (*release)(void *thing), void *thing)
{
    assert(!memory->held);
    memory->release = release;
    memory->held = thing;
}

void arena_let_go(arena *memory)
{
    if (memory->held) {
        memory->release(memory->held);
        memory->held = NULL;
    }
}

char *arena_copy_text(arena *memory, const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(arena_resize(memory, NULL, 0, size), text, size);
}

void arena_free_text(arena *memory, const char *text)
{
    if (text) {
        arena_free(memory, (char *)text, strlen(text) + 1);
    }
}

size_t arena_live_bytes(const arena *memory)
{
    return memory->live;
}

size_t arena_used_bytes(const arena *memory)
{
    return memory->behind +
           (size_t)(memory->top - (memory->chain ? memory->chain->start : (const char *)memory));
}

void arena_set_limit(arena *memory, size_t limit)
{
    limit = limit > arena_used_bytes(memory) ? limit : arena_used_bytes(memory);
    memory->limit = limit < memory->reserved ? limit : memory->reserved;
}

size_t arena_limit(const arena *memory)
{
    return memory->limit;
}

bool arena_is_starved(const arena *memory)
{
    return memory->starved;
}

arena_limit_words arena_describe_limit(const arena *memory)
{
    arena_limit_words words = { "the system's limit allows" };
    if (!memory->starved) {
        snprintf(words.text, sizeof words.text, "the limit of %zu MB", memory->limit >> 20);
    }
    return words;
}

// An image ends with AddressSanitizer's record of which bytes belong to a block.
static volatile char *shadow_of(const arena *memory, size_t size, size_t *shadow_size)
{
#ifdef __SANITIZE_ADDRESS__
    size_t scale, offset;
    __asan_get_shadow_mapping(&scale, &offset);
    *shadow_size = size >> scale;
    return (char *)(((uintptr_t)memory >> scale) + offset);
#else
    (void)memory, (void)size;
    *shadow_size = 0;
    return NULL;
#endif
}

// Not memcpy, which the sanitizer would check.
UNCHECKED static void copy_shadow(volatile char *to, const volatile char *from, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        to[i] = from[i];
    }
}

size_t arena_image_size(const arena *memory)
{
    size_t shadow_size;
    shadow_of(memory, arena_used_bytes(memory), &shadow_size);
    return arena_used_bytes(memory) + shadow_size;
}

void arena_save_image(arena *memory, void *image)
{
    assert(!memory->chain);
    size_t size = arena_used_bytes(memory);
    size_t shadow_size;
    volatile char *shadow = shadow_of(memory, size, &shadow_size);
    copy_shadow((char *)image + size, shadow, shadow_size);
    ALLOW(memory, size);
    memcpy(image, memory, size);
    copy_shadow(shadow, (char *)image + size, shadow_size);
}

void arena_restore_image(arena *memory, const void *image)
{
    size_t size = (size_t)(((const arena *)image)->top - (char *)memory);
    size_t shadow_size;
    volatile char *shadow = shadow_of(memory, size, &shadow_size);
    char *reached = memory->reached;
    pages span = memory->span;
    arena_exhausted_fn *handler = memory->exhausted;
    void *context = memory->context;
    FORBID(memory, (size_t)(reached - (char *)memory));
    ALLOW(memory, size);
    memcpy(memory, image, size);
    copy_shadow(shadow, (const char *)image + size, shadow_size);
    memory->reached = reached;
    memory->span = span;
    arena_on_exhausted(memory, handler, context);
}
