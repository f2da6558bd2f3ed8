// Lua's standard library, less every way out of the game's folder.
#include "bindings/bind.h"

#include <lualib.h>

#include "bindings/libraries.h"
#include "bindings/order.h"

// Lua counts the C stack afresh in each coroutine that it closes.
enum { DEEPEST_CLOSING = 100, CLOSING_STACK_SIZE = 256 << 10 };

static int load_text(lua_State *L)
{
    lua_settop(L, lua_gettop(L) < 3 ? 3 : lua_gettop(L));
    lua_pushliteral(L, "t");
    lua_replace(L, 3);
    return library_call_original(L);
}

void sandbox_set_metatable(lua_State *L, int index)
{
    // Lua looks for `__gc` only at this moment, so it is hidden for just that long.
    int metatable = lua_gettop(L);
    lua_pushliteral(L, "__gc");
    lua_pushvalue(L, -1);
    bool finalizes = lua_istable(L, metatable) && lua_rawget(L, metatable) != LUA_TNIL;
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
    sandbox_set_metatable(L, 1);
    return 1;
}

// Returns what leave_thread needs.
static int enter_thread(vm *v, lua_State *thread)
{
    v->running = thread;
    return v->watch->calls ? call_tracker_follow(v->watch->calls, thread) : 0;
}

static void leave_thread(vm *v, lua_State *resumer, int depth)
{
    v->running = resumer;
    if (v->watch->calls) {
        bool sheltered = v->watch->sheltered;
        v->watch->sheltered = true; // The profiler may be writing a file.
        call_tracker_unwind(v->watch->calls, depth);
        v->watch->sheltered = sheltered;
    }
}

int sandbox_resume(lua_State *L, lua_State *thread, int arguments, int *results)
{
    int depth = enter_thread(vm_of(L), thread);
    int status = lua_resume(thread, L, arguments, results);
    leave_thread(vm_of(L), L, depth);
    return status;
}

// Calls the original of a function that runs a coroutine: the first argument, or else the second
// upvalue.
static int call_in_coroutine(lua_State *L)
{
    lua_State *thread =
        lua_tothread(L, lua_isnone(L, lua_upvalueindex(2)) ? 1 : lua_upvalueindex(2));
    int depth = enter_thread(vm_of(L), thread ? thread : L);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    int status = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
    leave_thread(vm_of(L), L, depth);
    return status;
}

static int run_coroutine(lua_State *L)
{
    return call_in_coroutine(L) == LUA_OK ? lua_gettop(L) : lua_error(L);
}

static int wrap_coroutine(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TFUNCTION);
    library_call_original(L);
    lua_getupvalue(L, -1, 1);
    lua_pushcclosure(L, run_coroutine, 2);
    return 1;
}

static int close_coroutine(lua_State *L)
{
    vm *v = vm_of(L);
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    v->closing_from = v->closing == 0 ? here : v->closing_from;
    if (v->closing == DEEPEST_CLOSING || v->closing_from - here > CLOSING_STACK_SIZE) {
        raise_error(L, "coroutines close one another deeper than the limit of %d", DEEPEST_CLOSING);
    }
    v->closing++;
    int status = call_in_coroutine(L);
    v->closing--;
    return status == LUA_OK ? lua_gettop(L) : lua_error(L);
}

// When the collector runs is no business of a game's, so only these two choices do anything.
static int collect_garbage(lua_State *L)
{
    static const char *const choices[] = { "collect",     "count",        "step", "isrunning",
                                           "incremental", "generational", "stop", "restart",
                                           "setpause",    "setstepmul",   NULL };
    int choice = luaL_checkoption(L, 1, choices[0], choices);
    if (choice == 0) {
        heap_collect(L);
    }
    if (choice == 1) {
        lua_pushnumber(L, lua_gc(L, LUA_GCCOUNT) + lua_gc(L, LUA_GCCOUNTB) / 1024.0);
    } else if (choice == 2 || choice == 3) {
        lua_pushboolean(L, true);
    } else if (choice == 4 || choice == 5) {
        lua_pushstring(L, choices[4]);
    } else {
        lua_pushinteger(L, 0);
    }
    return 1;
}

void library_wrap(lua_State *L, const char *name, lua_CFunction wrapper)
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

void library_set(lua_State *L, const char *name, lua_CFunction function)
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

static int open_debug(lua_State *L)
{
    lua_newtable(L);
    library_set(L, "traceback", traceback);
    return 1;
}

static int open_coroutine(lua_State *L)
{
    luaopen_coroutine(L);
    library_wrap(L, "resume", run_coroutine);
    library_wrap(L, "close", close_coroutine);
    library_wrap(L, "wrap", wrap_coroutine);
    return 1;
}

static int open_base(lua_State *L)
{
    luaopen_base(L);
    remove_field(L, "dofile");
    remove_field(L, "loadfile");
    library_wrap(L, "load", load_text);
    library_set(L, "setmetatable", set_metatable);
    library_set(L, "pairs", order_pairs);
    library_set(L, "next", order_next);
    library_set(L, "tostring", text_tostring);
    library_set(L, "print", text_print);
    library_set(L, "collectgarbage", collect_garbage);
    api_register(L, sandbox_module.functions);
    remove_field(L, "require"); // Until modules_open gives it its upvalue.
    return 1;
}

// Numbers the functions in the table on top of the stack by their names, and pops it.
static void number_functions(lua_State *L)
{
    for (lua_pushnil(L); order_step(L, -2); lua_pop(L, 1)) {
        if (lua_iscfunction(L, -1)) {
            heap_number_function(L);
        }
    }
    lua_pop(L, 1);
}

void sandbox_open(lua_State *L)
{
    static const luaL_Reg libraries[] = {
        { LUA_GNAME, open_base },  { "coroutine", open_coroutine }, { "table", table_open },
        { "string", string_open }, { "utf8", luaopen_utf8 },        { "os", os_open },
        { "debug", open_debug },   { "math", math_open },
    };
    order_reset(L);
    for (int i = 0; i < COUNT_OF(libraries); i++) {
        luaL_requiref(L, libraries[i].name, libraries[i].func, true);
        number_functions(L);
    }
    lua_pushliteral(L, "");
    lua_getmetatable(L, -1);
    number_functions(L);
    lua_pop(L, 1);
    order_reset(L);
    modules_open(L);
}

const api_module sandbox_module = {
    "Globals",
    "Scripts have Lua 5.4 with `coroutine`, `math`, `string`, `table`, `utf8`, `debug.traceback`, "
    "`package.loaded`, and the `clock`, `date`, `difftime` and `time` of `os`. "
    "[Determinism](determinism.md) lists where they differ from Lua's own.",
    (const api_function[]){
        { "require(name: string): any", module_require,
          "`require(\"lib.name\")` runs the game's `lib/name.lua` or `lib/name/init.lua`, once." },
        { "wait(delay?: number|Task)", task_wait,
          "Pauses the function given to `entity:coroutine` for that many seconds, or until that "
          "task has ended, and at least until the next tick." },
        { 0 },
    },
};
