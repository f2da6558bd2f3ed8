// Particles against LÖVE's, and the light's cost against the number of lights.
#include "benchmarks/bench.h"

#include "engine/ecs/transform.h"
#include "engine/graphics/particles.h"
#include "runtime/display.h"
#include "runtime/pacer.h"

typedef struct workload {
    bench_game running;
    display screen;
} workload;

static void tick_and_compose(void *context)
{
    workload *work = context;
    bench_game_tick(&work->running);
    game_picture(work->running.g, work->screen.painter, &work->screen.list, 0.5);
}

void bench_particles(void)
{
    workload work = { bench_game_open("benchmarks/game", "scenes/particles.json") };
    diag err;
    bench_require(display_open(&work.screen, work.running.source, RENDERER_CPU, NULL, &err), &err);
    for (int i = 0; i < 180; i++) {
        bench_game_tick(&work.running);
    }
    contender engine = { bench_game_tick, &work.running }, drawn = { tick_and_compose, &work };
    double theirs = bench_race_love(&engine, 101, "love_particles");
    bench_race(&drawn, 1, 101);
    bench_report_lead("Update 100,000 particles", engine.ms, "LÖVE", theirs, 1);
    const particles *p = pool_at(world_pool(game_top(work.running.g)->w, &particles_type), 0);
    printf("  alive: %d; with their curves and quads, %.3f ms\n", p->count, drawn.ms);
    display_close(&work.screen);
    bench_game_close(&work.running);
}

// By the clock, since GL works on other threads or on another processor.
static double time_frame(workload *work)
{
    int64_t start = clock_now();
    game_picture(work->running.g, work->screen.painter, &work->screen.list, 1);
    renderer_draw(work->screen.output, &work->screen.list);
    renderer_present(work->screen.output);
    return (double)(clock_now() - start) / 1e6;
}

// Leaves this many lights in the scene, scattered over the view.
static void set_lights(world *w, int count)
{
    const pool *lights = world_pool(w, &light_type);
    while (lights->count > count) {
        world_destroy(w, lights->entities[0]);
        world_remove_dead(w);
    }
    for (int i = lights->count; i < count; i++) {
        entity e = world_spawn(w);
        world_add(w, e, &light_type);
        transform_teleport(
            w, e, (vec2){ fmod(i * 0.7548776662, 1) * 1280, fmod(i * 0.5698402910, 1) * 720 });
    }
    transform_update_all(w);
}

void bench_light(void)
{
    enum { ROUNDS = 21 };
    workload work = { bench_game_open("benchmarks/game", "scenes/light.json") };
    diag err;
    bench_require(display_open(&work.screen, work.running.source, RENDERER_GL, NULL, &err), &err);
    bench_require(renderer_kind_in_use(work.screen.output) == RENDERER_GL ||
                      diag_fail(&err, NOWHERE, "this benchmark needs GL"),
                  &err);
    world *w = game_top(work.running.g)->w;
    for (int quality = LIGHT_LOW; quality <= LIGHT_HIGH; quality++) {
        ((lighting *)pool_at(world_pool(w, &lighting_type), 0))->quality = quality;
        double times[2][ROUNDS];
        for (int i = 0; i < 2 * ROUNDS; i++) {
            set_lights(w, i % 2 ? 1000 : 1);
            times[i % 2][i / 2] = time_frame(&work);
        }
        char name[64];
        snprintf(name, sizeof name, "A frame with 1,000 lights, at %s quality",
                 component_find_field(&lighting_type, "quality")->names[quality]);
        bench_report_cost(name, bench_median(times[1], ROUNDS), "with one",
                          bench_median(times[0], ROUNDS), 1.25);
    }
    display_close(&work.screen);
    bench_game_close(&work.running);
}
