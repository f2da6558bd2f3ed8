// Makes the entities of an editor's map.
#include "engine/scene/spawn.h"

#include "engine/tilemap/map_object.h"

map_planner spawn_planner_of(const spawn_batch *batch, entity e)
{
    world *w = batch->w;
    return (map_planner){ w->context, batch->space, e, *transform_world(w, e),
                          *(const tilemap *)world_get(w, e, &tilemap_type) };
}

bool spawn_map_item(spawn_batch *batch, const map_planner *m, int index, entity *made, diag *err)
{
    int above = m->source->items[index].parent;
    entity parent = m->prefabs[index] ? ENTITY_NONE : above < 0 ? m->owner : made[above];
    if (!m->prefabs[index] && !parent) {
        return true;
    }
    const blueprint *plan = map_plan_item(m, index, err);
    made[index] =
        plan ? spawn_entity(batch, plan, &(origin){ ORIGIN_IMPORTED, parent }, err) : ENTITY_NONE;
    if (!made[index]) {
        diag_locate(err, m->source->items[index].at);
    }
    return made[index] || spawn_tolerate(batch, err);
}

bool spawn_from_map(spawn_batch *batch, entity e, diag *err)
{
    tilemap *grid = world_get(batch->w, e, &tilemap_type);
    if (grid->part || grid->unpacked) {
        return true;
    }
    grid->unpacked = true;
    grid->revised = assets_edition(batch->w->context->assets);
    map_planner m = spawn_planner_of(batch, e);
    map_planner_begin(&m);
    value own = map_plan_own(&m);
    entity *made = scratch_new(batch->space, entity, m.source->item_count);
    bool ok = spawn_component(batch, e, &map_object_type, &own, err);
    for (int i = 0; ok && i < m.source->item_count; i++) {
        ok = spawn_map_item(batch, &m, i, made, err);
    }
    return ok;
}

bool spawn_is_object_reference(const value *item)
{
    const value *id =
        spawn_is_reference(item) ? value_get(&item->members[0].value, "object") : NULL;
    return id && id->kind == VALUE_TEXT;
}

entity spawn_resolve_object(const world *w, entity holder, const value *reference)
{
    const map_object *own = world_get(w, holder, &map_object_type);
    const tilemap *grid = world_get(w, holder, &tilemap_type);
    entity owner = grid && tilemap_is_whole_map(grid) ? holder : own ? own->map : ENTITY_NONE;
    return map_object_find(w, owner, value_get(&reference->members[0].value, "object")->text);
}
