// The parts of Lua's standard library that the engine replaces, so that they give the same results
// in every run and on every platform.
#pragma once

#include <lua.h>
#include <stdbool.h>

// Each pushes its library.
int math_open(lua_State *L);
int os_open(lua_State *L);
int table_open(lua_State *L);
int string_open(lua_State *L);

// `tostring` and `print`.
int text_tostring(lua_State *L);
int text_print(lua_State *L);

// Pushes a number as "%a" or "%q" would on Linux. `spec` follows the "%". It returns false, and
// pushes nothing, for what Lua should be left to format or refuse.
bool portable_push_hex(lua_State *L, double number, const char *spec);
// For the string library, on top of the stack.
void portable_wrap_packing(lua_State *L);

// These two work on the table on top of the stack.

void library_set(lua_State *L, const char *name, lua_CFunction function);
// Replaces a function with `wrapper`, which has the original as its upvalue.
void library_wrap(lua_State *L, const char *name, lua_CFunction wrapper);

// Runs that original in place of its wrapper, so that its errors name the script's call.
static inline int library_call_original(lua_State *L)
{
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}
