// 10,000 boxes bouncing in a square: whole ticks of real entities, timed from the 300th to the
// 600th.
#include "benchmarks/bench.h"

#include "benchmarks/swarm_box2d.h"
#include "engine/ecs/transform.h"

static double energy_of(const game *g, int *escaped)
{
    const world *w = game_top(g)->w;
    const pool *bodies = world_pool(w, &body_type);
    double sum = 0;
    *escaped = 0;
    for (int i = 0; i < bodies->count; i++) {
        const body *b = pool_at(bodies, i);
        const transform *t = transform_of(w, bodies->entities[i]);
        sum += b->vx * b->vx + b->vy * b->vy;
        *escaped += fabs(t->x - 4000) > 4000 || fabs(t->y - 4000) > 4000;
    }
    return sum;
}

void bench_swarm(void)
{
    bench_game running = bench_game_open("benchmarks/game", "scenes/swarm.json");
    void *peer = box2d_swarm_create();
    int escaped;
    double energy = energy_of(running.g, &escaped);
    contender race[] = { { bench_game_tick, &running }, { box2d_swarm_step, peer } };
    bench_race(race, 2, 300);
    bench_race(race, 2, 300);
    bench_report_lead("The swarm of 10,000 boxes", race[0].ms, "Box2D", race[1].ms, 3);
    double kept = energy_of(running.g, &escaped) / energy;
    printf("  energy kept: engine %.1f%%, Box2D %.1f%%; escaped: %d\n", 100 * kept,
           100 * box2d_swarm_energy(peer) / energy, escaped);
    box2d_swarm_destroy(peer);
    bench_game_close(&running);
}

void bench_giant(void)
{
    bench_game with = bench_game_open("benchmarks/game", "scenes/giant.json");
    bench_game without = bench_game_open("benchmarks/game", "scenes/swarm.json");
    contender race[] = { { bench_game_tick, &with }, { bench_game_tick, &without } };
    bench_race(race, 2, 300);
    bench_race(race, 2, 300);
    bench_report_cost("The swarm, with a collider a million pixels wide", race[0].ms, "without it",
                      race[1].ms, 1.25);
    bench_game_close(&with);
    bench_game_close(&without);
}
