// What the checks of script_lint.h share.
#pragma once

#include "bindings/bind.h"
#include "bindings/script_lint.h"

#define LINT_WARN(lint, t, ...) assets_warn((lint)->source->cache, (t)->at, __VA_ARGS__)

// lint_patterns.c

// The argument with this index, of the call that opens at `open`, if it is just a string.
const token *lint_literal(const token *open, int index);
// Whether `t` is a name after a '.' or a ':'.
bool lint_is_member(const token *t);
// Whether `t` is the name in `function X:name(`, `function X.name(` or `X.name = function`.
bool lint_is_defined_at(const token *t);
// Whether `t` is the variable that the file returns.
bool lint_is_result(const lint_file *file, const token *t);
// Whether `t` names a function of the table that the file returns, where that is defined.
bool lint_is_method(const lint_file *file, const token *t);
// Whether `t` is a `self` that is known to be an entity.
bool lint_is_entity(const lint_file *file, const token *t);
// Whether `t` begins `module.member`, and the game has put nothing of its own in place of either.
bool lint_is_built_in(const script_lint *lint, const token *t);
// The component that `t` names after a '.', or NULL.
const component_type *lint_component(const script_lint *lint, const token *t);
// Adds the names of its functions. `module` may be NULL.
void lint_list_functions(const script_lint *lint, const api_module *module, name_set *out);

// Each of the others has a file. Those that learn are given every file before any is checked.

void lint_names_learn(script_lint *lint, const lint_file *file);
void lint_names(const script_lint *lint, const lint_file *file);

void lint_arguments(const script_lint *lint, const lint_file *file);

void lint_callbacks_learn(script_lint *lint, const lint_file *file);
void lint_callbacks(const script_lint *lint, const lint_file *file);

void lint_events_learn(script_lint *lint, const lint_file *file);
void lint_events(const script_lint *lint, const lint_file *file);

void lint_fields_learn(script_lint *lint, const lint_file *file);
void lint_fields(const script_lint *lint, const lint_file *file);

void lint_globals_learn(script_lint *lint, const lint_file *file);
void lint_globals(const script_lint *lint, const lint_file *file);
