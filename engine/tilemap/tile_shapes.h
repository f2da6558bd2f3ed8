// What the cells of a tilemap collide as, in its own space. `cell` is what one holds.
#pragma once

#include "engine/tilemap/tilemap.h"

// A tilemap that is about to be asked many things.
typedef struct tile_shapes {
    const tilemap *grid;
    const tile *tiles;            // Of its tileset,
    const level_palette *palette; // or else of its layer.
} tile_shapes;

typedef struct tile_skin {
    tile_collision collision;
    double friction, restitution, surface_speed;
} tile_skin;

static inline bool tilemap_collides(const tilemap *grid)
{
    return grid->cells && (grid->tileset || grid->collisions);
}

// The tilemap must collide.
tile_shapes tile_shapes_of(const assets *cache, const tilemap *grid);
bounds tile_shapes_bounds(const tile_shapes *all);
// The cells whose shapes may meet `area`.
cell_range tile_shapes_in(const tile_shapes *all, bounds area);
bool tile_shapes_hold(const tile_shapes *all, vec2 point); // Only solid ones count.

// How many convex pieces it has: 0 if it is passable.
int tile_piece_count(const tile_shapes *all, int cell);
// Returns the number of its points, which may run either way round, and may repeat.
int tile_piece(const tile_shapes *all, int col, int row, int cell, int index,
               vec2 points[OUTLINE_PIECE_POINTS]);
tile_skin tile_skin_of(const tile_shapes *all, int cell);
