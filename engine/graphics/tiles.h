// Turns the cells of a tilemap into quads.
#pragma once

#include "engine/graphics/draw_list.h"
#include "engine/graphics/draw_space.h"
#include "engine/tilemap/tilemap.h"

// Only what may reach into `seen`, which is in the tilemap's space, is looked at.
void tiles_draw(draw_list *list, const draw_space *space, const assets *cache, const tilemap *grid,
                bounds seen, double seconds);
