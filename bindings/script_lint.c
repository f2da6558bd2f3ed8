#include "bindings/lint_internal.h"

#include "bindings/lua_syntax.h"

enum { LONGEST_NAME = 64 };

static const token *inside_setmetatable(const token *t)
{
    return token_is(t, "setmetatable") && token_is(t + 1, "(") ? t + 2 : t;
}

static void find_result(lint_file *file, const token *t)
{
    if (t->kind == TOKEN_NAME && (t[1].kind == TOKEN_END || TOKEN_IS_ANY(t + 1, ";", ","))) {
        file->variable = t;
        if (t->declaration && token_is(t->declaration + 1, "=")) {
            t = inside_setmetatable(t->declaration + 2);
        }
    }
    file->table = token_is(t, "{") ? t : NULL;
}

lint_file *script_lint_read(script_lint *lint, const char *path, const char *source)
{
    token *tokens = lua_tokens(source, path, lint->space);
    const token *result = lua_syntax_mark(tokens, lint->space->memory);
    lint_file *file = scratch_new(lint->space, lint_file, 1);
    *file = (lint_file){ path, tokens };
    if (result) {
        find_result(file, inside_setmetatable(result));
        file->is_machine = token_is(result, "fsm") && token_is(result + 2, "define");
    }
    return file;
}

void script_lint_learn(script_lint *lint, const lint_file *file)
{
    for (const token *t = file->tokens; t->kind != TOKEN_END; t++) {
        if (t->kind == TOKEN_STRING) {
            name_set_add(&lint->strings, lint->space, t->text);
        }
        if (t->kind == TOKEN_STRING || (lint_is_member(t) && !lint_is_defined_at(t))) {
            name_set_add(&lint->used, lint->space, t->text);
        }
    }
    lint_names_learn(lint, file);
    lint_callbacks_learn(lint, file);
    lint_events_learn(lint, file);
    lint_fields_learn(lint, file);
    lint_globals_learn(lint, file);
}

// A method or a field may be there only for the tests.
void script_lint_learn_test(script_lint *lint, const lint_file *file)
{
    lint_callbacks_learn(lint, file);
    lint_fields_learn(lint, file);
}

// A script may look up a method or a field by a name that data gives it.
static void learn_word(script_lint *lint, const char *word, name_set *set)
{
    if (strlen(word) <= LONGEST_NAME) {
        name_set_add(set, lint->space, word);
    }
}

void script_lint_learn_data(script_lint *lint, const value *data, bool keys_too)
{
    if (data->kind == VALUE_TEXT) {
        learn_word(lint, data->text, &lint->mentioned);
        learn_word(lint, data->text, &lint->own_fields);
    }
    for (int i = 0; data->kind == VALUE_LIST && i < data->count; i++) {
        script_lint_learn_data(lint, &data->items[i], keys_too);
    }
    for (int i = 0; data->kind == VALUE_OBJECT && i < data->count; i++) {
        if (keys_too) {
            learn_word(lint, data->members[i].key, &lint->mentioned);
        }
        script_lint_learn_data(lint, &data->members[i].value, keys_too);
    }
}

void script_lint_file(const script_lint *lint, const lint_file *file)
{
    lint_names(lint, file);
    lint_arguments(lint, file);
    lint_callbacks(lint, file);
    lint_events(lint, file);
    lint_fields(lint, file);
    lint_globals(lint, file);
}
