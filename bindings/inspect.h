// What the editor and the inspector may learn of scripts, and do to them.
#pragma once

#include "bindings/vm.h"

// These two run no script and allocate nothing in the game, so looking never changes a replay.

// The paths of an entity's scripts, as a list in `space`.
value inspect_scripts(const stage *home, entity e, scratch *space);

typedef struct script_field {
    const char *name;
    value plain;      // Null unless it is a boolean, a number, a string or an entity.
    const char *text; // As the console would show it.
} script_field;

// All that scripts have set in an entity, by name, in `space`.
script_field *inspect_fields(vm *scripts, const stage *home, entity e, scratch *space, int *count);

// The rest run Lua. Call them between ticks, inside game_guard.

// The properties that a list of scripts declares, with their defaults, as an object in `space`.
bool inspect_declared(vm *scripts, const value *paths, scratch *space, value *out, diag *err);
bool inspect_set(vm *scripts, entity e, const char *name, const value *item, diag *err);
// Runs a statement or an expression, in which `self` is `e`, and prints what it gives.
bool inspect_run(vm *scripts, entity e, const char *code, diag *err);
