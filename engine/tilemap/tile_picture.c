// Which picture a cell shows. It follows from the cells and the time, so nothing is stored, and
// editing a cell mends its neighbours' edges by itself.
#include "engine/tilemap/tilemap.h"

#include "engine/core/array.h"
#include "engine/core/hash.h"

enum { NORTH = 1, EAST = 4, SOUTH = 16, WEST = 64 }; // The corners are the bits between.

// Clockwise from north, a bit for each neighbour that the tile runs into. So does the map's edge.
static unsigned joined_neighbours(const tilemap *grid, const tile *kind, int col, int row)
{
    static const int steps[8][2] = { { 0, -1 }, { 1, -1 }, { 1, 0 },  { 1, 1 },
                                     { 0, 1 },  { -1, 1 }, { -1, 0 }, { -1, -1 } };
    unsigned mask = 0;
    for (int i = 0; i < 8; i++) {
        int x = col + steps[i][0];
        int y = row + steps[i][1];
        mask |= (unsigned)(!tilemap_holds(grid, x, y) || kind->joins[tilemap_cell(grid, x, y)])
                << i;
    }
    return mask;
}

// A corner counts only between two joined sides, which leaves these 47 masks.
static int blob_look(unsigned mask)
{
    static const uint8_t masks[] = { 0,   1,   4,   5,   7,   16,  17,  20,  21,  23,  28,  29,
                                     31,  64,  65,  68,  69,  71,  80,  81,  84,  85,  87,  92,
                                     93,  95,  112, 113, 116, 117, 119, 124, 125, 127, 193, 197,
                                     199, 209, 213, 215, 221, 223, 241, 245, 247, 253, 255 };
    unsigned sides = mask & (NORTH | EAST | SOUTH | WEST);
    unsigned corners = sides << 1 & (sides >> 1 | sides << 7);
    int look = COUNT_OF(masks) - 1;
    while (masks[look] != (sides | (mask & corners))) {
        look--;
    }
    return look;
}

static int autotile_look(int look_count, unsigned mask)
{
    int east = (mask & EAST) != 0;
    int west = (mask & WEST) != 0;
    if (look_count == 4) {
        return west ? 3 - east : east;
    }
    if (look_count == 16) {
        return ((mask & NORTH) != 0) + 2 * east + 4 * ((mask & SOUTH) != 0) + 8 * west;
    }
    return blob_look(mask);
}

int tilemap_picture(const tilemap *grid, const tileset *set, int col, int row, double seconds)
{
    const tile *kind = &set->tiles[tilemap_cell(grid, col, row)];
    int look = 0;
    if (kind->look_count == 0) {
        return -1;
    }
    if (kind->fps > 0) {
        look = (int)fmod(seconds * kind->fps + 1e-9, kind->look_count);
    } else if (kind->look_count > 1) {
        look = autotile_look(kind->look_count, joined_neighbours(grid, kind, col, row));
    }
    const tile_variants *variants = &kind->looks[look];
    if (variants->count == 1) {
        return variants->pictures[0];
    }
    uint64_t scatter = hash_integer(hash_integer(HASH_START, (uint64_t)col), (uint64_t)row);
    return variants->pictures[scatter % (uint64_t)variants->count];
}
