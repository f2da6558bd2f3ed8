// The steps of the tick that run a stage's widgets.
#pragma once

#include "engine/game/game.h"
#include "engine/ui/ui.h"

ui_desc interface_of(game *g, const stage *current);
// Has the top stage's widgets take this tick's input, plays their sounds and emits their events.
bool interface_update(game *g, diag *err);
// The top stage's canvases must be clear.
void interface_paint(game *g);
