#include "engine/ecs/world.h"

#include <assert.h>

#include "engine/core/hash.h"
#include "engine/core/sort.h"
#include "engine/ecs/hierarchy.h"
#include "engine/ecs/labels.h"
#include "engine/ecs/transform.h"

static void start_empty(world *w)
{
    array_resize(w->memory, &w->records, 1);
    w->alive_count = 0;
    w->tick = 0;
}

// Where in `pools_by_type` its pool is, or would be.
static inline pool **pool_entry(const world *w, const component_type *type)
{
    uint32_t i = hash_address(type);
    while (w->pools_by_type[i & w->type_mask] && w->pools_by_type[i & w->type_mask]->type != type) {
        i++;
    }
    return &w->pools_by_type[i & w->type_mask];
}

static bool is_owned(const field *f)
{
    return (f->kind == FIELD_STRING || f->kind == FIELD_LIST) && !f->get;
}

static pool empty_pool(arena *memory, const component_type *type)
{
    bool owns = false;
    for (const field *f = type->fields; f->name; f++) {
        owns |= is_owned(f);
    }
    return (pool){ type, type->size,
                   type->defaults ? type->defaults : arena_alloc(memory, type->size + 1),
                   .has_copies = owns && type->defaults, .needs_release = owns || type->release };
}

world *world_create(world_context *context)
{
    assert(context->types[0] == &transform_type);
    world *w = arena_new(context->memory, world);
    w->context = context;
    w->memory = context->memory;
    while (context->types[w->pool_count]) {
        w->pool_count++;
    }
    w->pools = arena_alloc(w->memory, sizeof(pool) * (size_t)w->pool_count);
    while (w->type_mask < 4 * (uint32_t)w->pool_count) {
        w->type_mask = 2 * w->type_mask + 1;
    }
    w->pools_by_type = arena_alloc(w->memory, sizeof(pool *) * (w->type_mask + 1));
    for (int i = 0; i < w->pool_count; i++) {
        w->pools[i] = empty_pool(w->memory, context->types[i]);
        *pool_entry(w, context->types[i]) = &w->pools[i];
    }
    start_empty(w);
    return w;
}

void world_release(world *w, entity e, const component_type *type, void *data)
{
    if (type->release) {
        type->release(w, e, data);
    }
    for (const field *f = type->fields; f->name; f++) {
        if (is_owned(f) && f->kind == FIELD_STRING) {
            arena_free_text(w->memory, *(char **)((char *)data + f->offset));
        } else if (is_owned(f)) {
            value_free(w->memory, *(value **)((char *)data + f->offset));
        }
    }
}

static void free_contents(world *w)
{
    for (int i = w->pool_count - 1; i >= 0; i--) {
        pool *p = &w->pools[i];
        for (int position = 0; p->needs_release && position < p->count; position++) {
            world_release(w, p->entities[position], p->type, pool_at(p, position));
        }
        pool_clear(w->memory, p);
    }
    for (int slot = 1; slot < w->labels.count; slot++) {
        if (w->records.items[slot].handle) {
            labels_clear(w, w->records.items[slot].handle);
        }
    }
    map_free(w->memory, &w->names);
    map_free(w->memory, &w->tags);
    array_free(w->memory, &w->records);
    array_free(w->memory, &w->labels);
    array_free(w->memory, &w->perches);
    array_free(w->memory, &w->free_slots);
    array_free(w->memory, &w->dead);
    array_free(w->memory, &w->stale);
    array_free(w->memory, &w->changes);
}

void world_clear(world *w)
{
    free_contents(w);
    start_empty(w);
}

void world_free(world *w)
{
    free_contents(w);
    for (const pool *p = w->pools; p < w->pools + w->pool_count; p++) {
        if (!p->type->defaults) {
            arena_free(w->memory, (void *)p->defaults, p->item_size + 1);
        }
    }
    arena_free(w->memory, w->pools_by_type, sizeof(pool *) * (w->type_mask + 1));
    arena_free(w->memory, w->pools, sizeof(pool) * (size_t)w->pool_count);
    arena_free(w->memory, w, sizeof *w);
}

