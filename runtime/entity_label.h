// What the editor and the inspector call an entity.
#pragma once

#include "engine/ecs/world.h"

enum { ENTITY_LABEL_SIZE = 96 };

// Its name; or else that of its prefab, its first tag, or a component. `prefab` is the path that a
// scene gives it, or NULL. Returns `out`.
const char *entity_label(const world *w, entity e, const char *prefab, char out[ENTITY_LABEL_SIZE]);
// "prefabs/big/coin.json" is "coin".
const char *path_stem(const char *path, char out[ENTITY_LABEL_SIZE]);
