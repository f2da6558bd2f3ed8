#include "engine/assets/cell_layout.h"

#define FURTHEST_CELL 1e9

static bool staggers(const cell_layout *layout)
{
    return layout->orientation == CELLS_STAGGERED || layout->orientation == CELLS_HEXAGONAL;
}

bool cell_is_staggered(const cell_layout *layout, int col, int row)
{
    return staggers(layout) && ((layout->staggers_cols ? col : row) & 1) != layout->staggers_even;
}

static vec2 stagger_of(const cell_layout *layout)
{
    vec2 step = layout->staggers_cols ? layout->per_row : layout->per_col;
    return vec2_scale(step, staggers(layout) ? 0.5 : 0);
}

vec2 cell_corner(const cell_layout *layout, int col, int row)
{
    vec2 corner =
        vec2_along(vec2_along(layout->origin, layout->per_col, col), layout->per_row, row);
    return cell_is_staggered(layout, col, row) ? vec2_add(corner, stagger_of(layout)) : corner;
}

int cell_outline(const cell_layout *layout, int col, int row, vec2 points[6])
{
    vec2 corner = cell_corner(layout, col, row);
    if (layout->orientation == CELLS_ORTHOGONAL || layout->orientation == CELLS_OBLIQUE) {
        points[0] = corner;
        points[1] = vec2_add(corner, layout->per_col);
        points[2] = vec2_add(points[1], layout->per_row);
        points[3] = vec2_add(corner, layout->per_row);
        return 4;
    }
    // A diamond is a hexagon whose sides have no length.
    vec2 half = vec2_scale(layout->size, 0.5);
    double side = layout->side / 2;
    const vec2 pointed[] = { { 0, -half.y }, { half.x, -side }, { half.x, side } };
    const vec2 flat[] = { { side, -half.y }, { half.x, 0 }, { side, half.y } };
    for (int i = 0; i < 6; i++) {
        points[i] = vec2_along(vec2_add(corner, half),
                               (layout->staggers_cols ? flat : pointed)[i % 3], i < 3 ? 1 : -1);
    }
    return 6;
}

// In columns and rows, without any stagger.
static vec2 to_cells(const cell_layout *layout, vec2 point)
{
    vec2 offset = vec2_sub(point, layout->origin);
    double area = vec2_cross(layout->per_col, layout->per_row);
    return (vec2){ vec2_cross(offset, layout->per_row) / area,
                   vec2_cross(layout->per_col, offset) / area };
}

static int confine(double cell)
{
    return (int)clamp(cell, -FURTHEST_CELL, FURTHEST_CELL);
}

// An oblique cell leans out of its box.
static bounds reach_of(const cell_layout *layout)
{
    bounds reach = { { 0 }, layout->size };
    if (layout->orientation == CELLS_OBLIQUE) {
        reach = bounds_sweep(reach, (vec2){ layout->per_row.x, layout->per_col.y });
    }
    return bounds_sweep(reach, stagger_of(layout));
}

cell_range cell_range_of(const cell_layout *layout, bounds area)
{
    bounds reach = reach_of(layout);
    vec2 low = vec2_sub(area.low, reach.high), high = vec2_sub(area.high, reach.low);
    vec2 first = to_cells(layout, low);
    bounds range = bounds_include((bounds){ first, first }, to_cells(layout, high));
    range = bounds_include(range, to_cells(layout, (vec2){ low.x, high.y }));
    range = bounds_include(range, to_cells(layout, (vec2){ high.x, low.y }));
    return (cell_range){ confine(ceil(range.low.x)), confine(ceil(range.low.y)),
                         confine(floor(range.high.x)), confine(floor(range.high.y)) };
}

bounds cell_bounds(const cell_layout *layout, cell_range range)
{
    vec2 start = vec2_along(vec2_along(layout->origin, layout->per_col, range.first_col),
                            layout->per_row, range.first_row);
    bounds reach = reach_of(layout);
    bounds box = { vec2_add(start, reach.low), vec2_add(start, reach.high) };
    box = bounds_sweep(box, vec2_scale(layout->per_col, (double)range.last_col - range.first_col));
    return bounds_sweep(box, vec2_scale(layout->per_row, (double)range.last_row - range.first_row));
}

vec2 cell_at(const cell_layout *layout, vec2 point)
{
    if (!staggers(layout)) {
        point.x -= layout->orientation == CELLS_ISOMETRIC ? layout->size.x / 2 : 0;
        vec2 cell = to_cells(layout, point);
        return (vec2){ floor(cell.x), floor(cell.y) };
    }
    cell_range near = cell_range_of(layout, (bounds){ point, point });
    for (int row = near.first_row; row <= near.last_row; row++) {
        for (int col = near.first_col; col <= near.last_col; col++) {
            vec2 points[6];
            int count = cell_outline(layout, col, row, points);
            if (convex_holds(points, count, point)) {
                return (vec2){ col, row };
            }
        }
    }
    return (vec2){ near.last_col, near.last_row };
}
