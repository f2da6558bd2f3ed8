#include "bindings/bind.h"

#include "engine/core/sort.h"
#include "engine/ecs/labels.h"

enum { MOST_COMPONENTS = 16 };

// What is left of a loop over world.each.
typedef struct entity_loop {
    stage *home;
    const pool *pools[MOST_COMPONENTS];
    int pool_count;
    int next, count;
    entity entities[];
} entity_loop;

static int spawn(lua_State *L)
{
    vm *v = vm_of(L);
    stage *home = vm_stage(v);
    scratch *space = &v->g->space;
    scratch_mark mark = scratch_save(space);
    int borrowed = v->borrowed.count;
    value source = check_path_or_object(L, 1, "a prefab's path or a table");
    value overrides = lua_isnoneornil(L, 2) ? VALUE_OF_NULL : check_object(L, 2, CONVERT_SHARED);
    spawn_batch batch = { home->w, space };
    diag err;
    origin from = { ORIGIN_SPAWNED, .source = &source,
                    .overrides = overrides.kind == VALUE_NULL ? NULL : &overrides };
    const blueprint *plan = blueprint_read(&v->g->context, &source, from.overrides, space, &err);
    entity root = plan ? spawn_entity(&batch, plan, &from, &err) : ENTITY_NONE;
    if (!root || !spawn_finish(&batch, &err)) {
        spawn_undo(&batch);
        raise_fault(L, &err);
    }
    behaviour_populate(L, home, &batch);
    release_borrowed(v, borrowed);
    scratch_rewind(space, mark);
    push_entity(L, home, root);
    return 1;
}

static int find(lua_State *L)
{
    stage *home = vm_stage(vm_of(L));
    push_entity(L, home, labels_find(home->w, check_text(L, 1)));
    return 1;
}

static int tagged(lua_State *L)
{
    stage *home = vm_stage(vm_of(L));
    scratch *space = &vm_of(L)->g->space;
    scratch_mark mark = scratch_save(space);
    int count;
    const entity *found = labels_tagged(home->w, check_text(L, 1), space, &count);
    push_entities(L, home, found, count);
    scratch_rewind(space, mark);
    return 1;
}

static bool belongs(const entity_loop *loop, entity e)
{
    for (int i = 0; i < loop->pool_count; i++) {
        if (!pool_get(loop->pools[i], e)) {
            return false;
        }
    }
    return world_is_alive(loop->home->w, e);
}

static int next_entity(lua_State *L)
{
    entity_loop *loop = lua_touserdata(L, lua_upvalueindex(1));
    while (loop->next < loop->count) {
        entity e = loop->entities[loop->next++];
        if (belongs(loop, e)) {
            push_entity(L, loop->home, e);
            return 1;
        }
    }
    return 0;
}

static int each(lua_State *L)
{
    entity_loop wanted = { vm_stage(vm_of(L)), .pool_count = lua_gettop(L) };
    const pool *smallest = wanted.home->w->pools;
    if (wanted.pool_count > MOST_COMPONENTS) {
        raise_error(L, "more components than the limit of %d in one loop", MOST_COMPONENTS);
    }
    for (int i = 0; i < wanted.pool_count; i++) {
        wanted.pools[i] = &wanted.home->w->pools[check_component_name(L, i + 1)];
        smallest = wanted.pools[i]->count < smallest->count ? wanted.pools[i] : smallest;
    }
    // A list of its own, so that the loop's body is free to change the pools.
    entity_loop *loop =
        lua_newuserdatauv(L, sizeof wanted + sizeof(entity) * (size_t)smallest->count, 0);
    *loop = wanted;
    for (int i = 0; i < smallest->count; i++) {
        if (belongs(loop, smallest->entities[i])) {
            loop->entities[loop->count++] = smallest->entities[i];
        }
    }
    sort_integers(loop->entities, loop->count);
    lua_pushcclosure(L, next_entity, 1);
    return 1;
}

static int count(lua_State *L)
{
    lua_pushinteger(L, vm_stage(vm_of(L))->w->alive_count);
    return 1;
}

const api_module world_module = {
    "world",
    "The entities of the running scene. Searches see only the living, oldest first.",
    (const api_function[]){
        { "spawn(prefab: string|table, overrides?: table): Entity", spawn,
          "Creates and starts an entity from a prefab's path, or from a table of the same shape." },
        { "find(name: string): Entity?", find, "The oldest with that name." },
        { "tagged(tag: string): Entity[]", tagged, "All with that tag." },
        { "each(...: string): fun(): Entity?", each,
          "Iterates those that have all of these components. It skips any that are created or "
          "destroyed during the loop." },
        { "count(): integer", count, "How many there are." },
        { 0 },
    },
};
