// Finds the faults of a game's scripts without playing it. They become notes of its cache, which
// must be tolerant. Call these inside game_guard.
#pragma once

#include "bindings/name_set.h"
#include "bindings/vm.h"

// Whether it compiles.
bool script_check_syntax(vm *scripts, const char *path);
// Runs the top level of a script, as a scene that names it would.
void script_check_load(vm *scripts, const char *path, source_pos from);
// Loads the scripts of an entity, and checks its properties against them. It starts nothing.
void script_check_entity(vm *scripts, const spawn_batch *batch, const spawned *made);
// Adds the names of the globals that it has now.
void script_check_list_globals(vm *scripts, name_set *out, scratch *space);
