// Everything that it takes to turn a game into pictures.
#pragma once

#include "engine/game/game_picture.h"
#include "engine/render/renderer.h"

typedef struct display {
    arena *memory; // The presentation's.
    composer *painter;
    draw_list list;
    renderer *output;
    bool borrowed;
} display;

// `kind` overrides the game's own choice, unless it is automatic. `window` may be NULL.
bool display_open(display *screen, const project *source, renderer_kind kind,
                  const window_desc *window, diag *err);
// Shows the game through another display's renderer, whose owner must then set its cache again.
bool display_borrow(display *screen, const project *source, renderer *output, diag *err);
// Harmless on a zeroed one.
void display_close(display *screen);
// The game as its last tick left it. The pixels last until the next picture.
image display_capture(display *screen, const game *g);
// False if a shader that was first needed since the last call did not compile.
bool display_check_shaders(display *screen, diag *err);
