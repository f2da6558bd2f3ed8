// All components of one type, packed in one array. Removal moves the last into the gap, so a pool
// has no order, and any add or remove invalidates pointers into it.
#pragma once

#include "engine/core/array.h"
#include "engine/ecs/component.h"

typedef struct pool {
    const component_type *type;
    size_t item_size;
    char *data;       // `count` components, side by side.
    entity *entities; // The owner of each.
    int count, capacity;
    ARRAY(uint32_t) index; // By entity slot: one more than the position in `data`, or 0.
    uint64_t version;      // Changes with each add and remove.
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

// For world.c, which also runs the hooks. `e` must be absent for the first, present for the second.
void *pool_insert(arena *memory, pool *p, entity e);
void pool_erase(pool *p, entity e);
void pool_clear(arena *memory, pool *p);
