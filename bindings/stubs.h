// Writes what a Lua language server needs to know of the engine, from the tables that it runs on.
#pragma once

#include "bindings/catalog.h"

// As one file of LuaCATS annotations.
void stubs_write(catalog *known, FILE *out);
