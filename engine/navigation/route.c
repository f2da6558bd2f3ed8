#include "engine/navigation/route.h"

// How many nodes ahead a first leg may end, unless it is the last. Asking a flow field again costs
// little, and searching again much.
enum { SHARED_LOOKAHEAD = 12, LONE_LOOKAHEAD = 128 };

typedef struct stop {
    vec2 at;
    double left; // The cost from here to the end.
} stop;

static bool is_shortcut(const clearance *fit, stop from, stop to)
{
    return clearance_is_clear(fit, from.at, to.at) &&
           (fit->places->ground->dearest == 1 ||
            clearance_line_cost(fit, from.at, to.at) + to.left <= from.left * (1 + 1e-12));
}

// The index of a late stop that is worth going straight to, found by halving; at least 0.
static int find_shortcut(const clearance *fit, stop from, const stop *stops, int count)
{
    int good = 0;
    for (int bad = count, tried = count - 1; tried > good; tried = (good + bad) / 2) {
        if (is_shortcut(fit, from, stops[tried])) {
            good = tried;
        } else {
            bad = tried;
        }
    }
    return good;
}

// A search between two points, which lie anywhere in their nodes.
typedef struct descent {
    const graph *g;
    const cost_map *known;
    int start, goal;
    double tail; // From the goal's centre to the end.
    stop first;
} descent;

static stop stop_at(const descent *d, int node)
{
    return (stop){ graph_center(d->g, node), d->known->to_goal[node] + d->tail };
}

static bool search(const navigator *n, vec2 from, vec2 to, bool shared, descent *out)
{
    const graph *g = n->fit.places;
    *out = (descent){ g, NULL, graph_node_at(g, from), graph_node_at(g, to) };
    out->known = navigator_search(n, out->start, out->goal, shared);
    if (out->known) {
        out->tail = clearance_line_cost(&n->fit, graph_center(g, out->goal), to);
        stop centre = stop_at(out, out->start);
        out->first = (stop){ from, clearance_line_cost(&n->fit, from, centre.at) + centre.left };
    }
    return out->known != NULL;
}

// Where all ground costs the same, nothing beats a straight line, and no search is needed.
static bool is_straight_best(const navigator *n, vec2 from, vec2 to)
{
    return n->fit.places->ground->dearest == 1 && clearance_is_clear(&n->fit, from, to);
}

static int add_stop(stop *stops, int count, stop next)
{
    bool repeats = fabs(stops[count - 1].at.x - next.at.x) < LATTICE_SLACK &&
                   fabs(stops[count - 1].at.y - next.at.y) < LATTICE_SLACK;
    stops[count - repeats] = next;
    return count + !repeats;
}

// The start, the centre of each node, and the end.
static stop *list_stops(const descent *d, vec2 to, scratch *space, int *count)
{
    int room = 3;
    for (int node = d->start; node != d->goal; node = cost_map_next(d->known, d->g, node)) {
        room++;
    }
    stop *stops = scratch_new(space, stop, room);
    stops[0] = d->first;
    *count = add_stop(stops, 1, stop_at(d, d->start));
    for (int node = d->start; node != d->goal;) {
        node = cost_map_next(d->known, d->g, node);
        *count = add_stop(stops, *count, stop_at(d, node));
    }
    *count = add_stop(stops, *count, (stop){ to, 0 });
    return stops;
}

// Keeps only the stops at which it has to turn, and returns how many those are.
static int straighten(const clearance *fit, stop *stops, int count)
{
    int kept = 1;
    for (int i = 0; i < count - 1;) {
        i += 1 + find_shortcut(fit, stops[i], stops + i + 1, count - i - 1);
        // Halving may have stopped short of the furthest, which leaves a needless turn.
        kept -= kept > 1 && is_shortcut(fit, stops[kept - 2], stops[i]);
        stops[kept++] = stops[i];
    }
    return kept;
}

static bool find_end(const clearance *fit, vec2 point, vec2 *out)
{
    vec2 at = lattice_from_world(&fit->places->nodes, point);
    return clearance_is_open(fit, at) && clearance_footing(fit, at, out);
}

