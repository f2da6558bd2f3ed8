// A script spawns 1,000 of a prefab in each tick, and each destroys itself in the next.
#include "benchmarks/bench.h"

enum { COUNT = 1000, ROUNDS = 20, ROUND_TICKS = 60 };

// A round's figure is its mean, so that the collector's work counts wherever it falls.
void bench_spawn(results *out)
{
    bench_game running = bench_crowd_open("sparks", COUNT);
    series ms = { 0 };
    double peaks[2] = { 0 }, worst = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double sum = 0, *peak = &peaks[round >= ROUNDS / 2];
        for (int i = 0; i < ROUND_TICKS; i++) {
            double spent = bench_turn(bench_game_tick, &running, 1);
            sum += spent;
            worst = max_of(worst, round > 0 ? spent : 0);
            *peak = max_of(*peak, (double)arena_used_bytes(running.g->memory) / MEGABYTE);
        }
        series_add(&ms, sum / ROUND_TICKS);
    }
    bench_expect_same("the number destroyed", bench_game_ask(&running, "return game.state.spent"),
                      (ROUNDS * ROUND_TICKS - 1) * COUNT, 0);
    bench_expect_same("the number left", game_entity_count(running.g), COUNT + 1, 0);
    results_add_cost(out, &(comparison){ "Spawn and destroy 1,000 of a scripted prefab", &ms,
                                         "a tick", SERIES_OF(TICK_MS), 0.2 });
    printf("  the worst tick: %.2f ms\n", worst);
    results_add_cost(out, &(comparison){ "Its peak memory after 1,200 ticks", SERIES_OF(peaks[1]),
                                         "after 600", SERIES_OF(peaks[0]), 1.02, .unit = "MB" });
    bench_game_close(&running);
}
