// Each benchmark times the engine and a peer by turns in one run, so that a slow spell of the
// machine falls on both, and checks that they did the same work.
#pragma once

#include <stdlib.h>
#include <string.h>

#include "benchmarks/results.h"
#include "bindings/vm.h"

#define TICK_MS (1000.0 / 60)
#define MEGABYTE 1048576.0

typedef struct contender {
    void (*run)(void *context);
    void *context;
    int turn;  // How many runs it has in a round, of which the median counts. Default: 1.
    series ms; // Of the last race.
} contender;

// CPU time of the calling thread.
double bench_now_ms(void);
double bench_clock_ms(void);
// The median CPU time of that many runs.
double bench_turn(void (*run)(void *context), void *context, int count);
// Gives each contender one turn in each round.
void bench_race(contender *contenders, int count, int rounds);

// Exits with the fault unless `ok`.
static inline void bench_require(bool ok, const diag *err)
{
    if (!ok) {
        diag_print(err, stderr);
        exit(1);
    }
}

_Noreturn void bench_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
#define bench_expect(ok, ...) ((ok) ? (void)0 : bench_fail(__VA_ARGS__))
// Fails unless the two sides' figures differ by at most this share of the peer's.
void bench_expect_same(const char *what, double ours, double theirs, double tolerance);

typedef struct bench_file {
    FILE *out;
    char path[FILE_PATH_SIZE];
} bench_file;

// These exit on failure.
bench_file bench_create_file(const char *folder, const char *name);
void bench_finish_file(const bench_file *file);
void bench_write_file(const char *folder, const char *name, file_data data);
void bench_write_text(const char *folder, const char *name, const char *text);
file_data bench_read_file(const char *path, arena *memory);

// A running game. It keeps what a reload needs, as a game in a window does.
typedef struct bench_game {
    project *source;
    game *g;
} bench_game;

// `folder` is one of the project's, or absolute. `scene` is a path in it, or a scene's JSON.
bench_game bench_game_open(const char *folder, const char *scene);
// The benchmarks' own game, filled by scripts/crowd.lua with this many of that kind.
bench_game bench_crowd_open(const char *kind, int count);
void bench_game_tick(void *context);
// Runs Lua that returns a number, between ticks.
double bench_game_ask(bench_game *running, const char *code);
#define SUM_X_OF(component)                                                                       \
    "local sum = 0 for e in world.each('" component "') do sum = sum + e.transform.x end return " \
    "sum"
// Of its simulation and its assets, once Lua's garbage is collected.
double bench_game_megabytes(bench_game *running);
// With no scripts or scene yet.
bench_game bench_game_create(const char *folder);
void bench_game_close(bench_game *running);

void bench_ecs(results *out);
void bench_scripts(results *out);
void bench_spawn(results *out);
void bench_idle(results *out);
void bench_crowd(results *out);
void bench_frames(results *out);
void bench_sprites(results *out);
void bench_particles(results *out);
void bench_launch(results *out);
void bench_growth(results *out);
void bench_worst(results *out);
void bench_swarm(results *out);
void bench_pile(results *out);
void bench_pyramid(results *out);
void bench_giant(results *out);
void bench_sleepers(results *out);
void bench_scaling(results *out);
void bench_threads(results *out);
void bench_maps(results *out);
void bench_nav(results *out);
void bench_light(results *out);
void bench_music(results *out);
void bench_pairs(results *out);
void bench_replay(results *out);
void bench_widgets(results *out);
void bench_draw_calls(results *out);
void bench_editor(results *out);
