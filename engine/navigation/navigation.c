#include "engine/navigation/navigation.h"

#include <limits.h>

enum {
    MOST_TERRAINS = 32, // One round may use more, and keeps them for the next.
    MOST_FIELDS = 16,   // For each graph.
    FIELD_IDLE_TICKS = 8,
    TERRAIN_IDLE_TICKS = 3600,
};

typedef struct kept_field {
    flow_field flow;
    uint32_t used; // The world's tick.
} kept_field;

typedef struct kept_graph {
    graph places;
    path_search lone;
    ARRAY(kept_field) fields;
} kept_graph;

typedef struct kept_terrain {
    terrain ground;
    ARRAY(kept_graph *) graphs;
    uint64_t round; // The last in which it was brought up to date.
    uint32_t used;
} kept_terrain;

static void drop_graphs(arena *memory, kept_terrain *kept)
{
    for (int i = 0; i < kept->graphs.count; i++) {
        kept_graph *one = kept->graphs.items[i];
        for (int j = 0; j < one->fields.count; j++) {
            flow_field_free(memory, &one->fields.items[j].flow, &one->places);
        }
        array_free(memory, &one->fields);
        path_search_free(memory, &one->lone, &one->places);
        graph_free(memory, &one->places);
        arena_free(memory, one, sizeof *one);
    }
    array_free(memory, &kept->graphs);
}

static void drop_terrain(navigation *nav, arena *memory, int index)
{
    kept_terrain *kept = nav->terrains.items[index];
    nav->terrains.items[index] = nav->terrains.items[--nav->terrains.count];
    drop_graphs(memory, kept);
    terrain_clear(memory, &kept->ground);
    value_free(memory, kept->ground.named_costs);
    arena_free(memory, kept, sizeof *kept);
}

void navigation_begin(navigation *nav, world *w)
{
    for (int i = nav->terrains.count - 1; i >= 0; i--) {
        const kept_terrain *kept = nav->terrains.items[i];
        bool crowded = nav->terrains.count > MOST_TERRAINS && kept->round != nav->round;
        if (crowded || w->tick - kept->used > TERRAIN_IDLE_TICKS) {
            drop_terrain(nav, w->memory, i);
        }
    }
    nav->round++;
}

void navigation_clear(navigation *nav, world *w)
{
    while (nav->terrains.count > 0) {
        drop_terrain(nav, w->memory, 0);
    }
    array_free(w->memory, &nav->terrains);
}

static kept_terrain *find_terrain(navigation *nav, arena *memory, const nav_profile *profile)
{
    const value *costs = profile->costs && profile->costs->count > 0 ? profile->costs : NULL;
    for (int i = 0; i < nav->terrains.count; i++) {
        const terrain *ground = &nav->terrains.items[i]->ground;
        if (ground->map == profile->map && value_is_same(ground->named_costs, costs)) {
            return nav->terrains.items[i];
        }
    }
    kept_terrain *kept = arena_new(memory, kept_terrain);
    kept->ground = (terrain){ profile->map, costs ? value_copy(memory, costs) : NULL };
    array_push(memory, &nav->terrains, kept);
    return kept;
}

static bool catch_up(world *w, kept_terrain *kept, scratch *space, diag *err)
{
    if (terrain_is_stale(w, &kept->ground)) {
        drop_graphs(w->memory, kept);
        return terrain_build(w, &kept->ground, space, err);
    }
    cell_range changed;
    bool edited = terrain_update(w, &kept->ground, &changed);
    for (int i = 0; edited && i < kept->graphs.count; i++) {
        kept_graph *one = kept->graphs.items[i];
        graph_update(&one->places, changed);
        for (int j = 0; j < one->fields.count; j++) {
            one->fields.items[j].flow.goal = 0;
        }
    }
    return true;
}

static kept_graph *find_graph(arena *memory, kept_terrain *kept, int span_x, int span_y)
{
    for (int i = 0; i < kept->graphs.count; i++) {
        const graph *places = &kept->graphs.items[i]->places;
        if (places->span_x == span_x && places->span_y == span_y) {
            return kept->graphs.items[i];
        }
    }
    kept_graph *made = arena_new(memory, kept_graph);
    made->places = graph_create(memory, &kept->ground, span_x, span_y);
    array_push(memory, &kept->graphs, made);
    return made;
}

bool navigation_prepare(navigation *nav, world *w, const nav_profile *profile, scratch *space,
                        navigator *out, diag *err)
{
    kept_terrain *kept = find_terrain(nav, w->memory, profile);
    kept->used = w->tick;
    if (kept->round != nav->round && !catch_up(w, kept, space, err)) {
        return false;
    }
    kept->round = nav->round;
    *out = (navigator){ w, .ways = profile->diagonal ? GRAPH_ANY_WAY : GRAPH_STRAIGHT };
    if (!kept->ground.costs) {
        return true;
    }
    vec2 cell = kept->ground.cells.cell;
    vec2 span = { clearance_span(profile->radius, cell.x),
                  clearance_span(profile->radius, cell.y) };
    if (max_of(span.x, span.y) > NAVIGATION_SPAN_LIMIT) {
        return diag_fail(err, NOWHERE,
                         "a radius of %g spans more cells of %g pixels than the limit of %d",
                         profile->radius, min_of(cell.x, cell.y), NAVIGATION_SPAN_LIMIT);
    }
    out->kept = find_graph(w->memory, kept, (int)span.x, (int)span.y);
    out->fit = clearance_of(&out->kept->places, &find_graph(w->memory, kept, 1, 1)->places,
                            profile->radius);
    return true;
}

static flow_field *find_field(const navigator *n, int goal)
{
    kept_graph *kept = n->kept;
    kept_field *spare = NULL;
    for (int i = 0; i < kept->fields.count; i++) {
        kept_field *one = &kept->fields.items[i];
        if (one->flow.goal == goal && one->flow.known.ways == n->ways) {
            one->used = n->w->tick;
            return &one->flow;
        }
        spare = !spare || (spare->flow.goal && (!one->flow.goal || one->used < spare->used))
                    ? one
                    : spare;
    }
    bool in_use = spare && spare->flow.goal && n->w->tick - spare->used < FIELD_IDLE_TICKS;
    if (!spare || (in_use && kept->fields.count < MOST_FIELDS)) {
        spare = array_add(n->w->memory, &kept->fields);
        *spare = (kept_field){ 0 };
    }
    spare->used = n->w->tick;
    flow_field_aim(n->w->memory, &spare->flow, &kept->places, n->ways, goal);
    return &spare->flow;
}

const cost_map *navigator_search(const navigator *n, int start, int goal, bool shared)
{
    kept_graph *kept = n->kept;
    if (shared) {
        flow_field *flow = find_field(n, goal);
        flow_field_spread(n->w->memory, flow, &kept->places, start, INT_MAX);
        return flow->known.to_goal[start] < INFINITY ? &flow->known : NULL;
    }
    return path_search_run(n->w->memory, &kept->lone, &kept->places, n->ways, start, goal)
               ? &kept->lone.known
               : NULL;
}

int navigator_anticipate(const navigator *n, int start, int goal, int effort)
{
    return flow_field_spread(n->w->memory, find_field(n, goal), &n->kept->places, start, effort);
}
