// What it costs to cross each part of a scene's tilemaps, flattened onto one lattice.
//
// The lattice is the maps' own cells where those are upright rectangles. Isometric, hexagonal and
// turned maps get small squares instead, of which a wall blocks all that it overlaps.
#pragma once

#include "engine/navigation/lattice.h"
#include "engine/navigation/terrain_layer.h"
#include "engine/navigation/terrain_objects.h"

enum { TERRAIN_CELL_LIMIT = 4096 * 4096 };

// Set the first two, and zero the rest.
typedef struct terrain {
    entity map;               // Only this tilemap and those under it count; with none, all do.
    const value *named_costs; // May be NULL.

    lattice cells;  // It has none where no tilemap has anything to go round.
    float *costs;   // Row by row: from 1, or NAV_BLOCKED.
    float dearest;  // No cost that is not blocked is above it.
    uint64_t stamp; // A hash of the lattice and its costs.

    ARRAY(terrain_layer) layers; // Oldest first.
    wall_list objects;
    uint64_t sources; // A hash of which tilemaps and objects there are.
} terrain;

// Whether a tilemap or an object has come, gone, moved or been reloaded since terrain_build.
bool terrain_is_stale(world *w, const terrain *ground);
bool terrain_build(world *w, terrain *ground, scratch *space, diag *err);
// Catches up with edited cells. False if no cost has changed; else `changed` holds all that have.
bool terrain_update(world *w, terrain *ground, cell_range *changed);
// Leaves it stale.
void terrain_clear(arena *memory, terrain *ground);

// For terrain.c: works out the costs of these cells afresh.
void terrain_paint(const world *w, terrain *ground, cell_range range);
// The box on the lattice round one in the layer's own space.
bounds terrain_box_of(const terrain *ground, const terrain_layer *layer, bounds own);
