// All components of one type, packed in one array. Removal moves the last into the gap, so a pool
// has no order, and any add or remove invalidates pointers into it.
#pragma once

#include <string.h>

#include "engine/core/array.h"
#include "engine/core/attributes.h"
#include "engine/ecs/component.h"

typedef struct pool {
    const component_type *type;
    size_t item_size;
    const void *defaults; // The type's, or zeroes.
    char *data;           // `count` components, side by side.
    entity *entities;     // The owner of each.
    int count, capacity;
    ARRAY(uint32_t) index; // By entity slot: one more than the position in `data`, or 0.
    uint64_t version;      // Changes with each add and remove.
    bool has_copies;       // Its defaults have strings or lists, of which each needs its own.
    bool needs_release;    // It has a hook for that, or strings or lists to free.
    struct pool *next_to_release; // For world_remove_dead.
} pool;

static inline void *pool_at(const pool *p, int position)
{
    return p->data + (size_t)position * p->item_size;
}

// The position of the component of `e`, or -1 if it has none or is stale.
static inline int pool_position(const pool *p, entity e)
{
    uint32_t slot = entity_slot(e);
    int position = slot < (uint32_t)p->index.count ? (int)p->index.items[slot] - 1 : -1;
    return position >= 0 && p->entities[position] == e ? position : -1;
}

static inline void *pool_get(const pool *p, entity e)
{
    int position = pool_position(p, e);
    return position < 0 ? NULL : pool_at(p, position);
}

// The rest is for the world, which also runs the hooks.

// Calling memcpy would cost more than copying the smallest components does.
static inline void *pool_copy(void *to, const void *from, size_t size)
{
    return size == 8    ? memcpy(to, from, 8)
           : size == 16 ? memcpy(to, from, 16)
                        : memcpy(to, from, size);
}

// Makes room for one more component, of the entity in this slot.
COLD void pool_grow(arena *memory, pool *p, uint32_t slot);

// `e` must be absent. Its component is left for the caller to fill.
static inline void *pool_insert(arena *memory, pool *p, entity e)
{
    uint32_t slot = entity_slot(e);
    if (p->count == p->capacity || slot >= (uint32_t)p->index.count) {
        pool_grow(memory, p, slot);
    }
    int position = p->count++;
    p->version++;
    p->entities[position] = e;
    p->index.items[slot] = (uint32_t)position + 1;
    return pool_at(p, position);
}

static inline void pool_move(pool *p, int from, int to)
{
    entity owner = p->entities[to] = p->entities[from];
    p->index.items[entity_slot(owner)] = (uint32_t)to + 1;
    pool_copy(pool_at(p, to), pool_at(p, from), p->item_size);
}

static inline void pool_erase(pool *p, int position)
{
    int last = --p->count;
    p->version++;
    p->index.items[entity_slot(p->entities[position])] = 0;
    if (position != last) {
        pool_move(p, last, position);
    }
}

// Erases the components of those of these entities that have one. None may be stale or repeated.
void pool_erase_all(pool *p, const entity *gone, int count);
void pool_clear(arena *memory, pool *p);
