// Fixes an entity and its descendants to the view, above the world.
#pragma once

#include "engine/ecs/component.h"

typedef struct screen {
    double anchor_x, anchor_y;
} screen;

extern const component_type screen_type;
