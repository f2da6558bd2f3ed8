// Scripts: loading them, giving them to entities, and calling their callbacks.
#include "bindings/bind.h"

#include <string.h>

#include "engine/ecs/transform.h"

enum { PREFETCH_AHEAD = 3 };

// In the order of `callback`.
const api_module callbacks_module = {
    "Callbacks",
    "A script returns a table. Its functions are methods of the entity, and the engine calls those "
    "below. Its other values are properties, which scenes and prefabs may override.",
    (const api_function[]){
        { "update(dt: number)", NULL,
          "In every tick after the one that spawned it, before physics." },
        { "late_update(dt: number)", NULL, "The same, after physics and animation." },
        { "draw()", NULL, "At the end of every tick: the only place for the `draw` module." },
        { "on_unload()", NULL, "Its scene is being left." },
        { "on_resume(...: any)", NULL, "The scene above was popped, with these values." },
        { "on_collision_enter(other: Entity, contact: Contact)", NULL,
          "Two solid shapes began to touch; one is a dynamic body's or a character's. `contact` "
          "has "
          "`x`, `y`; `normal_x`, `normal_y`, pointing at `self`; `vx`, `vy`, the velocity of "
          "`self` "
          "relative to `other` before the impact; and for a tile `col`, `row` and `tile`." },
        { "on_collision_exit(other: Entity)", NULL, "They parted, or `other` was destroyed." },
        { "on_trigger_enter(other: Entity, contact: Contact)", NULL,
          "Two shapes began to overlap; one is a trigger, and they are not both static." },
        { "on_trigger_exit(other: Entity)", NULL, "They parted, or `other` was destroyed." },
        { "start()", NULL, "Once it and all that is spawned with it exist. Children start first." },
        { "on_animation_end(clip: string)", NULL, "A clip that does not loop has finished." },
        { "on_destroy()", NULL,
          "Late in the tick that destroyed it. Its components are still there." },
        { 0 },
    },
};

static const char *const callback_names[CALLBACK_COUNT] = {
    "update",
    "late_update",
    "draw",
    "on_unload",
    "on_resume",
    "on_collision_enter",
    "on_collision_exit",
    "on_trigger_enter",
    "on_trigger_exit",
    "start",
    "on_animation_end",
    "on_destroy",
};

static int callback_named(const char *name)
{
    int which = CALLBACK_COUNT - 1;
    while (which >= 0 && strcmp(callback_names[which], name) != 0) {
        which--;
    }
    return which;
}

// The first line of a script that declares `name`, as near as its text shows.
static source_pos declaration_of(lua_State *L, const char *path, const char *name)
{
    const assets *cache = vm_of(L)->g->source->cache;
    const file_data *file = assets_get(cache, assets_find(cache, ASSET_TEXT, path), ASSET_TEXT);
    source_pos at = { path, 1 };
    size_t length = strlen(name);
    for (const char *c = file->bytes; *c; at.line += *c++ == '\n') {
        bool starts =
            c > file->bytes && strchr(" \t\n{,.:", c[-1]) && strncmp(c, name, length) == 0;
        const char *after = starts ? c + length + strspn(c + length, " ") : "";
        if (*after == '=' || *after == '(') {
            return at;
        }
    }
    return (source_pos){ path, 1 };
}

// Pops a table, and copies into the one below it the named members of that and of its ancestors.
static void gather_members(lua_State *L)
{
    int members = lua_gettop(L) - 1;
    for (int depth = 0; depth < VALUE_MAX_DEPTH && lua_istable(L, -1); depth++) {
        for (lua_pushnil(L); lua_next(L, members + 1); lua_settop(L, members + 2)) {
            const char *name = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "__";
            if (strncmp(name, "__", 2) != 0 && lua_getfield(L, members, name) == LUA_TNIL) {
                lua_pop(L, 1);
                lua_setfield(L, members, name);
            }
        }
        if (luaL_getmetafield(L, -1, "__index") == LUA_TNIL) {
            break;
        }
        lua_remove(L, -2);
    }
    lua_settop(L, members);
}

