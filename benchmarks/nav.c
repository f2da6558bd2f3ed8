// A thousand agents chase a runner over a map of 256 by 256 cells.
#include "benchmarks/bench.h"

#include "engine/navigation/agent.h"

enum { TICKS = 1800 };

static void chase(results *out, const char *scene, const char *about)
{
    bench_game running = bench_game_open("benchmarks/game", scene);
    double start = bench_now_ms();
    bench_game_tick(&running);
    double first = bench_now_ms() - start;
    contender ticks = { bench_game_tick, &running };
    bench_race(&ticks, 1, TICKS);
    const pool *agents = world_pool(game_top(running.g)->w, &agent_type);
    int chasing = 0;
    for (int i = 0; i < agents->count; i++) {
        const agent *a = pool_at(agents, i);
        chasing += a->target && a->status != AGENT_UNREACHABLE;
    }
    char work[128];
    snprintf(work, sizeof work, "The worst tick of 1,000 agents, %s", about);
    results_add_cost(out, &(comparison){ work, SERIES_OF(series_quantile(&ticks.ms, 1)), "a tick",
                                         SERIES_OF(TICK_MS), 0.25 });
    printf("  chasing: %d; median %.3f ms, 99th percentile %.3f ms; the first tick, which reads "
           "the map, %.3f ms\n",
           chasing, series_median(&ticks.ms), series_quantile(&ticks.ms, 0.99), first);
    bench_game_close(&running);
}

void bench_nav(results *out)
{
    chase(out, "scenes/chase.json", "among walls");
    chase(out, "scenes/rough_chase.json", "among walls and mud");
    chase(out, "scenes/edited_chase.json", "with more mud laid ten times a second");
}
