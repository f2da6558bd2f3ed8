// Lua's data as the body of a save. It comes back exactly: integers and floats, the types of keys,
// any bytes in a string, and tables that are shared or hold themselves. Metatables are not kept.
#pragma once

#include <lua.h>

#include "engine/core/files.h"

// Raises an error, with the path to it, for anything that is not data. The result lasts until the
// next call.
file_data save_data_encode(lua_State *L, int index);
// Pushes the table, or returns false and pushes nothing.
bool save_data_decode(lua_State *L, file_data data);