static void check_member_names(lua_State *L, const char *path)
{
    int members = lua_gettop(L);
    push_ref(L, vm_of(L)->reserved);
    for (lua_pushnil(L); lua_next(L, members); lua_settop(L, members + 2)) {
        const char *name = lua_tostring(L, -2);
        bool misused = callback_named(name) >= 0 && !lua_isfunction(L, -1);
        int kind = lua_getfield(L, members + 1, name);
        if (misused || kind != LUA_TNIL) {
            diag err;
            diag_set(&err, declaration_of(L, path, name),
                     "'%s' is %s, so a script's own needs another name", name,
                     misused               ? "a callback"
                     : kind == LUA_TNUMBER ? "a component"
                                           : "a member of every entity");
            raise_fault(L, &err);
        }
    }
    lua_settop(L, members);
}

static const script *load_script(lua_State *L, const value *path)
{
    vm *v = vm_of(L);
    script *loaded = map_get(&v->scripts, path->text);
    if (loaded) {
        return loaded;
    }
    lua_newtable(L);
    sandbox_push_module(L, path->text, path->at);
    if (!lua_istable(L, -1)) {
        diag err;
        diag_set(
            &err, (source_pos){ path->text, 1 },
            "a script must return its table (is its last line, such as 'return Hero', missing?)");
        raise_fault(L, &err);
    }
    gather_members(L);
    check_member_names(L, path->text);
    loaded = arena_new(v->g->memory, script);
    loaded->path = arena_copy_text(v->g->memory, path->text);
    for (int i = 0; i < CALLBACK_COUNT; i++) {
        if (lua_getfield(L, -1, callback_names[i]) == LUA_TNIL) {
            lua_pop(L, 1);
        } else {
            loaded->callbacks[i] = take_ref(L);
        }
    }
    loaded->members = take_ref(L);
    map_put(v->g->memory, &v->scripts, loaded->path, loaded);
    return loaded;
}

// Adds a script's members to the top three tables: who declared each, the defaults, and the
// methods.
static void merge_script(lua_State *L, const script *added)
{
    int owners = lua_gettop(L) - 2;
    push_ref(L, added->members);
    for (lua_pushnil(L); lua_next(L, owners + 3); lua_settop(L, owners + 4)) {
        const char *name = lua_tostring(L, -2);
        if (lua_getfield(L, owners, name) == LUA_TNIL) {
            lua_pushstring(L, added->path);
            lua_setfield(L, owners, name);
            lua_pop(L, 1);
            lua_setfield(L, lua_isfunction(L, -1) ? owners + 2 : owners + 1, name);
        } else if (callback_named(name) < 0) {
            diag err;
            diag_set(&err, declaration_of(L, added->path, name),
                     "'%s' is declared by %s too, and one entity has both scripts", name,
                     lua_tostring(L, -1));
            raise_fault(L, &err);
        }
    }
    lua_pop(L, 1);
}

static const behaviour *build_behaviour(lua_State *L, const value *paths, const char *key)
{
    vm *v = vm_of(L);
    behaviour built = { scratch_new(&v->g->space, const script *, paths->count), paths->count };
    lua_newtable(L);
    lua_newtable(L);
    lua_newtable(L);
    for (int i = 0; i < paths->count; i++) {
        const script *one = built.scripts[i] = load_script(L, &paths->items[i]);
        merge_script(L, one);
        for (int which = CALLBACK_COLLISION_ENTER; which <= CALLBACK_TRIGGER_EXIT; which++) {
            built.listens |= one->callbacks[which] != 0;
        }
    }
    built.methods = take_ref(L);
    built.defaults = take_ref(L);
    lua_pop(L, 1);
    size_t size = sizeof(const script *) * (size_t)paths->count;
    built.scripts = memcpy(arena_alloc(v->g->memory, size), built.scripts, size);
    behaviour *kept = memcpy(arena_new(v->g->memory, behaviour), &built, sizeof built);
    map_put(v->g->memory, &v->behaviours, arena_copy_text(v->g->memory, key), kept);
    return kept;
}

