// A whole tick of a scrolling form: two layouts of every widget, and the drawing of those in sight.
#include "benchmarks/bench.h"

void bench_widgets(results *out)
{
    bench_game running = bench_game_open("benchmarks/game", "scenes/widgets.json");
    contender form = { bench_game_tick, &running };
    bench_race(&form, 1, 5);
    size_t before = arena_live_bytes(running.g->memory);
    bench_race(&form, 1, 301);
    results_add_cost(out, &(comparison){ "A tick of a form of 1,000 widgets", &form.ms, "a tick",
                                         SERIES_OF(TICK_MS), 0.1 });
    printf("  garbage in 301 ticks: %td bytes\n",
           (ptrdiff_t)(arena_live_bytes(running.g->memory) - before));
    bench_game_close(&running);
}
