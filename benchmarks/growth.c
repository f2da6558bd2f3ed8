// Ten times the entities, particles or scene file may take twelve times the time and memory. Where
// the larger outgrows a cache, plain arrays or tables slow down too, and the goal is 1.2 times
// their growth if that is more. Tiles are in maps.c.
#include "benchmarks/plain_tables.h"
#include "benchmarks/view.h"

enum { SMALL = 20000, LARGE = 200000, ROUNDS = 11, TURN = 5 };

#define MOST_GROWTH 12.0

static const int counts[] = { LARGE, SMALL };

// The least that moving and drawing a sprite takes.
typedef struct plain_sprites {
    int count;
    vec2 *places, *velocities;
    draw_quad *quads;
} plain_sprites;

static plain_sprites plain_sprites_create(arena *memory, int count)
{
    plain_sprites plain = { count, arena_alloc(memory, sizeof(vec2) * (size_t)count),
                            arena_alloc(memory, sizeof(vec2) * (size_t)count),
                            arena_alloc(memory, sizeof(draw_quad) * (size_t)count) };
    for (int i = 0; i < count; i++) {
        plain.velocities[i] = (vec2){ i % 64, i % 36 };
    }
    return plain;
}

static void plain_sprites_run(void *context)
{
    const plain_sprites *plain = context;
    for (int i = 0; i < plain->count; i++) {
        plain->places[i].x += plain->velocities[i].x / 60;
        plain->places[i].y += plain->velocities[i].y / 60;
    }
    for (int i = 0; i < plain->count; i++) {
        float x = (float)plain->places[i].x, y = (float)plain->places[i].y;
        plain->quads[i] = (draw_quad){
            { { x - 8, y - 8 }, { x + 8, y - 8 }, { x + 8, y + 8 }, { x - 8, y + 8 } }
        };
    }
}

static void add_memory_row(results *out, double large, double small)
{
    results_add_cost(out, &(comparison){ "Its memory", SERIES_OF(large), "20,000", SERIES_OF(small),
                                         MOST_GROWTH, .unit = "MB" });
}

typedef struct crowd {
    const char *kind, *work, *yardstick;
    int warm_up; // In ticks.
    bool drawn;
    void (*run_plain)(void *context);
    void *plain[2]; // The large and the small.
} crowd;

static void grow_crowd(results *out, const crowd *c)
{
    bench_view views[2];
    for (int i = 0; i < 2; i++) {
        views[i] = (bench_view){ bench_crowd_open(c->kind, counts[i]) };
        view_open(&views[i], RENDERER_CPU);
        bench_turn(bench_game_tick, &views[i].running, c->warm_up);
    }
    contender race[] = { { view_tick_and_compose, &views[0], TURN },
                         { view_tick_and_compose, &views[1], TURN },
                         { c->run_plain, c->plain[0], TURN },
                         { c->run_plain, c->plain[1], TURN } };
    bench_race(race, COUNT_OF(race), ROUNDS);
    for (int i = 0; i < 2; i++) {
        int count =
            c->drawn ? views[i].screen.list.quads.count : game_entity_count(views[i].running.g);
        bench_expect_same("the size of the crowd", count, counts[i], 0.03);
    }
    series plain_growth = series_ratios(&race[2].ms, &race[3].ms);
    results_add_cost(out, &(comparison){ c->work, &race[0].ms, "20,000", &race[1].ms,
                                         max_of(MOST_GROWTH, 1.2 * series_median(&plain_growth)) });
    printf("  plain %s grow %.1f times\n", c->yardstick, series_median(&plain_growth));
    double megabytes[2];
    for (int i = 0; i < 2; i++) {
        megabytes[i] = bench_game_megabytes(&views[i].running);
        view_close(&views[i]);
    }
    add_memory_row(out, megabytes[0], megabytes[1]);
}

typedef struct scene_file {
    const char *folder;
    int count;
    char name[32];
    bench_game running;
} scene_file;

static void write_scene(scene_file *scene)
{
    snprintf(scene->name, sizeof scene->name, "scene_%d.json", scene->count);
    bench_file file = bench_create_file(scene->folder, scene->name);
    fputs("{ \"entities\": [\n", file.out);
    for (int i = 0; i < scene->count; i++) {
        fprintf(file.out,
                "{ \"name\": \"crate %06d\", \"transform\": { \"x\": %d, \"y\": %d }, "
                "\"sprite\": { \"color\": \"#c84\" }, \"collider\": {} },\n",
                i, 10000 + i % 500 * 32, 10000 + i / 500 * 32);
    }
    fputs("] }\n", file.out);
    bench_finish_file(&file);
}

// With its first tick, in which physics takes the colliders in.
static double time_load(scene_file *scene)
{
    bench_game_close(&scene->running);
    double start = bench_now_ms();
    scene->running = bench_game_open(scene->folder, scene->name);
    bench_game_tick(&scene->running);
    double ms = bench_now_ms() - start;
    bench_expect_same("the number of entities", game_entity_count(scene->running.g), scene->count,
                      0);
    return ms;
}

static void grow_scene_file(results *out)
{
    bench_file settings = bench_create_file(out->folder, "game.json");
    fprintf(settings.out, "{ \"start\": \"scene_%d.json\" }\n", SMALL);
    bench_finish_file(&settings);
    scene_file scenes[] = { { out->folder, LARGE }, { out->folder, SMALL } };
    write_scene(&scenes[0]);
    write_scene(&scenes[1]);
    series ms[2] = { 0 };
    for (int i = 0; i < 2 * 5; i++) {
        series_add(&ms[i % 2], time_load(&scenes[i % 2]));
    }
    results_add_cost(out, &(comparison){ "Load a scene file of 200,000 entities", &ms[0], "20,000",
                                         &ms[1], MOST_GROWTH });
    add_memory_row(out, bench_game_megabytes(&scenes[0].running),
                   bench_game_megabytes(&scenes[1].running));
    bench_game_close(&scenes[0].running);
    bench_game_close(&scenes[1].running);
}

void bench_growth(results *out)
{
    arena *memory = arena_create(1 << 28);
    plain_sprites arrays[] = { plain_sprites_create(memory, LARGE),
                               plain_sprites_create(memory, SMALL) };
    lua_State *tables[] = { plain_tables_create(LARGE), plain_tables_create(SMALL) };
    const crowd crowds[] = {
        { "sprites",
          "A tick and a draw list of 200,000 moving sprites",
          "arrays",
          3,
          true,
          plain_sprites_run,
          { &arrays[0], &arrays[1] } },
        { "scripts",
          "A tick of 200,000 scripted entities",
          "tables",
          3,
          false,
          plain_tables_tick,
          { tables[0], tables[1] } },
        { "particles",
          "A tick and a draw list of 200,000 particles",
          "arrays",
          180,
          true,
          plain_sprites_run,
          { &arrays[0], &arrays[1] } },
    };
    for (int i = 0; i < COUNT_OF(crowds); i++) {
        grow_crowd(out, &crowds[i]);
    }
    lua_close(tables[0]);
    lua_close(tables[1]);
    arena_destroy(memory);
    grow_scene_file(out);
}
