// The headline rows as a bar chart in SVG: how many times better the engine is, on a log scale.
#pragma once

#include <stdio.h>

#include "benchmarks/results.h"

void chart_write(const results *all, FILE *out);
