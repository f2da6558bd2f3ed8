// The light's cost against the number of lights.
#include "benchmarks/view.h"

#include "engine/ecs/transform.h"

enum { ROUNDS = 9 };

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

void bench_light(results *out)
{
    bench_view view = { bench_game_open("benchmarks/game", "scenes/light.json") };
    if (!view_open(&view, RENDERER_GL)) {
        results_skip(out, "A frame with 1,000 lights", "GL");
        view_close(&view);
        return;
    }
    world *w = game_top(view.running.g)->w;
    for (int quality = LIGHT_LOW; quality <= LIGHT_HIGH; quality++) {
        ((lighting *)pool_at(world_pool(w, &lighting_type), 0))->quality = quality;
        series times[2] = { 0 };
        for (int i = 0; i < 2 * ROUNDS; i++) {
            set_lights(w, i % 2 ? 1000 : 1);
            // By the clock, since GL works on other threads or on another processor.
            double start = bench_clock_ms();
            view_submit(&view);
            series_add(&times[i % 2], bench_clock_ms() - start);
        }
        char work[64];
        snprintf(work, sizeof work, "A frame with 1,000 lights, at %s quality",
                 component_find_field(&lighting_type, "quality")->names[quality]);
        results_add_cost(out, &(comparison){ work, &times[1], "with one", &times[0], 1.25 });
    }
    view_close(&view);
}
