// Writes the reference manual from the same tables that the engine runs on.
#pragma once

#include "bindings/catalog.h"

// As Markdown.
void reference_write(catalog *known, FILE *out);
