// Lua's standard library, less every way out of the game's folder.
#include "bindings/bind.h"

#include <lualib.h>
#include <string.h>

// Stands in `modules` for a file that is still running.
static const char loading_mark;

static void push_chunk(lua_State *L, const char *path, source_pos from)
{
    assets *cache = vm_of(L)->g->source->cache;
    diag err;
    asset_id id = assets_load(cache, ASSET_TEXT, path, from, &err);
    if (!id) {
        raise_fault(L, &err);
    }
    const file_data *file = assets_get(cache, id, ASSET_TEXT);
    size_t start = strncmp(file->bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    start += file->bytes[start] == '#' ? strcspn(file->bytes + start, "\n") : 0;
    if (file->bytes[start] == LUA_SIGNATURE[0]) {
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
        lua_error(L);
    }
    lua_remove(L, -2);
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
    remember_module(L, path);
    return 1;
}

static void push_module(lua_State *L, const char *path, const char *name, source_pos from)
{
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
        push_chunk(L, path, from);
        lua_pushstring(L, name);
        lua_call(L, 3, 1);
    }
}

void sandbox_push_module(lua_State *L, const char *path, source_pos from)
{
    push_module(L, path, path, from);
}

static bool is_known(lua_State *L, const char *path)
{
    const assets *cache = vm_of(L)->g->source->cache;
    return assets_find(cache, ASSET_TEXT, path) || assets_exists(cache, path);
}

static int require(lua_State *L)
{
    const char *name = check_text(L, 1);
    if (lua_getfield(L, lua_upvalueindex(1), name) != LUA_TNIL) {
        return 1;
    }
    const char *stem = luaL_gsub(L, name, ".", "/");
    const char *file = lua_pushfstring(L, "%s.lua", stem);
    const char *in_folder = lua_pushfstring(L, "%s/init.lua", stem);
    push_module(L, !is_known(L, file) && is_known(L, in_folder) ? in_folder : file, name, NOWHERE);
    lua_pushvalue(L, -1);
    lua_setfield(L, lua_upvalueindex(1), name);
    return 1;
}

// Calls the function that this one stands in for, with the same arguments.
static int call_original(lua_State *L)
{
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

static int load_text(lua_State *L)
{
    lua_settop(L, lua_gettop(L) < 3 ? 3 : lua_gettop(L));
    lua_pushliteral(L, "t");
    lua_replace(L, 3);
    return call_original(L);
}

void sandbox_set_metatable(lua_State *L, int index)
{
    // Lua looks for `__gc` only at this moment, so it is hidden for just that long.
    int metatable = lua_gettop(L);
    lua_pushliteral(L, "__gc");
    lua_pushvalue(L, -1);
    bool finalizes = lua_rawget(L, metatable) != LUA_TNIL;
    if (finalizes) {
        lua_pushvalue(L, -2);
        lua_pushnil(L);
        lua_rawset(L, metatable);
    }
    lua_pushvalue(L, metatable);
    lua_setmetatable(L, index);
    if (finalizes) {
        lua_rawset(L, metatable);
    }
    lua_settop(L, metatable - 1);
}

static int set_metatable(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_argexpected(L, lua_isnil(L, 2) || lua_istable(L, 2), 2, "nil or table");
    if (luaL_getmetafield(L, 1, "__metatable") != LUA_TNIL) {
        raise_error(L, "cannot change a protected metatable");
    }
    lua_settop(L, 2);
    if (lua_isnil(L, 2)) {
        lua_setmetatable(L, 1);
    } else {
        sandbox_set_metatable(L, 1);
    }
    return 1;
}

int sandbox_resume(lua_State *L, lua_State *thread, int arguments, int *results)
{
    vm_of(L)->running = thread;
    int status = lua_resume(thread, L, arguments, results);
    vm_of(L)->running = L;
    return status;
}

// Stands in for a function that runs a coroutine: the first argument, or else the second upvalue.
static int run_coroutine(lua_State *L)
{
    lua_State *thread =
        lua_tothread(L, lua_isnone(L, lua_upvalueindex(2)) ? 1 : lua_upvalueindex(2));
    vm_of(L)->running = thread ? thread : L;
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    int status = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
    vm_of(L)->running = L;
    return status == LUA_OK ? lua_gettop(L) : lua_error(L);
}

static int wrap_coroutine(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TFUNCTION);
    call_original(L);
    lua_getupvalue(L, 1, 1);
    lua_pushcclosure(L, run_coroutine, 2);
    return 1;
}

