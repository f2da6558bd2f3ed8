// What a game's files are, whether or not anything names them.
#pragma once

#include "engine/game/project.h"

typedef enum file_kind {
    FILE_OTHER,
    FILE_DATA, // JSON that means nothing to the engine, or a part of a map.
    FILE_SCENE,
    FILE_PREFAB,
    FILE_SHEET,
    FILE_TILESET,
    FILE_MAP,
    FILE_IMAGE,
    FILE_SOUND,
    FILE_LUA,
} file_kind;

// Goes by its extension, its keys and its folder. A fault in its syntax is left in the cache's
// notes, and makes it FILE_OTHER.
file_kind file_kind_of(const project *source, const char *path);
