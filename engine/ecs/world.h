// A world holds the entities of one scene and their components.
//
// An entity goes in two steps. world_destroy makes it dead at once, but it still exists, with its
// components, until world_remove_dead. So nothing moves under a system that is halfway through.
#pragma once

#include "engine/core/map.h"
#include "engine/ecs/layers.h"
#include "engine/ecs/pool.h"

typedef ARRAY(entity) entity_list;

// What the worlds of one game share. It must outlive them.
typedef struct world_context {
    arena *memory;
    const component_type *const *types; // The first is transform_type. Ends with NULL.
    const layer_table *layers;
    struct assets *assets;     // For the hooks of components that name assets.
    struct sound_state *sound; // For those of the `sound` component.
    uint64_t last_id;          // Shared, so that a handle means nothing in any other world.
    bool reloadable; // Whether to remember what a reload needs. Set it before anything is loaded.
    struct job_pool *jobs; // Optional. No result depends on it,
    int lanes; // or on this: the widest vectors to use, or 0 for the best that there are.
} world_context;

// Links are slots; slot 0 is never used and means none.
typedef struct entity_record {
    entity handle; // ENTITY_NONE while the slot is free.
    uint32_t parent, first_child, next_sibling, previous_sibling;
    bool alive;
    bool listens; // A script wants its collision and trigger events.
    bool noted;   // It is in `changes`.
} entity_record;

typedef struct entity_labels {
    struct label_link *name, *tags;
} entity_labels;

// Systems read this freely, and change it through the functions.
struct world {
    world_context *context;
    arena *memory;
    pool *pools; // One for each of the context's types, in their order. They never move.
    int pool_count;
    pool **pools_by_type; // A hash table, at most a quarter full.
    uint32_t type_mask;
    ARRAY(entity_record) records; // By slot.
    ARRAY(entity_labels) labels;  // By slot, as far as any has had one.
    ARRAY(uint32_t) perches;      // By slot, as far as any is known. See world_stir.
    ARRAY(uint32_t) free_slots;
    int alive_count;
    map names, tags;
    uint32_t tick;       // Counts the ticks that this world has run, from 1.
    entity_list dead;    // Destroyed and not yet removed.
    entity_list stale;   // Tops of subtrees whose world poses may be out of date.
    entity_list changes; // See world_note_change.
};

world *world_create(world_context *context);
// Removes every entity and frees what they held. The world and its pools stay where they are.
void world_clear(world *w);
void world_free(world *w);

// A new root with a transform, or ENTITY_NONE when ENTITY_LIMIT entities exist.
entity world_spawn(world *w);
// Makes `e` and its descendants dead. Harmless if it is dead or stale.
void world_destroy(world *w, entity e);
void world_remove_dead(world *w);

// NULL once `e` is removed. Spawning moves the records.
static inline entity_record *world_record(const world *w, entity e)
{
    uint32_t slot = entity_slot(e);
    bool found = e && slot < (uint32_t)w->records.count && w->records.items[slot].handle == e;
    return found ? &w->records.items[slot] : NULL;
}

static inline bool world_is_alive(const world *w, entity e)
{
    const entity_record *record = world_record(w, e);
    return record && record->alive;
}

// `type` must be one of the context's.
pool *world_pool(const world *w, const component_type *type);
// NULL when `e` lacks the component or is removed.
void *world_get(const world *w, entity e, const component_type *type);

// Gives `e` the component with its defaults, or returns the one that it has. After filling in a new
// one, call world_commit.
void *world_add(world *w, entity e, const component_type *type);
// Runs the type's `validate` and `changed` hooks. On failure the caller removes the component.
bool world_commit(world *w, entity e, const component_type *type, diag *err);
// Harmless if `e` lacks it. The transform cannot be removed.
void world_remove(world *w, entity e, const component_type *type);

// For the two below: gives a new component its own strings and lists, and frees what one holds.
void world_copy_defaults(world *w, const component_type *type, void *data);
void world_release(world *w, entity e, const component_type *type, void *data);

// As world_add, for a loop that holds the pool.
static inline void *world_add_to(world *w, pool *p, entity e)
{
    int position = pool_position(p, e);
    if (position >= 0) {
        return pool_at(p, position);
    }
    void *data = pool_copy(pool_insert(w->memory, p, e), p->defaults, p->item_size);
    if (p->has_copies) {
        world_copy_defaults(w, p->type, data);
    }
    return data;
}

// As world_remove, likewise.
static inline void world_remove_from(world *w, pool *p, entity e)
{
    int position = pool_position(p, e);
    if (position >= 0) {
        if (p->needs_release) {
            world_release(w, e, p->type, pool_at(p, position));
        }
        pool_erase(p, position);
    }
}

// Puts `e` in `changes`, once, for a system that mirrors components in structures of its own. Hooks
// call this; so does any change of an entity's world pose or parent, and its being destroyed. By
// the time the list is read, an entity in it may have lost the component or been removed.
static inline void world_note_change(world *w, entity e)
{
    entity_record *record = &w->records.items[entity_slot(e)];
    if (!record->noted) {
        record->noted = true;
        array_push(w->memory, &w->changes, e);
    }
}

// Forgets where the sprite of `e` sits (graphics/perch.h). Any change of its world pose or parent
// calls this, and so must whatever else moves or enlarges the sprite.
static inline void world_stir(world *w, entity e)
{
    if (entity_slot(e) < (uint32_t)w->perches.count) {
        w->perches.items[entity_slot(e)] = 0;
    }
}

// Takes the change at `*cursor`, which starts at 0. After the last, it empties the list and gives
// ENTITY_NONE. An entity that was taken can be noted again. Physics is the one reader.
entity world_take_change(world *w, int *cursor);

// The living entities that have a component in this pool, in id order.
entity *world_living_owners(const world *w, const pool *items, scratch *space, int *count);
