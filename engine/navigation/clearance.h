// Where a walker fits among the walls, and how far it can move. Against walls it is a square, which
// holds a circle or a box of the same width. Points are on the graph's lattice.
#pragma once

#include "engine/navigation/graph.h"

typedef struct clearance {
    const graph *places;
    const graph *cells; // The one with a span of 1, for the same terrain.
    vec2 half;          // Of its size among the nodes: above 0, and at most a half.
} clearance;

// How many cells of this size a walker spans.
double clearance_span(double radius, double cell);
clearance clearance_of(const graph *places, const graph *cells, double radius);

// Whether its centre is on the map and in no wall.
bool clearance_is_open(const clearance *c, vec2 point);
// The nearest place where it fits, which may be `point` itself. False if there is none close by.
bool clearance_nearest(const clearance *c, vec2 point, vec2 *out);
// The same, but also false if its centre would enter a wall on the way there.
bool clearance_footing(const clearance *c, vec2 point, vec2 *out);

// Whether it meets no wall on a straight line. Off the map there are none.
bool clearance_is_clear(const clearance *c, vec2 from, vec2 to);
// The length of a clear line in pixels, each times the cost under it.
double clearance_line_cost(const clearance *c, vec2 from, vec2 to);
// Where a step takes it from a place where it fits, sliding along walls and round their corners.
vec2 clearance_slide(const clearance *c, vec2 from, vec2 step);
