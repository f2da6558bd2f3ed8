// Finds what it costs to reach a goal from the nodes of a graph. A route is then the way downhill.
#pragma once

#include "engine/navigation/graph.h"

// A zeroed one is empty. It serves one graph.
typedef struct cost_map {
    double *to_goal; // By node; infinite where the search has not been.
    int first, last; // No node outside these has been written.
    unsigned ways;   // The directions that it may step in.
} cost_map;

// The next node on the cheapest way from this one, which must have been reached and be no goal.
int cost_map_next(const cost_map *known, const graph *g, int node);

// A way to a node, which a cheaper one may since have replaced.
typedef struct offer {
    double cost;
    int node;
} offer;

typedef struct search_entry {
    double estimate;
    offer way;
} search_entry;

// A*, for one start. A zeroed one is ready.
typedef struct path_search {
    cost_map known;
    ARRAY(search_entry) heap;
} path_search;

// False if there is no way. Both nodes must be open.
bool path_search_run(arena *memory, path_search *s, const graph *g, unsigned ways, int start,
                     int goal);
void path_search_free(arena *memory, path_search *s, const graph *g);

typedef ARRAY(offer) offer_list;

// Dijkstra's search, for any number of starts. It spreads only as far as it is asked to, and what
// it answers does not depend on what it was asked before. A zeroed one is ready for flow_field_aim.
typedef struct flow_field {
    cost_map known;
    int goal; // 0, a node of the border, is none.
    // A ring of buckets, each narrower than any step, so that their nodes need no order.
    ARRAY(offer_list) buckets;
    double buckets_per_cost;
    int64_t bucket; // The next to be emptied.
    int waiting;
} flow_field;

void flow_field_aim(arena *memory, flow_field *f, const graph *g, unsigned ways, int goal);
// Spreads until the cost from this node is final, or it has weighed about `effort` offers. Returns
// the effort that is left.
int flow_field_spread(arena *memory, flow_field *f, const graph *g, int node, int effort);
void flow_field_free(arena *memory, flow_field *f, const graph *g);
