#include "engine/navigation/search.h"

// Among equally good routes A* follows one to its end, in place of trying them all, if it overrates
// what is left by a hair. It also takes gains of that order for rounding.
#define HAIR 1e-10

static void cost_map_start(arena *memory, cost_map *known, const graph *g, unsigned ways, int goal)
{
    if (!known->to_goal) {
        *known = (cost_map){ arena_alloc(memory, sizeof(double) * (size_t)graph_node_count(g)), 0,
                             graph_node_count(g) - 1 };
    }
    for (int node = known->first; node <= known->last; node++) {
        known->to_goal[node] = INFINITY;
    }
    known->to_goal[goal] = 0;
    *known = (cost_map){ known->to_goal, goal, goal, ways };
}

// Call before writing the neighbours of a node.
static inline void cost_map_widen(cost_map *known, const graph *g, int node)
{
    int reach = g->nodes.width + 1;
    known->first = node - reach < known->first ? node - reach : known->first;
    known->last = node + reach > known->last ? node + reach : known->last;
}

static void cost_map_free(arena *memory, cost_map *known, const graph *g)
{
    if (known->to_goal) {
        arena_free(memory, known->to_goal, sizeof(double) * (size_t)graph_node_count(g));
    }
}

int cost_map_next(const cost_map *known, const graph *g, int node)
{
    double least = INFINITY;
    int best = node;
    for (unsigned left = g->exits[node] & known->ways; left; left &= left - 1) {
        int direction = __builtin_ctz(left), other = node + g->offsets[direction];
        double cost = known->to_goal[other] + graph_step_cost(g, node, direction);
        best = cost < least ? other : best;
        least = min_of(cost, least);
    }
    return best;
}

static void heap_push(arena *memory, path_search *s, search_entry entry)
{
    int i = s->heap.count;
    (void)array_add(memory, &s->heap);
    search_entry *heap = s->heap.items;
    for (; i > 0 && entry.estimate < heap[(i - 1) / 2].estimate; i = (i - 1) / 2) {
        heap[i] = heap[(i - 1) / 2];
    }
    heap[i] = entry;
}

static search_entry heap_pop(path_search *s)
{
    search_entry *heap = s->heap.items;
    search_entry top = heap[0], last = heap[--s->heap.count];
    int i = 0;
    for (int child = 1; child < s->heap.count; i = child, child = 2 * i + 1) {
        child += child + 1 < s->heap.count && heap[child + 1].estimate < heap[child].estimate;
        if (last.estimate <= heap[child].estimate) {
            break;
        }
        heap[i] = heap[child];
    }
    heap[i] = last;
    return top;
}

// The cost over open ground.
static double estimate(const graph *g, unsigned ways, int node, vec2 to)
{
    vec2 from = graph_center(g, node);
    double across = fabs(to.x - from.x), down = fabs(to.y - from.y);
    double slanting = ways == GRAPH_STRAIGHT ? 0 : min_of(across, down);
    return 2 * (1 + HAIR) *
           ((across - slanting) * g->half_lengths[0] + (down - slanting) * g->half_lengths[1] +
            slanting * g->half_lengths[4]);
}

// It runs from the goal, so that it leaves the same costs as a flow field does.
bool path_search_run(arena *memory, path_search *s, const graph *g, unsigned ways, int start,
                     int goal)
{
    cost_map_start(memory, &s->known, g, ways, goal);
    double *to_goal = s->known.to_goal;
    vec2 end = graph_center(g, start);
    s->heap.count = 0;
    heap_push(memory, s, (search_entry){ 0, { 0, goal } });
    while (s->heap.count > 0) {
        offer at = heap_pop(s).way;
        if (at.node == start) {
            return true;
        }
        unsigned left = at.cost == to_goal[at.node] ? g->exits[at.node] & ways : 0;
        for (cost_map_widen(&s->known, g, at.node); left; left &= left - 1) {
            int direction = __builtin_ctz(left), other = at.node + g->offsets[direction];
            double cost = at.cost + graph_step_cost(g, at.node, direction);
            if (cost * (1 + HAIR) < to_goal[other]) {
                to_goal[other] = cost;
                heap_push(memory, s,
                          (search_entry){ cost + estimate(g, ways, other, end), { cost, other } });
            }
        }
    }
    return false;
}

void path_search_free(arena *memory, path_search *s, const graph *g)
{
    cost_map_free(memory, &s->known, g);
    array_free(memory, &s->heap);
}

void flow_field_aim(arena *memory, flow_field *f, const graph *g, unsigned ways, int goal)
{
    cost_map_start(memory, &f->known, g, ways, goal);
    f->buckets_per_cost = 1 / (2 * 0.999 * min_of(g->half_lengths[0], g->half_lengths[1]));
    double longest_step = 2 * g->half_lengths[4] * g->ground->dearest * f->buckets_per_cost;
    int count = 2; // A power of two.
    while (count < longest_step + 2) {
        count *= 2;
    }
    array_resize(memory, &f->buckets, count);
    for (int i = 0; i < count; i++) {
        f->buckets.items[i].count = 0;
    }
    array_push(memory, &f->buckets.items[0], (offer){ 0, goal });
    f->goal = goal;
    f->bucket = 0;
    f->waiting = 1;
}

// Returns how many offers it held.
static int empty_bucket(arena *memory, flow_field *f, const graph *g)
{
    int64_t ring = f->buckets.count - 1;
    offer_list *own = &f->buckets.items[f->bucket & ring];
    double *to_goal = f->known.to_goal;
    int count = own->count;
    for (int i = 0; i < count; i++) {
        offer at = own->items[i];
        unsigned left = at.cost == to_goal[at.node] ? g->exits[at.node] & f->known.ways : 0;
        for (cost_map_widen(&f->known, g, at.node); left; left &= left - 1) {
            int direction = __builtin_ctz(left), other = at.node + g->offsets[direction];
            double cost = at.cost + graph_step_cost(g, at.node, direction);
            if (cost < to_goal[other]) {
                offer_list *later = &f->buckets.items[(int64_t)(cost * f->buckets_per_cost) & ring];
                to_goal[other] = cost;
                array_push(memory, later, (offer){ cost, other });
                f->waiting++;
            }
        }
    }
    own->count = 0;
    f->waiting -= count;
    f->bucket++;
    return count;
}

int flow_field_spread(arena *memory, flow_field *f, const graph *g, int node, int effort)
{
    const double *cost = &f->known.to_goal[node];
    while (effort > 0 && f->waiting > 0 && *cost * f->buckets_per_cost >= (double)(f->bucket + 1)) {
        effort -= empty_bucket(memory, f, g);
    }
    return effort;
}

void flow_field_free(arena *memory, flow_field *f, const graph *g)
{
    cost_map_free(memory, &f->known, g);
    for (int i = 0; i < f->buckets.count; i++) {
        array_free(memory, &f->buckets.items[i]);
    }
    array_free(memory, &f->buckets);
}
