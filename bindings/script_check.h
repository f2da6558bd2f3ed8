// Finds the faults of a game's scripts without playing it. They become notes of its cache, which
// must be tolerant. Call these inside game_guard.
#pragma once

#include "bindings/lua_tokens.h"
#include "bindings/vm.h"

// Whether it compiles.
bool script_check_syntax(vm *scripts, const char *path);
// Runs the top level of a script, as a scene that names it would.
void script_check_load(vm *scripts, const char *path, source_pos from);
// Loads the scripts of an entity, and checks its properties against them. It starts nothing.
void script_check_entity(vm *scripts, const spawn_batch *batch, const spawned *made);

// script_lint.c

typedef struct name_set {
    map known;
    ARRAY(const char *) names;
} name_set;

void name_set_add(name_set *set, scratch *space, const char *name);

// Set `source` and `space`, and zero the rest.
typedef struct script_lint {
    const project *source;
    scratch *space;
    name_set actions, clips;
    bool binds_freely;   // A script binds actions whose names it works out.
    name_set used;       // Every string, and each name after a '.' or a ':' but in a definition.
    map clips_by_script; // A name_set for each script that some animated entity has.
} script_lint;

// First give it every file, so that it learns what they bind and call.
void script_lint_learn(script_lint *lint, const token *tokens);
// Notes that an entity with this script plays this sheet; or with NULL, that the sheet exists.
void script_lint_add_sheet(script_lint *lint, const char *script_path, asset_id sheet_id);
// Checks the names that are written out in calls, and in an entity's script those of what look like
// callbacks.
void script_lint_file(script_lint *lint, const token *tokens, bool is_script);
