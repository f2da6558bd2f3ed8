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

    // The rest is zero until lua_syntax_mark has run.
    // Of a local variable. That of a method's `self` is the method's name.
    const struct token *declaration;
    const struct token *table;  // Of a key in a constructor: the brace that opens that.
    const struct token *closer; // Of the bracket that opens an index or a call's arguments.
    int arguments;              // Of the token that opens those. A last `...` is not counted.
    bool is_global;
    bool is_assigned; // It ends the target of an assignment, or the name of a function.
    bool is_in_function, begins_statement;
} token;

// The list, in `space`, has several TOKEN_END before its first and after its last, so a pattern may
// look a little way past either.
token *lua_tokens(const char *source, const char *path, scratch *space);

// Whether it is this name or this mark, and not a string.
static inline bool token_is(const token *t, const char *text)
{
    return t->kind != TOKEN_STRING && strcmp(t->text, text) == 0;
}

// Whether it is any of a list that ends with NULL.
bool token_is_among(const token *t, const char *const *texts);
#define TOKEN_IS_ANY(t, ...) token_is_among(t, (const char *const[]){ __VA_ARGS__, NULL })

// Whether it is a string of any kind, with escapes or in long brackets too.
bool token_is_quoted(const token *t);
