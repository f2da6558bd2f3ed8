// A grid of tiles whose top-left corner is its entity. Each write, to a field or a cell, notes the
// entity with world_note_change.
#pragma once

#include "engine/assets/tileset.h"
#include "engine/ecs/world.h"

enum { TILEMAP_CELL_LIMIT = 64000000, TILEMAP_CHUNK_SIZE = 16 };

typedef struct tilemap {
    asset_id tileset;
    int width, height; // In cells.
    int tile_size;
    int layer;
    double z, alpha;
    color color;
    bool visible;
    uint16_t *cells;      // Tile numbers, row by row.
    uint16_t *chunk_fill; // For each square of TILEMAP_CHUNK_SIZE cells, how many are not empty.
    uint64_t cell_sum;    // Of a hash of each cell, kept up as they change.
} tilemap;

extern const component_type tilemap_type;

static inline bool tilemap_holds(const tilemap *grid, int col, int row)
{
    return col >= 0 && row >= 0 && col < grid->width && row < grid->height;
}

// An index into the tileset's tiles: 0 for an empty cell, and outside the map.
static inline int tilemap_cell(const tilemap *grid, int col, int row)
{
    return tilemap_holds(grid, col, row) ? grid->cells[(size_t)row * (size_t)grid->width + col] : 0;
}

// Whether the chunk that holds this cell, which must be inside the map, has nothing in it.
bool tilemap_chunk_is_empty(const tilemap *grid, int col, int row);
// The picture that a cell shows `seconds` into the scene, or -1 for none.
int tilemap_picture(const tilemap *grid, const tileset *set, int col, int row, double seconds);

// The cell must be inside the map.
void tilemap_set_cell(world *w, entity e, int col, int row, int tile_number);
// In the world.
vec2 tilemap_cell_center(world *w, entity e, int col, int row);

// Checks that `rows` is a list of text within the limit, and finds the length of the longest.
bool tilemap_measure_rows(const value *rows, int *width, diag *err);

// A cell that stands for an entity.
typedef struct tile_spawn {
    const tile *kind;
    int col, row;
    vec2 position; // The cell's centre, in the world.
} tile_spawn;

// Empties the cells that stand for entities and lists them, row by row, in `space`.
tile_spawn *tilemap_take_spawns(world *w, entity e, scratch *space, int *count);
