// An entity in Lua is a plain table of its properties and of whatever scripts set in it. Behind
// that stands a cache of its own, as its `__index`: components and methods are looked up once, in
// C, and kept there. So `self.body` costs two table reads, and `self.body = 1` can still be
// refused.
#include "bindings/bind.h"

#include <string.h>

#include "engine/ecs/hierarchy.h"
#include "engine/ecs/labels.h"
#include "engine/ecs/transform.h"
#include "engine/game/registry.h"

// Where the entity_ref is in an entity's metatable, and in its cache. Scripts can make no such key.
static const char ref_key;

static int assign(lua_State *L);
static int to_text(lua_State *L);

static void push_metatable(lua_State *L, entity_ref ref)
{
    static const luaL_Reg events[] = { { "__newindex", assign }, { "__tostring", to_text }, { 0 } };
    lua_createtable(L, 0, 5);
    luaL_setfuncs(L, events, 0);
    lua_pushliteral(L, "entity");
    lua_setfield(L, -2, "__metatable");
    lua_createtable(L, 0, 4);
    *(entity_ref *)handle_create(L, sizeof ref, HANDLE_ENTITY) = ref;
    lua_pushvalue(L, -1);
    lua_rawsetp(L, -3, &ref_key);
    lua_rawsetp(L, -3, &ref_key);
    push_ref(L, vm_of(L)->entity_fallback);
    lua_setmetatable(L, -2);
    lua_setfield(L, -2, "__index");
}

void push_entity(lua_State *L, stage *home, entity e)
{
    stage_scripts *own = home->scripts;
    int slot = (int)entity_slot(e);
    if (!world_record(home->w, e)) {
        lua_pushnil(L);
        return;
    }
    if (slot < own->entities.count && own->entities.items[slot].self) {
        push_ref(L, own->entities.items[slot].self);
        return;
    }
    luaL_checkstack(L, 6, NULL);
    const footprint_log *log = &vm_of(L)->heap.allocations;
    uint32_t since = log->count;
    lua_newtable(L);
    if (slot < own->serials.count && own->serials.items[slot]) {
        heap_backdate(L, own->serials.items[slot]);
    }
    push_metatable(L, (entity_ref){ e, home });
    lua_setmetatable(L, -2);
    lua_pushvalue(L, -1);
    array_resize(home->w->memory, &own->entities, home->w->records.count);
    footprint_add(&own->entities.items[slot].memory, log, since);
    own->entities.items[slot].self = take_ref(L);
}

void push_entities(lua_State *L, stage *home, const entity *entities, int count)
{
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        push_entity(L, home, entities[i]);
        lua_rawseti(L, -2, i + 1);
    }
}

static entity_ref *ref_in(lua_State *L, int index)
{
    lua_rawgetp(L, index, &ref_key);
    entity_ref *ref = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return ref;
}

entity_ref *to_entity(lua_State *L, int index)
{
    if (!lua_istable(L, index) || !lua_getmetatable(L, index)) {
        return NULL;
    }
    entity_ref *ref = ref_in(L, -1);
    lua_pop(L, 1);
    return ref;
}

entity_ref *check_entity(lua_State *L, int index)
{
    entity_ref *ref = to_entity(L, index);
    if (!ref) {
        luaL_typeerror(L, index, index == 1 ? "call it with ':', not '.': entity" : "entity");
    }
    return ref;
}

_Noreturn static void raise_removed(lua_State *L, const entity_ref *ref, const char *what)
{
    raise_error(L, "entity %llu was destroyed and removed, so %s (check `alive` first)",
                (unsigned long long)entity_id(ref->e), what);
}

entity_ref *check_existing(lua_State *L, int index)
{
    entity_ref *ref = check_entity(L, index);
    if (!world_record(ref->home->w, ref->e)) {
        raise_removed(L, ref, "it cannot be used");
    }
    return ref;
}

// In the cache on top of the stack.
static void uncache(lua_State *L, const component_type *type)
{
    lua_pushstring(L, type->name);
    if (lua_rawget(L, -2) == LUA_TUSERDATA) {
        lua_pushnil(L);
        lua_setfield(L, -3, type->name);
    }
    lua_pop(L, 1);
}

