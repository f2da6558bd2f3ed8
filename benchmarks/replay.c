// Snapshots and replays of the platformer, against the time that its ticks stand for.
#include "benchmarks/bench.h"

#include "engine/game/timeline.h"
#include "engine/media/image_decode.h"
#include "runtime/commands.h"

#define PLATFORMER SOURCE_ROOT "/games/platformer"

enum { ROUNDS = 5 };

// Plays the replay as a window does, and times a keyframe of each second, in fresh memory.
static void time_snapshots(results *out, const char *path)
{
    diag err;
    bench_game running = { project_open(&(assets_desc){ PLATFORMER, image_decode }, &err) };
    running.g = running.source ? game_create(running.source, NULL, &err) : NULL;
    if (!running.g) {
        bench_require(false, &err);
        return;
    }
    running.g->context.reloadable = true;
    arena *memory = arena_create((size_t)2 << 30);
    timeline_desc desc = { running.g, memory,
                           .source = replay_file_read(path, path, memory, &err) };
    bench_require(desc.source && vm_create(running.g, &(vm_desc){ 0 }, &err), &err);
    timeline *past = timeline_create(&desc, &err);
    keyframes kept = { memory, (size_t)running.source->rewind_mb << 20, 60 };
    series times = { 0 };
    size_t largest = 0;
    while (timeline_has_future(past)) {
        bench_require(timeline_step(past, NULL, &err), &err);
        if (past->place.steps % 60 == 0) {
            double start = bench_now_ms();
            keyframes_keep(&kept, running.g, &past->place, false);
            series_add(&times, bench_now_ms() - start);
            largest = (size_t)max_of((double)largest, (double)arena_image_size(running.g->memory));
        }
    }
    results_add_cost(out, &(comparison){ "A snapshot of the platformer", &times, "a tick",
                                         SERIES_OF(TICK_MS), 0.1 });
    printf("  of up to %.1f MB; the slowest of %d took %.3f ms\n", (double)largest / MEGABYTE,
           times.count, series_quantile(&times, 1));
    arena_destroy(memory);
    bench_game_close(&running);
}

static void run_program(int count, char **arguments)
{
    diag err;
    bench_require(command_run(count, arguments) == 0 || diag_fail(&err, NOWHERE, "the run failed"),
                  &err);
}

static void play_replay(void *path)
{
    run_program(5, (char *[]){ "engine-run", (PLATFORMER), "--headless", "--replay", path });
}

void bench_replay(results *out)
{
    char path[128];
    snprintf(path, sizeof path, "%s/platformer.replay", out->folder);
    run_program(
        6, (char *[]){ "engine-run", "test", (PLATFORMER), "the whole game", "--record", path });
    diag err;
    arena *memory = arena_create(1 << 26);
    const replay *recorded = replay_file_read(path, path, memory, &err);
    bench_require(recorded, &err);
    time_snapshots(out, path);
    contender ours = { play_replay, path };
    bench_race(&ours, 1, ROUNDS);
    results_add_lead(
        out, &(comparison){ "The whole platformer, replayed headless and verified in every tick",
                            &ours.ms, "real time",
                            SERIES_OF((double)(recorded->step_count - 1) * TICK_MS), 100 });
    arena_destroy(memory);
}
