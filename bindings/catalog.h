// The components and layers that the manual, the type stubs and the schemas describe: the engine's,
// or all that one game has.
#pragma once

#include "engine/ecs/world.h"
#include "engine/game/project.h"

typedef struct catalog {
    const component_type **types; // Without the internal ones. Ends with NULL.
    const layer_table *layers;
    bool complete; // False without a game, which may then have any other components and layers.
    scratch space; // Lasts as long as the catalog.
    world *w;      // Empty. Reading a default needs one.
} catalog;

// `source` may be NULL, and must outlive the result. NULL on failure.
catalog *catalog_create(const project *source, diag *err);
void catalog_destroy(catalog *known);

// Null for a field that is read-only or computed.
value catalog_default(catalog *known, const component_type *type, const field *f);
// What a component is for. A game's own have no words of their own.
const char *catalog_doc(const component_type *type);
