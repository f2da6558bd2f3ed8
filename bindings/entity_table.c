// An entity in Lua is a plain table of its properties and of whatever scripts set in it. Behind
// that stands its shell: a metatable of its own, whose `__index` is a cache. Components and methods
// are looked up once, in C, and kept there. So `self.body` costs two table reads, and
// `self.body = 1` can still be refused.
//
// An entity gets a shell when it first has something to cache. Scripts never see one, so that of a
// removed entity is emptied and given to the next: only an entity that exists holds one of those.
#include "bindings/bind.h"

#include <string.h>

#include "engine/ecs/hierarchy.h"
#include "engine/ecs/labels.h"

enum { MOST_SPARE_SHELLS = 4096 };

_Static_assert(sizeof(entity_ref) <= HEAP_BADGE_SIZE, "an entity's badge holds its entity_ref");

// Where a cache holds its entity. Scripts can make no such key.
static const char owner_key;

static int assign(lua_State *L);
static int to_text(lua_State *L);

// Replaces the value on top of the stack with a metatable for entities, which has it as `__index`.
static void wrap_in_metatable(lua_State *L)
{
    static const luaL_Reg events[] = { { "__newindex", assign }, { "__tostring", to_text }, { 0 } };
    lua_createtable(L, 0, 4);
    lua_insert(L, -2);
    lua_setfield(L, -2, "__index"); // First, so that it is never behind another key.
    luaL_setfuncs(L, events, 0);
    lua_pushliteral(L, "entity");
    lua_setfield(L, -2, "__metatable");
}

static void push_new_shell(lua_State *L)
{
    lua_createtable(L, 0, 4);
    push_ref(L, vm_of(L)->entity_fallback);
    lua_setmetatable(L, -2);
    wrap_in_metatable(L);
}

// Gives the shell on top of the stack to the entity at `index`, and replaces it with its cache.
static void put_on_shell(lua_State *L, int index)
{
    index = lua_absindex(L, index);
    lua_getfield(L, -1, "__index");
    lua_pushvalue(L, index);
    lua_rawsetp(L, -2, &owner_key);
    lua_insert(L, -2);
    lua_setmetatable(L, index);
    to_entity(L, index)->has_shell = true;
}

static footprint push_shell(lua_State *L)
{
    vm *v = vm_of(L);
    if (v->spare_footprints.count > 0) {
        push_ref(L, v->spare_shells);
        lua_rawgeti(L, -1, v->spare_footprints.count);
        lua_pushboolean(L, false); // Not nil, which would let the list shrink.
        lua_rawseti(L, -3, v->spare_footprints.count);
        lua_replace(L, -2);
        return v->spare_footprints.items[--v->spare_footprints.count];
    }
    footprint made = { 0 };
    uint32_t since = v->heap.allocations.count;
    push_new_shell(L);
    footprint_add(&made, &v->heap.allocations, since);
    made.of_shell = made.count;
    return made;
}

static scripted *known_of(const entity_ref *ref)
{
    return &ref->home->scripts->entities.items[entity_slot(ref->e)];
}

// Pushes the cache of the entity at `index`, which must exist, giving it a shell if it has none.
static void push_cache(lua_State *L, int index)
{
    entity_ref *ref = to_entity(L, index);
    if (ref->has_shell) {
        luaL_getmetafield(L, index, "__index");
        return;
    }
    index = lua_absindex(L, index);
    footprint memory = push_shell(L);
    footprint_join(&memory, &known_of(ref)->memory);
    known_of(ref)->memory = memory;
    put_on_shell(L, index);
}

// Of the entity on top of the stack.
static void take_off_shell(lua_State *L)
{
    to_entity(L, -1)->has_shell = false;
    push_ref(L, vm_of(L)->bare_metatable);
    lua_setmetatable(L, -2);
}

void entity_take_off_shells(lua_State *L, const stage *home)
{
    for (int slot = 1; slot < home->scripts->entities.count; slot++) {
        if (home->scripts->entities.items[slot].self) {
            push_ref(L, home->scripts->entities.items[slot].self);
            take_off_shell(L);
            lua_pop(L, 1);
        }
    }
}

