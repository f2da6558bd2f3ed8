// A grid of tiles whose top-left corner is its entity. Each write, to a field or a cell, notes the
// entity with world_note_change.
//
// It has a tileset and rows; or it is an editor's map, which has no cells of its own; or it is one
// layer of such a map, and a descendant of it.
#pragma once

#include "engine/assets/level.h"
#include "engine/assets/tileset.h"
#include "engine/ecs/world.h"

enum { TILEMAP_CELL_LIMIT = 64000000, TILEMAP_CHUNK_SIZE = 16 };

// Which layers, or which of their tiles and objects, collide. Each is a list of "Layer" or
// "Layer:value", or NULL.
typedef struct tile_rules {
    value *shapes, *solid, *one_way, *trigger;
} tile_rules;

typedef struct tilemap {
    asset_id tileset, map;
    int first_col, first_row, width, height; // In cells.
    int tile_size;
    int layer, blend;
    double z, alpha;
    color color;
    bool visible;
    cell_layout layout;
    uint32_t *cells;      // Row by row: indices into the tileset's tiles, or as in level.h.
    uint16_t *chunk_fill; // For each square of TILEMAP_CHUNK_SIZE cells, how many are not empty.
    uint64_t cell_sum;    // Of a hash of each cell, kept up as they change.
    uint32_t loads;       // Counts the times that it was given its tiles: once, and at each reload.

    tile_rules rules;
    value *prefabs, *layers;
    bool background, apply_properties, unpacked;
    int revised; // The edition that its layers and objects were last brought up to.

    const level_item *part; // The layer that it is, if any.
    uint8_t *collisions;    // A tile_collision for each tile of that; NULL if none collides.
} tilemap;

extern const component_type tilemap_type;

static inline bool tilemap_is_whole_map(const tilemap *grid)
{
    return grid->map && !grid->part;
}

static inline bool tilemap_holds(const tilemap *grid, int col, int row)
{
    return col >= grid->first_col && row >= grid->first_row &&
           col < grid->first_col + grid->width && row < grid->first_row + grid->height;
}

// The cell must be inside the map.
static inline size_t tilemap_index(const tilemap *grid, int col, int row)
{
    return (size_t)(row - grid->first_row) * (size_t)grid->width + (size_t)(col - grid->first_col);
}

// 0 for an empty cell, and outside the map.
static inline int tilemap_cell(const tilemap *grid, int col, int row)
{
    return grid->cells && tilemap_holds(grid, col, row)
               ? (int)grid->cells[tilemap_index(grid, col, row)]
               : 0;
}

// Those of its cells whose boxes may meet `area`, which is in its own space.
cell_range tilemap_cells_in(const tilemap *grid, bounds area);

// Whether the chunk that holds this cell, which must be inside the map, has nothing in it.
bool tilemap_chunk_is_empty(const tilemap *grid, int col, int row);
// The picture that a cell shows `seconds` into the scene, or -1 for none.
int tilemap_picture(const tilemap *grid, const tileset *set, int col, int row, double seconds);

// The cell must be inside the map.
void tilemap_set_cell(world *w, entity e, int col, int row, int tile_number);
// All of it, in its own space.
rect tilemap_own_rect(const tilemap *grid, const assets *cache);
// In the world.
vec2 tilemap_cell_center(world *w, entity e, int col, int row);
bounds tilemap_world_bounds(world *w, entity e);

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

// For the module's own files.

// Gives it empty cells for its size, forgetting any that it had.
void tilemap_make_cells(arena *memory, tilemap *grid);
void tilemap_free_cells(arena *memory, const tilemap *grid);
void tilemap_put(tilemap *grid, int col, int row, int tile_number);
