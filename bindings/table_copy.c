// Deep copies of Lua's tables.
#include "bindings/bind.h"

#include "bindings/order.h"

static void copy_top(lua_State *L, int copies, int depth);

// Without `copies`, each field is copied by itself.
static void copy_into(lua_State *L, int from, int to, int copies, int depth)
{
    int tables = 0;
    for (lua_pushnil(L); lua_next(L, from);) {
        tables += lua_istable(L, -1);
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, to);
    }
    // The order in which several copies are made is their order as keys.
    int (*step)(lua_State *, int) = tables > 1 ? order_step : lua_next;
    for (lua_pushnil(L); tables > 0 && step(L, from); lua_pop(L, 1)) {
        if (!lua_istable(L, -1)) {
            continue;
        }
        lua_pushvalue(L, -2);
        if (copies) {
            lua_pushvalue(L, -2);
            copy_top(L, copies, depth + 1);
        } else {
            push_copy(L, -2);
        }
        lua_rawset(L, to);
    }
    lua_pop(L, tables == 0);
}

void copy_fields(lua_State *L, int from, int to)
{
    luaL_checkstack(L, 8, NULL);
    copy_into(L, lua_absindex(L, from), lua_absindex(L, to), 0, 0);
}

// Replaces the top value with its copy. `copies` maps the tables seen so far to theirs.
static void copy_top(lua_State *L, int copies, int depth)
{
    if (!lua_istable(L, -1) || to_entity(L, -1)) {
        return;
    }
    if (depth > VALUE_MAX_DEPTH) {
        raise_error(L, "a table is nested deeper than the limit of %d", VALUE_MAX_DEPTH);
    }
    luaL_checkstack(L, 8, NULL);
    int original = lua_gettop(L);
    lua_pushvalue(L, original);
    if (lua_rawget(L, copies) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, original);
        lua_pushvalue(L, -2);
        lua_rawset(L, copies);
        copy_into(L, original, original + 1, copies, depth);
        if (lua_getmetatable(L, original)) {
            sandbox_set_metatable(L, original + 1);
        }
    }
    lua_remove(L, original);
}

void push_copy(lua_State *L, int index)
{
    lua_pushvalue(L, index);
    if (lua_istable(L, -1)) {
        lua_newtable(L);
        lua_insert(L, -2);
        copy_top(L, lua_gettop(L) - 1, 0);
        lua_remove(L, -2);
    }
}
