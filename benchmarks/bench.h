// Each benchmark times the engine and a peer by turns in one run, so that a slow spell of the
// machine falls on both, and reports the ratio of their medians.
#pragma once

#include <stdlib.h>

#include "bindings/vm.h"

typedef struct contender {
    void (*run)(void *context);
    void *context;
    double ms; // The median of one run.
} contender;

// CPU time of the calling thread.
double bench_now_ms(void);
double bench_median(double *samples, int count);
// Runs each contender once in each round.
void bench_race(contender *contenders, int count, int rounds);
// Takes turns with the LÖVE program in this folder of the benchmarks, and returns its time.
double bench_race_love(contender *engine, int runs, const char *folder);

// Prints a row that wants the engine to take at most `most` times the peer's time.
void bench_report_cost(const char *work, double ours, const char *peer, double theirs, double most);
// Prints a row that wants it at least `least` times as fast.
void bench_report_lead(const char *work, double ours, const char *peer, double theirs,
                       double least);
// Exits with the fault unless `ok`.
static inline void bench_require(bool ok, const diag *err)
{
    if (!ok) {
        diag_print(err, stderr);
        exit(1);
    }
}

// A running game, from a folder of the project.
typedef struct bench_game {
    project *source;
    game *g;
} bench_game;

bench_game bench_game_open(const char *folder, const char *scene);
void bench_game_tick(void *context);
void bench_game_close(bench_game *running);

void bench_ecs(void);
void bench_scripts(void);
void bench_swarm(void);
void bench_giant(void);
void bench_maps(void);
void bench_nav(void);
void bench_pile(void);
void bench_pyramid(void);
void bench_sleepers(void);
void bench_scaling(void);
void bench_threads(void);
void bench_sprites(void);
void bench_particles(void);
void bench_light(void);
void bench_music(void);
void bench_pairs(void);
void bench_replay(void);
void bench_widgets(void);
