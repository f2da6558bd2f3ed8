#include "engine/ecs/pool.h"

#include <string.h>

static void resize(arena *memory, pool *p, int capacity)
{
    size_t before = (size_t)p->capacity;
    size_t after = (size_t)capacity;
    p->data = arena_resize(memory, p->data, before * p->item_size, after * p->item_size);
    p->entities =
        arena_resize(memory, p->entities, before * sizeof(entity), after * sizeof(entity));
    p->capacity = capacity;
}

void *pool_insert(arena *memory, pool *p, entity e)
{
    int slot = (int)entity_slot(e);
    if (p->count == p->capacity) {
        resize(memory, p, p->capacity + p->capacity / 2 + 16);
    }
    if (slot >= p->index.count) {
        array_resize(memory, &p->index, slot + 1);
    }
    p->entities[p->count] = e;
    p->index.items[slot] = (uint32_t)++p->count;
    p->version++;
    return pool_at(p, p->count - 1);
}

void pool_erase(pool *p, entity e)
{
    int position = pool_position(p, e);
    int last = --p->count;
    if (position != last) {
        memcpy(pool_at(p, position), pool_at(p, last), p->item_size);
        p->entities[position] = p->entities[last];
        p->index.items[entity_slot(p->entities[last])] = (uint32_t)position + 1;
    }
    p->index.items[entity_slot(e)] = 0;
    p->version++;
}

void pool_clear(arena *memory, pool *p)
{
    resize(memory, p, 0);
    array_free(memory, &p->index);
    p->count = 0;
    p->version++;
}
