#include "benchmarks/plain_tables.h"

#include <lauxlib.h>
#include <lualib.h>

#include "benchmarks/bench.h"

enum { TICK_AT = 1, SUM_AT };

lua_State *plain_tables_create(int count)
{
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    bench_expect(luaL_loadfile(L, SOURCE_ROOT "/benchmarks/plain_tables.lua") == LUA_OK &&
                     luaL_dofile(L, SOURCE_ROOT "/benchmarks/game/scripts/drifter.lua") == LUA_OK,
                 "%s", lua_tostring(L, -1));
    lua_pushinteger(L, count);
    lua_call(L, 2, 2);
    return L;
}

void plain_tables_tick(void *state)
{
    lua_pushvalue(state, TICK_AT);
    lua_call(state, 0, 0);
}

double plain_tables_sum_x(lua_State *L)
{
    lua_pushvalue(L, SUM_AT);
    lua_call(L, 0, 1);
    double sum = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return sum;
}
