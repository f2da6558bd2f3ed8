// What a script does to the fields of its own entity, and of that entity's components.
#include "bindings/lint_internal.h"

// What people set on an entity to move it or hide it, and the component that has each.
static const struct {
    const char *name, *component;
} misplaced[] = {
    { "x", "transform" }, { "y", "transform" },    { "rotation", "transform" },
    { "z", "sprite" },    { "visible", "sprite" },
};

// Whether `t` is the second `x` in `self.x = self.x + 1`, or in `self.x = not self.x`.
static bool only_feeds_itself(const token *t)
{
    const token *equals = token_is(t - 3, "not") ? t - 4 : t - 3;
    return token_is(t - 2, "self") && token_is(equals, "=") && token_is(equals - 1, t->text) &&
           token_is(equals - 2, ".") && token_is(equals - 3, "self");
}

static bool may_read_entity(const script_lint *lint, const token *t)
{
    if (!lint_is_member(t) || t->is_assigned || only_feeds_itself(t)) {
        return false;
    }
    const component_type *type = lint_component(lint, t - 2);
    return !type || !component_find_field(type, t->text);
}

void lint_fields_learn(script_lint *lint, const lint_file *file)
{
    for (const token *t = file->tokens; t->kind != TOKEN_END; t++) {
        bool declares = !t->is_in_function && (t->table || (lint_is_member(t) && t->is_assigned));
        if (declares || t->kind == TOKEN_STRING || may_read_entity(lint, t)) {
            name_set_add(&lint->own_fields, lint->space, t->text);
        }
    }
}

static void check_assignment(const script_lint *lint, const token *name)
{
    for (int i = 0; i < COUNT_OF(misplaced); i++) {
        if (token_is(name, misplaced[i].name) && !lint->is_partial &&
            !name_set_has(&lint->own_fields, name->text)) {
            LINT_WARN(lint, name,
                      "setting self.%s does nothing, since neither the engine nor any script uses "
                      "it (did you mean self.%s.%s?)",
                      name->text, misplaced[i].component, name->text);
        }
    }
}

static void warn_of_unknown(const script_lint *lint, const component_type *type,
                            const api_module *methods, const token *name)
{
    bool is_call = token_is(name - 1, ":");
    name_set choices = { 0 };
    for (const field *f = type->fields; f->name && !is_call; f++) {
        if (!(f->flags & FIELD_FOR_DUMPS)) {
            name_set_add(&choices, lint->space, f->name);
        }
    }
    lint_list_functions(lint, is_call ? methods : NULL, &choices);
    suggestion search = { .wrong = name->text };
    name_set_offer(&choices, &search);
    diag said;
    diag_set(&said, name->at, "%s has no %s '%s'", type->name, is_call ? "method" : "field",
             name->text);
    if (search.best) {
        diag_suggest(&said, &search);
    } else if (choices.names.count == 0) {
        diag_append(&said, ", or any other%s", is_call ? ": set its fields" : "");
    }
    for (int i = 0; !search.best && i < choices.names.count; i++) {
        diag_append(&said, "%s%s", i == 0 ? ": it has " : ", ", choices.names.items[i]);
    }
    LINT_WARN(lint, name, "%s", said.message);
}

// Whether the list in `self.COMPONENT.field` is itself changed. What it holds may be an entity,
// which is no copy, so a write that goes deeper does not count.
static bool changes_list(const token *self)
{
    const token *after = self + 5, *call = self - 4;
    if (token_is(after, ",") || token_is(after, ")")) {
        return call->begins_statement && token_is(call, "table") && token_is(self - 1, "(") &&
               TOKEN_IS_ANY(call + 2, "insert", "remove", "sort");
    }
    return token_is(after, "[") ? after->closer->is_assigned
                                : token_is(after, ".") && after[1].is_assigned;
}

static void check_component_use(const script_lint *lint, const token *self,
                                const component_type *type)
{
    const token *name = self + 4;
    const field *f = component_find_field(type, name->text);
    const api_module *methods = api_find_module(component_modules, type->name);
    if (!f && !api_find_function(methods, name->text)) {
        warn_of_unknown(lint, type, methods, name);
    }
    bool is_list = f && (f->kind == FIELD_LIST || f->kind == FIELD_RECT || f->kind == FIELD_LAYERS);
    if (is_list && changes_list(self)) {
        LINT_WARN(lint, name, "%s.%s reads as a copy, so this changes nothing: %s", type->name,
                  f->name,
                  f->flags & (FIELD_READ_ONLY | FIELD_LOAD_ONLY)
                      ? "a script cannot set it"
                      : "keep it in a local, change that, and assign it back");
    }
}

void lint_fields(const script_lint *lint, const lint_file *file)
{
    for (const token *t = file->tokens; t->kind != TOKEN_END; t++) {
        if (!lint_is_entity(file, t) || !token_is(t + 1, ".")) {
            continue;
        }
        const component_type *type = lint_component(lint, t + 2);
        if (type && lint_is_member(t + 4)) {
            check_component_use(lint, t, type);
        } else if (t[2].is_assigned) {
            check_assignment(lint, t + 2);
        }
    }
}
