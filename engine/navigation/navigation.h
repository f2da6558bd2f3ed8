// What a scene keeps between searches: terrains, their graphs, and flow fields over those. All of
// it follows from the tilemaps and is made when first needed, so no result depends on what it
// holds.
#pragma once

#include "engine/navigation/clearance.h"
#include "engine/navigation/search.h"

enum { NAVIGATION_SPAN_LIMIT = 32 };

// A zeroed one is empty.
typedef struct navigation {
    ARRAY(struct kept_terrain *) terrains;
    uint64_t round; // Counts the calls of navigation_begin.
} navigation;

// How something gets about.
typedef struct nav_profile {
    entity map;         // As in a terrain.
    const value *costs; // By name; may be NULL.
    double radius;
    bool diagonal;
} nav_profile;

// A profile, ready for searches until the next navigation_begin.
typedef struct navigator {
    world *w;
    struct kept_graph *kept; // NULL where there is nothing to go round; then the rest is unset.
    clearance fit;
    unsigned ways;
} navigator;

// Call before navigation_prepare, whenever the world may have changed. It frees what has lain idle.
void navigation_begin(navigation *nav, world *w);
bool navigation_prepare(navigation *nav, world *w, const nav_profile *profile, scratch *space,
                        navigator *out, diag *err);
void navigation_clear(navigation *nav, world *w);

// The costs on the way between two open nodes, or NULL if there is none. They last until the next
// search. `shared` keeps a flow field, which pays once several starts have the same goal.
const cost_map *navigator_search(const navigator *n, int start, int goal, bool shared);
// Does some of a shared search before it is needed. `effort` is as for flow_field_spread.
int navigator_anticipate(const navigator *n, int start, int goal, int effort);
