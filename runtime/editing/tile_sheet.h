// The rows of a tilemap, taken out of the text to be painted on. Unlike the preview's map, it still
// has the tiles that stand for entities. Rows keep their own lengths, and their blanks.
#pragma once

#include "engine/tilemap/tilemap.h"
#include "runtime/editing/workspace.h"

// A tile's symbol: the bytes of one character, and then zeroes.
typedef struct tile_symbol {
    char text[5];
} tile_symbol;

#define EMPTY_TILE ((tile_symbol){ "." })

typedef struct tile_cell {
    int col, row;
} tile_cell;

typedef struct tile_sheet {
    spot map;
    int width, height;
    tile_symbol *cells; // Row by row. Those past the end of a short row are all zero.
} tile_sheet;

// Whether `id` is a map that the editor may paint. If not, it says why.
bool tile_sheet_may_open(workspace *ws, spot id);
// The sheet is in `ws->space`.
bool tile_sheet_open(workspace *ws, spot id, tile_sheet *out);
// Writes the rows that have changed.
void tile_sheet_store(workspace *ws, const tile_sheet *sheet);

bool tile_sheet_holds(const tile_sheet *sheet, tile_cell at);
// Every kind of empty cell, and any outside the map, is EMPTY_TILE.
tile_symbol tile_sheet_get(const tile_sheet *sheet, tile_cell at);
bool tile_symbol_equal(tile_symbol a, tile_symbol b);
tile_symbol tile_symbol_of(const tile *kind);

// These pass over whatever is outside the map.
void tile_sheet_put(tile_sheet *sheet, tile_cell at, tile_symbol symbol);
void tile_sheet_line(tile_sheet *sheet, tile_cell from, tile_cell to, tile_symbol symbol);
void tile_sheet_rect(tile_sheet *sheet, tile_cell from, tile_cell to, tile_symbol symbol);
void tile_sheet_fill(tile_sheet *sheet, tile_cell from, tile_symbol symbol, arena *memory);

typedef struct tile_margins {
    int left, top, right, bottom;
} tile_margins;

// Adds cells on each side, or takes them away. The map moves, so that its tiles do not.
bool edit_resize_map(workspace *ws, spot id, tile_margins added);
// The cell of a previewed map at a point of the world, which may be far outside it.
tile_cell tile_cell_at(const preview *view, spot id, vec2 point);
