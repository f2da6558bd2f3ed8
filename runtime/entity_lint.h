// Warns of what an entity's description may say, and most likely does not mean.
#pragma once

#include "bindings/script_lint.h"
#include "engine/scene/spawn.h"

// Set the first four, and zero the rest.
typedef struct entity_lint {
    assets *cache;
    scratch *space;
    const char **paths; // Of all the game's files.
    int path_count;
    ARRAY(value) events; // The names of those that widgets emit.
} entity_lint;

void entity_lint_check(entity_lint *lint, const world *w, const spawned *made);
// Call it once `scripts` has learnt all of the game.
void entity_lint_finish(entity_lint *lint, const script_lint *scripts);
