// Where a walker of one size may stand on a terrain, and the steps between those places.
//
// For a walker that spans several cells, a node is a block of that many, as dear as its dearest.
// Among those nodes the walker is no larger than one, so nothing else need know its span.
#pragma once

#include "engine/navigation/terrain.h"

// Sets of directions. The first four of the eight are the straight ones.
enum { GRAPH_STRAIGHT = 0x0f, GRAPH_ANY_WAY = 0xff, GRAPH_DIRECTIONS = 8 };

typedef struct graph {
    const terrain *ground;
    int span_x, span_y;
    lattice nodes; // With a border of blocked ones, so that every open node has all its neighbours.
    float *costs;  // By node, row by row.
    uint8_t *exits; // The directions in which a step meets no wall and cuts no corner.
    int offsets[GRAPH_DIRECTIONS];
    double half_lengths[GRAPH_DIRECTIONS]; // In pixels.
} graph;

// The terrain must have cells, and outlive it.
graph graph_create(arena *memory, const terrain *ground, int span_x, int span_y);
// Catches up with these cells of the terrain.
void graph_update(graph *g, cell_range changed);
void graph_free(arena *memory, graph *g);

static inline int graph_node_count(const graph *g)
{
    return g->nodes.width * g->nodes.height;
}

// All but the border.
static inline cell_range graph_inner(const graph *g)
{
    return (cell_range){ 1, 1, g->nodes.width - 2, g->nodes.height - 2 };
}

// The point must be on the lattice.
static inline int graph_node_at(const graph *g, vec2 point)
{
    return (int)point.y * g->nodes.width + (int)point.x;
}

static inline vec2 graph_center(const graph *g, int node)
{
    int row = node / g->nodes.width;
    return (vec2){ node - row * g->nodes.width + 0.5, row + 0.5 };
}

static inline bool graph_blocks(const graph *g, int node)
{
    return g->costs[node] == NAV_BLOCKED;
}

// Half of a step lies in each of its two nodes.
static inline double graph_step_cost(const graph *g, int node, int direction)
{
    return g->half_lengths[direction] *
           ((double)g->costs[node] + (double)g->costs[node + g->offsets[direction]]);
}
