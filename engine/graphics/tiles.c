#include "engine/graphics/tiles.h"

#include <string.h>

#include "engine/core/sort.h"

typedef struct brush {
    draw_list *list;
    const draw_space *space;
    const tilemap *grid;
    double seconds;
    color tint;
    tile_choice choice;
} brush;

static bool is_chosen(const brush *b, const value *tags)
{
    bool found = false;
    for (int i = 0; i < tags->count && !found; i++) {
        found = strcmp(tags->items[i].text, b->choice.tag) == 0;
    }
    return found == b->choice.has;
}

static texel_box texels_of(rect source)
{
    return (texel_box){ (uint16_t)source.x, (uint16_t)source.y, (uint16_t)(source.x + source.width),
                        (uint16_t)(source.y + source.height) };
}

static void draw_rows(const brush *b, const tileset *set, cell_range range)
{
    int size = set->tile_size;
    paint fill = { .image = set->image, b->tint, (uint8_t)b->grid->blend };
    for (int row = range.first_row; row <= range.last_row && set->image; row++) {
        for (int col = range.first_col;
             col <= range.last_col && b->list->quads.count < DRAW_LIST_LIMIT; col++) {
            if (tilemap_chunk_is_empty(b->grid, col, row)) {
                col |= TILEMAP_CHUNK_SIZE - 1;
                continue;
            }
            int picture = tilemap_picture(b->grid, set, col, row, b->seconds);
            if (picture >= 0 && (!b->choice.tag ||
                                 is_chosen(b, &set->tiles[tilemap_cell(b->grid, col, row)].tags))) {
                int top = picture / set->columns * size;
                fill.source = texels_of((rect){ picture % set->columns * size, top, size, size });
                vec2 corners[4];
                draw_space_box(b->space, vec2_scale((vec2){ col, row }, size),
                               vec2_scale((vec2){ col + 1, row + 1 }, size), corners);
                draw_list_add(b->list, corners, &fill);
            }
        }
    }
}

static void draw_tile(const brush *b, const level_tile *kind, const tile_placing *placing,
                      double alpha)
{
    paint fill = { texels_of(kind->source), kind->image,
                   color_fade(kind->image ? b->tint : color_multiply(b->tint, kind->shade), alpha),
                   (uint8_t)b->grid->blend };
    bool upright = placing->across.x * placing->across.y == 0;
    vec2 corners[4];
    for (int i = 0; i < 4; i++) {
        vec2 point = tile_placing_apply(placing, (vec2){ i == 1 || i == 2 ? kind->source.width : 0,
                                                         i >= 2 ? kind->source.height : 0 });
        corners[i] = upright ? draw_space_corner(b->space, point)
                             : draw_space_point(b->space, point.x, point.y);
    }
    draw_list_add(b->list, corners, &fill);
}

static void draw_cell(const brush *b, int col, int row)
{
    const level_grid *given = b->grid->part->grid;
    uint32_t cell = (uint32_t)tilemap_cell(b->grid, col, row);
    const level_tile *placed = cell ? given->palette->tiles[cell >> CELL_SHIFT] : NULL;
    if (placed && (!b->choice.tag || is_chosen(b, &placed->tags))) {
        const level_tile *kind = level_tile_frame(placed, b->seconds);
        tile_placing placing =
            level_place_tile(&given->layout, kind, cell, cell_corner(&given->layout, col, row));
        draw_tile(b, kind, &placing, 1);
    }
}

// Diagonal by diagonal, each from the left.
static void draw_isometric(const brush *b, cell_range range)
{
    for (int sum = range.first_col + range.first_row; sum <= range.last_col + range.last_row;
         sum++) {
        int last = (int)min_of(range.last_col, sum - range.first_row);
        for (int col = (int)max_of(range.first_col, sum - range.last_row); col <= last; col++) {
            draw_cell(b, col, sum - col);
        }
    }
}

static void draw_cells(const brush *b, cell_range range)
{
    const cell_layout *layout = &b->grid->layout;
    for (int y = 0; y <= range.last_row - range.first_row && b->list->quads.count < DRAW_LIST_LIMIT;
         y++) {
        int row = layout->upwards ? range.last_row - y : range.first_row + y;
        // The columns that are moved down come after the rest of their row.
        for (int lower = 0; lower <= layout->staggers_cols; lower++) {
            for (int x = 0; x <= range.last_col - range.first_col; x++) {
                int col = layout->leftwards ? range.last_col - x : range.first_col + x;
                if (!layout->staggers_cols || cell_is_staggered(layout, col, row) == lower) {
                    draw_cell(b, col, row);
                }
            }
        }
    }
}

// Lists the stamps of the cells that are as the file has them, and draws the other cells.
static int gather_stamps(const brush *b, cell_range range, uint64_t *found)
{
    const level_grid *given = b->grid->part->grid;
    int count = 0;
    for (int row = range.first_row; row <= range.last_row; row++) {
        for (int col = range.first_col; col <= range.last_col; col++) {
            size_t index = tilemap_index(b->grid, col, row);
            if (b->grid->cells[index] != given->cells[index]) {
                draw_cell(b, col, row);
                continue;
            }
            for (int i = given->stamp_starts[index]; i < given->stamp_starts[index + 1]; i++) {
                found[count++] = (uint64_t)given->stamp_order[i];
            }
        }
    }
    return count;
}

static void draw_stamps(const brush *b, cell_range range)
{
    const level_grid *given = b->grid->part->grid;
    int room = 0;
    for (int row = range.first_row; row <= range.last_row; row++) {
        room += given->stamp_starts[tilemap_index(b->grid, range.last_col, row) + 1] -
                given->stamp_starts[tilemap_index(b->grid, range.first_col, row)];
    }
    scratch_mark mark = scratch_save(&b->list->space);
    uint64_t *found = scratch_new(&b->list->space, uint64_t, room + 1);
    int count = gather_stamps(b, range, found);
    sort_integers(found, count);
    for (int i = 0; i < count; i++) {
        const level_stamp *stamp = &given->stamps[found[i]];
        if (b->choice.tag && !is_chosen(b, &stamp->tile->tags)) {
            continue;
        }
        cell_layout own = { .size = { stamp->tile->source.width, stamp->tile->source.height } };
        tile_placing placing = level_place_tile(&own, stamp->tile, stamp->flips, stamp->place);
        draw_tile(b, stamp->tile, &placing, stamp->alpha);
    }
    scratch_rewind(&b->list->space, mark);
}

void tiles_draw(draw_list *list, const draw_space *space, const assets *cache, const tilemap *grid,
                bounds seen, double seconds, tile_choice choice)
{
    brush b = { list,  space, grid, seconds, color_fade(grid->color, space->alpha * grid->alpha),
                choice };
    const level_grid *given = grid->tileset ? NULL : grid->part->grid;
    cell_range range = tilemap_cells_in(
        grid,
        bounds_grow(seen, given ? max_of(given->palette->overhang, given->stamp_overhang) : 0));
    if (range.last_col < range.first_col || range.last_row < range.first_row) {
        return;
    }
    if (!given) {
        draw_rows(&b, assets_tileset(cache, grid->tileset), range);
    } else if (given->stamps) {
        draw_stamps(&b, range);
    } else {
        (grid->layout.orientation == CELLS_ISOMETRIC ? draw_isometric : draw_cells)(&b, range);
    }
}
