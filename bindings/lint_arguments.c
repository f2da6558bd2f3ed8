// Calls that give one of the engine's functions more arguments than its signature has.
#include "bindings/lint_internal.h"

#include <limits.h>

static int count_parameters(const api_function *f)
{
    int count = 0;
    for (const char *item = api_first_parameter(f); *item != ')'; item = api_next_item(item)) {
        count = *item == '.' ? INT_MAX : count + 1;
    }
    return count;
}

static void check_count(const script_lint *lint, const api_module *module, const token *name)
{
    const api_function *f = api_find_function(module, name->text);
    int most = f && api_is_callable(f) ? count_parameters(f) : INT_MAX;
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
            check_count(lint, api_find_module(global_modules, t->text), t + 2);
        } else if (lint_is_entity(file, t) && token_is(t + 1, ":")) {
            check_count(lint, &entity_module, t + 2);
        } else if (lint_is_entity(file, t) && lint_component(lint, t + 2) && token_is(t + 3, ":")) {
            check_count(lint, api_find_module(component_modules, t[2].text), t + 4);
        }
    }
}
