#include "bindings/libraries.h"

#include <limits.h>
#include <lualib.h>

#include "bindings/bind.h"
#include "engine/core/sort.h"

enum { LIST = 1, COMPARISON, ITEMS }; // Places on the stack.

static bool is_less(void *context, uint32_t a, uint32_t b)
{
    lua_State *L = context;
    lua_rawgeti(L, ITEMS, (lua_Integer)a + 1);
    lua_rawgeti(L, ITEMS, (lua_Integer)b + 1);
    bool less = lua_compare(L, ITEMS + 1, ITEMS + 2, LUA_OPLT);
    lua_settop(L, ITEMS);
    return less;
}

static bool comes_first(void *context, uint32_t a, uint32_t b)
{
    lua_State *L = context;
    lua_pushvalue(L, COMPARISON);
    lua_rawgeti(L, ITEMS, (lua_Integer)a + 1);
    lua_rawgeti(L, ITEMS, (lua_Integer)b + 1);
    lua_call(L, 2, 1);
    bool first = lua_toboolean(L, ITEMS + 1);
    lua_settop(L, ITEMS);
    return first;
}

// Lua's own picks its pivots by the clock, so items that tie end up anywhere.
static int sort(lua_State *L)
{
    luaL_checktype(L, LIST, LUA_TTABLE);
    lua_Integer length = luaL_len(L, LIST);
    luaL_argcheck(L, length < INT_MAX, LIST, "array too big");
    luaL_argexpected(L, lua_isnoneornil(L, COMPARISON) || lua_isfunction(L, COMPARISON), COMPARISON,
                     "function");
    if (length < 2) {
        return 0;
    }
    int count = (int)length;
    lua_settop(L, COMPARISON);
    lua_createtable(L, count, 0);
    for (int i = 1; i <= count; i++) {
        lua_geti(L, LIST, i);
        lua_rawseti(L, ITEMS, i);
    }
    scratch *space = &vm_of(L)->g->space;
    scratch_mark mark = scratch_save(space);
    uint32_t *order = scratch_new(space, uint32_t, count);
    sort_stably(order, scratch_new(space, uint32_t, count / 2), count,
                lua_isnil(L, COMPARISON) ? is_less : comes_first, L);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, ITEMS, (lua_Integer)order[i] + 1);
        lua_seti(L, LIST, i + 1);
    }
    scratch_rewind(space, mark);
    return 0;
}

int table_open(lua_State *L)
{
    luaopen_table(L);
    library_set(L, "sort", sort);
    return 1;
}
