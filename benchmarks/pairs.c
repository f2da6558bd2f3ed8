// Ordered iteration against stock Lua's.
#include "benchmarks/bench.h"

#include <lualib.h>

#include "bindings/bind.h"

typedef struct loop {
    lua_State *L; // With the list of cases at the bottom of its stack.
    int number;
    lua_Integer sum;
} loop;

static void run_loop(void *context)
{
    loop *one = context;
    lua_rawgeti(one->L, 1, one->number);
    lua_rawgeti(one->L, -1, 2);
    lua_call(one->L, 0, 1);
    one->sum = lua_tointeger(one->L, -1);
    lua_settop(one->L, 1);
}

static void load_cases(lua_State *L)
{
    diag err;
    bench_require(luaL_dofile(L, SOURCE_ROOT "/benchmarks/pairs.lua") == LUA_OK ||
                      diag_fail(&err, NOWHERE, "%s", lua_tostring(L, -1)),
                  &err);
}

void bench_pairs(results *out)
{
    bench_game running = bench_game_open("tests/games/engine", "scenes/empty.json");
    loop ours = { ((vm *)running.g->host.context)->main };
    loop stock = { luaL_newstate() };
    luaL_openlibs(stock.L);
    load_cases(ours.L);
    load_cases(stock.L);
    for (int i = 1; i <= (int)lua_rawlen(stock.L, 1); i++) {
        ours.number = stock.number = i;
        contender both[] = { { run_loop, &ours }, { run_loop, &stock } };
        bench_race(both, 2, 41);
        diag err;
        bench_require(ours.sum == stock.sum || diag_fail(&err, NOWHERE, "the sums differ"), &err);
        lua_rawgeti(stock.L, 1, i);
        lua_rawgeti(stock.L, -1, 1);
        const char *name = lua_tostring(stock.L, -1);
        results_add_cost(out, &(comparison){ name, &both[0].ms, "stock Lua", &both[1].ms,
                                             strstr(name, "pairs") ? 3 : 0 });
        lua_settop(stock.L, 1);
    }
    lua_close(stock.L);
    bench_game_close(&running);
}
