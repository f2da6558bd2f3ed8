// A figure from each round of a benchmark.
#pragma once

enum { SERIES_LIMIT = 2048 };

typedef struct series {
    int count;
    double values[SERIES_LIMIT];
} series;

// Stands for the same figure in every round.
#define SERIES_OF(figure) (&(const series){ 1, { figure } })

void series_add(series *figures, double figure);
// A `share` of 0 gives the least, and 1 the greatest.
double series_quantile(const series *figures, double share);
double series_median(const series *figures);
// These two go round by round.
series series_ratios(const series *above, const series *below);
series series_sums(const series *a, const series *b);
