// Paints the layers of a terrain onto its lattice: first the ground, and then the walls.
#include "engine/navigation/terrain.h"

#include "engine/core/hash.h"
#include "engine/tilemap/tile_shapes.h"

static vec2 corner_of(bounds box, int corner)
{
    return (vec2){ corner & 1 ? box.high.x : box.low.x, corner & 2 ? box.high.y : box.low.y };
}

static vec2 to_lattice(const terrain *ground, const terrain_layer *layer, vec2 own)
{
    return lattice_from_world(&ground->cells, pose_to_world(&layer->at, own));
}

static vec2 to_layer(const terrain *ground, const terrain_layer *layer, vec2 point)
{
    return pose_to_local(&layer->at, lattice_to_world(&ground->cells, point));
}

bounds terrain_box_of(const terrain *ground, const terrain_layer *layer, bounds own)
{
    vec2 first = to_lattice(ground, layer, own.low);
    bounds box = { first, first };
    for (int corner = 1; corner < 4; corner++) {
        box = bounds_include(box, to_lattice(ground, layer, corner_of(own, corner)));
    }
    return box;
}

static float *row_of(const terrain *ground, int row)
{
    return &ground->costs[(size_t)row * (size_t)ground->cells.width];
}

// Each cell takes the cost of the tile at its centre.
static void paint_ground(terrain *ground, const terrain_layer *layer, const tilemap *grid,
                         cell_range range)
{
    cell_range own = layer->covered;
    range = lattice_overlap(range, terrain_box_of(ground, layer, cell_bounds(&grid->layout, own)));
    for (int row = range.first_row; row <= range.last_row; row++) {
        float *costs = row_of(ground, row);
        for (int col = range.first_col; col <= range.last_col; col++) {
            vec2 at =
                cell_at(&grid->layout, to_layer(ground, layer, (vec2){ col + 0.5, row + 0.5 }));
            if (at.x < own.first_col || at.x > own.last_col || at.y < own.first_row ||
                at.y > own.last_row) {
                continue;
            }
            float cost = terrain_layer_cost(layer, tilemap_cell(grid, (int)at.x, (int)at.y));
            if (cost > 0 && cost != NAV_BLOCKED) {
                costs[col] = cost;
            } else if (costs[col] == NAV_BLOCKED) {
                costs[col] = 1;
            }
        }
    }
}

// The box round the part of a convex outline that lies in a row.
static bounds part_in_row(const vec2 *points, int count, int row)
{
    bounds part = { { INFINITY, row }, { -INFINITY, row + 1 } };
    for (int i = 0; i < count; i++) {
        vec2 a = points[i], b = points[i + 1 < count ? i + 1 : 0];
        if (a.y != b.y && max_of(a.y, b.y) >= row && min_of(a.y, b.y) <= row + 1) {
            for (int end = 0; end < 2; end++) {
                double x = lerp(a.x, b.x, clamp((row + end - a.y) / (b.y - a.y), 0, 1));
                part = bounds_include(part, (vec2){ x, row });
            }
        }
    }
    return part;
}

// `points` are in the space of `frame`, and are overwritten.
static void block_outline(terrain *ground, const pose *frame, vec2 *points, int count,
                          cell_range range)
{
    bounds box = { { INFINITY, INFINITY }, { -INFINITY, -INFINITY } };
    for (int i = 0; i < count; i++) {
        points[i] = lattice_from_world(&ground->cells, pose_to_world(frame, points[i]));
        box = bounds_include(box, points[i]);
    }
    range = lattice_overlap(range, box);
    for (int row = range.first_row; row <= range.last_row; row++) {
        cell_range span = range.first_row == range.last_row
                              ? range
                              : lattice_overlap(range, part_in_row(points, count, row));
        for (int col = span.first_col; col <= span.last_col; col++) {
            row_of(ground, row)[col] = NAV_BLOCKED;
        }
    }
}

// A solid tile blocks what its shapes overlap, and one that is only forbidden blocks its cell.
static void block_tile(terrain *ground, const terrain_layer *layer, const tile_shapes *shapes,
                       int col, int row, cell_range range)
{
    vec2 points[OUTLINE_PIECE_POINTS];
    int cell = tilemap_cell(shapes->grid, col, row);
    tile_collision how =
        tilemap_collides(shapes->grid) ? tile_skin_of(shapes, cell).collision : TILE_PASSABLE;
    if (how != TILE_SOLID && how != TILE_SLOPE) {
        int count = cell_outline(&shapes->grid->layout, col, row, points);
        block_outline(ground, &layer->at, points, count, range);
        return;
    }
    for (int i = 0; i < tile_piece_count(shapes, cell); i++) {
        block_outline(ground, &layer->at, points, tile_piece(shapes, col, row, cell, i, points),
                      range);
    }
}

static void paint_walls(terrain *ground, const terrain_layer *layer, const tile_shapes *shapes,
                        cell_range range)
{
    bounds box = { { range.first_col, range.first_row },
                   { range.last_col + 1, range.last_row + 1 } };
    vec2 first = to_layer(ground, layer, box.low);
    bounds area = { first, first };
    for (int corner = 1; corner < 4; corner++) {
        area = bounds_include(area, to_layer(ground, layer, corner_of(box, corner)));
    }
    cell_range near = tile_shapes_in(shapes, area);
    for (int row = near.first_row; row <= near.last_row; row++) {
        for (int col = near.first_col; col <= near.last_col; col++) {
            if (terrain_layer_cost(layer, tilemap_cell(shapes->grid, col, row)) == NAV_BLOCKED) {
                block_tile(ground, layer, shapes, col, row, range);
            }
        }
    }
}

// A cost of 0, which a cell has until it is first painted, adds nothing.
static uint64_t hash_costs(const terrain *ground, cell_range range)
{
    uint64_t sum = 0;
    for (int row = range.first_row; row <= range.last_row; row++) {
        for (int col = range.first_col; col <= range.last_col; col++) {
            float cost = row_of(ground, row)[col];
            uint64_t place = hash_integer(HASH_START, (uint64_t)row << 32 | (uint64_t)col);
            sum += cost > 1 ? hash_number(place, cost) : 0;
        }
    }
    return sum;
}

void terrain_paint(const world *w, terrain *ground, cell_range range)
{
    const terrain_layer *layers = ground->layers.items;
    ground->stamp -= hash_costs(ground, range);
    for (int row = range.first_row; row <= range.last_row; row++) {
        for (int col = range.first_col; col <= range.last_col; col++) {
            row_of(ground, row)[col] = NAV_BLOCKED; // Until a layer turns out to cover it.
        }
    }
    for (int i = 0; i < ground->layers.count; i++) {
        paint_ground(ground, &layers[i], world_get(w, layers[i].e, &tilemap_type), range);
    }
    for (int i = 0; i < ground->layers.count; i++) {
        tile_shapes shapes =
            tile_shapes_of(w->context->assets, world_get(w, layers[i].e, &tilemap_type));
        paint_walls(ground, &layers[i], &shapes, range);
    }
    for (int i = 0; i < ground->objects.count; i++) {
        outline_piece wall = ground->objects.items[i];
        block_outline(ground, &(pose){ .scale_x = 1, .scale_y = 1 }, wall.points, wall.count,
                      range);
    }
    ground->stamp += hash_costs(ground, range);
}
