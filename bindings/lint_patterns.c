// The forms of code that several checks look for.
#include "bindings/lint_internal.h"

const token *lint_literal(const token *open, int index)
{
    if (!token_is(open, "(")) {
        return open->kind == TOKEN_STRING && index == 0 ? open : NULL;
    }
    const token *t = open + 1;
    for (int depth = 0; index > 0 && depth >= 0 && t->kind != TOKEN_END; t++) {
        depth += (token_is(t, "(") || token_is(t, "{")) - (token_is(t, ")") || token_is(t, "}"));
        index -= depth == 0 && token_is(t, ",");
    }
    return index == 0 && t->kind == TOKEN_STRING && (token_is(t + 1, ",") || token_is(t + 1, ")"))
               ? t
               : NULL;
}

bool lint_is_member(const token *t)
{
    return t->kind == TOKEN_NAME && TOKEN_IS_ANY(t - 1, ".", ":");
}

bool lint_is_defined_at(const token *t)
{
    return lint_is_member(t) &&
           (token_is(t - 3, "function") || (token_is(t + 1, "=") && token_is(t + 2, "function")));
}

bool lint_is_result(const lint_file *file, const token *t)
{
    const token *own = file->variable;
    return own && token_is(t, own->text) && t->declaration == own->declaration &&
           t->is_global == own->is_global;
}

bool lint_is_method(const lint_file *file, const token *t)
{
    return t->table ? t->table == file->table && token_is(t + 2, "function")
                    : t->is_assigned && lint_is_defined_at(t) && lint_is_result(file, t - 2);
}

// The name of the function that declares this `self`, by a colon or as its first parameter.
static const token *function_of(const token *self)
{
    const token *at = self->declaration;
    if (token_is(at - 1, ":")) {
        return at;
    }
    if (!token_is(at - 1, "(")) {
        return NULL;
    }
    bool is_assigned = token_is(at - 2, "function") && token_is(at - 3, "=");
    return is_assigned ? at - 4 : at - 2;
}

bool lint_is_entity(const lint_file *file, const token *t)
{
    const token *name = token_is(t, "self") && t->declaration ? function_of(t) : NULL;
    if (name && file->is_machine) {
        return name->table &&
               TOKEN_IS_ANY(name, "enter", "update", "exit", "clip", "when", "after");
    }
    return name && file->is_on_entity && lint_is_method(file, name);
}

// A global, or the local of `local input = input`.
static bool stands_for_global(const token *t)
{
    const token *at = t->declaration;
    return t->is_global ||
           (at && token_is(at - 1, "local") && token_is(at + 1, "=") && at[2].is_global &&
            token_is(at + 2, t->text) && (at[3].begins_statement || token_is(at + 3, "return")));
}

bool lint_is_built_in(const script_lint *lint, const token *t)
{
    return stands_for_global(t) && token_is(t + 1, ".") &&
           !name_set_has(&lint->replaced, t->text) && !name_set_has(&lint->replaced, t[2].text);
}

const component_type *lint_component(const script_lint *lint, const token *t)
{
    if (t->kind != TOKEN_NAME || !token_is(t - 1, ".")) {
        return NULL;
    }
    const world_context context = { .types = lint->source->types };
    int index = blueprint_find_type(&context, t->text);
    return index >= 0 ? context.types[index] : NULL;
}

void lint_list_functions(const script_lint *lint, const api_module *module, name_set *out)
{
    for (const api_function *f = module ? module->functions : NULL; f && f->signature; f++) {
        name_set_add(out, lint->space,
                     scratch_copy_text(lint->space, f->signature, (size_t)api_name_length(f)));
    }
}
