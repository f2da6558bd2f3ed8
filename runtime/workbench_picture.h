// What a workbench shows over the game: where it is paused, what was reloaded, and faults.
#pragma once

#include "engine/graphics/draw_list.h"
#include "runtime/workbench.h"

// Adds to a list that holds the game's picture.
void workbench_draw(const workbench *bench, draw_list *list, int64_t now, bool with_timeline);
