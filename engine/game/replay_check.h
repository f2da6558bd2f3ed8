// Compares a game with its replay, and says how they differ.
#pragma once

#include "engine/game/game.h"
#include "engine/game/replay.h"

// Notes a hash of each file that the cache has loaded after the asset `*last`, which it updates.
void replay_note_files(replay *r, const assets *cache, asset_id *last);

// Whether `state`, the game's, matches the digest before `at`. If not, `err` names the tick and
// what differs.
bool replay_check(const replay *r, const replay_cursor *at, const game *g, const digest *state,
                  diag *err);
// Adds to a fault which of the game's files are not as they were recorded.
void replay_add_changed_files(const replay *r, const assets *cache, diag *err);
