// What F1 shows: the colliders, the cells of the spatial hash, and the time of each phase.
#pragma once

#include "engine/game/game_picture.h"
#include "runtime/profile.h"

// The view's pixels to each of the font's, for all text that the engine draws over a game.
static inline double overlay_scale(const draw_list *list)
{
    return max_of(floor(list->height / 300.0), 1);
}

// Adds to a list that holds the game's picture at this `alpha`.
void overlay_draw(draw_list *list, const game *g, double alpha, const profile *times,
                  int draw_calls);

enum {
    OVERLAY_COLLIDERS = 1,
    OVERLAY_CELLS = 2,
    OVERLAY_CONTACTS = 4,
    OVERLAY_DIMS = 8, // Darkens the picture first, so that thin lines show on it.
};

// Draws these parts, as far as they reach into `place`, which is in the list's own coordinates.
void overlay_draw_physics(draw_list *list, const physics *bodies, compose_view view, rect place,
                          unsigned parts);
