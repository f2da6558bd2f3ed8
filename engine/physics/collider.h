// The shape by which an entity touches others. It is centred on the entity, and turned, scaled and
// mirrored with it. It belongs to the nearest body or character at or above its entity, and is
// static when there is none.
#pragma once

#include "engine/core/outline.h"
#include "engine/ecs/world.h"

typedef enum collider_shape {
    COLLIDER_BOX,
    COLLIDER_CIRCLE,
    COLLIDER_CAPSULE,
    COLLIDER_POLYGON
} collider_shape;

typedef struct collider {
    int shape; // A collider_shape.
    uint32_t given;
    double width, height, radius;
    value *points;
    outline *pieces; // Of those points; owned.
    double offset_x, offset_y;
    double friction, restitution, density, surface_speed;
    int layer;
    uint32_t ignore; // A bit for each layer.
    bool trigger, one_way, enabled;
} collider;

extern const component_type collider_type;

// What the simulation should see: NULL in place of one that is not enabled. `own` may be NULL.
static inline const collider *collider_if_enabled(const collider *own)
{
    return own && own->enabled ? own : NULL;
}

// Half the size of any shape but a polygon, at this scale.
vec2 collider_half_size(const collider *shape, vec2 scale);
// Those of a polygon, as they were given. Returns how many there are.
int collider_points(const collider *shape, vec2 points[OUTLINE_POINT_LIMIT]);
// The sum of the areas times the densities of the colliders of a body.
double collider_mass_of_body(world *w, entity e);