static double seconds_played(lua_State *L)
{
    const game *g = vm_of(L)->g;
    return (double)g->tick / g->source->tick_rate;
}

static int os_clock(lua_State *L)
{
    lua_pushnumber(L, seconds_played(L));
    return 1;
}

static int os_time(lua_State *L)
{
    luaL_argcheck(L, lua_isnoneornil(L, 1), 1, "only the present time is known");
    lua_pushinteger(L, vm_of(L)->date + (lua_Integer)seconds_played(L));
    return 1;
}

// Each of these works on the table on top of the stack.

static void stand_in(lua_State *L, const char *name, lua_CFunction wrapper)
{
    lua_getfield(L, -1, name);
    lua_pushcclosure(L, wrapper, 1);
    lua_setfield(L, -2, name);
}

static void remove_field(lua_State *L, const char *name)
{
    lua_pushnil(L);
    lua_setfield(L, -2, name);
}

static void set_function(lua_State *L, const char *name, lua_CFunction function)
{
    lua_pushcfunction(L, function);
    lua_setfield(L, -2, name);
}

static int traceback(lua_State *L)
{
    lua_State *thread = lua_isthread(L, 1) ? lua_tothread(L, 1) : L;
    int message = lua_isthread(L, 1) ? 2 : 1;
    if (!lua_isnoneornil(L, message) && !lua_isstring(L, message)) {
        lua_pushvalue(L, message);
    } else {
        luaL_checkstack(L, LUA_MINSTACK, NULL);
        luaL_traceback(L, thread, lua_tostring(L, message),
                       (int)luaL_optinteger(L, message + 1, thread == L));
    }
    return 1;
}

static int open_os(lua_State *L)
{
    lua_newtable(L);
    set_function(L, "clock", os_clock);
    set_function(L, "time", os_time);
    return 1;
}

static int open_debug(lua_State *L)
{
    lua_newtable(L);
    set_function(L, "traceback", traceback);
    return 1;
}

static int open_string(lua_State *L)
{
    luaopen_string(L);
    remove_field(L, "dump");
    return 1;
}

static int open_coroutine(lua_State *L)
{
    luaopen_coroutine(L);
    stand_in(L, "resume", run_coroutine);
    stand_in(L, "close", run_coroutine);
    stand_in(L, "wrap", wrap_coroutine);
    return 1;
}

static int open_base(lua_State *L)
{
    luaopen_base(L);
    remove_field(L, "dofile");
    remove_field(L, "loadfile");
    stand_in(L, "load", load_text);
    set_function(L, "setmetatable", set_metatable);
    api_register(L, sandbox_module.functions);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_pushcclosure(L, require, 1);
    lua_setfield(L, -2, "require");
    return 1;
}

void sandbox_open(lua_State *L, int64_t seed)
{
    static const luaL_Reg libraries[] = {
        { LUA_GNAME, open_base },  { "coroutine", open_coroutine }, { "table", luaopen_table },
        { "string", open_string }, { "utf8", luaopen_utf8 },        { "os", open_os },
        { "debug", open_debug },   { "math", luaopen_math },
    };
    for (int i = 0; i < COUNT_OF(libraries); i++) {
        luaL_requiref(L, libraries[i].name, libraries[i].func, true);
    }
    lua_getfield(L, -1, "randomseed");
    lua_pushinteger(L, seed);
    lua_call(L, 1, 0);
    lua_pop(L, COUNT_OF(libraries));
    lua_newtable(L);
    vm_of(L)->modules = take_ref(L);
}

const api_module sandbox_module = {
    "Globals",
    "Scripts have Lua 5.4 with `coroutine`, `math`, `string`, `table`, `utf8` and "
    "`debug.traceback`. "
    "They cannot reach files, processes or the environment, `load` takes only text, and `__gc` "
    "never "
    "runs. `os.clock()` and `os.time()` advance with the ticks. `math.random` starts from "
    "`--seed`.",
    (const api_function[]){
        { "require(name: string): any", NULL,
          "`require(\"lib.name\")` runs the game's `lib/name.lua` or `lib/name/init.lua`, once." },
        { "wait(seconds?: number)", task_wait,
          "Pauses the function given to `entity:coroutine`, at least until the next tick." },
        { 0 },
    },
};
