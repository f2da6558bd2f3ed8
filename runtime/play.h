// Plays a game to its end, and writes the files that the options ask for. Both give the exit
// status.
#pragma once

#include "runtime/player.h"

int play_game(const options *asked, const project *source, player_host host);
// For a caller with a loop of its own. Unless the last step was `ok`, `err` says why. It closes
// `p`.
int play_finish(player *p, bool ok, diag *err);
