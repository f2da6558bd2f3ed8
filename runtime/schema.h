// JSON Schemas of a game's files: runtime/data/formats.json, completed from the engine's tables.
#pragma once

#include "bindings/catalog.h"

// The schema of one kind of file, such as "scene", which refers to nothing outside itself. With
// `kind` NULL, a document whose "$defs" has every kind. It lasts as long as the catalog.
value schema_build(catalog *known, const char *kind);
