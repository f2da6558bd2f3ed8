// The shape by which an entity touches others. It is centred on the entity, and turned, scaled and
// mirrored with it. It belongs to the nearest body or character at or above its entity, and is
// static when there is none.
#pragma once

#include "engine/ecs/world.h"

typedef enum collider_shape { COLLIDER_BOX, COLLIDER_CIRCLE } collider_shape;

typedef struct collider {
    int shape; // A collider_shape.
    double width, height, radius;
    double offset_x, offset_y;
    double friction, restitution;
    int layer;
    uint32_t ignore; // A bit for each layer.
    bool trigger, one_way;
} collider;

extern const component_type collider_type;
