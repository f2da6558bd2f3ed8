// A game that is drawn, with no window.
#pragma once

#include "benchmarks/bench.h"
#include "runtime/display.h"

typedef struct bench_view {
    bench_game running;
    display screen;
} bench_view;

// Set `running` first. False if it wants GL and there is none.
bool view_open(bench_view *view, renderer_kind kind);
// Closes the game too.
void view_close(bench_view *view);
// GL then paints one pixel alone, or a figure would be only how fast this machine fills them.
void view_set_scissor(bool on);

// These take a bench_view. They draw halfway between ticks, so whatever moves is interpolated.
void view_compose(void *context);
void view_tick_and_compose(void *context);
void view_submit(void *context);
