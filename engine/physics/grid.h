// A spatial hash of boxes, in levels whose cells double in size. A box is filed once: by its low
// corner, in the first level with cells as large as it is. So a huge box costs no more than a small
// one, and no search finds a box twice.
#pragma once

#include "engine/core/array.h"
#include "engine/core/bounds.h"
#include "engine/core/prefetch.h"

enum { GRID_LEVELS = 64 };

// Each has levels of its own, so a search for what is immovable never meets a crowd.
typedef enum grid_group { GRID_MOVABLE = 1, GRID_IMMOVABLE = 2, GRID_ALL = 3 } grid_group;

typedef ARRAY(int) index_list;

typedef struct grid_node {
    bounds box;
    uint64_t cell;      // A hash of the level and the cell.
    int next, previous; // In its bucket. Node 0 is never used, and means none.
    int level;          // From 1; 0 when it is not filed.
    int place;          // Among the members of that.
} grid_node;

// Set `memory` and zero the rest.
typedef struct spatial_hash {
    arena *memory;
    ARRAY(grid_node) nodes; // By the caller's own numbers.
    index_list buckets;
    index_list members[GRID_LEVELS];
    uint64_t levels; // A bit for each in use.
} spatial_hash;

// Files box number `id`, which is above 0, in place of what had that number.
void grid_put(spatial_hash *g, int id, bounds box, grid_group group);
void grid_remove(spatial_hash *g, int id);
// Refills `found`, growing it in `memory`, with the numbers of the boxes that meet `area`.
void grid_search(const spatial_hash *g, bounds area, grid_group groups, arena *memory,
                 index_list *found);
// Whether `test` is true of any of those. It changes nothing, so threads may share the grid.
bool grid_any(const spatial_hash *g, bounds area, grid_group groups,
              bool (*test)(void *context, int id), void *context);
// Draws the grid into the cache in one sweep, if that is quicker for so many searches.
void grid_warm(const spatial_hash *g, int searches);
// The cell that a box is filed in.
rect grid_cell_of(const spatial_hash *g, int id);
void grid_free(spatial_hash *g);
