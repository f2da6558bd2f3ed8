#include "engine/ecs/pool.h"

static void resize(arena *memory, pool *p, int capacity)
{
    size_t before = (size_t)p->capacity;
    size_t after = (size_t)capacity;
    p->data = arena_resize(memory, p->data, before * p->item_size, after * p->item_size);
    p->entities =
        arena_resize(memory, p->entities, before * sizeof(entity), after * sizeof(entity));
    p->capacity = capacity;
}

void pool_grow(arena *memory, pool *p, uint32_t slot)
{
    if (p->count == p->capacity) {
        resize(memory, p, p->capacity + p->capacity / 2 + 16);
    }
    if (slot >= (uint32_t)p->index.count) {
        array_resize(memory, &p->index, (int)(slot + slot / 8) + 16);
    }
}

// All are struck out before any gap is filled, so that nothing is moved only to be erased.
void pool_erase_all(pool *p, const entity *gone, int count)
{
    uint32_t *index = p->index.items;
    uint32_t slots = (uint32_t)p->index.count;
    entity *owners = p->entities;
    int left = p->count;
    for (int i = 0; i < count; i++) {
        uint32_t slot = entity_slot(gone[i]);
        if (slot < slots && index[slot]) {
            owners[index[slot] - 1] = ENTITY_NONE;
            left--;
        }
    }
    if (left == p->count) {
        return;
    }
    int last = p->count - 1;
    for (int i = 0; i < count; i++) {
        uint32_t slot = entity_slot(gone[i]);
        if (slot < slots && index[slot]) {
            int gap = (int)index[slot] - 1;
            index[slot] = 0;
            if (gap < left) {
                while (!owners[last]) {
                    last--;
                }
                pool_move(p, last--, gap);
            }
        }
    }
    p->count = left;
    p->version++;
}

void pool_clear(arena *memory, pool *p)
{
    resize(memory, p, 0);
    array_free(memory, &p->index);
    p->count = 0;
    p->version++;
}
