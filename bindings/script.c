// Loads scripts, and merges each list of them into a behaviour.
#include "bindings/bind.h"

#include <string.h>

#include "bindings/order.h"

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
    for (lua_pushnil(L); order_step(L, members); lua_settop(L, members + 2)) {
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

void script_push_members(lua_State *L, const char *path, source_pos from)
{
    lua_newtable(L);
    module_push(L, path, from);
    if (!lua_istable(L, -1)) {
        diag err;
        diag_set(
            &err, (source_pos){ path, 1 },
            "a script must return its table (is its last line, such as 'return Hero', missing?)");
        raise_fault(L, &err);
    }
    gather_members(L);
}

void script_take_members(lua_State *L, script *one)
{
    check_member_names(L, one->path);
    for (int i = 0; i < CALLBACK_COUNT; i++) {
        drop_ref(L, &one->callbacks[i]);
        if (lua_getfield(L, -1, callback_names[i]) == LUA_TNIL) {
            lua_pop(L, 1);
        } else {
            one->callbacks[i] = take_ref(L);
        }
    }
    replace_ref(L, &one->members);
}

static const script *load_script(lua_State *L, const value *path)
{
    vm *v = vm_of(L);
    script *loaded = map_get(&v->scripts, path->text);
    if (loaded) {
        return loaded;
    }
    script draft = { path->text };
    script_push_members(L, path->text, path->at);
    script_take_members(L, &draft);
    loaded = memcpy(arena_new(v->g->memory, script), &draft, sizeof draft);
    loaded->path = arena_copy_text(v->g->memory, path->text);
    map_put(v->g->memory, &v->scripts, loaded->path, loaded);
    array_push(v->g->memory, &v->all_scripts, loaded);
    return loaded;
}

// Adds a script's members to the top three tables: who declared each, the defaults, and the
// methods.
static void merge_script(lua_State *L, const script *added)
{
    int owners = lua_gettop(L) - 2;
    push_ref(L, added->members);
    for (lua_pushnil(L); order_step(L, owners + 3); lua_settop(L, owners + 4)) {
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

void behaviour_merge(lua_State *L, behaviour *kind)
{
    lua_newtable(L);
    lua_newtable(L);
    lua_newtable(L);
    kind->listens = false;
    for (int i = 0; i < kind->count; i++) {
        merge_script(L, kind->scripts[i]);
        for (int which = CALLBACK_COLLISION_ENTER; which <= CALLBACK_TRIGGER_EXIT; which++) {
            kind->listens |= kind->scripts[i]->callbacks[which] != 0;
        }
    }
    replace_ref(L, &kind->methods);
    kind->property_count = 0;
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        kind->property_count++;
    }
    replace_ref(L, &kind->defaults);
    lua_pop(L, 1);
}

static const behaviour *build_behaviour(lua_State *L, const value *paths, const char *key)
{
    vm *v = vm_of(L);
    behaviour built = { scratch_new(&v->g->space, const script *, paths->count), paths->count };
    for (int i = 0; i < paths->count; i++) {
        built.scripts[i] = load_script(L, &paths->items[i]);
    }
    behaviour_merge(L, &built);
    size_t size = sizeof(const script *) * (size_t)paths->count;
    built.scripts = memcpy(arena_alloc(v->g->memory, size), built.scripts, size);
    behaviour *kept = memcpy(arena_new(v->g->memory, behaviour), &built, sizeof built);
    map_put(v->g->memory, &v->behaviours, arena_copy_text(v->g->memory, key), kept);
    array_push(v->g->memory, &v->all_behaviours, kept);
    return kept;
}

const behaviour *behaviour_find(lua_State *L, const value *paths)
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
