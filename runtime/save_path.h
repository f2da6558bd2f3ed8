// Where a game keeps its saves.
#pragma once

#include "engine/game/project.h"

// `asked` is --save-dir, or NULL for the user's own folder for the game. False if there is none.
bool save_path_find(const project *source, const char *asked, char folder[FILE_PATH_SIZE]);

enum { SAVE_PATH_NAME_SIZE = 256 };
// The last part of the usual folder: the game's id, or else the name of its own folder.
void save_path_name(const project *source, char name[SAVE_PATH_NAME_SIZE]);
