// Turns a search into straight legs. A leg never costs more than the steps that it replaces.
#pragma once

#include "engine/navigation/navigation.h"

typedef struct route {
    vec2 *points; // In the world, from the start to the end.
    int count;
    double cost;
} route;

// The cheapest way between two points of the world, in `space`. False if there is none, or either
// is in a wall or off the map. An end at which the walker does not fit is moved to where it does.
bool route_find(const navigator *n, vec2 from, vec2 to, bool smooth, scratch *space, route *out);

typedef struct route_leg {
    vec2 end;
    double beyond; // What is left to pay from there.
    bool is_last;
} route_leg;

// Just the first leg. These points are on the lattice, and the walker must fit at both. `shared` is
// as for navigator_search.
bool route_first_leg(const navigator *n, vec2 from, vec2 to, bool shared, route_leg *out);
// The way to go from a point of the world by a flow field, as a unit vector or else zero, and what
// is left to pay. A goal in a wall or off the map stands for the nearest place.
bool route_direction(const navigator *n, vec2 from, vec2 to, vec2 *direction, double *cost);
