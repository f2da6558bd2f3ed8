// What an editor said about a map, a layer or an object.
#pragma once

#include "engine/ecs/world.h"

typedef struct map_object {
    entity map;
    char *id, *class, *layer;
    int shape; // A level_shape.
    double width, height;
    value *points, *properties;
} map_object;

extern const component_type map_object_type;

// The living entity of this object of `owner`, or ENTITY_NONE.
entity map_object_find(const world *w, entity owner, const char *id);
