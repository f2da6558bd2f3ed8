#include "bindings/function_name.h"

#include "bindings/lua_tokens.h"

static bool joins_names(const token *t)
{
    return (token_is(t, ".") || token_is(t, ":")) && t[-1].kind == TOKEN_NAME &&
           t[1].kind == TOKEN_NAME;
}

// The whole of a name such as `a.b:c`, from any of its parts.
static const char *whole_name(const token *part, scratch *space)
{
    const token *first = part, *last = part;
    while (joins_names(first - 1)) {
        first -= 2;
    }
    while (joins_names(last + 1)) {
        last += 2;
    }
    size_t length = 0;
    for (const token *t = first; t <= last; t++) {
        length += strlen(t->text);
    }
    char *name = scratch_alloc(space, length + 1), *end = name;
    for (const token *t = first; t <= last; t++) {
        end = stpcpy(end, t->text);
    }
    return name;
}

const char *function_name_at(const char *source, int line, scratch *space)
{
    const token *t = lua_tokens(source, NULL, space);
    while (t->kind != TOKEN_END && !(t->at.line == line && token_is(t, "function"))) {
        t++;
    }
    if (t->kind == TOKEN_END) {
        return NULL;
    }
    return t[1].kind == TOKEN_NAME                            ? whole_name(t + 1, space)
           : token_is(t - 1, "=") && t[-2].kind == TOKEN_NAME ? whole_name(t - 2, space)
                                                              : NULL;
}
