// A million sprites that lie still outside the view, and one inside it.
#include "benchmarks/view.h"

#include "engine/ecs/transform.h"
#include "engine/graphics/sprite.h"

enum { COUNT = 1000000, ROUNDS = 120 };

void bench_idle(results *out)
{
    bench_game empty = bench_crowd_open("idle", 0);
    bench_view view = { bench_crowd_open("idle", COUNT) };
    view_open(&view, RENDERER_CPU);
    contender race[] = { { bench_game_tick, &view.running }, { view_submit, &view } };
    bench_race(race, 2, ROUNDS);
    double slowest[] = { series_quantile(&race[0].ms, 1), series_quantile(&race[1].ms, 1) };
    bench_race(race, 2, ROUNDS);
    bench_expect_same("the number of entities", game_entity_count(view.running.g), COUNT + 2, 0);
    bench_expect_same("the number of quads", view.screen.list.quads.count, 1, 0);
    results_add_cost(out, &(comparison){ "A tick of a million idle sprites off screen", &race[0].ms,
                                         "a tick", SERIES_OF(TICK_MS), 0.1 });
    results_add_cost(out, &(comparison){ "A frame of them, on the CPU back end", &race[1].ms,
                                         "a tick", SERIES_OF(TICK_MS), 0.1 });

    printf("  the slowest in the first %d, which are left out: a tick %.1f ms, a frame %.1f ms\n",
           ROUNDS, slowest[0], slowest[1]);

    double bytes = (bench_game_megabytes(&view.running) - bench_game_megabytes(&empty)) * MEGABYTE;
    results_add_cost(out, &(comparison){ "The memory of each", SERIES_OF(bytes / COUNT),
                                         "its transform and sprite",
                                         SERIES_OF(sizeof(transform) + sizeof(sprite)),
                                         .unit = "bytes" });
    bench_game_close(&empty);
    view_close(&view);
}
