// What F1 shows: the colliders, the cells of the spatial hash, and the time of each phase.
#pragma once

#include "engine/game/game_picture.h"
#include "runtime/profile.h"

// Adds to a list that holds the game's picture at this `alpha`.
void overlay_draw(draw_list *list, const game *g, double alpha, const profile *times,
                  int draw_calls);
