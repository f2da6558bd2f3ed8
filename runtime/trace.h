// Writes spans of time to a file as they end, in Chrome's trace format.
#pragma once

#include <stdint.h>

#include "engine/core/diag.h"

// A zeroed one is closed, and writes nothing.
typedef struct trace {
    FILE *out;
    const char *path;
    int64_t origin;
} trace;

typedef struct trace_span {
    const char *category, *name;
    int64_t start, end; // By clock_now.
    source_pos at;      // Optional.
    int64_t tick;       // Optional.
} trace_span;

// Borrows `path`. Viewers show `title` as the name of the process.
bool trace_open(trace *t, const char *path, const char *title, diag *err);
void trace_write(trace *t, const trace_span *span);
// Reports any write that failed.
bool trace_close(trace *t, diag *err);
