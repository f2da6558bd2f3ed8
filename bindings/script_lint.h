// Finds the faults and the likely mistakes in a game's Lua by reading it. They become notes of its
// cache, which must be tolerant. A false alarm is worse than a miss, so each check keeps quiet
// wherever a script may work out what it cannot see.
#pragma once

#include "bindings/lua_tokens.h"
#include "bindings/name_set.h"
#include "engine/game/project.h"

// Set `source` and `space`, and zero the rest.
typedef struct script_lint {
    const project *source;
    scratch *space;
    bool is_partial; // Some file could not be read, so what no other has may be there.

    name_set actions, clips;
    bool binds_freely;   // A script binds actions whose names it works out.
    map clips_by_script; // A name_set for each script that some animated entity has.

    name_set strings;
    name_set used;               // Those, and each name after a '.' or a ':' but in a definition.
    name_set mentioned;          // Those, and the same from tests, and the words in data.
    name_set prefixes, suffixes; // Strings from which a name may be put together.
    name_set own_fields;         // What is declared, or may be read off an entity.

    name_set events;     // Those that are listened for.
    bool listens_freely; // A script listens for events whose names it works out.

    name_set globals;   // The sandbox's, and those that any file sets.
    bool sets_freely;   // A file may set globals whose names it works out.
    name_set replaced;  // The globals, and the fields of globals, that any file assigns.
    map modules_by_use; // For the name of a variable, what it would require.
} script_lint;

// A Lua file that compiles.
typedef struct lint_file {
    const char *path;
    const token *tokens;
    // What it returns: the variable in its last line, and the brace that opens the table. Either
    // may be NULL.
    const token *variable, *table;
    bool is_machine;
    // The caller sets these two. A file among the scripts may be only a module.
    bool is_script, is_on_entity;
} lint_file;

// The result is in the lint's space, and borrows `path`.
lint_file *script_lint_read(script_lint *lint, const char *path, const char *source);

// First give it all of the game, so that it learns what that binds, sets and mentions.
void script_lint_learn(script_lint *lint, const lint_file *file);
void script_lint_learn_test(script_lint *lint, const lint_file *file);
void script_lint_learn_data(script_lint *lint, const value *data, bool keys_too);
// Notes that an entity with this script plays this sheet; or with NULL, that the sheet exists.
void script_lint_add_sheet(script_lint *lint, const char *script_path, asset_id sheet_id);

void script_lint_file(const script_lint *lint, const lint_file *file);
// Warns if no script listens for an event that a widget emits.
void script_lint_event(const script_lint *lint, const char *name, source_pos at);
