// Races the engine against a LÖVE program that prints its own median time.
#include "benchmarks/bench.h"

#include <stdlib.h>

enum { ROUNDS = 9 };

static double time_love(const char *folder)
{
    setenv("BENCHMARKS", SOURCE_ROOT "/benchmarks", true);
    setenv("PEER", folder, true);
    setenv("SDL_VIDEODRIVER", "offscreen", true);
    FILE *output = popen("love \"$BENCHMARKS/$PEER\"", "r");
    char line[64] = "";
    diag err;
    bool ok =
        output && fgets(line, sizeof line, output) && pclose(output) == 0 && strtod(line, NULL) > 0;
    bench_require(ok || diag_fail(&err, NOWHERE, "LÖVE did not run: %s", line), &err);
    return strtod(line, NULL);
}

// LÖVE is another process, so the turns are long. The round with the median ratio is given.
double bench_race_love(contender *engine, int runs, const char *folder)
{
    double ours[ROUNDS], leads[ROUNDS], sorted[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        bench_race(engine, 1, runs);
        ours[round] = engine->ms;
        sorted[round] = leads[round] = time_love(folder) / engine->ms;
    }
    double lead = bench_median(sorted, ROUNDS);
    int middle = 0;
    while (leads[middle] != lead) {
        middle++;
    }
    engine->ms = ours[middle];
    return engine->ms * lead;
}
