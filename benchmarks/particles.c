// One emitter of 100,000 particles, against LÖVE's. LÖVE works out its curves as it updates and the
// engine as it draws, so the second row gives the engine its draw list to make as well.
#include "engine/graphics/particles.h"
#include "benchmarks/love.h"
#include "benchmarks/view.h"

enum { ROUNDS = 15, TURN = 5 };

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
    series ours = { 0 }, drawn = { 0 }, theirs = { 0 };
    for (int i = 0; i < ROUNDS; i++) {
        series_add(&ours, bench_turn(bench_game_tick, &view.running, TURN));
        series_add(&drawn, bench_turn(view_tick_and_compose, &view, TURN));
        series_add(&theirs, love_turn(&love, "update", 2 * TURN));
    }
    const particles *p = pool_at(world_pool(game_top(view.running.g)->w, &particles_type), 0);
    bench_expect_same("the number of particles", p->count, love_ask(&love, "count"), 0.02);
    results_add_lead(out, &(comparison){ WORK, &ours, "LÖVE", &theirs, 1, WORK });
    results_add_lead(out, &(comparison){ "The same, with their curves and quads", &drawn,
                                         "LÖVE's update", &theirs, 0,
                                         "The same, with curves and quads" });
    process_finish(&love);
    view_close(&view);
}
