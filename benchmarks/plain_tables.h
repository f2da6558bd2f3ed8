// The four-field script on plain tables, in the engine's own build of Lua.
#pragma once

#include <lua.h>

// The caller closes it.
lua_State *plain_tables_create(int count);
void plain_tables_tick(void *state);
double plain_tables_sum_x(lua_State *L);
