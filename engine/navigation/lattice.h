// Upright cells of one size. Navigation measures in these: the cell (i, j) reaches from the point
// (i, j) to (i + 1, j + 1).
#pragma once

#include "engine/assets/cell_layout.h"

// In cells. Shapes that overlap by less than this only touch.
#define LATTICE_SLACK 1e-6

typedef struct lattice {
    vec2 origin, cell; // In the world.
    int width, height;
} lattice;

static inline vec2 lattice_from_world(const lattice *cells, vec2 point)
{
    return (vec2){ (point.x - cells->origin.x) / cells->cell.x,
                   (point.y - cells->origin.y) / cells->cell.y };
}

static inline vec2 lattice_to_pixels(const lattice *cells, vec2 step)
{
    return (vec2){ step.x * cells->cell.x, step.y * cells->cell.y };
}

static inline vec2 lattice_to_world(const lattice *cells, vec2 point)
{
    return vec2_add(cells->origin, lattice_to_pixels(cells, point));
}

static inline cell_range lattice_all(const lattice *cells)
{
    return (cell_range){ 0, 0, cells->width - 1, cells->height - 1 };
}

// Those of `within`, which has no negative cell, that `box` overlaps. The range may be empty.
static inline cell_range lattice_overlap(cell_range within, bounds box)
{
    // Adding 1 keeps each number positive, and so lets the conversion round it down.
    return (cell_range){
        (int)clamp(box.low.x + LATTICE_SLACK, within.first_col, within.last_col + 1),
        (int)clamp(box.low.y + LATTICE_SLACK, within.first_row, within.last_row + 1),
        (int)clamp(box.high.x - LATTICE_SLACK + 1, within.first_col, within.last_col + 1) - 1,
        (int)clamp(box.high.y - LATTICE_SLACK + 1, within.first_row, within.last_row + 1) - 1,
    };
}
