// The parts of the JSON Schemas that follow from the engine's tables.
#pragma once

#include "bindings/catalog.h"

// `plain` is the schema of an entity with no components. The result has them all.
value schema_of_entity(catalog *known, const value *plain);
value schema_of_layer(catalog *known);
value schema_of_binding(scratch *space);