void entity_set_methods(lua_State *L, const behaviour *kind)
{
    to_entity(L, -1)->methods = kind ? kind->methods : 0;
    luaL_getmetafield(L, -1, "__index");
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (lua_isfunction(L, -1)) {
            lua_pushvalue(L, -2);
            lua_pushnil(L);
            lua_rawset(L, -5);
        }
    }
    lua_pop(L, 1);
}

void entity_drop_removed(lua_State *L, stage *home, entity e)
{
    stage_scripts *own = home->scripts;
    if ((int)entity_slot(e) < own->entities.count && own->entities.items[entity_slot(e)].self) {
        push_ref(L, own->entities.items[entity_slot(e)].self);
        luaL_getmetafield(L, -1, "__index");
        for (const pool *p = home->w->pools; p < home->w->pools + home->w->pool_count; p++) {
            if (!pool_get(p, e)) {
                uncache(L, p->type);
            }
        }
        lua_pop(L, 2);
    }
}

void entity_forget(lua_State *L, stage *home, entity e)
{
    stage_scripts *own = home->scripts;
    if (!e || (int)entity_slot(e) >= own->entities.count) {
        return;
    }
    scripted *known = &own->entities.items[entity_slot(e)];
    if (known->self) {
        push_ref(L, known->self);
        luaL_getmetafield(L, -1, "__index");
        for (const pool *p = home->w->pools; p < home->w->pools + home->w->pool_count; p++) {
            if (pool_get(p, e)) {
                uncache(L, p->type);
            }
        }
        if (labels_name(home->w, e)) {
            lua_pushstring(L, labels_name(home->w, e));
            lua_setfield(L, -2, "name");
        }
        lua_pop(L, 2);
    }
    drop_ref(L, &known->self);
    *known = (scripted){ 0 };
}

static void push_member(lua_State *L, const entity_ref *ref, const char *name)
{
    const world *w = ref->home->w;
    bool exists = world_record(w, ref->e) != NULL;
    if (strcmp(name, "alive") == 0) {
        lua_pushboolean(L, world_is_alive(w, ref->e));
    } else if (strcmp(name, "id") == 0) {
        lua_pushinteger(L, (lua_Integer)entity_id(ref->e));
    } else if (strcmp(name, "name") == 0) {
        lua_pushstring(L, exists ? labels_name(w, ref->e) : NULL);
    } else {
        push_entity(L, ref->home, exists ? hierarchy_parent(w, ref->e) : ENTITY_NONE);
    }
}

// Given an entity's cache and a key that is in neither that nor the entity.
static int look_up(lua_State *L)
{
    const entity_ref *ref = ref_in(L, 1);
    push_ref(L, vm_of(L)->reserved);
    lua_pushvalue(L, 2);
    int kind = lua_rawget(L, -2);
    if (kind == LUA_TBOOLEAN) {
        push_member(L, ref, lua_tostring(L, 2));
        return 1;
    }
    if (kind == LUA_TNUMBER) {
        int index = (int)lua_tointeger(L, -1);
        if (!world_record(ref->home->w, ref->e)) {
            raise_removed(L, ref, lua_pushfstring(L, "it has no %s", lua_tostring(L, 2)));
        }
        if (!pool_get(&ref->home->w->pools[index], ref->e)) {
            return 0;
        }
        uint32_t since = vm_of(L)->heap.allocations.count;
        push_component(L, ref->home, ref->e, index);
        stage_scripts *own = ref->home->scripts;
        array_resize(ref->home->w->memory, &own->entities, ref->home->w->records.count);
        footprint_add(&own->entities.items[entity_slot(ref->e)].memory, &vm_of(L)->heap.allocations,
                      since);
    } else if (kind == LUA_TNIL) {
        // A test may still hold an entity from after the snapshot that it has restored.
        if (!ref->methods || lua_rawgeti(L, LUA_REGISTRYINDEX, ref->methods) != LUA_TTABLE) {
            return 0;
        }
        lua_pushvalue(L, 2);
        if (lua_rawget(L, -2) == LUA_TNIL) {
            return 0;
        }
    }
    lua_pushvalue(L, 2);
    lua_pushvalue(L, -2);
    lua_rawset(L, 1);
    return 1;
}

