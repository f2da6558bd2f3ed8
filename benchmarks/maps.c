// Tiled maps of 1,000 by 1,000 cells and of fewer, which are written to a temporary folder.
#include "benchmarks/bench.h"

#include "engine/core/json.h"
#include "engine/game/game_picture.h"
#include "engine/media/image_decode.h"

typedef struct big_map {
    const char *folder;
    char name[32];
    bench_game running;
    composer *painter;
    draw_list list;
} big_map;

static void write_map(big_map *m, int side)
{
    snprintf(m->name, sizeof m->name, "map_%d.tmj", side);
    bench_file file = bench_create_file(m->folder, m->name);
    fprintf(file.out,
            "{\"orientation\":\"orthogonal\",\"width\":%d,\"height\":%d,\"tilewidth\":8,"
            "\"tileheight\":8,"
            "\"tilesets\":[{\"firstgid\":1,\"tilewidth\":8,\"tileheight\":8,\"image\":\"%s\"}],"
            "\"layers\":[{\"type\":\"tilelayer\",\"name\":\"Ground\",\"width\":%d,\"height\":%d,"
            "\"data\":[",
            side, side, SOURCE_ROOT "/benchmarks/game/dot.png", side, side);
    for (int i = 0; i < side * side; i++) {
        fprintf(file.out, "%d,", 1 + i % 4);
    }
    fputs("]}]}", file.out);
    bench_finish_file(&file);
}

static void load_map(void *context)
{
    big_map *m = context;
    char scene[128];
    snprintf(scene, sizeof scene,
             "{\"entities\":[{\"tilemap\":{\"map\":\"%s\",\"solid\":[\"Ground\"]}}]}", m->name);
    diag err;
    bench_game_close(&m->running);
    project *source = m->running.source =
        project_open_bare(&(assets_desc){ m->folder, image_decode, true }, &err);
    game *g = m->running.g = source ? game_create(source, NULL, &err) : NULL;
    const value *parsed = g ? json_parse(scene, strlen(scene), "scene", &g->space, &err) : NULL;
    bench_require(parsed && game_load(g, parsed, &err), &err);
    m->painter = composer_create(assets_memory(source->cache));
    m->list = game_picture_list(source, assets_memory(source->cache));
}

static void run_frame(void *context)
{
    big_map *m = context;
    bench_game_tick(&m->running);
    game_picture(m->running.g, m->painter, &m->list, 1);
}

void bench_maps(results *out)
{
    big_map maps[3] = { 0 };
    static const int sides[] = { 1000, 316, 50 };
    for (int i = 0; i < COUNT_OF(maps); i++) {
        maps[i].folder = out->folder;
        write_map(&maps[i], sides[i]);
        load_map(&maps[i]);
    }
    contender loads[] = { { load_map, &maps[0] }, { load_map, &maps[1] } };
    bench_race(loads, 2, 9);
    results_add_cost(out, &(comparison){ "Load a Tiled map of 1,000 by 1,000", &loads[0].ms,
                                         "a tenth of the cells", &loads[1].ms, 12 });
    results_add_cost(
        out, &(comparison){ "Its memory", SERIES_OF(bench_game_megabytes(&maps[0].running)),
                            "a tenth of the cells",
                            SERIES_OF(bench_game_megabytes(&maps[1].running)), 12, .unit = "MB" });
    contender frames[] = { { run_frame, &maps[0] }, { run_frame, &maps[2] } };
    bench_race(frames, 2, 500);
    results_add_cost(out, &(comparison){ "A tick and a draw list of it", &frames[0].ms,
                                         "one of 50 by 50", &frames[1].ms, 1.25 });
    printf("  quads: %d and %d\n", maps[0].list.quads.count, maps[2].list.quads.count);
    for (int i = 0; i < COUNT_OF(maps); i++) {
        bench_game_close(&maps[i].running);
    }
}
