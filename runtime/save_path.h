// Where a game keeps its saves.
#pragma once

#include "engine/game/project.h"

// `asked` is --save-dir, or NULL for the user's own folder for the game. False if there is none.
bool save_path_find(const project *source, const char *asked, char folder[FILE_PATH_SIZE]);
