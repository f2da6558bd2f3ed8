// Running the game's Lua files, each of them once.
#include "bindings/bind.h"

#include <string.h>

#include "bindings/embedded.h"

// Stands in `modules` for a file that is still running.
static const char loading_mark;

void module_push_chunk(lua_State *L, const char *path, source_pos from)
{
    assets *cache = vm_of(L)->g->source->cache;
    diag err;
    embedded_offer(cache, path);
    asset_id id = assets_load(cache, ASSET_TEXT, path, from, &err);
    if (!id) {
        raise_fault(L, &err);
    }
    const file_data *file = assets_get(cache, id, ASSET_TEXT);
    size_t start = strncmp(file->bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    start += file->bytes[start] == '#' ? strcspn(file->bytes + start, "\n") : 0;
    if (strncmp(file->bytes + start, LUA_SIGNATURE, 4) == 0) {
        raise_error(L, "'%s' is compiled Lua, and only source text is run", path);
    }
    const char *name = lua_pushfstring(L, "@%s", path);
    if (luaL_loadbufferx(L, file->bytes + start, file->size - start, name, "t") != LUA_OK) {
        const char *message = lua_tostring(L, -1);
        const char *place_end = strchr(message, ':');
        // Lua cuts a long path short, and names none at all for some faults.
        if (place_end && place_end[1] >= '0' && place_end[1] <= '9') {
            lua_pushfstring(L, "%s%s", path, place_end);
        } else {
            lua_pushfstring(L, "%s:1: %s", path, message);
        }
        if (strstr(message, "near '<\\")) {
            lua_pushliteral(L, " (outside strings and comments Lua takes plain ASCII: look for a "
                               "curly quote, an accent or a no-break space)");
            lua_concat(L, 2);
        }
        lua_error(L);
    }
    lua_remove(L, -2);
}

// Tells bindings/lua/reload.lua what is going on, if the game can be reloaded.
static void report(lua_State *L, const char *event, const char *path, const char *name)
{
    if (vm_of(L)->g->context.reloadable) {
        luaL_checkstack(L, 2, NULL);
        lua_pushstring(L, path);
        lua_pushstring(L, name);
        embedded_call(L, "reload", event, 2, 0);
    }
}

// Remembering the file takes neither the game's time nor its memory, whose limit rises by as much.
static void report_result(lua_State *L)
{
    arena *memory = vm_of(L)->heap.memory;
    size_t limit = arena_limit(memory), used = arena_used_bytes(memory);
    int64_t tick = atomic_exchange(&vm_of(L)->watch->tick, -1);
    arena_set_limit(memory, SIZE_MAX);
    lua_pushvalue(L, -1);
    embedded_call(L, "reload", "finish", 1, 0);
    vm_of(L)->watch->tick = tick;
    arena_set_limit(
        memory, limit + (arena_used_bytes(memory) > used ? arena_used_bytes(memory) - used : 0));
}

void module_note_need(lua_State *L, const char *path)
{
    report(L, "need", path, NULL);
}

static void remember_module(lua_State *L, const char *path)
{
    push_ref(L, vm_of(L)->modules);
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, path);
    lua_pop(L, 1);
}

// To be closed when a file's run ends: if that was by an error, it may be tried again.
static int forget_unfinished(lua_State *L)
{
    report(L, "leave", NULL, NULL);
    push_ref(L, vm_of(L)->modules);
    lua_pushvalue(L, lua_upvalueindex(1));
    if (lua_rawget(L, -2) == LUA_TLIGHTUSERDATA) {
        lua_pushnil(L);
        remember_module(L, lua_tostring(L, lua_upvalueindex(1)));
    }
    return 0;
}

// Takes the path, the chunk, and the name that the chunk is given.
static int run_module(lua_State *L)
{
    const char *path = lua_tostring(L, 1);
    lua_newtable(L);
    lua_newtable(L);
    lua_pushvalue(L, 1);
    lua_pushcclosure(L, forget_unfinished, 1);
    lua_setfield(L, -2, "__close");
    lua_setmetatable(L, -2);
    report(L, "enter", path, lua_tostring(L, 3));
    lua_toclose(L, -1);
    lua_pushlightuserdata(L, (void *)&loading_mark);
    remember_module(L, path);
    lua_pushvalue(L, 2);
    lua_pushvalue(L, 3);
    lua_pushvalue(L, 1);
    lua_call(L, 2, 1);
    if (lua_isnil(L, -1)) {
        lua_pushboolean(L, true);
    }
    if (vm_of(L)->g->context.reloadable) {
        report_result(L);
    }
    remember_module(L, path);
    return 1;
}

static void push_module(lua_State *L, const char *path, const char *name, source_pos from)
{
    report(L, "need", path, name);
    push_ref(L, vm_of(L)->modules);
    int kind = lua_getfield(L, -1, path);
    lua_remove(L, -2);
    if (kind == LUA_TLIGHTUSERDATA) {
        raise_error(L,
                    "'%s' is needed while it is still loading: files require each other in a cycle",
                    path);
    }
    if (kind == LUA_TNIL) {
        lua_pop(L, 1);
        lua_pushcfunction(L, run_module);
        lua_pushstring(L, path);
        module_push_chunk(L, path, from);
        lua_pushstring(L, name);
        lua_call(L, 3, 1);
    }
}

void module_push(lua_State *L, const char *path, source_pos from)
{
    push_module(L, path, path, from);
}

static bool is_known(lua_State *L, const char *path)
{
    assets *cache = vm_of(L)->g->source->cache;
    return assets_find(cache, ASSET_TEXT, path) || assets_exists(cache, path);
}

int module_require(lua_State *L)
{
    const char *name = check_text(L, 1);
    if (lua_getfield(L, lua_upvalueindex(1), name) != LUA_TNIL) {
        module_note_need(L, name); // Which may run it again.
        lua_getfield(L, lua_upvalueindex(1), name);
        return 1;
    }
    if (name[0] == '.' || strstr(name, "..")) {
        raise_error(
            L, "cannot require '%s': a module is named from the game's root, such as \"lib.name\"",
            name);
    }
    const char *stem = luaL_gsub(L, name, ".", "/");
    const char *file = lua_pushfstring(L, "%s.lua", stem);
    const char *in_folder = lua_pushfstring(L, "%s/init.lua", stem);
    push_module(L, !is_known(L, file) && is_known(L, in_folder) ? in_folder : file, name, NOWHERE);
    lua_pushvalue(L, -1);
    lua_setfield(L, lua_upvalueindex(1), name);
    return 1;
}

// Pushes a shallow copy of the table on top of the stack.
static void push_twin(lua_State *L)
{
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, -3);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, -4);
    }
}

// To name a function in a message, Lua searches its own list of modules in the order of their
// hashes. So that list gets copies of the libraries, in which no function has two names, and the
// game gets a list of its own.
static void push_loaded(lua_State *L)
{
    lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    push_twin(L);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        push_twin(L);
        lua_setfield(L, -5, lua_tostring(L, -3));
    }
    lua_remove(L, -2);
}

void modules_open(lua_State *L)
{
    lua_newtable(L);
    vm_of(L)->modules = take_ref(L);
    lua_newtable(L); // The little of `package` that libraries look at.
    push_loaded(L);
    lua_pushvalue(L, -1);
    lua_pushcclosure(L, module_require, 1);
    lua_setglobal(L, "require");
    lua_setfield(L, -2, "loaded");
    lua_setglobal(L, "package");
}
