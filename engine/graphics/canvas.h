// What an entity's scripts drew, in its own space. It is shown above the entity's sprite and moves
// with it until it is cleared. A pen (pen.h) draws on it, and adds the component when it first
// does.
#pragma once

#include "engine/ecs/world.h"
#include "engine/graphics/shape.h"

// Shapes past this many on one canvas are left out.
enum { CANVAS_SHAPE_LIMIT = 1 << 20 };

typedef struct canvas {
    ARRAY(shape) shapes;
    scratch space; // Their points and text.
    double z;
    // For an entity with no look of its own: what it and its children add to their z, and the part
    // of their opacity that they lose.
    double family_z, family_fade;
} canvas;

extern const component_type canvas_type;

// Keeps the memory, so drawing as much again allocates nothing.
void canvas_clear_all(world *w);

// Keeps a deep copy of `figure`. `e` must exist.
void canvas_add(world *w, entity e, const shape *figure);
// Adds `z` to the entity's own for the whole canvas, until it is cleared. `e` must exist.
void canvas_set_z(world *w, entity e, double z);
// Gives the entity a z and an alpha, as a sprite would, until the canvas is cleared.
void canvas_set_look(world *w, entity e, double z, double alpha);
