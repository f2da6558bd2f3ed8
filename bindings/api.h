// The tables that declare what scripts can call: how they are read, and how they are given to Lua.
#pragma once

#include <lua.h>
#include <stdbool.h>

// Each function is declared once, for Lua and for the manual.
typedef struct api_function {
    const char *signature; // "find(name: string): Entity?". Without brackets it is a field.
    lua_CFunction call;    // NULL for a field, which its module serves itself.
    const char *doc;
} api_function;

typedef struct api_module {
    const char *name, *doc;
    const api_function *functions; // Ends at an entry without a signature.
} api_module;

// These give NULL if there is none. `modules` ends with NULL, and `module` may be NULL.
const api_module *api_find_module(const api_module *const *modules, const char *name);
const api_function *api_find_function(const api_module *module, const char *name);
const api_function *api_find_call(const api_module *module, lua_CFunction call);

// Of the name that its signature starts with.
int api_name_length(const api_function *f);
bool api_is_callable(const api_function *f);
// A signature's parameters and results are items. The parameters end at one that starts with ')',
// and the results at an empty one.
const char *api_first_parameter(const api_function *f);
const char *api_next_item(const char *item);
int api_item_length(const char *item);

// Adds the functions to the table on top of the stack.
void api_register(lua_State *L, const api_function *functions);
// Pushes a table of the module's functions, in which a wrong name is an error.
void api_push_module(lua_State *L, const api_module *module);
// The module whose metatable is on top of the stack, or NULL.
const api_module *api_module_of(lua_State *L);
// Makes the metatable called `name`, for userdata that have the module's functions as methods.
void api_register_class(lua_State *L, const char *name, const api_module *module);
// Raises "world has no 'spwan' (did you mean 'spawn'?)" for the key at `index`.
int api_no_such_member(lua_State *L, const api_module *module, int index);
// Gives the table on top of the stack a name in messages, and hides it from getmetatable.
void api_seal(lua_State *L, const char *name);