static int assign(lua_State *L)
{
    push_ref(L, vm_of(L)->reserved);
    lua_pushvalue(L, 2);
    int kind = lua_rawget(L, -2);
    if (kind == LUA_TNUMBER) {
        raise_error(L, "'%s' is a component: set its fields, or use :add and :remove",
                    lua_tostring(L, 2));
    }
    if (kind != LUA_TNIL) {
        raise_error(L, "'%s' is a member of every entity, and cannot be assigned",
                    lua_tostring(L, 2));
    }
    lua_settop(L, 3);
    lua_rawset(L, 1);
    return 0;
}

static int to_text(lua_State *L)
{
    const entity_ref *ref = check_entity(L, 1);
    const char *name =
        world_record(ref->home->w, ref->e) ? labels_name(ref->home->w, ref->e) : NULL;
    lua_pushfstring(L, name ? "entity %I (%s)" : "entity %I", (lua_Integer)entity_id(ref->e), name);
    return 1;
}

static int destroy(lua_State *L)
{
    const entity_ref *ref = check_entity(L, 1);
    world_destroy(ref->home->w, ref->e);
    return 0;
}

static int add(lua_State *L)
{
    const entity_ref *ref = check_existing(L, 1);
    scratch *space = &vm_of(L)->g->space;
    scratch_mark mark = scratch_save(space);
    const component_type *type = ref->home->w->pools[check_component_name(L, 2)].type;
    value fields =
        lua_isnoneornil(L, 3) ? (value){ .kind = VALUE_OBJECT } : to_value(L, 3, CONVERT_PLAIN);
    spawn_batch batch = { ref->home->w, space };
    bool fresh = !world_get(ref->home->w, ref->e, type);
    diag err;
    if (!spawn_component(&batch, ref->e, type, &fields, &err) || !spawn_finish(&batch, &err)) {
        spawn_undo(&batch);
        if (fresh) {
            world_remove(ref->home->w, ref->e, type);
        }
        raise_fault(L, &err);
    }
    behaviour_populate(L, ref->home, &batch);
    scratch_rewind(space, mark);
    lua_getfield(L, 1, type->name);
    return 1;
}

static int remove_component(lua_State *L)
{
    const entity_ref *ref = check_existing(L, 1);
    const component_type *type = ref->home->w->pools[check_component_name(L, 2)].type;
    if (type == &transform_type) {
        raise_error(L, "the transform cannot be removed");
    }
    world_remove(ref->home->w, ref->e, type);
    luaL_getmetafield(L, 1, "__index");
    uncache(L, type);
    return 0;
}

static int has_tag(lua_State *L)
{
    const entity_ref *ref = check_entity(L, 1);
    const char *tag = check_text(L, 2);
    lua_pushboolean(L, world_record(ref->home->w, ref->e) &&
                           labels_has_tag(ref->home->w, ref->e, tag));
    return 1;
}

static int add_tag(lua_State *L)
{
    const entity_ref *ref = check_existing(L, 1);
    labels_add_tag(ref->home->w, ref->e, check_text(L, 2));
    return 0;
}

static int remove_tag(lua_State *L)
{
    const entity_ref *ref = check_existing(L, 1);
    labels_remove_tag(ref->home->w, ref->e, check_text(L, 2));
    return 0;
}

static int children(lua_State *L)
{
    const entity_ref *ref = check_entity(L, 1);
    const world *w = ref->home->w;
    lua_Integer count = 0;
    lua_newtable(L);
    if (world_record(w, ref->e)) {
        world_each_child (w, ref->e, one) {
            if (world_is_alive(w, one)) {
                push_entity(L, ref->home, one);
                lua_rawseti(L, -2, ++count);
            }
        }
    }
    return 1;
}

static int child(lua_State *L)
{
    const entity_ref *ref = check_entity(L, 1);
    const world *w = ref->home->w;
    const char *name = check_text(L, 2);
    push_entity(L, ref->home,
                world_record(w, ref->e) ? hierarchy_find_child(w, ref->e, name) : ENTITY_NONE);
    return 1;
}

