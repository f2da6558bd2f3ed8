// Splits Lua source into tokens, for checks that read a script without running it.
#pragma once

#include <string.h>

#include "engine/core/array.h"
#include "engine/core/diag.h"
#include "engine/core/scratch.h"

typedef enum token_kind { TOKEN_END, TOKEN_NAME, TOKEN_STRING, TOKEN_OTHER } token_kind;

typedef struct token {
    token_kind kind;
    const char *text; // A string's is without its quotes. One with an escape is TOKEN_OTHER.
    source_pos at;
} token;

// The list, in `space`, has several TOKEN_END before its first and after its last, so a pattern may
// look a little way past either.
const token *lua_tokens(const char *source, const char *path, scratch *space);

// Whether it is this name or this mark, and not a string.
static inline bool token_is(const token *t, const char *text)
{
    return t->kind != TOKEN_STRING && strcmp(t->text, text) == 0;
}