entity world_spawn(world *w)
{
    uint32_t slot = (uint32_t)w->records.count;
    if (w->free_slots.count > 0) {
        slot = w->free_slots.items[--w->free_slots.count];
    } else if (slot <= ENTITY_LIMIT) {
        (void)array_add(w->memory, &w->records);
    } else {
        return ENTITY_NONE;
    }
    entity e = ++w->context->last_id << ENTITY_SLOT_BITS | slot;
    w->records.items[slot] = (entity_record){ .handle = e, .alive = true };
    w->alive_count++;
    transform *t = pool_insert(w->memory, &w->pools[0], e);
    *t = *(const transform *)transform_type.defaults;
    t->moved_tick = w->tick;
    return e;
}

void world_destroy(world *w, entity e)
{
    entity_record *record = world_record(w, e);
    if (!record || !record->alive) {
        return;
    }
    record->alive = false;
    w->alive_count--;
    array_push(w->memory, &w->dead, e);
    world_note_change(w, e);
    if (record->first_child) {
        world_each_child (w, e, child) {
            world_destroy(w, child);
        }
    }
}

// One entity after another, since the order of the changes that hooks note is physics' own.
static void release_dead(world *w)
{
    pool *first = NULL;
    for (pool *p = w->pools; p < w->pools + w->pool_count; p++) {
        if (p->needs_release && p->count > 0) {
            p->next_to_release = first;
            first = p;
        }
    }
    for (int i = 0; first && i < w->dead.count; i++) {
        for (const pool *p = first; p; p = p->next_to_release) {
            void *data = pool_get(p, w->dead.items[i]);
            if (data) {
                world_release(w, w->dead.items[i], p->type, data);
            }
        }
    }
}

void world_remove_dead(world *w)
{
    const entity *dead = w->dead.items;
    int count = w->dead.count;
    if (count == 0) {
        return;
    }
    release_dead(w);
    for (pool *p = w->pools; p < w->pools + w->pool_count; p++) {
        if (p->count > 0) {
            pool_erase_all(p, dead, count);
        }
    }
    array_reserve(w->memory, &w->free_slots, w->free_slots.count + count);
    for (int i = 0; i < count; i++) {
        uint32_t slot = entity_slot(dead[i]);
        entity_record *record = &w->records.items[slot];
        if (slot < (uint32_t)w->labels.count) {
            labels_clear(w, dead[i]);
        }
        // The children of a dead parent all go too, so its links need no mending.
        if (record->parent && w->records.items[record->parent].alive) {
            hierarchy_unlink(w, dead[i]);
        }
        *record = (entity_record){ 0 };
        w->free_slots.items[w->free_slots.count++] = slot;
    }
    w->dead.count = 0;
}

pool *world_pool(const world *w, const component_type *type)
{
    pool *p = *pool_entry(w, type);
    assert(p);
    return p;
}

void *world_get(const world *w, entity e, const component_type *type)
{
    return pool_get(world_pool(w, type), e);
}

void world_copy_defaults(world *w, const component_type *type, void *data)
{
    for (const field *f = type->fields; f->name; f++) {
        void *own = (char *)data + f->offset;
        if (is_owned(f) && f->kind == FIELD_STRING) {
            char **text = own;
            *text = *text ? arena_copy_text(w->memory, *text) : NULL;
        } else if (is_owned(f)) {
            value **list = own;
            *list = *list ? value_copy(w->memory, *list) : NULL;
        }
    }
}

void *world_add(world *w, entity e, const component_type *type)
{
    return world_add_to(w, world_pool(w, type), e);
}

bool world_commit(world *w, entity e, const component_type *type, diag *err)
{
    void *data = world_get(w, e, type);
    if (type->validate && !type->validate(w, e, data, err)) {
        return false;
    }
    if (type->changed) {
        type->changed(w, e, data, NULL);
    }
    return true;
}

void world_remove(world *w, entity e, const component_type *type)
{
    assert(type != &transform_type);
    world_remove_from(w, world_pool(w, type), e);
}

entity world_take_change(world *w, int *cursor)
{
    if (*cursor == w->changes.count) {
        w->changes.count = *cursor = 0;
        return ENTITY_NONE;
    }
    entity e = w->changes.items[(*cursor)++];
    w->records.items[entity_slot(e)].noted = false;
    return e;
}

entity *world_living_owners(const world *w, const pool *items, scratch *space, int *count)
{
    entity *living = scratch_new(space, entity, items->count);
    *count = 0;
    for (int i = 0; i < items->count; i++) {
        living[*count] = items->entities[i];
        *count += world_is_alive(w, items->entities[i]);
    }
    sort_integers(living, *count);
    return living;
}