static int set_parent(lua_State *L)
{
    const entity_ref *ref = check_existing(L, 1);
    const entity_ref *parent = lua_toboolean(L, 2) ? check_existing(L, 2) : NULL;
    world *w = ref->home->w;
    if (parent && parent->home != ref->home) {
        raise_error(L, "an entity's parent must be in the same scene");
    }
    pose before = *transform_world(w, ref->e);
    diag err;
    if (!hierarchy_set_parent(w, ref->e, parent ? parent->e : ENTITY_NONE, &err)) {
        raise_fault(L, &err);
    }
    if (lua_isnoneornil(L, 3) || lua_toboolean(L, 3)) {
        transform_set_world(w, ref->e, before);
    }
    return 0;
}

static int teleport(lua_State *L)
{
    const entity_ref *ref = check_existing(L, 1);
    transform_teleport(ref->home->w, ref->e, check_point(L, 2));
    return 0;
}

const api_module entity_module = {
    "entity",
    "`self` is the entity: one table for each, holding its components, its scripts' properties and "
    "methods, and any field that a script sets. An absent component or unset field reads nil.",
    (const api_function[]){
        { "id: integer", NULL, "Counts up as entities are created, and is never reused." },
        { "name: string?", NULL, "As it was spawned." },
        { "alive: boolean", NULL,
          "False from the moment that it is destroyed or its scene is left." },
        { "parent: Entity?", NULL, "Nil for a root." },
        { "destroy()", destroy,
          "Destroys it and its children. Their components last until late in the tick." },
        { "add(component: string, fields?: table): Component", add,
          "Adds a component, or writes these fields of the one that it has." },
        { "remove(component: string)", remove_component, "Removes a component, if it has it." },
        { "has_tag(tag: string): boolean", has_tag, "False once it is removed." },
        { "add_tag(tag: string)", add_tag, "Harmless if it has the tag." },
        { "remove_tag(tag: string)", remove_tag, "Harmless if it lacks the tag." },
        { "children(): Entity[]", children, "The living ones, oldest first." },
        { "child(name: string): Entity?", child, "The oldest living child with that name." },
        { "set_parent(parent?: Entity, keep_place?: boolean)", set_parent,
          "It stays where it is in the world; with `keep_place` false, it keeps its `transform` "
          "instead." },
        { "teleport(x: number, y: number)", teleport,
          "Moves it to a point in the world, and never draws it on the way there." },
        { "after(seconds: number, fn: function, options?: table): Task", task_after,
          "Calls `fn(self)` once that time has passed, and never in this tick. "
          "`{ unscaled = true }` ignores `game.time_scale`." },
        { "every(seconds: number, fn: function, options?: table): Task", task_every,
          "As `after`, again and again, with no drift. An interval of 0 is once a tick." },
        { "coroutine(fn: function, options?: table): Task", task_coroutine,
          "Runs `fn(self)` now, until it first calls `wait`. Options as for `after`." },
        { "tween(target: table|Component, fields: table, seconds: number, options?: table): Task",
          tween_create,
          "Moves numbers and colours of a component or table to these values. Options: `ease` "
          "(`linear`, "
          "or `in_`, `out_` or `in_out_` with `quad`, `cubic`, `sine`, `expo`, `back`, `elastic` "
          "or "
          "`bounce`), `delay`, `loop` (true, or a number of passes), `yoyo`, `unscaled`, "
          "`on_complete`." },
        { "on(event: string, fn: function): Task", task_on,
          "Calls `fn(...)` with the values of each `events.emit` of that name in its scene." },
        { 0 },
    },
};

void entity_open(lua_State *L)
{
    vm *v = vm_of(L);
    lua_newtable(L);
    for (const char *const *name = registry_member_names; *name; name++) {
        lua_pushboolean(L, true);
        lua_setfield(L, -2, *name);
    }
    api_register(L, entity_module.functions);
    for (int i = 0; v->g->context.types[i]; i++) {
        if (!v->g->context.types[i]->internal) {
            lua_pushinteger(L, i);
            lua_setfield(L, -2, v->g->context.types[i]->name);
        }
    }
    v->reserved = take_ref(L);

    lua_newtable(L);
    luaL_setfuncs(L, (const luaL_Reg[]){ { "__index", look_up }, { 0 } }, 0);
    v->entity_fallback = take_ref(L);
}
