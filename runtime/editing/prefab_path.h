#pragma once

#include "engine/core/value.h"

// The file that an entity's description names as its prefab. NULL if `source` is NULL, or has no
// prefab, or one that is written out in place.
static inline const char *prefab_path_of(const value *source)
{
    const value *prefab = value_get(source, "prefab");
    return prefab && prefab->kind == VALUE_TEXT ? prefab->text : NULL;
}
