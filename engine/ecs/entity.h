// An entity is a handle: its creation serial, the `id`, above the index of its slot. Serials are
// never reused, so the id is also the generation that tells a stale handle from the slot's next
// tenant, and comparing two handles compares their ids.
#pragma once

#include <stdint.h>

typedef uint64_t entity;

#define ENTITY_NONE ((entity)0)

enum { ENTITY_SLOT_BITS = 22, ENTITY_LIMIT = 4000000 };

static inline uint32_t entity_slot(entity e)
{
    return (uint32_t)e & ((1U << ENTITY_SLOT_BITS) - 1);
}

static inline uint64_t entity_id(entity e)
{
    return e >> ENTITY_SLOT_BITS;
}
