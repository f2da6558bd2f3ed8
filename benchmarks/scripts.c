// A whole tick of 20,000 entities whose script reads and writes four numbers, against the same
// script on plain tables in the same build of Lua.
#include "benchmarks/bench.h"

#include <lauxlib.h>
#include <lualib.h>

static void run_plain(void *context)
{
    lua_pushvalue(context, -1);
    lua_call(context, 0, 0);
}

void bench_scripts(void)
{
    bench_game running = bench_game_open("benchmarks/game", "scenes/scripts.json");
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    diag err;
    bool ok = luaL_dofile(L, SOURCE_ROOT "/benchmarks/game/scripts/drifter.lua") == LUA_OK &&
              luaL_loadfile(L, SOURCE_ROOT "/benchmarks/plain_tables.lua") == LUA_OK;
    bench_require(ok || diag_fail(&err, NOWHERE, "%s", lua_tostring(L, -1)), &err);
    lua_insert(L, -2);
    lua_call(L, 1, 1);

    contender race[] = { { bench_game_tick, &running }, { run_plain, L } };
    bench_race(race, 2, 5);
    size_t before = arena_live_bytes(running.g->memory);
    bench_race(race, 2, 301);
    bench_report_cost("20,000 scripted entities touching four fields", race[0].ms,
                      "plain Lua tables", race[1].ms, 3);
    printf("  garbage in 301 ticks: %td bytes\n",
           (ptrdiff_t)(arena_live_bytes(running.g->memory) - before));
    lua_close(L);
    bench_game_close(&running);
}
