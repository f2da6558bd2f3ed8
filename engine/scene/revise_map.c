// Layers and objects are matched by their editor's ids. Cells that the game has changed stay so.
#include "engine/scene/revise.h"

#include <string.h>

#include "engine/scene/fields.h"
#include "engine/tilemap/imported.h"
#include "engine/tilemap/map_object.h"

// The planner of the old edition needs the lists after they have been replaced.
static value *lasting(scratch *space, const value *list)
{
    if (!list) {
        return NULL;
    }
    value *copy = scratch_new(space, value, 1);
    *copy = value_copy_to(space, list);
    return copy;
}

// The layers take these two from their map. An edit of either has been written by now, so the old
// value is read again from its description, which has loaded once and cannot fail.
static void recall_handed_down(map_planner *m, const value *const *before,
                               const value *const *after)
{
    const tilemap *usual = tilemap_type.defaults;
    const value *shade = revise_given(before, "color"), *layer = revise_given(before, "layer");
    diag unused;
    if (!value_is_same(shade, revise_given(after, "color")) &&
        !(shade && value_read_color(shade, "color", &m->own.color, &unused))) {
        m->own.color = usual->color;
    }
    if (!value_is_same(layer, revise_given(after, "layer")) &&
        !(layer && layers_read_one(m->context->layers, layer, "layer", &m->own.layer, &unused))) {
        m->own.layer = usual->layer;
    }
}

static map_planner planner_of_the_past(revision *r, entity e, const value *const *before,
                                       const value *const *after)
{
    scratch *space = r->batch.space;
    map_planner m = spawn_planner_of(&r->batch, e);
    tile_rules *rules = &m.own.rules;
    *rules = (tile_rules){ lasting(space, rules->shapes), lasting(space, rules->solid),
                           lasting(space, rules->one_way), lasting(space, rules->trigger) };
    m.own.prefabs = lasting(space, m.own.prefabs);
    m.own.layers = lasting(space, m.own.layers);
    m.of_the_past = true;
    recall_handed_down(&m, before, after);
    int view = assets_view(m.context->assets, r->edition);
    map_planner_begin(&m);
    assets_view(m.context->assets, view);
    return m;
}

// Gives it anew the fields that cannot be written, which run from `map` up to `part` and `edits`.
static bool renew(revision *r, entity e, const value *const *before, const value *const *after,
                  diag *err)
{
    world *w = r->batch.w;
    scratch *space = r->batch.space;
    tilemap *grid = world_get(w, e, &tilemap_type);
    value edits = imported_get_edits(w, e, grid, space),
          part = imported_get_part(w, e, grid, space);
    for (const field *f = component_find_field(&tilemap_type, "map"); f->set != imported_set_part;
         f++) {
        const value *old = revise_given(before, f->name), *new = revise_given(after, f->name);
        bool same = value_is_same(old, new);
        value item =
            new && !same ? *new : field_read(w, e, f, same ? grid : tilemap_type.defaults, space);
        if ((!same || f->kind == FIELD_ASSET) &&
            !field_initialize(w, e, &tilemap_type, f, &item, err)) {
            return false;
        }
    }
    if (grid->map && grid->part &&
        !level_find_item(assets_level(w->context->assets, grid->map), part.text)) {
        world_destroy(w, e);
        return true;
    }
    return imported_set_part(w, e, grid, &part, err) &&
           imported_set_edits(w, e, grid, &edits, err) && world_commit(w, e, &tilemap_type, err);
}

typedef struct matching {
    revision *r;
    map_planner before, after;
    map old_items, entities; // By id.
    entity *made;            // By new item.
} matching;

static void take_stock(matching *m)
{
    const world *w = m->r->batch.w;
    scratch *space = m->r->batch.space;
    const pool *all = world_pool(w, &map_object_type);
    for (int i = 0; i < all->count; i++) {
        const map_object *one = pool_at(all, i);
        if (one->map == m->after.owner && one->id && world_is_alive(w, all->entities[i])) {
            entity *kept = scratch_new(space, entity, 1);
            *kept = all->entities[i];
            map_put(space->memory, &m->entities, scratch_copy_text(space, one->id, strlen(one->id)),
                    kept);
        }
    }
    for (int i = 0; i < m->before.source->item_count; i++) {
        map_put(space->memory, &m->old_items, m->before.source->items[i].id,
                (void *)&m->before.source->items[i]);
    }
}

static const char *parent_id(const level_map *source, const level_item *item)
{
    return item->parent < 0 ? "" : source->items[item->parent].id;
}

