// Lua knows a function's name only from the code that calls it, and so has none for a callback, a
// coroutine or a tail call. This reads the name from where the function is defined.
#pragma once

#include "engine/core/diag.h"
#include "engine/core/scratch.h"

// Such as "Hero:update", for the first function that starts on this line of Lua source. The result
// is in `space`, or NULL if it has no name.
const char *function_name_at(const char *source, int line, scratch *space);
