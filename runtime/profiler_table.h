// What --profile prints at the end of a run.
#pragma once

#include "runtime/profiler.h"

void profiler_print(const profiler *pr, FILE *out);
