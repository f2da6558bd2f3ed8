// Reads of globals that nothing sets.
#include "bindings/lint_internal.h"

// What other versions and hosts of Lua have. A library may use them in parts that a game never
// runs.
static const char *const foreign_globals[] = {
    "arg", "bit",     "bit32",    "dofile",     "ffi",  "gcinfo", "getfenv",
    "io",  "jit",     "loadfile", "loadstring", "love", "module", "newproxy",
    "ngx", "setfenv", "unpack",   "vim",        NULL,
};

// The string that `t` is, or that it was declared with; or NULL.
static const token *constant_of(const token *t)
{
    const token *at = t->declaration;
    if (at && token_is(at - 1, "local") && token_is(at + 1, "=") && !token_is(at + 3, "..")) {
        t = at + 2;
    }
    return t->kind == TOKEN_STRING ? t : NULL;
}

// `t` is _G or _ENV. A global that is read through it is one that may be absent.
static void learn_through_table(script_lint *lint, const token *t)
{
    const token *name = NULL;
    bool only_reads = false;
    if (token_is(t + 1, ".")) {
        name = t + 2;
    } else if (token_is(t + 1, "[")) {
        name = t[1].closer == t + 3 ? constant_of(t + 2) : NULL;
        only_reads = !t[1].closer->is_assigned;
    } else if (TOKEN_IS_ANY(t - 2, "rawget", "rawset") && token_is(t - 1, "(")) {
        name = lint_literal(t - 1, 1);
        only_reads = token_is(t - 2, "rawget");
    }
    if (name) {
        name_set_add(&lint->globals, lint->space, name->text);
    }
    lint->sets_freely |= !name && !only_reads;
}

// A module that no file requires yet would be given its own name.
static void learn_module(script_lint *lint, const char *path)
{
    char *module = scratch_copy_text(lint->space, path, strlen(path) - strlen(".lua"));
    const char *name = module;
    for (char *slash; (slash = strchr(module, '/')); name = slash + 1) {
        *slash = '.';
    }
    if (!map_get(&lint->modules_by_use, name)) {
        map_put(lint->space->memory, &lint->modules_by_use, name, module);
    }
}

void lint_globals_learn(script_lint *lint, const lint_file *file)
{
    if (!file->is_script) {
        learn_module(lint, file->path);
    }
    for (const token *t = file->tokens; t->kind != TOKEN_END; t++) {
        if (!t->is_global) {
            continue;
        }
        if (t->is_assigned) {
            name_set_add(&lint->globals, lint->space, t->text);
            name_set_add(&lint->replaced, lint->space, t->text);
        } else if (lint_is_member(t + 2) && t[2].is_assigned) {
            name_set_add(&lint->replaced, lint->space, t[2].text);
        }
        if (TOKEN_IS_ANY(t, "_G", "_ENV")) {
            learn_through_table(lint, t);
        }
        lint->sets_freely |= token_is(t, "load") && !t->is_assigned;
        if (token_is(t, "require") && token_is(t - 3, "local") && lint_literal(t + 1, 0)) {
            map_put(lint->space->memory, &lint->modules_by_use, t[-2].text,
                    (void *)lint_literal(t + 1, 0)->text);
        }
    }
}

static bool is_indexed_or_called(const token *t)
{
    return TOKEN_IS_ANY(t + 1, ".", ":", "[") || t[1].arguments > 0 || t[1].closer;
}

