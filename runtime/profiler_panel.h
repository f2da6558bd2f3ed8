// What F2 shows: the systems and script functions that cost most in the last half second of play.
#pragma once

#include "engine/graphics/draw_list.h"
#include "runtime/profiler.h"

// Adds to a list that holds the game's picture.
void profiler_draw(const profiler *pr, draw_list *list);
