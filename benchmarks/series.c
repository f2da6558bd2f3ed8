#include "benchmarks/series.h"

#include "benchmarks/bench.h"

void series_add(series *figures, double figure)
{
    bench_expect(figures->count < SERIES_LIMIT, "there are over %d rounds", SERIES_LIMIT);
    figures->values[figures->count++] = figure;
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double series_quantile(const series *figures, double share)
{
    series sorted = *figures;
    qsort(sorted.values, (size_t)sorted.count, sizeof *sorted.values, compare_numbers);
    double place = share * (sorted.count - 1);
    return lerp(sorted.values[(int)place], sorted.values[(int)ceil(place)], place - floor(place));
}

double series_median(const series *figures)
{
    return series_quantile(figures, 0.5);
}

series series_ratios(const series *above, const series *below)
{
    series ratios = { 0 };
    for (int i = 0; i < above->count || i < below->count; i++) {
        series_add(&ratios, above->values[i % above->count] / below->values[i % below->count]);
    }
    return ratios;
}

series series_sums(const series *a, const series *b)
{
    series sums = *a;
    for (int i = 0; i < sums.count; i++) {
        sums.values[i] += b->values[i];
    }
    return sums;
}
