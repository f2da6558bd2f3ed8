// An emitter and its particles. They are part of the simulation, so they rewind and replay, but
// each emitter draws on a random stream of its own.
#pragma once

#include "engine/core/random.h"
#include "engine/ecs/world.h"
#include "engine/graphics/draw_list.h"
#include "engine/graphics/draw_space.h"

enum { PARTICLE_LIMIT = 1000000, PARTICLE_CURVE_LIMIT = 16 }; // For each emitter.

typedef enum emitter_shape { EMIT_POINT, EMIT_CIRCLE, EMIT_RING, EMIT_BOX } emitter_shape;
typedef enum particle_space { PARTICLES_IN_WORLD, PARTICLES_LOCAL } particle_space;

// Each is an array of floats, with the oldest particle first.
typedef enum particle_column {
    PARTICLE_X,
    PARTICLE_Y,
    PARTICLE_VX,
    PARTICLE_VY,
    PARTICLE_AGE,   // From 0 to 1.
    PARTICLE_AGING, // In a second.
    PARTICLE_SIZE,
    PARTICLE_ROTATION, // At birth.
    PARTICLE_SPIN,
    PARTICLE_COLUMNS,
} particle_column;

typedef struct particles {
    double rate, duration;
    int burst, seed;
    bool emitting, destroy_when_done, outward, align_to_motion, visible;
    int shape, space, blend;
    double radius, width, height;
    double life, life_spread, speed, speed_spread, direction, direction_spread;
    double size, size_spread, rotation, rotation_spread, spin, spin_spread;
    double gravity_x, gravity_y, drag, stretch;
    value *colors, *sizes;
    asset_id image;
    rect source;
    color color;
    double alpha, z;
    color color_curve[PARTICLE_CURVE_LIMIT]; // `colors`, parsed.

    int count, capacity;
    float *columns;
    vec2 anchor; // In the world, positions are measured from here, which keeps floats exact enough.
    random_stream random;
    double owed;    // The part of a particle that is due.
    double elapsed; // Since it began to emit.
    double step;    // The length of the last update.
    bool started;
} particles;

extern const component_type particles_type;

static inline float *particles_column(const particles *p, particle_column which)
{
    return p->columns + (size_t)which * (size_t)p->capacity;
}

// Emits this many at once, or as many as the limit leaves room for.
void particles_burst(world *w, entity e, particles *p, int count);
// Moves, ages and emits for every emitter, and destroys those that asked for it.
void particles_update(world *w, double dt);
// `space` is the entity's own for local particles, and otherwise the world's, from the anchor.
// `alpha` is how far the picture is through the last update.
void particles_draw(draw_list *list, const draw_space *space, const assets *cache,
                    const particles *p, double alpha);
