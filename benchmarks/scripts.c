// A whole tick of 20,000 entities whose script reads and writes four numbers, against the same
// script on plain tables: in the same build of Lua, and in LÖVE's LuaJIT.
#include "benchmarks/bench.h"

#include "benchmarks/love.h"
#include "benchmarks/plain_tables.h"

enum { COUNT = 20000 };

#define WORK "20,000 scripted entities touching four fields"
#define HEADLINE "A script touching four fields"

// Tick by tick, so that a collection cannot hide it.
static double count_garbage(bench_game *running)
{
    enum { TICKS = 30 };
    double sum = 0;
    for (int i = 0; i < TICKS; i++) {
        double before = (double)arena_live_bytes(running->g->memory);
        bench_game_tick(running);
        sum += fabs((double)arena_live_bytes(running->g->memory) - before);
    }
    return sum / TICKS;
}

static void race_plain_tables(results *out)
{
    bench_game running = bench_crowd_open("scripts", COUNT);
    lua_State *L = plain_tables_create(COUNT);
    contender race[] = { { bench_game_tick, &running }, { plain_tables_tick, L } };
    bench_race(race, 2, 5);
    bench_race(race, 2, 201);
    bench_expect_same("the sum of every x", bench_game_ask(&running, SUM_X_OF("velocity")),
                      plain_tables_sum_x(L), 1e-9);
    results_add_cost(
        out, &(comparison){ WORK, &race[0].ms, "plain Lua tables", &race[1].ms, 2.5, HEADLINE });
    double garbage = count_garbage(&running);
    printf("  garbage: %g bytes a tick (none: %s)\n", garbage, garbage == 0 ? "met" : "MISSED");
    lua_close(L);
    bench_game_close(&running);
}

static void race_luajit(results *out)
{
    enum { ROUNDS = 21, TURN = 5 };
    process love;
    if (!love_start(&love, out, "scripts", NULL)) {
        results_skip(out, WORK, "LÖVE");
        return;
    }
    bench_game running = bench_crowd_open("scripts", COUNT);
    series ours = { 0 }, theirs = { 0 };
    for (int i = 0; i < ROUNDS; i++) {
        series_add(&ours, bench_turn(bench_game_tick, &running, TURN));
        series_add(&theirs, love_turn(&love, "update", TURN));
    }
    bench_expect_same("the sum of every x", bench_game_ask(&running, SUM_X_OF("velocity")),
                      love_ask(&love, "sum_x"), 1e-9);
    results_add_cost(out, &(comparison){ WORK, &ours, "LÖVE's LuaJIT", &theirs, 0, HEADLINE });
    process_finish(&love);
    bench_game_close(&running);
}

void bench_scripts(results *out)
{
    race_plain_tables(out);
    race_luajit(out);
}
