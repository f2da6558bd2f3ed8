// The components that light a scene. They are data alone: the GL back end works out the light, and
// nothing in the simulation can tell whether it did.
#pragma once

#include "engine/ecs/component.h"

// With an intensity of 1, a light shows things in their own colours at this distance, and so does
// a white emissive square with sides of this length.
enum { LIGHT_UNIT = 16 };

typedef enum light_quality { LIGHT_AUTOMATIC, LIGHT_LOW, LIGHT_MEDIUM, LIGHT_HIGH } light_quality;

typedef struct lighting {
    bool enabled;
    color ambient;
    int quality, bounces;
    double exposure, haze, depth, margin;
} lighting;

typedef struct light_source {
    color color;
    double intensity, radius;
} light_source;

typedef struct emissive {
    double intensity;
    char *tag;
} emissive;

typedef enum occluder_shape { OCCLUDE_AUTOMATIC, OCCLUDE_COLLIDER, OCCLUDE_PICTURE } occluder_shape;

typedef struct occluder {
    int shape;
    color color;
} occluder;

typedef struct bloom {
    double strength, threshold, radius;
} bloom;

extern const component_type lighting_type, light_type, emissive_type, occluder_type, bloom_type;