static const behaviour *find_behaviour(lua_State *L, const value *paths)
{
    size_t size = 0;
    for (int i = 0; i < paths->count; i++) {
        size += strlen(paths->items[i].text) + 1;
    }
    char *key = scratch_alloc(&vm_of(L)->g->space, size + 1);
    char *end = key;
    for (int i = 0; i < paths->count; i++) {
        end = stpcpy(stpcpy(end, paths->items[i].text), ":");
    }
    const behaviour *known = map_get(&vm_of(L)->behaviours, key);
    return known ? known : build_behaviour(L, paths, key);
}

const behaviour *behaviour_of(const stage *home, entity e)
{
    const stage_scripts *own = home->scripts;
    return (int)entity_slot(e) < own->entities.count ? own->entities.items[entity_slot(e)].kind
                                                     : NULL;
}

_Noreturn static void no_such_property(lua_State *L, const behaviour *kind, const member *entry)
{
    suggestion search = { .wrong = entry->key };
    diag err;
    if (!kind) {
        diag_set(&err, entry->at, "this entity has no script, and so no property '%s'", entry->key);
        raise_fault(L, &err);
    }
    diag_set(&err, entry->at, "%s", kind->scripts[0]->path);
    for (int i = 1; i < kind->count; i++) {
        diag_append(&err, "%s%s", i + 1 < kind->count ? ", " : " and ", kind->scripts[i]->path);
    }
    diag_append(&err, " %s no property '%s'", kind->count > 1 ? "have" : "has", entry->key);
    push_ref(L, kind->defaults);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        suggestion_offer(&search, lua_tostring(L, -2));
    }
    diag_suggest(&err, &search);
    raise_fault(L, &err);
}

// With the entity's table and the defaults on top of the stack.
static void override_property(lua_State *L, stage *home, const spawn_batch *batch, entity e,
                              const member *entry)
{
    int wanted = lua_getfield(L, -1, entry->key);
    bool takes_anything = wanted == LUA_TBOOLEAN && !lua_toboolean(L, -1);
    if (wanted == LUA_TNIL) {
        no_such_property(L, behaviour_of(home, e), entry);
    }
    lua_pop(L, 1);
    lua_pushstring(L, entry->key);
    push_value(L, home, &entry->value, batch, e);
    if (!takes_anything && lua_type(L, -1) != wanted) {
        diag err;
        diag_set(&err, entry->value.at,
                 "the property '%s' must be a %s, as its default is, got %s%s", entry->key,
                 lua_typename(L, wanted), lua_isnil(L, -1) ? "" : "a ",
                 lua_isnil(L, -1) ? "null" : luaL_typename(L, -1));
        raise_fault(L, &err);
    }
    lua_rawset(L, -4);
}

static void set_properties(lua_State *L, stage *home, const spawn_batch *batch, const spawned *made)
{
    const behaviour *kind = behaviour_of(home, made->e);
    const value *overrides = &made->plan->properties;
    if (!kind) {
        no_such_property(L, NULL, overrides->members);
    }
    push_entity(L, home, made->e);
    to_entity(L, -1)->kind = kind;
    push_ref(L, kind->defaults);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        lua_pushvalue(L, -2);
        push_copy(L, -2);
        lua_rawset(L, -6);
    }
    for (int i = 0; i < overrides->count; i++) {
        override_property(L, home, batch, made->e, &overrides->members[i]);
    }
    lua_pop(L, 2);
}

static void attach_all(lua_State *L, stage *home, const spawn_batch *batch)
{
    stage_scripts *own = home->scripts;
    for (const spawned *made = batch->first; made; made = made->next) {
        if (made->plan->scripts.count > 0) {
            const behaviour *kind = find_behaviour(L, &made->plan->scripts);
            array_resize(home->w->memory, &own->entities, home->w->records.count);
            own->entities.items[entity_slot(made->e)].kind = kind;
        }
        if (made->plan->scripts.count > 0 || made->plan->properties.count > 0) {
            set_properties(L, home, batch, made);
        }
    }
}

static void enlist(stage *home, entity e)
{
    stage_scripts *own = home->scripts;
    const behaviour *kind = behaviour_of(home, e);
    for (int i = 0; kind && i < kind->count; i++) {
        for (int which = 0; which < BROADCAST_COUNT; which++) {
            runner added = { e, own->entities.items[entity_slot(e)].self,
                             kind->scripts[i]->callbacks[which], home->w->tick };
            if (added.function) {
                array_push(home->w->memory, &own->runners[which], added);
            }
        }
    }
    world_record(home->w, e)->listens = kind && kind->listens;
}

