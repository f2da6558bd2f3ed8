#include "engine/scene/revise.h"

#include <string.h>

#include "engine/core/sort.h"
#include "engine/ecs/labels.h"
#include "engine/ecs/transform.h"
#include "engine/scene/fields.h"
#include "engine/scene/pairing.h"
#include "engine/tilemap/map_object.h"
#include "engine/tilemap/tilemap.h"

static uint64_t listing_key(entity maker, int index)
{
    return entity_id(maker) << ENTITY_SLOT_BITS | (uint64_t)index;
}

static void take_stock(revision *r)
{
    const world *w = r->batch.w;
    const pool *origins = world_pool(w, &origin_type);
    entity *known = scratch_new(r->batch.space, entity, origins->count);
    sort_item *listed = scratch_new(r->batch.space, sort_item, 2 * origins->count);
    for (int i = 0; i < origins->count; i++) {
        const origin *from = pool_at(origins, i);
        known[r->known_count++] = origins->entities[i];
        if (from->kind == ORIGIN_LISTED) {
            listed[r->listed_count++] = (sort_item){ listing_key(from->maker, from->index),
                                                     entity_slot(origins->entities[i]) };
        }
    }
    sort_integers(known, r->known_count);
    sort_items(listed, listed + r->listed_count, r->listed_count);
    r->known = known;
    r->listed = listed;
}

