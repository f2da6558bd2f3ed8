#include "bindings/embedded.h"

#include <lualib.h>
#include <string.h>

#include "bindings/bind.h"

// In the registry: the table of tools, which also holds what each file returned.
static const char tools_key;

void embedded_push_private(lua_State *L)
{
    lua_rawgetp(L, LUA_REGISTRYINDEX, &tools_key);
}

static const embedded_file *find_file(const char *name)
{
    const embedded_file *file = embedded_files;
    while (strcmp(file->name, name) != 0) {
        file++;
    }
    return file;
}

static int load_file(lua_State *L)
{
    const embedded_file *file = find_file(lua_tostring(L, 1));
    embedded_push_private(L);
    if (lua_rawgetp(L, 2, file) != LUA_TNIL) {
        return 1;
    }
    const char *name = lua_pushfstring(L, "=engine %s", file->name);
    if (luaL_loadbufferx(L, file->text, strlen(file->text), name, "t") != LUA_OK) {
        lua_error(L);
    }
    lua_pushvalue(L, 2);
    lua_call(L, 1, 1);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, 2, file);
    return 1;
}

void embedded_offer(assets *cache, const char *path)
{
    static const char *const offered[][2] = { { EMBEDDED_PATH "options.lua", "options" },
                                              { EMBEDDED_PATH "options_menu.lua", "options_menu" },
                                              { EMBEDDED_PATH "settings.lua", "settings" } };
    for (int i = 0; i < COUNT_OF(offered); i++) {
        if (strcmp(path, offered[i][0]) == 0 && !assets_find(cache, ASSET_TEXT, path)) {
            const char *text = find_file(offered[i][1])->text;
            file_data *file = scratch_new(assets_space(cache), file_data, 1);
            *file = (file_data){ text, strlen(text) };
            assets_store(cache, ASSET_TEXT, path, file);
        }
    }
}

void embedded_call(lua_State *L, const char *file, const char *function, int arguments, int results)
{
    luaL_checkstack(L, 3, NULL);
    lua_pushcfunction(L, load_file);
    lua_pushstring(L, file);
    lua_call(L, 1, 1);
    lua_getfield(L, -1, function);
    lua_remove(L, -2);
    lua_insert(L, -1 - arguments);
    lua_call(L, arguments, results);
}

// bindings/lua/tools.lua describes these.

static int raw_next(lua_State *L)
{
    lua_settop(L, 2);
    return lua_next(L, 1) ? 2 : 0;
}

static int number_type(lua_State *L)
{
    lua_pushstring(L, lua_isinteger(L, 1)             ? "integer"
                      : lua_type(L, 1) == LUA_TNUMBER ? "float"
                                                      : NULL);
    return 1;
}

static int set_metatable(lua_State *L)
{
    lua_settop(L, 2);
    sandbox_set_metatable(L, 1);
    return 1;
}

static int serial(lua_State *L)
{
    bool plain =
        lua_istable(L, 1) ? !to_entity(L, 1) : lua_isfunction(L, 1) && !lua_iscfunction(L, 1);
    lua_pushinteger(L, plain ? (lua_Integer)heap_serial(L, 1) : 0);
    return 1;
}

static int body_of(lua_State *L)
{
    lua_State *thread = lua_tothread(L, 1);
    if (lua_status(thread) == LUA_OK && lua_gettop(thread) > 0 && lua_checkstack(thread, 1)) {
        lua_pushvalue(thread, 1);
        lua_xmove(thread, L, 1);
        return 1;
    }
    return 0;
}

// What a file's top level can see that changes from one moment to the next.
typedef struct moment {
    random_stream random;
    int64_t tick;
    double time;
} moment;

static int swap_moment(lua_State *L)
{
    vm *v = vm_of(L);
    moment now = { v->random, v->g->tick, v->g->time.now };
    lua_pushlstring(L, (const char *)&now, sizeof now);
    if (lua_gettop(L) > 1) {
        memcpy(&now, lua_tostring(L, 1), sizeof now);
        v->random = now.random;
        v->g->tick = now.tick;
        v->g->time.now = now.time;
    }
    return 1;
}

static int swap_state(lua_State *L)
{
    push_ref(L, vm_of(L)->state);
    if (lua_gettop(L) > 1) {
        lua_pushvalue(L, 1);
        replace_ref(L, &vm_of(L)->state);
    }
    return 1;
}

static int compile(lua_State *L)
{
    const game *g = vm_of(L)->g;
    assets *cache = g->source->cache;
    const char *path = lua_tostring(L, 1);
    int view = assets_view(cache, lua_toboolean(L, 2) ? g->edition : assets_edition(cache));
    module_push_chunk(L, path, NOWHERE);
    const file_data *file = assets_get(cache, assets_find(cache, ASSET_TEXT, path), ASSET_TEXT);
    assets_view(cache, view);
    lua_pushlstring(L, file->bytes, file->size);
    return 2;
}

static int add_dumped(lua_State *L UNUSED, const void *bytes, size_t size, void *context)
{
    bytes_put(context, bytes, size);
    return 0;
}

static int dump(lua_State *L)
{
    byte_writer chunk = { vm_of(L)->heap.memory };
    lua_dump(L, add_dumped, &chunk, false);
    lua_pushlstring(L, (const char *)chunk.bytes, chunk.size);
    bytes_free(&chunk);
    return 1;
}

// Only ever of what `dump` made from the game's text.
static int undump(lua_State *L)
{
    return luaL_loadbufferx(L, lua_tostring(L, 1), lua_rawlen(L, 1), "", "b") == LUA_OK
               ? 1
               : lua_error(L);
}

static int is_edited(lua_State *L)
{
    const game *g = vm_of(L)->g;
    lua_pushboolean(L, assets_changed_since(g->source->cache, lua_tostring(L, 1), g->edition));
    return 1;
}

void embedded_open(lua_State *L)
{
    static const luaL_Reg functions[] = {
        { "load", load_file },
        { "next", raw_next },
        { "number_type", number_type },
        { "set_metatable", set_metatable },
        { "serial", serial },
        { "body", body_of },
        { "moment", swap_moment },
        { "state", swap_state },
        { "compile", compile },
        { "dump", dump },
        { "undump", undump },
        { "is_edited", is_edited },
        { "copy_memory", memory_copy },
        { "restore_memory", memory_restore },
        { 0 },
    };
    static const char *const borrowed[][2] = {
        { "_G", "type" },       { "_G", "error" },       { "_G", "rawequal" },
        { "_G", "rawget" },     { "_G", "rawset" },      { "coroutine", "status" },
        { "string", "byte" },   { "string", "char" },    { "string", "sub" },
        { "string", "gmatch" }, { "package", "loaded" },
    };
    luaL_newlib(L, functions);
    for (int i = 0; i < COUNT_OF(borrowed); i++) {
        lua_getglobal(L, borrowed[i][0]);
        lua_getfield(L, -1, borrowed[i][1]);
        lua_setfield(L, -3, borrowed[i][1]);
        lua_pop(L, 1);
    }
    luaopen_debug(L);
    lua_setfield(L, -2, "debug");
    lua_pushglobaltable(L);
    lua_setfield(L, -2, "globals");
    push_ref(L, vm_of(L)->modules);
    lua_setfield(L, -2, "modules");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &tools_key);
}
