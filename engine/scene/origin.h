// Where an entity was described, so that a reload can read that description again. Entities have
// one only in a game that is reloadable.
#pragma once

#include "engine/assets/tileset.h"
#include "engine/ecs/world.h"

typedef enum origin_kind {
    ORIGIN_LISTED,   // Among a scene's entities, or among the children of `maker`.
    ORIGIN_SPAWNED,  // By a script.
    ORIGIN_TILE,     // From a cell of the map `maker`.
    ORIGIN_IMPORTED, // A layer or an object of an editor's map. `maker` is its parent, if any.
} origin_kind;

typedef struct origin {
    origin_kind kind;
    entity maker;
    int index;                       // In that list.
    const value *source, *overrides; // What the script gave; owned.
    const tile *stood_for;
    int col, row;
} origin;

extern const component_type origin_type;

// It copies the values, less whatever is opaque in them.
void origin_set(world *w, entity e, const origin *from);