// Whether the code around this read allows for its being nil.
static bool is_tested(const token *t)
{
    if (is_indexed_or_called(t)) {
        return false;
    }
    const token *before = t - 1, *after = t + 1;
    if (token_is(before, "(") && TOKEN_IS_ANY(before - 1, "type", "assert")) {
        return true;
    }
    while (token_is(before, "(") && !before->closer && token_is(after, ")")) {
        before--;
        after++;
    }
    bool stands_alone = after->kind != TOKEN_OTHER || TOKEN_IS_ANY(after, ")", "]", "}", ",", ";");
    bool is_kept = token_is(before, "=") && token_is(before - 1, t->text) && !before[-1].table &&
                   !lint_is_member(before - 1);
    return TOKEN_IS_ANY(after, "and", "or") ||
           (TOKEN_IS_ANY(after, "==", "~=") && token_is(after + 1, "nil")) ||
           (TOKEN_IS_ANY(before, "==", "~=") && token_is(before - 1, "nil")) ||
           token_is(before, "not") ||
           (stands_alone &&
            (is_kept || TOKEN_IS_ANY(before, "and", "or", "if", "elseif", "while", "until")));
}

static void list_tested(const script_lint *lint, const lint_file *file, name_set *out)
{
    const token *protected_until = file->tokens;
    for (const token *t = file->tokens; t->kind != TOKEN_END; t++) {
        if (TOKEN_IS_ANY(t, "pcall", "xpcall") && t[1].closer && t[1].closer > protected_until) {
            protected_until = t[1].closer;
        }
        if (t->is_global && (t < protected_until || is_tested(t))) {
            name_set_add(out, lint->space, t->text);
        }
    }
}

static void append_mend(const script_lint *lint, const lint_file *file, const token *name,
                        diag *said)
{
    const char *module = map_get(&lint->modules_by_use, name->text);
    suggestion search = { .wrong = name->text };
    name_set_offer(&lint->globals, &search);
    bool is_local_elsewhere = false, is_property = false;
    for (const token *t = file->tokens; t->kind != TOKEN_END; t++) {
        is_local_elsewhere |= t->declaration && token_is(t, name->text);
        is_property |=
            token_is(t, name->text) &&
            (t->table ? t->table == file->table : lint_is_member(t) && lint_is_entity(file, t - 2));
        bool is_declared = token_is(t - 1, "local") && !token_is(t, "function");
        if ((t->declaration || is_declared) && t < name) {
            suggestion_offer(&search, t->text);
        }
    }
    if (token_is(name, "self")) {
        diag_append(said, " (should its function be declared with ':', not '.'?)");
    } else if (module) {
        diag_append(said, " (is 'local %s = require(\"%s\")' missing?)", name->text, module);
    } else if (token_is(name, "unpack")) {
        diag_append(said, " (did you mean 'table.unpack'?)");
    } else if (token_is_among(name, foreign_globals)) {
        diag_append(said, " (scripts have only part of Lua 5.4; for files, see 'data' and 'save')");
    } else if (is_property) {
        diag_append(said, " (did you mean 'self.%s'?)", name->text);
    } else if (!is_local_elsewhere && search.best) {
        diag_suggest(said, &search);
    } else {
        diag_append(said, " (declare it with 'local' above this line, in a block that holds it)");
    }
}

void lint_globals(const script_lint *lint, const lint_file *file)
{
    if (lint->is_partial || lint->sets_freely) {
        return;
    }
    name_set passed = { 0 };
    name_set_add(&passed, lint->space, "_"); // Often written for an argument that is left out.
    name_set_add(&passed, lint->space, "_ENV");
    if (!file->is_on_entity) {
        name_set_add(&passed, lint->space, "test"); // It may be a helper that only tests require.
    }
    list_tested(lint, file, &passed);
    for (const token *t = file->tokens; t->kind != TOKEN_END; t++) {
        if (!t->is_global || name_set_has(&lint->globals, t->text) ||
            name_set_has(&passed, t->text)) {
            continue;
        }
        // Any other file may be a library, which is held only to what would raise an error.
        if (file->is_on_entity || file->is_machine ||
            (is_indexed_or_called(t) && !token_is_among(t, foreign_globals))) {
            diag said;
            diag_set(&said, t->at,
                     "'%s' is nil here: it is no local, and nothing sets such a global", t->text);
            append_mend(lint, file, t, &said);
            LINT_WARN(lint, t, "%s", said.message);
            name_set_add(&passed, lint->space, t->text);
        }
    }
}
