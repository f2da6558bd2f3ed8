// Methods that look like callbacks, and that neither the engine nor the game ever calls.
#include "bindings/lint_internal.h"

#include <ctype.h>

// What other engines call, and what people guess. The names are squeezed, and have spaces around.
static const struct {
    const char *names, *mend;
} guesses[] = {
    { " init ready load awake create setup oninit onready onload oncreate onspawn onstart ",
      "did you mean 'start'?" },
    { " onupdate ontick process physicsprocess fixedupdate ", "did you mean 'update'?" },
    { " ondraw onrender render ", "did you mean 'draw'?" },
    { " onclick onmousedown onmouseup mousepressed mousereleased ",
      "bind an action to \"mouse:left\" and ask input.pressed in 'update', or use a button" },
    { " oninput onkeydown onkeyup onkeypressed keypressed keyreleased ",
      "ask input.pressed or input.released in 'update'" },
    { " onquit ", "nothing is called as the program ends, so save as you go" },
};

static size_t name_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_') {
        length++;
    }
    return length;
}

// As in "on_" .. event, "on_%s", "^on_(.+)" and state .. "_entered".
static void learn_part(script_lint *lint, const token *string)
{
    const char *text = string->text + (string->text[0] == '^');
    size_t length = name_length(text);
    if (length > 0 && token_is(string - 1, "..")) {
        name_set_add(&lint->suffixes, lint->space, text);
    }
    if (length > 0 && (token_is(string + 1, "..") || text != string->text || text[length] == '%' ||
                       text[length - 1] == '_')) {
        name_set_add(&lint->prefixes, lint->space, scratch_copy_text(lint->space, text, length));
    }
}

void lint_callbacks_learn(script_lint *lint, const lint_file *file)
{
    for (const token *t = file->tokens; t->kind != TOKEN_END; t++) {
        if (t->kind == TOKEN_STRING) {
            learn_part(lint, t);
        }
        if (t->kind == TOKEN_STRING || (lint_is_member(t) && !lint_is_defined_at(t))) {
            name_set_add(&lint->mentioned, lint->space, t->text);
        }
    }
}

static bool may_be_called(const script_lint *lint, const char *name)
{
    bool found = lint->is_partial || name_set_has(&lint->mentioned, name);
    for (int i = 0; !found && i < lint->prefixes.names.count; i++) {
        const char *prefix = lint->prefixes.names.items[i];
        found = strncmp(name, prefix, strlen(prefix)) == 0;
    }
    for (const char *rest = name; !found && *rest; rest++) {
        found = name_set_has(&lint->suffixes, rest);
    }
    return found;
}

// Without its case and underscores, so that onCollisionEnter is found too.
static void squeeze(const char *name, char *out, size_t size)
{
    size_t length = 0;
    for (; *name && length + 1 < size; name++) {
        out[length] = (char)tolower((unsigned char)*name);
        length += *name != '_';
    }
    out[length] = '\0';
}

// The callback that has this name, or nearly; or NULL.
static const char *nearest_callback(const char *name)
{
    char own[64], other[64];
    const char *nearest = NULL;
    int least = 4;
    squeeze(name, own, sizeof own);
    for (int i = 0; i < CALLBACK_COUNT; i++) {
        squeeze(callback_names[i], other, sizeof other);
        int distance = diag_edit_distance(own, other);
        // on_collision is not one either.
        distance = strlen(own) >= 9 && strncmp(own, other, strlen(own)) == 0
                       ? (int)min_of(distance, 2)
                       : distance;
        if (distance < least && distance <= 1 + (int)strlen(other) / 8) {
            least = distance;
            nearest = callback_names[i];
        }
    }
    return nearest;
}

// NULL unless the name looks like a callback's.
static const char *mend_of_guess(const char *name)
{
    char own[64], spaced[sizeof own + 2];
    squeeze(name, own, sizeof own);
    snprintf(spaced, sizeof spaced, " %s ", own);
    for (int i = 0; i < COUNT_OF(guesses); i++) {
        if (strstr(guesses[i].names, spaced)) {
            return guesses[i].mend;
        }
    }
    return strncmp(name, "on_", 3) == 0 ? "to hear an event, call self:on in 'start'" : NULL;
}

static void check_method(const script_lint *lint, const lint_file *file, const token *name)
{
    const char *nearest = nearest_callback(name->text), *mend = mend_of_guess(name->text);
    if (nearest && strcmp(nearest, name->text) != 0 && !name_set_has(&lint->used, name->text)) {
        diag err;
        diag_set(&err, name->at,
                 "'%s' is not a callback, and nothing calls it (did you mean '%s'?)", name->text,
                 nearest);
        assets_tolerate(lint->source->cache, &err);
    } else if (!nearest && mend && file->is_on_entity && lint_is_method(file, name) &&
               !may_be_called(lint, name->text)) {
        LINT_WARN(lint, name, "'%s' is not a callback, and nothing calls it (%s)", name->text,
                  mend);
    }
}

void lint_callbacks(const script_lint *lint, const lint_file *file)
{
    for (const token *t = file->tokens; file->is_script && t->kind != TOKEN_END; t++) {
        bool in_table = t->table && token_is(t + 2, "function") &&
                        (token_is(t + 4, "self") || strncmp(t->text, "on", 2) == 0);
        if (in_table || lint_is_defined_at(t)) {
            check_method(lint, file, t);
        }
    }
}
