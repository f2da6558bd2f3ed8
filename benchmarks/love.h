// LÖVE as a peer. It runs one of the workloads in love/, and does as it is asked between the
// engine's turns.
#pragma once

#include "benchmarks/process.h"
#include "benchmarks/results.h"
#include "engine/assets/assets.h"

// Without a display of the benchmark's own, its window is off screen. False if it cannot run here.
bool love_start(process *love, results *out, const char *workload, const char *variant);
// Calls that function of the workload, and gives the number that it returns.
double love_ask(process *love, const char *function);
// The median CPU time of that many calls of it.
double love_turn(process *love, const char *function, int count);
// Fails unless LÖVE now draws much the same picture.
void love_expect_picture(process *love, const results *out, const image *ours);
