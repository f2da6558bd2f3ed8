// Calls that give one of the engine's functions more arguments than its signature has.
#include "bindings/lint_internal.h"

#include <limits.h>

// From the bracket before them. A parameter's type may have brackets and commas of its own.
static int count_parameters(const char *list)
{
    int count = list[1] != ')', depth = 0;
    do {
        depth += (strchr("({<", *list) != NULL) - (strchr(")}>", *list) != NULL);
        count += depth == 1 && *list == ',';
        if (depth == 1 && strncmp(list, "...", 3) == 0) {
            return INT_MAX;
        }
    } while (depth > 0 && *++list);
    return count;
}

static void check_count(const script_lint *lint, const api_module *module, const token *name)
{
    const api_function *f = lint_find_function(module, name->text);
    const char *list = f ? f->signature + strlen(name->text) : "";
    int most = *list == '(' ? count_parameters(list) : INT_MAX;
    if (name[1].arguments <= most) {
        return;
    }
    char limit[32] = "no arguments";
    if (most > 0) {
        snprintf(limit, sizeof limit, "at most %d argument%s", most, most == 1 ? "" : "s");
    }
    LINT_WARN(lint, name, "%s%s%s takes %s, but is given %d: call it as %s%s%s", module->name,
              name[-1].text, name->text, limit, name[1].arguments, module->name, name[-1].text,
              f->signature);
}

void lint_arguments(const script_lint *lint, const lint_file *file)
{
    for (const token *t = file->tokens; t->kind != TOKEN_END; t++) {
        if (lint_is_built_in(lint, t)) {
            check_count(lint, lint_find_module(global_modules, t->text), t + 2);
        } else if (lint_is_entity(file, t) && token_is(t + 1, ":")) {
            check_count(lint, &entity_module, t + 2);
        } else if (lint_is_entity(file, t) && lint_component(lint, t + 2) && token_is(t + 3, ":")) {
            check_count(lint, lint_find_module(component_modules, t[2].text), t + 4);
        }
    }
}
