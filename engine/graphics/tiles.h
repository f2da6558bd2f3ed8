// Turns the cells of a tilemap into quads.
#pragma once

#include "engine/core/bounds.h"
#include "engine/graphics/draw_list.h"
#include "engine/graphics/draw_space.h"
#include "engine/tilemap/tilemap.h"

// The tiles that have a tag, or those that lack it. With no tag, all.
typedef struct tile_choice {
    const char *tag;
    bool has;
} tile_choice;

// `seen` is the part of the map's own space that is in view.
void tiles_draw(draw_list *list, const draw_space *space, const assets *cache, const tilemap *grid,
                bounds seen, double seconds, tile_choice choice);
