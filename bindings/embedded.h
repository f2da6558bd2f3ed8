// The engine's own Lua, from bindings/lua. It handles Lua's objects wholesale, which would take
// many times the code in C. No game can reach it, but for the options menu.
#pragma once

#include <lua.h>

struct assets;

typedef struct embedded_file {
    const char *name, *text;
} embedded_file;

// The build writes this list. It ends at an entry without a name.
extern const embedded_file embedded_files[];

// A few files run inside the game instead, as its own do. Their paths are this and "NAME.lua".
#define EMBEDDED_PATH "builtin:"

// Puts the file in the cache if `path` names one of those.
void embedded_offer(struct assets *cache, const char *path);

// Call before the game's code has run, while the globals are still Lua's own.
void embedded_open(lua_State *L);
// Calls a function of one of the files with the top `arguments`, as lua_call does.
void embedded_call(lua_State *L, const char *file, const char *function, int arguments,
                   int results);
// Pushes the table that holds all this. Snapshots and reloads pass over it, and so over whatever
// else is put in it.
void embedded_push_private(lua_State *L);

// In memory_copy.c: for snapshots.
int memory_copy(lua_State *L);
int memory_restore(lua_State *L);
