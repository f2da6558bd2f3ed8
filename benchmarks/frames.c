// Whole frames of 50,000 moving sprites with no GPU, by the clock. Each engine is its own program,
// in a window under Xvfb, and prints a line in each frame; the time between those lines is all that
// a frame takes.
#include "benchmarks/bench.h"

#include "benchmarks/love.h"
#include "engine/media/image_decode.h"

// The engine keeps a snapshot to rewind to once in 60 ticks, so its turn holds one.
enum { WARM_UP = 2, OUR_TURN = 60, LOVE_TURN = 3 };

typedef struct variant {
    const char *scene, *filter, *work, *headline;
    double goal;
    int rounds;
} variant;

static const variant variants[] = {
    { "sprites", "linear", "A whole frame of 50,000 moving sprites, with no GPU",
      "50,000 sprites with no GPU", 8, 5 },
    { "turned", "linear", "The same, rotated and tinted", "The same, rotated and tinted", 3, 5 },
    { "sprites", "nearest", "A whole frame of them, with the nearest filter", .rounds = 3 },
    { "turned", "nearest", "The same, rotated and tinted", .rounds = 3 },
};

// The mean of `count` frames, after the first `skipped`.
static double time_frames(process *program, int skipped, int count)
{
    double start = 0;
    for (int frame = 0; frame <= skipped + count; frame++) {
        bench_expect(process_read_line(program) && strcmp(program->line, "frame") == 0,
                     "%s stopped after %d frames", program->name, frame);
        start = frame == skipped ? bench_clock_ms() : start;
    }
    return (bench_clock_ms() - start) / count;
}

static double time_love(process *love, int skipped, int count)
{
    fprintf(love->input, "play %d\n", skipped + count + 1);
    fflush(love->input);
    double ms = time_frames(love, skipped, count);
    process_read_line(love);
    return ms;
}

// It leaves its last frame in `picture`.
static double time_engine(const results *out, const variant *v, int count, const char *picture)
{
    char folder[128], scene[64], ticks[16];
    snprintf(folder, sizeof folder, "%s/%s", out->folder, v->filter);
    snprintf(scene, sizeof scene, "scenes/%s.json", v->scene);
    snprintf(ticks, sizeof ticks, "%d", WARM_UP + count + 1);
    process engine = process_start((const char *[]){
        ENGINE_PROGRAM, folder, "--scene", scene, "--renderer", "cpu", "--uncapped", "--ticks",
        ticks, "--save-dir", out->folder, "--screenshot", picture, NULL });
    double ms = time_frames(&engine, WARM_UP, count);
    process_finish(&engine);
    return ms;
}

// The filter is a setting of the whole game, so each has a copy of the game.
static void write_game(const results *out, const char *filter, arena *memory)
{
    static const char *const names[] = {
        "dot.png",           "lib/layout.lua",       "scenes/sprites.json", "scenes/turned.json",
        "scripts/crowd.lua", "scripts/metronome.lua"
    };
    char folder[128], text[FILE_PATH_SIZE];
    snprintf(folder, sizeof folder, "%s/%s", out->folder, filter);
    for (int i = 0; i < COUNT_OF(names); i++) {
        snprintf(text, sizeof text, SOURCE_ROOT "/benchmarks/game/%s", names[i]);
        bench_write_file(folder, names[i], bench_read_file(text, memory));
    }
    snprintf(text, sizeof text,
             "{\"start\":\"scenes/sprites.json\",\"window\":{\"width\":1280,\"height\":720},"
             "\"view\":{\"width\":1280,\"height\":720,\"filter\":\"%s\"}}",
             filter);
    bench_write_text(folder, "game.json", text);
}

static void race(results *out, const variant *v, arena *memory)
{
    char name[32], picture[128];
    snprintf(name, sizeof name, "%s, %s", v->scene, v->filter);
    snprintf(picture, sizeof picture, "%s/engine.png", out->folder);
    process love;
    if (!love_start(&love, out, "sprites", name)) {
        results_skip(out, v->work, "LÖVE and GL");
        return;
    }
    write_game(out, v->filter, memory);
    series ours = { 0 }, theirs = { 0 };
    for (int round = 0; round < v->rounds; round++) {
        series_add(&ours, time_engine(out, v, OUR_TURN, picture));
        series_add(&theirs, time_love(&love, round == 0, LOVE_TURN));
    }
    results_add_lead(out, &(comparison){ v->work, &ours, "LÖVE", &theirs, v->goal, v->headline });

    // LÖVE catches up unseen, to show the engine's last frame.
    love_turn(&love, "update", WARM_UP + OUR_TURN + 1 - (v->rounds * (LOVE_TURN + 1) + 1));
    image last;
    diag err;
    bench_require(image_decode(bench_read_file(picture, memory), memory, &last, &err), &err);
    love_expect_picture(&love, out, &last);
    process_finish(&love);
}

void bench_frames(results *out)
{
    process server;
    if (!process_start_display(&server)) {
        results_skip(out, variants[0].work, "Xvfb");
        return;
    }
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", true);
    arena *memory = arena_create(256 << 20);
    for (int i = 0; i < COUNT_OF(variants); i++) {
        race(out, &variants[i], memory);
    }
    arena_destroy(memory);
    process_stop(&server);
}
