// A thousand agents chase a runner over a map of 256 by 256 cells.
#include "benchmarks/bench.h"

#include "engine/navigation/agent.h"

enum { TICKS = 1800 };

#define BUDGET_MS (1000.0 / 60 / 4)

static void chase(const char *scene, const char *about)
{
    static double samples[TICKS];
    bench_game running = bench_game_open("benchmarks/game", scene);
    double start = bench_now_ms();
    bench_game_tick(&running);
    double first = bench_now_ms() - start;
    for (int i = 0; i < TICKS; i++) {
        start = bench_now_ms();
        bench_game_tick(&running);
        samples[i] = bench_now_ms() - start;
    }
    const pool *agents = world_pool(game_top(running.g)->w, &agent_type);
    int chasing = 0;
    for (int i = 0; i < agents->count; i++) {
        const agent *a = pool_at(agents, i);
        chasing += a->target && a->status != AGENT_UNREACHABLE;
    }
    double median = bench_median(samples, TICKS), worst = samples[TICKS - 1]; // It sorts them.
    printf("%d agents chasing over 256 by 256 cells, %s\n"
           "  a whole tick: median %.3f ms, 99th percentile %.3f ms, worst %.3f ms (at most %.1f: "
           "%s)\n"
           "  the first tick, which reads the map: %.3f ms\n",
           chasing, about, median, samples[TICKS * 99 / 100], worst, BUDGET_MS,
           worst <= BUDGET_MS ? "met" : "MISSED", first);
    bench_game_close(&running);
}

void bench_nav(void)
{
    chase("scenes/chase.json", "among walls");
    chase("scenes/rough_chase.json", "among walls and mud");
    chase("scenes/edited_chase.json", "with more mud laid ten times a second");
}
