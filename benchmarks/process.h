// Other programs, spoken to through pipes. None outlives the benchmark that started it.
#pragma once

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

typedef struct process {
    pid_t id;
    const char *name;
    FILE *input, *output;
    char line[256]; // The last that was read.
} process;

pid_t process_fork(void);
// The arguments end with NULL. A program that is missing prints nothing.
process process_start(const char *const *arguments);
// False at the end of its output.
bool process_read_line(process *child);
// Waits for it to end, which must be in success. Returns its peak memory, in megabytes.
double process_finish(process *child);
void process_stop(process *child);

// Starts an Xvfb, on which all later programs open their windows. False if there is none.
bool process_start_display(process *server);
