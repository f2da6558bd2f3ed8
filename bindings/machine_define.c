// fsm.define, which finds every fault that a machine can have before it runs.
#include "bindings/machines.h"

#include <string.h>

#include "bindings/order.h"

// In the metatable of each machine. Scripts can make no such key.
static const char machine_key;

// A key that a table may have, and a bit for each Lua type that its value may be.
typedef struct allowed_key {
    const char *name;
    unsigned types;
    const char *wanted;
} allowed_key;

enum {
    FLAG = 1 << LUA_TBOOLEAN,
    NUMBER = 1 << LUA_TNUMBER,
    TEXT = 1 << LUA_TSTRING,
    TABLE = 1 << LUA_TTABLE,
    FUNCTION = 1 << LUA_TFUNCTION,
};

static const allowed_key machine_keys[] = {
    { "initial", TEXT, "the name of a state" },
    { "states", TABLE, "a table of states by name" },
    { "transitions", TABLE, "a list" },
    { 0 },
};

static const allowed_key state_keys[] = {
    { "clip", TEXT | FUNCTION, "a name or a function" },
    { "enter", FUNCTION, "a function" },
    { "update", FUNCTION, "a function" },
    { "exit", FUNCTION, "a function" },
    { "transitions", TABLE, "a list" },
    { 0 },
};

static const allowed_key transition_keys[] = {
    { "to", TEXT, "the name of a state" },
    { "on", TEXT, "the name of an event" },
    { "when", FUNCTION, "a function" },
    { "after", NUMBER | FUNCTION, "a number of seconds or a function" },
    { "finished", FLAG, "true or false" },
    { 0 },
};

bool machine_is_defined(lua_State *L, int index)
{
    if (!lua_istable(L, index) || !lua_getmetatable(L, index)) {
        return false;
    }
    bool marked = lua_rawgetp(L, -1, &machine_key) != LUA_TNIL;
    lua_pop(L, 2);
    return marked;
}

int machine_get(lua_State *L, int index, const char *key)
{
    if (!lua_istable(L, index)) {
        lua_pushnil(L);
        return LUA_TNIL;
    }
    return lua_getfield(L, index, key);
}

void machine_no_such_state(lua_State *L, int states, const char *who, const char *name, diag *err)
{
    suggestion search = { .wrong = name };
    int top = lua_gettop(L);
    for (lua_pushnil(L); lua_istable(L, states) && order_step(L, states); lua_pop(L, 1)) {
        if (lua_type(L, -2) == LUA_TSTRING) {
            suggestion_offer(&search, lua_tostring(L, -2));
        }
    }
    lua_settop(L, top);
    diag_set(err, NOWHERE, "%s has no state '%s'", who, name);
    diag_suggest(err, &search);
}

// With a key and its value on top of the stack.
static void check_key(lua_State *L, const char *what, const allowed_key *keys)
{
    suggestion search = { .wrong = push_text(L, -2) };
    for (const allowed_key *key = keys; key->name; key++) {
        suggestion_offer(&search, key->name);
        if (strcmp(key->name, search.wrong) != 0) {
            continue;
        }
        if (!(key->types & 1U << lua_type(L, -2))) {
            raise_error(L, "'%s' of %s must be %s, got a %s", key->name, what, key->wanted,
                        luaL_typename(L, -2));
        }
        lua_pop(L, 1);
        return;
    }
    diag err;
    diag_set(&err, NOWHERE, "%s has no key '%s'", what, search.wrong);
    diag_suggest(&err, &search);
    raise_fault(L, &err);
}

static void check_keys(lua_State *L, int table, const char *what, const allowed_key *keys)
{
    if (!lua_istable(L, table)) {
        raise_error(L, "%s must be a table, got %s", what, luaL_typename(L, table));
    }
    for (lua_pushnil(L); order_step(L, table); lua_pop(L, 1)) {
        check_key(L, what, keys);
    }
}

static void check_state_name(lua_State *L, int states, int holder, const char *key,
                             const char *what)
{
    if (machine_get(L, holder, key) != LUA_TSTRING) {
        raise_error(L, "%s needs '%s': the name of a state", what, key);
    }
    const char *name = lua_tostring(L, -1);
    if (machine_get(L, states, name) == LUA_TNIL) {
        diag err;
        machine_no_such_state(L, states, "the machine", name, &err);
        diag_append(&err, ", for '%s' of %s", key, what);
        raise_fault(L, &err);
    }
    lua_pop(L, 2);
}

static void check_transitions(lua_State *L, int states, int holder, const char *whose)
{
    int list = lua_gettop(L) + 1, count = 0;
    machine_get(L, holder, "transitions");
    for (lua_pushnil(L); lua_istable(L, list) && order_step(L, list); lua_settop(L, list + 1)) {
        if (!lua_isinteger(L, list + 1) || lua_tointeger(L, list + 1) != ++count) {
            raise_error(L, "'transitions' of %s must be a list, such as { { to = \"idle\" } }",
                        whose);
        }
        const char *what = lua_pushfstring(L, "transition %d of %s", count, whose);
        check_keys(L, list + 2, what, transition_keys);
        check_state_name(L, states, list + 2, "to", what);
        if (machine_get(L, list + 2, "after") == LUA_TNUMBER && !(lua_tonumber(L, -1) >= 0)) {
            raise_error(L, "'after' of %s must be at least 0 seconds", what);
        }
    }
    lua_settop(L, list - 1);
}

static int define(lua_State *L)
{
    enum { MACHINE = 1, STATES, NAME, STATE };
    lua_settop(L, MACHINE);
    check_keys(L, MACHINE, "a machine", machine_keys);
    if (lua_getmetatable(L, MACHINE) && !machine_is_defined(L, MACHINE)) {
        raise_error(L, "a machine must be a plain table, with no metatable");
    }
    lua_settop(L, MACHINE);
    if (machine_get(L, MACHINE, "states") == LUA_TNIL) {
        raise_error(L, "a machine needs 'states'");
    }
    for (lua_pushnil(L); order_step(L, STATES); lua_settop(L, NAME)) {
        if (lua_type(L, NAME) != LUA_TSTRING || !*lua_tostring(L, NAME)) {
            raise_error(L, "each state needs a name, as in states = { idle = {} }");
        }
        const char *what = lua_pushfstring(L, "the state '%s'", lua_tostring(L, NAME));
        check_keys(L, STATE, what, state_keys);
        check_transitions(L, STATES, STATE, what);
    }
    check_transitions(L, STATES, MACHINE, "the machine");
    check_state_name(L, STATES, MACHINE, "initial", "the machine");
    lua_settop(L, MACHINE);
    lua_newtable(L);
    lua_pushboolean(L, true);
    lua_rawsetp(L, -2, &machine_key);
    api_seal(L, "machine");
    lua_setmetatable(L, MACHINE);
    return 1;
}

const api_module fsm_module = {
    "fsm",
    "[State machines](state-machines.md). The `fsm` component runs one.",
    (const api_function[]){
        { "define(machine: table): table", define,
          "Checks a machine and returns it: `{ initial, states, transitions }`. A state is "
          "`{ clip, enter, update, exit, transitions }`, and a transition `{ to, on, when, after, "
          "finished }`." },
        { 0 },
    },
};
