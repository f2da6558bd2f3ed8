// One emitter of 100,000 particles, against LÖVE's.
#include "engine/graphics/particles.h"
#include "benchmarks/love.h"
#include "benchmarks/view.h"

enum { ROUNDS = 31, TURN = 5 };

#define WORK "Update 100,000 particles"

void bench_particles(results *out)
{
    process love;
    if (!love_start(&love, out, "particles", NULL)) {
        results_skip(out, WORK, "LÖVE");
        return;
    }
    bench_view view = { bench_crowd_open("particles", 100000) };
    view_open(&view, RENDERER_CPU);
    for (int i = 0; i < 180; i++) {
        bench_game_tick(&view.running);
    }
    series ours = { 0 }, theirs = { 0 };
    for (int i = 0; i < ROUNDS; i++) {
        series_add(&ours, bench_turn(bench_game_tick, &view.running, TURN));
        series_add(&theirs, love_turn(&love, "update", TURN));
    }
    const particles *p = pool_at(world_pool(game_top(view.running.g)->w, &particles_type), 0);
    bench_expect_same("the number of particles", p->count, love_ask(&love, "count"), 0.02);
    results_add_lead(out, &(comparison){ WORK, &ours, "LÖVE", &theirs, 1, WORK });
    printf("  with their curves and quads, %.3f ms\n",
           bench_turn(view_tick_and_compose, &view, 51));
    process_finish(&love);
    view_close(&view);
}
