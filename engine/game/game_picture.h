// What a game looks like: its stacked scenes, from the bottom up.
#pragma once

#include "engine/game/game.h"
#include "engine/graphics/compose.h"

// A list for the game's view. `memory` is the presentation's.
draw_list game_picture_list(const project *source, arena *memory);
// How one of the game's stages is drawn, `alpha` of the way from the tick before the last.
compose_desc game_picture_desc(const game *g, const stage *shown, double alpha);
// Refills `list`. It only reads the game.
void game_picture(const game *g, composer *painter, draw_list *list, double alpha);
