// Puts the results in the manual: a table between two marker lines of docs/performance.md, and the
// chart docs/performance.svg.
#pragma once

#include "benchmarks/results.h"

// Fails if the page lacks its markers, which is best learnt before a long run.
void publish_check_page(void);
void publish(const results *all);
