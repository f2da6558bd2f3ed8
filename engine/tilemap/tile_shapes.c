#include "engine/tilemap/tile_shapes.h"

tile_shapes tile_shapes_of(const assets *cache, const tilemap *grid)
{
    return grid->tileset ? (tile_shapes){ grid, assets_tileset(cache, grid->tileset)->tiles }
                         : (tile_shapes){ grid, NULL, grid->part->grid->palette };
}

static double overhang_of(const tile_shapes *all)
{
    return all->palette ? all->palette->overhang : 0;
}

bounds tile_shapes_bounds(const tile_shapes *all)
{
    const tilemap *grid = all->grid;
    cell_range range = { grid->first_col, grid->first_row, grid->first_col + grid->width - 1,
                         grid->first_row + grid->height - 1 };
    return bounds_grow(cell_bounds(&grid->layout, range), overhang_of(all));
}

cell_range tile_shapes_in(const tile_shapes *all, bounds area)
{
    return tilemap_cells_in(all->grid, bounds_grow(area, overhang_of(all)));
}

tile_skin tile_skin_of(const tile_shapes *all, int cell)
{
    if (all->tiles) {
        const tile *kind = &all->tiles[cell];
        return (tile_skin){ kind->collision, kind->friction, kind->restitution,
                            kind->surface_speed };
    }
    const level_tile *kind = level_tile_of(all->palette, (uint32_t)cell);
    return kind ? (tile_skin){ all->grid->collisions[cell >> CELL_SHIFT], kind->friction,
                               kind->restitution, kind->surface_speed }
                : (tile_skin){ TILE_PASSABLE };
}

int tile_piece_count(const tile_shapes *all, int cell)
{
    if (!cell || tile_skin_of(all, cell).collision == TILE_PASSABLE) {
        return 0;
    }
    int own = all->tiles ? 0 : level_tile_of(all->palette, (uint32_t)cell)->piece_count;
    return own ? own : 1;
}

static int trace_plain_tile(const tile *kind, double size, int col, int row, vec2 points[4])
{
    double left = col * size + kind->box.x, top = row * size + kind->box.y;
    double right = left + kind->box.width, bottom = top + kind->box.height;
    bool slope = kind->collision == TILE_SLOPE;
    points[0] = (vec2){ left, slope ? bottom - kind->left_height * size : top };
    points[1] = (vec2){ right, slope ? bottom - kind->right_height * size : top };
    points[2] = (vec2){ right, bottom };
    points[3] = (vec2){ left, bottom };
    return 4;
}

int tile_piece(const tile_shapes *all, int col, int row, int cell, int index,
               vec2 points[OUTLINE_PIECE_POINTS])
{
    if (all->tiles) {
        return trace_plain_tile(&all->tiles[cell], all->grid->tile_size, col, row, points);
    }
    const cell_layout *layout = &all->grid->layout;
    const level_tile *kind = level_tile_of(all->palette, (uint32_t)cell);
    if (kind->piece_count == 0) {
        return cell_outline(layout, col, row, points);
    }
    tile_placing placing =
        level_place_tile(layout, kind, (uint32_t)cell, cell_corner(layout, col, row));
    for (int i = 0; i < kind->pieces[index].count; i++) {
        points[i] = tile_placing_apply(&placing, kind->pieces[index].points[i]);
    }
    return kind->pieces[index].count;
}

bool tile_shapes_hold(const tile_shapes *all, vec2 point)
{
    cell_range range = tile_shapes_in(all, (bounds){ point, point });
    for (int row = range.first_row; row <= range.last_row; row++) {
        for (int col = range.first_col; col <= range.last_col; col++) {
            int cell = tilemap_cell(all->grid, col, row);
            tile_collision how = tile_skin_of(all, cell).collision;
            for (int i = 0;
                 (how == TILE_SOLID || how == TILE_SLOPE) && i < tile_piece_count(all, cell); i++) {
                vec2 points[OUTLINE_PIECE_POINTS];
                int count = tile_piece(all, col, row, cell, i, points);
                if (convex_holds(points, count, point)) {
                    return true;
                }
            }
        }
    }
    return false;
}
