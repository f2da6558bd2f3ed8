// Follows Lua's grammar and scopes through a file's tokens, and notes in each what it is there.
#pragma once

#include "bindings/lua_tokens.h"

// The file must compile, which also bounds how deeply this recurses. Returns the first token of
// what the file returns at its end, or NULL.
const token *lua_syntax_mark(token *tokens, arena *memory);
