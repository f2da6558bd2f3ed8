// The panels that F12 puts around a running game, and the bar above one that the editor is playing.
// A player calls these in every frame, and they do nothing until one of those is wanted.
#pragma once

#include "runtime/player.h"

// Returns whether the game should not see this event.
bool inspector_take(player *p, const SDL_Event *event);
// Before the frame's ticks: does what the user has asked. False if the game cannot go on.
bool inspector_step(player *p, int64_t now, diag *err);
// Whether no tick should run, because a value is being dragged.
bool inspector_holds_game(const player *p);
// Between drawing the game and presenting it.
void inspector_draw(player *p, double alpha);
void inspector_close(player *p);
