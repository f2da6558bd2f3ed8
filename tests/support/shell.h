// Runs the program from a shell, in a temporary folder that is also the game.
#pragma once

#include "tests/support/fixture.h"

// A game with the entity 'hero' in s.json, whose s.lua has this as its update, from line 3.
fixture shell_game(const char *update);
// In `line`, `run` is the program. `part` is sought in both stdout and stderr.
void shell_expect(const fixture *f, const char *line, int status, const char *part);
