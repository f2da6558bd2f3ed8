// A tileset says what each character in a tilemap's rows stands for.
#pragma once

#include "engine/assets/assets.h"

typedef enum tile_collision {
    TILE_PASSABLE,
    TILE_SOLID,   // Its box.
    TILE_ONE_WAY, // The top of its box, from above only.
    TILE_SLOPE,   // The ground under a line across the whole cell.
    TILE_TRIGGER, // Its box.
} tile_collision;

enum { TILE_MOST_COST = 100 };

// The pictures that one cell chooses from by its position. Pictures are numbered row by row.
typedef struct tile_variants {
    const int *pictures;
    int count;
} tile_variants;

typedef struct tile {
    char symbol[5]; // One character, as UTF-8.
    tile_collision collision;
    rect box; // In pixels from the cell's corner; by default the whole cell.
    double left_height, right_height; // Of a slope, in tiles from the cell's bottom, 0 to 1.
    double friction, restitution, surface_speed;
    double cost; // Of walking over it, from 1; or 0 if it has none of its own.
    value tags;  // A list of text.
    value spawn; // Null, or the entity to create in place of this tile.

    // A tile has no looks, or 1, or 4, 16 or 47 that its neighbours choose from, or one a frame.
    const tile_variants *looks;
    int look_count;
    double fps;        // Above 0 when the looks are frames.
    const bool *joins; // Of an autotile, by tile number: which neighbours it runs into.
} tile;

typedef struct tileset {
    asset_id image; // 0 draws nothing.
    int tile_size;
    int columns;       // Of pictures in the image.
    const tile *tiles; // Tile 0 is the empty one, ".".
    int tile_count;
    const value *inline_source; // NULL if it has a file of its own.
} tileset;

static inline const tileset *assets_tileset(const assets *cache, asset_id id)
{
    return assets_get(cache, id, ASSET_TILESET);
}

// For the cache. It keeps parts of `source`, which must be the cache's own.
const tileset *tileset_parse(assets *cache, const value *source, diag *err);
// The same for one that is written in place of a path. It copies `source`.
asset_id tileset_load_inline(assets *cache, const value *source, diag *err);

// The number of the tile whose symbol is the `length` bytes at `symbol`, or -1.
int tileset_find(const tileset *set, const char *symbol, size_t length);
// Fills `err` for a symbol that tileset_find does not know, and returns false.
bool tileset_no_such_tile(const tileset *set, const char *symbol, size_t length, source_pos at,
                          diag *err);