static void push_new_entity(lua_State *L, stage *home, entity e)
{
    stage_scripts *own = home->scripts;
    int slot = (int)entity_slot(e);
    array_resize(home->w->memory, &own->entities, home->w->records.count);
    scripted *known = &own->entities.items[slot];
    luaL_checkstack(L, 6, NULL);
    const footprint_log *log = &vm_of(L)->heap.allocations;
    uint32_t since = log->count;
    entity_ref *ref = heap_push_badged(L, known->kind ? known->kind->property_count : 0,
                                       slot < own->serials.count ? own->serials.items[slot] : 0);
    *ref = (entity_ref){ e, home };
    footprint_add(&known->memory, log, since);
    push_ref(L, vm_of(L)->bare_metatable);
    lua_setmetatable(L, -2);
    handle_list(L, HANDLE_ENTITY);
    lua_pushvalue(L, -1);
    known->self = take_ref(L);
}

// 0 unless a script has seen it.
static int table_of(const stage *home, entity e)
{
    const stage_scripts *own = home->scripts;
    return (int)entity_slot(e) < own->entities.count ? own->entities.items[entity_slot(e)].self : 0;
}

void push_entity(lua_State *L, stage *home, entity e)
{
    if (!world_record(home->w, e)) {
        lua_pushnil(L);
    } else if (table_of(home, e)) {
        push_ref(L, table_of(home, e));
    } else {
        push_new_entity(L, home, e);
    }
}

void push_entities(lua_State *L, stage *home, const entity *entities, int count)
{
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        push_entity(L, home, entities[i]);
        lua_rawseti(L, -2, i + 1);
    }
}

