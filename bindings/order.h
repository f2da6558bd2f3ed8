// The one order of a table's keys: positive integers, other integers, floats, strings by their
// bytes, false, true, and then objects by creation.
#pragma once

#include <lua.h>

// Makes the cache of sorted keys, or empties it.
void order_reset(lua_State *L);

// `pairs` and `next`.
int order_pairs(lua_State *L);
int order_next(lua_State *L);

// As lua_next, but in order.
int order_step(lua_State *L, int index);
