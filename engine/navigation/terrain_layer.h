// One tilemap as navigation sees it: what each of its tiles costs, and where its cells lie.
#pragma once

#include "engine/ecs/transform.h"
#include "engine/tilemap/tilemap.h"

// The cost of what cannot be crossed. Being above every other, it survives taking a maximum.
#define NAV_BLOCKED INFINITY

typedef struct terrain_layer {
    entity e;
    pose at;
    cell_range covered; // The cells that count as part of the map.
    // By tile number: 0 for a tile that leaves the cost to the layers below it.
    ARRAY(float) costs;
    int shift;      // From what a cell holds to its tile's number.
    float dearest;  // Of the costs that do not block; 0 if it has none.
    bool has_walls; // Whether any tile blocks, in use or not.

    // The cells as they were last painted, to find those that have been edited.
    ARRAY(uint32_t) cells;
    uint64_t cell_sum;
} terrain_layer;

// Checks the form of a table of costs by name, which may be NULL.
bool terrain_check_costs(const value *costs, const char *what, diag *err);
// Whether a tile of this tilemap has the name that `search` is for. It offers all that they have.
bool terrain_layer_knows(const world *w, const tilemap *grid, suggestion *search);

// `e` must have cells. False, with nothing to free, if it is not `needed` and none of its tiles
// blocks or has a cost.
bool terrain_layer_read(world *w, entity e, const value *costs, bool needed, terrain_layer *out);
void terrain_layer_free(arena *memory, terrain_layer *layer);

static inline float terrain_layer_cost(const terrain_layer *layer, int cell)
{
    return cell >> layer->shift < layer->costs.count ? layer->costs.items[cell >> layer->shift] : 0;
}
