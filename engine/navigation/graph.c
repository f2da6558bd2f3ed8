#include "engine/navigation/graph.h"

static const int steps[GRAPH_DIRECTIONS][2] = { { 1, 0 }, { 0, 1 },  { -1, 0 },  { 0, -1 },
                                                { 1, 1 }, { -1, 1 }, { -1, -1 }, { 1, -1 } };

graph graph_create(arena *memory, const terrain *ground, int span_x, int span_y)
{
    const lattice *cells = &ground->cells;
    vec2 corner = { (span_x - 1) / 2.0 - 1, (span_y - 1) / 2.0 - 1 };
    graph g = { ground,
                span_x,
                span_y,
                { lattice_to_world(cells, corner), cells->cell,
                  (int)max_of(cells->width - span_x + 1, 0) + 2,
                  (int)max_of(cells->height - span_y + 1, 0) + 2 } };
    for (int i = 0; i < GRAPH_DIRECTIONS; i++) {
        g.offsets[i] = steps[i][1] * g.nodes.width + steps[i][0];
        g.half_lengths[i] =
            vec2_length(lattice_to_pixels(cells, (vec2){ steps[i][0], steps[i][1] })) / 2;
    }
    g.costs = arena_alloc(memory, sizeof *g.costs * (size_t)graph_node_count(&g));
    g.exits = arena_alloc(memory, (size_t)graph_node_count(&g));
    for (int node = 0; node < graph_node_count(&g); node++) {
        g.costs[node] = NAV_BLOCKED;
    }
    graph_update(&g, lattice_all(cells));
    return g;
}

static float block_cost(const graph *g, int col, int row)
{
    float dearest = 0;
    for (int y = row; y < row + g->span_y && dearest != NAV_BLOCKED; y++) {
        const float *costs = &g->ground->costs[y * g->ground->cells.width + col];
        for (int x = 0; x < g->span_x; x++) {
            dearest = costs[x] > dearest ? costs[x] : dearest;
        }
    }
    return dearest;
}

static uint8_t exits_of(const graph *g, int node)
{
    unsigned open = 0;
    for (int i = 0; i < GRAPH_DIRECTIONS; i++) {
        open |= (unsigned)!graph_blocks(g, node + g->offsets[i]) << i;
    }
    // The diagonal 4 + i lies between the straight directions i and i + 1.
    unsigned straight = open & GRAPH_STRAIGHT;
    unsigned flanked = straight & (straight >> 1 | straight << 3);
    return graph_blocks(g, node) ? 0 : (uint8_t)(straight | (open & flanked << 4));
}

void graph_update(graph *g, cell_range changed)
{
    cell_range inner = graph_inner(g);
    bounds holding = { { changed.first_col + 2 - g->span_x, changed.first_row + 2 - g->span_y },
                       { changed.last_col + 2, changed.last_row + 2 } };
    cell_range range = lattice_overlap(inner, holding);
    for (int row = range.first_row; row <= range.last_row; row++) {
        for (int col = range.first_col; col <= range.last_col; col++) {
            g->costs[row * g->nodes.width + col] = block_cost(g, col - 1, row - 1);
        }
    }
    range = lattice_overlap(inner, bounds_grow(holding, 1));
    for (int row = range.first_row; row <= range.last_row; row++) {
        for (int col = range.first_col; col <= range.last_col; col++) {
            g->exits[row * g->nodes.width + col] = exits_of(g, row * g->nodes.width + col);
        }
    }
}

void graph_free(arena *memory, graph *g)
{
    arena_free(memory, g->costs, sizeof *g->costs * (size_t)graph_node_count(g));
    arena_free(memory, g->exits, (size_t)graph_node_count(g));
}
