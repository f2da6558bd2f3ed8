// The rows that the benchmarks measure. Each is printed as it comes, and kept for publishing.
#pragma once

#include <stdbool.h>

#include "benchmarks/series.h"

enum { ROW_LIMIT = 160, FIGURE_SIZE = 40 };

typedef struct comparison {
    const char *work;
    const series *ours;
    const char *peer;
    const series *theirs;
    double goal;          // Of the ratio. 0 is none.
    const char *headline; // Its label in the chart. NULL leaves it out.
    const char *unit;     // Default: "ms".
} comparison;

typedef enum row_kind {
    ROW_LEAD, // The ratio is theirs over ours, and the goal is its least.
    ROW_COST, // The ratio is ours over theirs, and the goal is its most.
    ROW_SKIPPED,
} row_kind;

typedef struct result_row {
    row_kind kind;
    char name[16], work[128], peer[64], headline[64], unit[16];
    double ours, theirs;     // Medians.
    double ratio, low, high; // The median and the quartiles of the rounds' ratios.
    double goal;
} result_row;

// It holds no pointers, since each benchmark fills it in from a process of its own.
typedef struct results {
    char running[16]; // The name of the benchmark under way.
    char folder[64];  // For temporary files.
    char love_version[32];
    int count;
    result_row rows[ROW_LIMIT];
} results;

void results_add_lead(results *out, const comparison *measured);
void results_add_cost(results *out, const comparison *measured);
void results_skip(results *out, const char *work, const char *missing);

bool row_is_missed(const result_row *r);

// A row's figures, as the terminal and the table show them. What it lacks is empty.
typedef struct row_text {
    char ours[FIGURE_SIZE], theirs[FIGURE_SIZE], ratio[FIGURE_SIZE], spread[2 * FIGURE_SIZE];
    char goal[FIGURE_SIZE];
    const char *verdict;
} row_text;

row_text row_describe(const result_row *r);
// How many decimals show three digits of it.
int figure_decimals(double figure);