// The index of what it was, or -1. One that has changed its layer or its prefab is made afresh.
static int find_former(const matching *m, int index)
{
    const level_item *item = &m->after.source->items[index],
                     *old = map_get(&m->old_items, item->id);
    int former = old ? (int)(old - m->before.source->items) : -1;
    bool alike =
        old && old->kind == item->kind &&
        value_is_same(m->before.prefabs[former], m->after.prefabs[index]) &&
        (m->after.prefabs[index] ||
         (strcmp(parent_id(m->before.source, old), parent_id(m->after.source, item)) == 0 &&
          (item->parent < 0 || find_former(m, item->parent) >= 0)));
    return alike ? former : -1;
}

static void clear_stale_references(const map *kept, value *item)
{
    if (spawn_is_object_reference(item) &&
        !map_get(kept, value_get(&item->members[0].value, "object")->text)) {
        *item = VALUE_OF_NULL;
    }
    for (int i = 0; i < item->count; i++) {
        clear_stale_references(kept, item->kind == VALUE_LIST ? &item->items[i]
                                                              : &item->members[i].value);
    }
}

// A reference to an object that is made afresh then counts as edited, and so is followed again.
static void forget_replaced(matching *m, level_map *past, level_item *items)
{
    scratch *space = m->r->batch.space;
    map kept = { 0 };
    for (int i = 0; i < m->after.source->item_count; i++) {
        if (find_former(m, i) >= 0) {
            map_put(space->memory, &kept, m->after.source->items[i].id, m);
        }
    }
    for (int i = -1; i < past->item_count; i++) {
        value *properties = i < 0 ? &past->properties : &items[i].properties;
        *properties = value_copy_to(space, properties);
        clear_stale_references(&kept, properties);
    }
    map_free(space->memory, &kept);
}

static bool revise_item(matching *m, int index, diag *err)
{
    assets *cache = m->after.context->assets;
    int former = find_former(m, index);
    if (former < 0) {
        return spawn_map_item(&m->r->batch, &m->after, index, m->made, err);
    }
    const char *id = m->after.source->items[index].id;
    const entity *live = map_get(&m->entities, id);
    map_remove(&m->entities, id);
    if (!live) { // The game has destroyed it.
        return true;
    }
    int view = assets_view(cache, m->r->edition);
    const blueprint *before = map_plan_item(&m->before, former, err);
    assets_view(cache, view);
    const blueprint *after = before ? map_plan_item(&m->after, index, err) : NULL;
    m->made[index] = *live;
    return after && revise_entity(m->r, *live, before, after, err);
}

static bool revise_items(matching *m, diag *err)
{
    spawn_batch *batch = &m->r->batch;
    level_map *past = scratch_new(batch->space, level_map, 1);
    level_item *items = scratch_new(batch->space, level_item, m->before.source->item_count);
    *past = *m->before.source;
    for (int i = 0; i < past->item_count; i++) {
        items[i] = past->items[i];
    }
    past->items = items;
    m->before.source = past;
    map_planner_begin(&m->after);
    take_stock(m);
    forget_replaced(m, past, items);
    m->made = scratch_new(batch->space, entity, m->after.source->item_count);
    value own = map_plan_own(&m->after);
    bool ok = value_equal(&m->before.source->properties, &m->after.source->properties) ||
              spawn_component(batch, m->after.owner, &map_object_type, &own, err);
    for (int i = 0; ok && i < m->after.source->item_count; i++) {
        ok = revise_item(m, i, err);
    }
    for (int i = 0; ok && i < m->before.source->item_count; i++) {
        const entity *left = map_get(&m->entities, m->before.source->items[i].id);
        revise_destroy(batch->w, left ? *left : ENTITY_NONE);
    }
    map_free(batch->space->memory, &m->old_items);
    map_free(batch->space->memory, &m->entities);
    return ok;
}

bool revise_map(revision *r, entity e, const value *const *before, const value *const *after,
                diag *err)
{
    world *w = r->batch.w;
    tilemap *grid = world_get(w, e, &tilemap_type);
    int edition = assets_edition(w->context->assets);
    if (!grid->map || (revise_given(before, "map") && !revise_given(after, "map"))) {
        return diag_fail(err, NOWHERE, "a tilemap cannot change %s as it runs: restart the game",
                         grid->map ? "from a 'map' to 'rows'" : "from 'rows' to a 'map'");
    }
    if (grid->part) {
        return (!after && assets_is_current(w->context->assets, grid->map)) ||
               renew(r, e, before, after, err);
    }
    if (grid->revised == edition && !after) {
        return true;
    }
    grid->revised = edition;
    matching m = { r, planner_of_the_past(r, e, before, after) };
    if (!renew(r, e, before, after, err)) {
        return false;
    }
    m.after = spawn_planner_of(&r->batch, e);
    return revise_items(&m, err);
}