// ENTITY_NONE if it is gone.
static entity find_listed(const revision *r, entity maker, int index)
{
    uint64_t key = listing_key(maker, index);
    int low = 0;
    for (int high = r->listed_count; low < high;) {
        int middle = (low + high) / 2;
        if (r->listed[middle].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    bool found = low < r->listed_count && r->listed[low].key == key;
    const entity_record *record = &r->batch.w->records.items[found ? r->listed[low].index : 0];
    return record->alive ? record->handle : ENTITY_NONE;
}

static bool holds_text(const value *list, const char *text)
{
    int i = 0;
    while (i < list->count && strcmp(list->items[i].text, text) != 0) {
        i++;
    }
    return i < list->count;
}

static void revise_labels(world *w, entity e, const blueprint *before, const blueprint *after)
{
    labels_set_name(w, e, after->name);
    for (int i = 0; i < before->tags.count; i++) {
        if (!holds_text(&after->tags, before->tags.items[i].text)) {
            labels_remove_tag(w, e, before->tags.items[i].text);
        }
    }
    for (int i = 0; i < after->tags.count; i++) {
        if (!holds_text(&before->tags, after->tags.items[i].text)) {
            labels_add_tag(w, e, after->tags.items[i].text);
        }
    }
}

// A tile puts its entity in its cell, whatever the prefab says.
static bool is_placed_by_tile(const world *w, entity e, const component_type *type, const field *f)
{
    return type == &transform_type && (f == type->fields || f == type->fields + 1) &&
           ((const origin *)world_get(w, e, &origin_type))->kind == ORIGIN_TILE;
}

// A field that is no longer given goes back to its default.
static value edited_fields(revision *r, entity e, const component_type *type,
                           const value *const *before, const value *const *after)
{
    world *w = r->batch.w;
    int count = component_field_count(type);
    const void *defaults =
        type->defaults ? type->defaults : scratch_alloc(r->batch.space, type->size);
    bool exists = world_get(w, e, type) != NULL;
    value edits = value_object(r->batch.space, count);
    for (int i = 0; i < count; i++) {
        const field *f = &type->fields[i];
        if (value_is_same(before ? before[i] : NULL, after[i]) || (!after[i] && f->get) ||
            (exists && f->flags & FIELD_LOAD_ONLY) || is_placed_by_tile(w, e, type, f)) {
            continue;
        }
        value_put(&edits, f->name,
                  after[i] ? *after[i] : field_read(w, e, f, defaults, r->batch.space));
    }
    return edits;
}

// Writing its default has marked such a field as given. Without the mark, the component works the
// field out as it does when it is added.
static void forget_dropped_fields(world *w, entity e, const component_type *type,
                                  const value *const *before, const value *const *after)
{
    uint32_t dropped = 0;
    for (int i = 0; before && type->fields[i].name; i++) {
        if (type->fields[i].flags & FIELD_TRACKED && before[i] && !after[i]) {
            dropped |= 1U << i;
        }
    }
    if (dropped) {
        char *data = world_get(w, e, type);
        *(uint32_t *)(data + type->given) &= ~dropped;
        if (type->changed) {
            type->changed(w, e, data, NULL);
        }
    }
}

static bool revise_component(revision *r, entity e, const component_type *type,
                             const blueprint_component *before, const blueprint_component *after,
                             diag *err)
{
    world *w = r->batch.w;
    bool exists = world_get(w, e, type) != NULL;
    bool dropped = before->fields && !after->fields;
    if ((!before->fields && !after->fields) || (before->fields && !exists)) {
        return true; // What a script has added or removed stays so.
    }
    if (dropped && type != &transform_type) {
        world_remove(w, e, type);
        return true;
    }
    const value *const *given =
        dropped ? scratch_new(r->batch.space, const value *, component_field_count(type))
                : after->fields;
    value edits = edited_fields(r, e, type, before->fields, given);
    edits.at = after->at;
    if (!spawn_component(&r->batch, e, type, &edits, err)) {
        return diag_locate(err, after->at);
    }
    forget_dropped_fields(w, e, type, before->fields, given);
    return type != &tilemap_type || !exists || revise_tiles(r, e, before->fields, given, err) ||
           diag_locate(err, after->at);
}

// Those from its tiles, and its objects that have prefabs, are roots and not its descendants.
static void destroy_products(world *w, entity maker)
{
    const pool *origins = world_pool(w, &origin_type), *objects = world_pool(w, &map_object_type);
    for (int i = 0; i < origins->count; i++) {
        const origin *from = pool_at(origins, i);
        if (from->kind == ORIGIN_TILE && from->maker == maker) {
            world_destroy(w, origins->entities[i]);
        }
    }
    for (int i = 0; i < objects->count; i++) {
        if (((const map_object *)pool_at(objects, i))->map == maker) {
            world_destroy(w, objects->entities[i]);
        }
    }
}

void revise_destroy(world *w, entity e)
{
    int first = w->dead.count;
    world_destroy(w, e);
    for (int i = first; i < w->dead.count; i++) { // The list grows as it is read.
        const tilemap *grid = world_get(w, w->dead.items[i], &tilemap_type);
        if (grid && !grid->part) {
            destroy_products(w, w->dead.items[i]);
        }
    }
}

static bool revise_list(revision *r, entity maker, plan_list before, plan_list after, diag *err);

bool revise_entity(revision *r, entity e, const blueprint *before, const blueprint *after,
                   diag *err)
{
    world *w = r->batch.w;
    revised *entry = scratch_new(r->batch.space, revised, 1);
    *entry = (revised){ e, before, after };
    *(r->last ? &r->last->next : &r->first) = entry;
    r->last = entry;
    revise_labels(w, e, before, after);
    for (int i = 0; i < w->pool_count; i++) {
        if (!revise_component(r, e, w->pools[i].type, &before->components[i], &after->components[i],
                              err)) {
            return false;
        }
    }
    return revise_list(r, e, (plan_list){ before->children, NULL, before->child_count },
                       (plan_list){ after->children, NULL, after->child_count }, err);
}

static bool revise_list(revision *r, entity maker, plan_list before, plan_list after, diag *err)
{
    world *w = r->batch.w;
    const int *partners = pairing_find(w->context, before, after, r->batch.space);
    bool *kept = scratch_new(r->batch.space, bool, before.count);
    bool ok = true;
    for (int i = 0; ok && i < after.count; i++) {
        if (partners[i] < 0) {
            ok =
                spawn_entity(&r->batch, &after.plans[i], &(origin){ ORIGIN_LISTED, maker, i }, err);
            continue;
        }
        kept[partners[i]] = true;
        entity e = find_listed(r, maker, partners[i]);
        if (e) {
            ((origin *)world_get(w, e, &origin_type))->index = i;
            ok = revise_entity(r, e, &before.plans[partners[i]], &after.plans[i], err);
        }
    }
    for (int i = 0; ok && i < before.count; i++) {
        revise_destroy(w, kept[i] ? ENTITY_NONE : find_listed(r, maker, i));
    }
    return ok;
}

static const blueprint *read_plan(const revision *r, bool old, const value *source,
                                  const value *overrides, diag *err)
{
    const world_context *context = r->batch.w->context;
    int view = assets_view(context->assets, old ? r->edition : assets_edition(context->assets));
    const blueprint *plan = blueprint_read(context, source, overrides, r->batch.space, err);
    assets_view(context->assets, view);
    return plan;
}

static bool read_list(const revision *r, bool old, const value *list, plan_list *out, diag *err)
{
    if (!list || !value_expect_list(list, "entities", err)) {
        return !list;
    }
    blueprint *plans = scratch_new(r->batch.space, blueprint, list->count);
    *out = (plan_list){ plans, list->items, list->count };
    for (int i = 0; i < list->count; i++) {
        const blueprint *plan = read_plan(r, old, &list->items[i], NULL, err);
        if (!plan) {
            return false;
        }
        plans[i] = *plan;
    }
    return true;
}

static bool revise_root(revision *r, entity e, const value *old_source, const value *source,
                        const value *overrides, diag *err)
{
    const blueprint *before = read_plan(r, true, old_source, overrides, err);
    const blueprint *after = before ? read_plan(r, false, source, overrides, err) : NULL;
    return after && revise_entity(r, e, before, after, err);
}

void revise_shift(world *w, entity e, vec2 offset)
{
    const pose *now = transform_world(w, e);
    if (offset.x != 0 || offset.y != 0) {
        transform_teleport(w, e, vec2_add((vec2){ now->x, now->y }, offset));
    }
}

static bool revise_from_tile(revision *r, entity e, diag *err)
{
    world *w = r->batch.w;
    origin from = *(const origin *)world_get(w, e, &origin_type);
    const tile *now = from.stood_for;
    const tilemap *maker = world_get(w, from.maker, &tilemap_type);
    if (maker && maker->tileset) {
        if (!revise_tiles(r, from.maker, NULL, NULL, err)) {
            return false;
        }
        const tilemap *grid = world_get(w, from.maker, &tilemap_type);
        const tileset *set = assets_tileset(w->context->assets, grid->tileset);
        int number = tileset_find(set, now->symbol, strlen(now->symbol));
        now = &set->tiles[number < 0 ? 0 : number];
    }
    if (now->spawn.kind == VALUE_NULL) {
        revise_destroy(w, e);
        return true;
    }
    ((origin *)world_get(w, e, &origin_type))->stood_for = now;
    revise_shift(w, e, vec2_sub(spawn_tile_offset(now), spawn_tile_offset(from.stood_for)));
    return revise_root(r, e, &from.stood_for->spawn, &now->spawn, NULL, err);
}

// Points the fields of a pool at the new editions of their assets.
static bool renew_assets(revision *r, const pool *items, diag *err)
{
    world *w = r->batch.w;
    for (const field *f = items->type->fields; f->name; f++) {
        for (int i = 0; f->kind == FIELD_ASSET && i < items->count; i++) {
            asset_id id = *(const asset_id *)((const char *)pool_at(items, i) + f->offset);
            if (id && !assets_is_current(w->context->assets, id) &&
                !field_write(w, items->entities[i], items->type, f,
                             &VALUE_OF_TEXT(assets_path(w->context->assets, id)), err)) {
                return false;
            }
        }
    }
    return true;
}

bool revise_world(revision *r, const value *before, const value *after, diag *err)
{
    world *w = r->batch.w;
    const pool *maps = world_pool(w, &tilemap_type);
    plan_list old = { 0 }, new = { 0 };
    bool ok = true;
    take_stock(r);
    for (const pool *p = w->pools; ok && p < w->pools + w->pool_count; p++) {
        ok = p == maps || renew_assets(r, p, err);
    }
    ok = ok && read_list(r, true, before, &old, err) && read_list(r, false, after, &new, err) &&
         revise_list(r, ENTITY_NONE, old, new, err);
    for (int i = 0; ok && i < r->known_count; i++) {
        entity e = r->known[i];
        origin from = *(const origin *)world_get(w, e, &origin_type);
        if (world_is_alive(w, e) && (from.kind == ORIGIN_TILE || from.kind == ORIGIN_SPAWNED)) {
            ok = from.kind == ORIGIN_TILE
                     ? revise_from_tile(r, e, err)
                     : revise_root(r, e, from.source, from.source, from.overrides, err);
        }
    }
    for (int i = 0; ok && i < maps->count; i++) { // Those that scripts have added.
        ok = !world_is_alive(w, maps->entities[i]) ||
             revise_tiles(r, maps->entities[i], NULL, NULL, err);
    }
    return ok && spawn_finish(&r->batch, err);
}
