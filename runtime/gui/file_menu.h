// The files of a game that an asset's field could name.
#pragma once

#include "engine/ecs/component.h"
#include "engine/game/project.h"

// Set `space.memory`, and zero the rest.
typedef struct file_menu {
    scratch space;
    const char **paths;
    int count;
} file_menu;

// Replaces the list with that for a field of the component `section`. This reads the game's folder
// and parses its data, so it is not for every frame.
void file_menu_fill(file_menu *menu, const project *source, const char *section, const field *f);