// An end that has not moved comes back exactly as it was given.
static vec2 end_in_world(const lattice *nodes, vec2 given, vec2 found)
{
    return vec2_add(given,
                    lattice_to_pixels(nodes, vec2_sub(found, lattice_from_world(nodes, given))));
}

bool route_find(const navigator *n, vec2 from, vec2 to, bool smooth, scratch *space, route *out)
{
    if (!n->kept) {
        *out = (route){ scratch_new(space, vec2, 2), 2, vec2_length(vec2_sub(to, from)) };
        out->points[0] = from;
        out->points[1] = to;
        return true;
    }
    stop ends[2] = { 0 }, *stops = ends;
    int count = 2;
    if (!find_end(&n->fit, from, &ends[0].at) || !find_end(&n->fit, to, &ends[1].at)) {
        return false;
    }
    if (!smooth || !is_straight_best(n, ends[0].at, ends[1].at)) {
        descent d;
        if (!search(n, ends[0].at, ends[1].at, false, &d)) {
            return false;
        }
        stops = list_stops(&d, ends[1].at, space, &count);
        count = smooth ? straighten(&n->fit, stops, count) : count;
    }
    if (count == 1) {
        stops = ends;
        count = 2;
    }
    const lattice *nodes = &n->fit.places->nodes;
    *out = (route){ scratch_new(space, vec2, count), count };
    for (int i = 1; i < count; i++) {
        out->points[i] = lattice_to_world(nodes, stops[i].at);
        out->cost += clearance_line_cost(&n->fit, stops[i - 1].at, stops[i].at);
    }
    out->points[0] = end_in_world(nodes, from, ends[0].at);
    out->points[count - 1] = end_in_world(nodes, to, ends[1].at);
    return true;
}

bool route_first_leg(const navigator *n, vec2 from, vec2 to, bool shared, route_leg *out)
{
    const graph *g = n->fit.places;
    bool smooth = n->ways == GRAPH_ANY_WAY;
    descent d;
    *out = (route_leg){ to, 0, true };
    if (graph_node_at(g, from) == graph_node_at(g, to) ||
        (smooth && is_straight_best(n, from, to))) {
        return true;
    }
    if (!search(n, from, to, shared, &d)) {
        return false;
    }
    if (smooth && g->ground->dearest > 1 && is_shortcut(&n->fit, d.first, (stop){ to, 0 })) {
        return true;
    }
    stop stops[LONE_LOOKAHEAD];
    int count = 0, most = !smooth ? 1 : shared ? SHARED_LOOKAHEAD : LONE_LOOKAHEAD;
    int node = d.start;
    do {
        node = cost_map_next(d.known, g, node);
        stops[count++] = stop_at(&d, node);
    } while (node != d.goal && count < most);
    stop best = stops[find_shortcut(&n->fit, d.first, stops, count)];
    *out = (route_leg){ best.at, best.left };
    return true;
}

bool route_direction(const navigator *n, vec2 from, vec2 to, vec2 *direction, double *cost)
{
    vec2 line = vec2_sub(to, from);
    *cost = vec2_length(line);
    if (n->kept) {
        const lattice *nodes = &n->fit.places->nodes;
        vec2 at = lattice_from_world(nodes, from), start, goal;
        route_leg leg;
        if (!clearance_footing(&n->fit, at, &start) ||
            !clearance_nearest(&n->fit, lattice_from_world(nodes, to), &goal) ||
            !route_first_leg(n, start, goal, true, &leg)) {
            return false;
        }
        bool astray = (int)start.x != floor(at.x) || (int)start.y != floor(at.y);
        line = lattice_to_pixels(nodes, vec2_sub(astray ? start : leg.end, at));
        *cost = clearance_line_cost(&n->fit, start, leg.end) + leg.beyond;
    }
    double length = vec2_length(line);
    *direction = length > 0 ? (vec2){ line.x / length, line.y / length } : line;
    return true;
}
