#include "engine/ecs/world.h"

#include <assert.h>
#include <string.h>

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
    for (int i = 0; i < w->pool_count; i++) {
        w->pools[i] = (pool){ .type = context->types[i], .item_size = context->types[i]->size };
    }
    start_empty(w);
    return w;
}

static void release(world *w, entity e, const component_type *type, void *data)
{
    if (type->release) {
        type->release(w, e, data);
    }
    for (const field *f = type->fields; f->name; f++) {
        if (f->kind == FIELD_STRING && !f->get) {
            arena_free_text(w->memory, *(char **)((char *)data + f->offset));
        } else if (f->kind == FIELD_LIST && !f->get) {
            value_free(w->memory, *(value **)((char *)data + f->offset));
        }
    }
}

static void free_contents(world *w)
{
    for (int i = w->pool_count - 1; i >= 0; i--) {
        pool *p = &w->pools[i];
        for (int position = 0; position < p->count; position++) {
            release(w, p->entities[position], p->type, pool_at(p, position));
        }
        pool_clear(w->memory, p);
    }
    for (int slot = 1; slot < w->records.count; slot++) {
        if (w->records.items[slot].handle) {
            labels_clear(w, w->records.items[slot].handle);
        }
    }
    map_free(w->memory, &w->names);
    map_free(w->memory, &w->tags);
    array_free(w->memory, &w->records);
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
    if (!world_is_alive(w, e)) {
        return;
    }
    world_record(w, e)->alive = false;
    w->alive_count--;
    array_push(w->memory, &w->dead, e);
    world_note_change(w, e);
    world_each_child (w, e, child) {
        world_destroy(w, child);
    }
}

static void remove_from(world *w, pool *p, entity e)
{
    void *data = pool_get(p, e);
    if (data) {
        release(w, e, p->type, data);
        pool_erase(p, e);
    }
}

void world_remove_dead(world *w)
{
    for (int i = 0; i < w->dead.count; i++) {
        entity e = w->dead.items[i];
        for (int type = w->pool_count - 1; type >= 0; type--) {
            remove_from(w, &w->pools[type], e);
        }
        labels_clear(w, e);
        hierarchy_unlink(w, e);
    }
    // Only now, since unlinking a child reads the record of its parent.
    for (int i = 0; i < w->dead.count; i++) {
        uint32_t slot = entity_slot(w->dead.items[i]);
        w->records.items[slot] = (entity_record){ 0 };
        array_push(w->memory, &w->free_slots, slot);
    }
    w->dead.count = 0;
}

pool *world_pool(const world *w, const component_type *type)
{
    pool *p = w->pools;
    while (p->type != type) {
        p++;
        assert(p < w->pools + w->pool_count);
    }
    return p;
}

void *world_get(const world *w, entity e, const component_type *type)
{
    return pool_get(world_pool(w, type), e);
}

void *world_add(world *w, entity e, const component_type *type)
{
    pool *p = world_pool(w, type);
    char *data = pool_get(p, e);
    if (data) {
        return data;
    }
    data = pool_insert(w->memory, p, e);
    if (!type->defaults) {
        return memset(data, 0, type->size);
    }
    memcpy(data, type->defaults, type->size);
    for (const field *f = type->fields; f->name; f++) {
        if (f->kind == FIELD_STRING && !f->get) {
            char **text = (char **)(data + f->offset);
            *text = *text ? arena_copy_text(w->memory, *text) : NULL;
        } else if (f->kind == FIELD_LIST && !f->get) {
            value **list = (value **)(data + f->offset);
            *list = *list ? value_copy(w->memory, *list) : NULL;
        }
    }
    return data;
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
    remove_from(w, world_pool(w, type), e);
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
