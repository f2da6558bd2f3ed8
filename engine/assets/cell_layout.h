// Where the cells of a map lie.
#pragma once

#include "engine/core/bounds.h"

// In the order of Tiled's names for them.
typedef enum cell_orientation {
    CELLS_ORTHOGONAL,
    CELLS_ISOMETRIC,
    CELLS_STAGGERED,
    CELLS_HEXAGONAL,
    CELLS_OBLIQUE
} cell_orientation;

typedef struct cell_layout {
    cell_orientation orientation;
    vec2 size; // Of a cell's box.
    // Each column and each row moves a box on by these, from `origin`.
    vec2 origin, per_col, per_row;
    // Every other row, or column, is moved by half a cell.
    bool staggers_cols, staggers_even;
    double side;             // Of a hexagon.
    bool leftwards, upwards; // The order of painting.
} cell_layout;

// Inclusive.
typedef struct cell_range {
    int first_col, first_row, last_col, last_row;
} cell_range;

static inline cell_layout cell_layout_square(double side)
{
    return (cell_layout){ .size = { side, side }, .per_col = { side, 0 }, .per_row = { 0, side } };
}

static inline cell_range cell_range_join(cell_range a, cell_range b)
{
    return (cell_range){ (int)min_of(a.first_col, b.first_col),
                         (int)min_of(a.first_row, b.first_row), (int)max_of(a.last_col, b.last_col),
                         (int)max_of(a.last_row, b.last_row) };
}

bool cell_is_staggered(const cell_layout *layout, int col, int row);
// The top-left of its box.
vec2 cell_corner(const cell_layout *layout, int col, int row);
// Clockwise. Returns how many points it has.
int cell_outline(const cell_layout *layout, int col, int row, vec2 points[6]);
// At least the cells whose boxes meet `area`.
cell_range cell_range_of(const cell_layout *layout, bounds area);
// Around the boxes of these cells.
bounds cell_bounds(const cell_layout *layout, cell_range range);
// The column and the row whose outline holds a point.
vec2 cell_at(const cell_layout *layout, vec2 point);
