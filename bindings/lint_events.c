// Events that nothing listens for, and listeners that expect a `self` which they do not get.
#include "bindings/lint_internal.h"

void lint_events_learn(script_lint *lint, const lint_file *file)
{
    for (const token *t = file->tokens; t->kind != TOKEN_END; t++) {
        if (token_is(t, "on") && lint_is_member(t) && t[1].arguments > 0) {
            const token *name = lint_literal(t + 1, 0);
            lint->listens_freely |= !name;
            if (name) {
                name_set_add(&lint->events, lint->space, name->text);
            }
        }
    }
}

void script_lint_event(const script_lint *lint, const char *name, source_pos at)
{
    if (lint->is_partial || lint->listens_freely || name_set_has(&lint->strings, name)) {
        return;
    }
    suggestion search = { .wrong = name };
    name_set_offer(&lint->events, &search);
    diag said;
    diag_set(&said, at, "no script listens for the event '%s'", name);
    if (search.best) {
        diag_suggest(&said, &search);
    } else {
        diag_append(&said, ": call self:on(\"%s\", function() ... end) in a script's 'start'",
                    name);
    }
    assets_warn(lint->source->cache, at, "%s", said.message);
}

// One that has no parameters and never uses its `self` works all the same.
static bool needs_self(const lint_file *file, const char *name)
{
    const token *method = file->tokens;
    while (method->kind != TOKEN_END &&
           !(token_is(method, name) && token_is(method - 1, ":") && lint_is_method(file, method))) {
        method++;
    }
    bool needs = method->kind != TOKEN_END && !token_is(method + 2, ")");
    for (const token *t = method; !needs && t->kind != TOKEN_END; t++) {
        needs = t->declaration == method;
    }
    return needs;
}

void lint_events(const script_lint *lint, const lint_file *file)
{
    for (const token *t = file->tokens; t->kind != TOKEN_END; t++) {
        if (!lint_is_entity(file, t) || !token_is(t + 1, ":") || !token_is(t + 2, "on") ||
            t[3].arguments != 2) {
            continue;
        }
        const token *name = t[3].closer - 1, *holder = name - 2;
        if (token_is(holder - 1, ",") && token_is(holder + 1, ".") &&
            (lint_is_entity(file, holder) || lint_is_result(file, holder)) &&
            needs_self(file, name->text)) {
            LINT_WARN(lint, holder,
                      "'%s' needs a self, and 'on' gives none, unlike 'after' and 'every': pass "
                      "function(...) self:%s(...) end",
                      name->text, name->text);
        }
    }
}
