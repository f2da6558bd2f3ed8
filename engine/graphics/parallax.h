// Makes an entity and its descendants scroll slower or faster than the world, to seem far or near.
#pragma once

#include "engine/ecs/component.h"

typedef struct parallax {
    double x, y;
    double origin_x, origin_y;
    bool repeat_x, repeat_y, centered;
} parallax;

extern const component_type parallax_type;