entity_ref *check_entity(lua_State *L, int index)
{
    entity_ref *ref = to_entity(L, index);
    if (!ref) {
        check_kind(L, index, false, "an entity");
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

// Empties the cache on top of the stack of all values of one Lua type, or of any with LUA_TNONE.
static void uncache_all(lua_State *L, int type)
{
    for (lua_pushnil(L); lua_next(L, -2);) {
        bool chosen = type == LUA_TNONE || lua_type(L, -1) == type;
        lua_pop(L, 1);
        if (chosen) {
            lua_pushvalue(L, -1);
            lua_pushnil(L);
            lua_rawset(L, -4);
        }
    }
}

void entity_set_methods(lua_State *L, const behaviour *kind)
{
    to_entity(L, -1)->methods = kind ? kind->methods : 0;
    push_cache(L, -1);
    uncache_all(L, LUA_TFUNCTION);
    lua_pop(L, 1);
}

void entity_drop_removed(lua_State *L, stage *home, entity e)
{
    if (!table_of(home, e)) {
        return;
    }
    push_ref(L, table_of(home, e));
    push_cache(L, -1);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        const component_ref *cached = lua_touserdata(L, -1);
        if (cached && !pool_get(cached->items, e)) {
            lua_pushvalue(L, -2);
            lua_pushnil(L);
            lua_rawset(L, -5);
        }
    }
    lua_pop(L, 2);
}

// Of the entity on top of the stack.
static void take_back_shell(lua_State *L, footprint memory)
{
    vm *v = vm_of(L);
    if (v->spare_footprints.count < MOST_SPARE_SHELLS) {
        push_ref(L, v->spare_shells);
        lua_getmetatable(L, -2);
        lua_getfield(L, -1, "__index");
        uncache_all(L, LUA_TNONE);
        lua_pop(L, 1);
        lua_rawseti(L, -2, v->spare_footprints.count + 1);
        lua_pop(L, 1);
        memory.count = memory.of_shell;
        array_push(v->g->memory, &v->spare_footprints, memory);
    }
    take_off_shell(L);
}

void entity_forget(lua_State *L, stage *home, entity e)
{
    stage_scripts *own = home->scripts;
    if (!e || (int)entity_slot(e) >= own->entities.count) {
        return;
    }
    scripted *known = &own->entities.items[entity_slot(e)];
    const char *name = labels_name(home->w, e);
    if (known->self) {
        luaL_checkstack(L, 8, NULL);
        push_ref(L, known->self);
        if (to_entity(L, -1)->has_shell) {
            take_back_shell(L, known->memory);
        }
        if (name) { // That stays readable, in a shell that is its own for good.
            push_new_shell(L);
            put_on_shell(L, -2);
            lua_pushstring(L, name);
            lua_setfield(L, -2, "name");
            lua_pop(L, 1);
        }
        lua_pop(L, 1);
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

static void push_new_component(lua_State *L, const entity_ref *ref, int index)
{
    const footprint_log *log = &vm_of(L)->heap.allocations;
    uint32_t since = log->count;
    push_component(L, ref->home, ref->e, index);
    footprint_add(&known_of(ref)->memory, log, since);
}

typedef enum finding {
    FOUND_FOR_NOW, // Nothing, or what may change.
    FOUND_SHARED,  // A method of every entity.
    FOUND_OWN,     // A component, or a method of its scripts.
} finding;

// Pushes what the key at index 2 names.
static finding push_named(lua_State *L, const entity_ref *ref)
{
    push_ref(L, vm_of(L)->reserved);
    lua_pushvalue(L, 2);
    switch (lua_rawget(L, -2)) {
    case LUA_TBOOLEAN:
        push_member(L, ref, lua_tostring(L, 2));
        return FOUND_FOR_NOW;
    case LUA_TNUMBER: {
        int index = (int)lua_tointeger(L, -1);
        if (!world_record(ref->home->w, ref->e)) {
            raise_removed(L, ref, lua_pushfstring(L, "it has no %s", lua_tostring(L, 2)));
        }
        if (!pool_get(&ref->home->w->pools[index], ref->e)) {
            lua_pushnil(L);
            return FOUND_FOR_NOW;
        }
        push_new_component(L, ref, index);
        return FOUND_OWN;
    }
    case LUA_TNIL:
        // A test may still hold an entity from after the snapshot that it has restored.
        if (!ref->methods || lua_rawgeti(L, LUA_REGISTRYINDEX, ref->methods) != LUA_TTABLE) {
            lua_pushnil(L);
            return FOUND_FOR_NOW;
        }
        lua_pushvalue(L, 2);
        return lua_rawget(L, -2) == LUA_TNIL ? FOUND_FOR_NOW : FOUND_OWN;
    default:
        return FOUND_SHARED;
    }
}

// Given an entity's cache and a key that is in neither that nor the entity.
static int look_up(lua_State *L)
{
    lua_rawgetp(L, 1, &owner_key);
    if (push_named(L, to_entity(L, -1)) != FOUND_FOR_NOW) {
        lua_pushvalue(L, 2);
        lua_pushvalue(L, -2);
        lua_rawset(L, 1);
    }
    return 1;
}

// The same, given an entity with no shell.
static int look_up_bare(lua_State *L)
{
    const entity_ref *ref = to_entity(L, 1);
    if (push_named(L, ref) == FOUND_OWN && world_record(ref->home->w, ref->e)) {
        push_cache(L, 1);
        lua_pushvalue(L, 2);
        lua_pushvalue(L, -3);
        lua_rawset(L, -3);
        lua_pop(L, 1);
    }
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
    if (lua_isfunction(L, 3) && lua_type(L, 2) == LUA_TSTRING &&
        callback_named(lua_tostring(L, 2)) >= 0) {
        raise_error(L,
                    "'%s' is a callback, which is called only if a script declares it; to keep "
                    "this function on the entity, give it another name",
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

void entity_tables_open(lua_State *L)
{
    vm *v = vm_of(L);
    lua_newtable(L);
    luaL_setfuncs(L, (const luaL_Reg[]){ { "__index", look_up }, { 0 } }, 0);
    v->entity_fallback = take_ref(L);
    lua_pushcfunction(L, look_up_bare);
    wrap_in_metatable(L);
    v->bare_metatable = take_ref(L);
    lua_newtable(L);
    v->spare_shells = take_ref(L);
}