static int populate_protected(lua_State *L)
{
    stage *home = lua_touserdata(L, 1);
    const spawn_batch *batch = lua_touserdata(L, 2);
    attach_all(L, home, batch);
    for (const spawned *made = batch->first; made; made = made->next) {
        enlist(home, made->e);
    }
    for (const spawned *made = batch->first_to_start; made; made = made->next_to_start) {
        if (world_is_alive(home->w, made->e)) {
            behaviour_call(L, home, made->e, CALLBACK_START, 0);
        }
    }
    return 0;
}

// A script may catch an error from here, and must not then be left with entities that are half
// made.
void behaviour_populate(lua_State *L, stage *home, spawn_batch *batch)
{
    vm *v = vm_of(L);
    entity outer = v->culprit;
    const char *outer_doing = v->doing;
    luaL_checkstack(L, 4, NULL);
    lua_pushcfunction(L, fault_handler);
    lua_pushcfunction(L, populate_protected);
    lua_pushlightuserdata(L, home);
    lua_pushlightuserdata(L, batch);
    int status = lua_pcall(L, 2, 0, -4);
    if (status == LUA_OK) {
        lua_pop(L, 1);
        return;
    }
    v->culprit = outer;
    v->doing = outer_doing;
    for (const spawned *made = batch->first; made; made = made->next) {
        if (behaviour_of(home, made->e)) {
            home->scripts->entities.items[entity_slot(made->e)].kind = NULL;
        }
    }
    spawn_undo(batch);
    if (status == LUA_ERRMEM) {
        game_describe_memory_limit(v->g, v->refused_at, v->fault);
    } else if (status == LUA_ERRERR) {
        diag_set(v->fault, fault_position(L), "calls are nested past Lua's limit");
    }
    fault_relay(L, v->fault, true);
}

static inline void call(lua_State *L, int function, int self, int first_argument, int arguments)
{
    push_ref(L, function);
    push_ref(L, self);
    for (int i = 0; i < arguments; i++) {
        lua_pushvalue(L, first_argument + i);
    }
    lua_call(L, 1 + arguments, 0);
}

void behaviour_call(lua_State *L, stage *home, entity e, callback which, int arguments)
{
    vm *v = vm_of(L);
    const behaviour *kind = behaviour_of(home, e);
    entity outer = v->culprit;
    const char *outer_doing = v->doing;
    for (int i = 0; kind && i < kind->count; i++) {
        if (kind->scripts[i]->callbacks[which]) {
            v->culprit = e;
            v->doing = callback_names[which];
            call(L, kind->scripts[i]->callbacks[which],
                 home->scripts->entities.items[entity_slot(e)].self, lua_gettop(L) - arguments + 1,
                 arguments);
        }
    }
    v->culprit = outer;
    v->doing = outer_doing;
    lua_pop(L, arguments);
}

void behaviour_broadcast(lua_State *L, stage *home, callback which, int arguments)
{
    vm *v = vm_of(L);
    int first_argument = lua_gettop(L) - arguments + 1;
    int count = home->scripts->runners[which].count;
    bool updating = which == CALLBACK_UPDATE || which == CALLBACK_LATE_UPDATE;
    luaL_checkstack(L, arguments + 2, NULL);
    for (int i = 0; i < count; i++) {
        const runner *runners = home->scripts->runners[which].items;
        runner next = runners[i];
        if (i + PREFETCH_AHEAD < count) {
            entity soon = runners[i + PREFETCH_AHEAD].owner;
            footprint_prefetch(&home->scripts->entities.items[entity_slot(soon)].memory,
                               &v->allocations);
            __builtin_prefetch(transform_of(home->w, soon));
        }
        if (!world_is_alive(home->w, next.owner) || (updating && next.born == home->w->tick)) {
            continue;
        }
        if (which == CALLBACK_DRAW) {
            v->brush = pen_on_canvas(home->w, next.owner);
        }
        v->culprit = next.owner;
        v->doing = callback_names[which];
        call(L, next.function, next.self, first_argument, arguments);
    }
    lua_pop(L, arguments);
}
