#include "engine/navigation/clearance.h"

// Even a point keeps this far from walls, and so never slips between two that meet at a corner.
#define LEAST_HALF 0.01

enum { FURTHEST_FIT = 32 }; // In nodes.

double clearance_span(double radius, double cell)
{
    return max_of(ceil(2 * radius / cell - LATTICE_SLACK), 1);
}

clearance clearance_of(const graph *places, const graph *cells, double radius)
{
    vec2 half = { radius / places->nodes.cell.x - (places->span_x - 1) / 2.0,
                  radius / places->nodes.cell.y - (places->span_y - 1) / 2.0 };
    return (clearance){ places,
                        cells,
                        { clamp(half.x, LEAST_HALF, 0.5), clamp(half.y, LEAST_HALF, 0.5) } };
}

static vec2 keep_on_map(const clearance *c, vec2 point)
{
    const lattice *nodes = &c->places->nodes;
    return (vec2){ clamp(point.x, 1 + c->half.x, nodes->width - 1 - c->half.x),
                   clamp(point.y, 1 + c->half.y, nodes->height - 1 - c->half.y) };
}

static bool is_on_map(const graph *g, vec2 point)
{
    return point.x >= 1 && point.y >= 1 && point.x < g->nodes.width - 1 &&
           point.y < g->nodes.height - 1;
}

static vec2 to_cells(const clearance *c, vec2 point)
{
    return (vec2){ point.x + (c->places->span_x - 1) / 2.0,
                   point.y + (c->places->span_y - 1) / 2.0 };
}

bool clearance_is_open(const clearance *c, vec2 point)
{
    vec2 at = to_cells(c, point);
    return is_on_map(c->cells, at) && !graph_blocks(c->cells, graph_node_at(c->cells, at));
}

// How far it must move along one axis to lie wholly in the node that holds its centre.
static double shift_into_node(double at, double half)
{
    double start = (int)at;
    double shift = clamp(at, start + half, start + 1 - half) - at;
    return fabs(shift) > LATTICE_SLACK / 2 ? shift : 0;
}

// Moves it out of the walls round the open node that holds its centre.
static vec2 settle(const clearance *c, vec2 point)
{
    const graph *g = c->places;
    int node = graph_node_at(g, point);
    vec2 shift = { shift_into_node(point.x, c->half.x), shift_into_node(point.y, c->half.y) };
    int across = (shift.x < 0) - (shift.x > 0);
    int down = ((shift.y < 0) - (shift.y > 0)) * g->nodes.width;
    bool in_x = graph_blocks(g, node + across), in_y = graph_blocks(g, node + down);
    if (!in_x && !in_y && graph_blocks(g, node + across + down)) {
        in_x = fabs(shift.x) < fabs(shift.y);
        in_y = !in_x;
    }
    return (vec2){ point.x + (in_x ? shift.x : 0), point.y + (in_y ? shift.y : 0) };
}

// Of the open nodes within `reach`, the point inside one that is nearest. Returns its distance.
static double nearest_within(const graph *g, vec2 point, int reach, vec2 *out)
{
    cell_range range =
        lattice_overlap(graph_inner(g), bounds_around(point, (vec2){ reach, reach }));
    double least = INFINITY;
    for (int row = range.first_row; row <= range.last_row; row++) {
        for (int col = range.first_col; col <= range.last_col; col++) {
            if (!graph_blocks(g, row * g->nodes.width + col)) {
                vec2 inside = { clamp(point.x, col + LEAST_HALF, col + 1 - LEAST_HALF),
                                clamp(point.y, row + LEAST_HALF, row + 1 - LEAST_HALF) };
                double distance = vec2_length(vec2_sub(inside, point));
                *out = distance < least ? inside : *out;
                least = min_of(distance, least);
            }
        }
    }
    return least;
}

bool clearance_nearest(const clearance *c, vec2 point, vec2 *out)
{
    const graph *g = c->places;
    point = is_on_map(g, point) ? point : keep_on_map(c, point);
    *out = point;
    bool found = !graph_blocks(g, graph_node_at(g, point));
    for (int reach = 1; !found && reach <= FURTHEST_FIT; reach *= 2) {
        found = nearest_within(g, point, reach, out) <= reach;
    }
    *out = found ? settle(c, *out) : point;
    return found;
}

bool clearance_footing(const clearance *c, vec2 point, vec2 *out)
{
    if (!clearance_nearest(c, point, out)) {
        return false;
    }
    vec2 from = to_cells(c, point);
    bool walled_in = is_on_map(c->cells, from) && !clearance_is_open(c, point);
    const clearance centre = { c->cells, c->cells, { 0, 0 } };
    return (out->x == point.x && out->y == point.y) || walled_in ||
           clearance_is_clear(&centre, from, to_cells(c, *out));
}

bool clearance_is_clear(const clearance *c, vec2 from, vec2 to)
{
    const graph *g = c->places;
    vec2 line = vec2_sub(to, from);
    cell_range range =
        lattice_overlap(graph_inner(g), bounds_sweep(bounds_around(from, c->half), line));
    bool level = fabs(line.y) < LATTICE_SLACK;
    double per_row = level ? 0 : 1 / line.y;
    // From the near end, where a wall is likeliest.
    int onward = line.y < 0 ? -1 : 1, row = line.y < 0 ? range.last_row : range.first_row;
    for (; row >= range.first_row && row <= range.last_row; row += onward) {
        cell_range span = range;
        if (!level) {
            // Where its centre is as it comes to overlap this row, and as it leaves it.
            double top = row - c->half.y + LATTICE_SLACK,
                   bottom = row + 1 + c->half.y - LATTICE_SLACK;
            double a = from.x + line.x * clamp((top - from.y) * per_row, 0, 1);
            double b = from.x + line.x * clamp((bottom - from.y) * per_row, 0, 1);
            span = lattice_overlap(range, (bounds){ { min_of(a, b) - c->half.x, row },
                                                    { max_of(a, b) + c->half.x, row + 1 } });
        }
        for (int col = span.first_col; col <= span.last_col; col++) {
            if (graph_blocks(g, row * g->nodes.width + col)) {
                return false;
            }
        }
    }
    return true;
}

double clearance_line_cost(const clearance *c, vec2 from, vec2 to)
{
    const graph *g = c->places;
    vec2 line = vec2_sub(to, from);
    double length = vec2_length(lattice_to_pixels(&g->nodes, line));
    if (g->ground->dearest == 1) {
        return length;
    }
    // As shares of the line: from one side of a node to the next, and to the next side ahead.
    vec2 pitch = { 1 / max_of(fabs(line.x), 1e-30), 1 / max_of(fabs(line.y), 1e-30) };
    vec2 next = { fabs((int)from.x + (line.x >= 0) - from.x) * pitch.x,
                  fabs((int)from.y + (line.y >= 0) - from.y) * pitch.y };
    double sum = 0, done = 0;
    for (int node = graph_node_at(g, from); done < 1;) {
        double until = min_of(min_of(next.x, next.y), 1);
        // Rounding may take it through the very corner of a wall.
        sum += (until - done) * min_of(g->costs[node], g->ground->dearest);
        done = until;
        if (next.x < next.y) {
            node += line.x >= 0 ? 1 : -1;
            next.x += pitch.x;
        } else {
            node += line.y >= 0 ? g->nodes.width : -g->nodes.width;
            next.y += pitch.y;
        }
    }
    return sum * length;
}

// A walker that moves along one axis, whichever that is.
typedef struct axis {
    double at, half, cell;
    int stride;
} axis;

// Moves it by as much of `step` as the walls allow, and returns the rest.
static double advance(const graph *g, axis *along, const axis *beside, double step)
{
    int first = (int)(beside->at - beside->half + LATTICE_SLACK) * beside->stride;
    int last = (int)(beside->at + beside->half - LATTICE_SLACK) * beside->stride;
    int way = step < 0 ? -1 : 1;
    double front = along->at + way * along->half;
    for (int line = (int)(front - way * LATTICE_SLACK) + way;; line += way) {
        double room = max_of((line + (way < 0) - front) * way, 0);
        if (room >= fabs(step)) {
            along->at += step;
            return 0;
        }
        if (graph_blocks(g, line * along->stride + first) ||
            graph_blocks(g, line * along->stride + last)) {
            along->at += way * room;
            return step - way * room;
        }
    }
}

// If only a corner has stopped it, it spends the rest of its step on getting past. Without that,
// a crowd would never line up with a door that it just fits.
static bool round_corner(const graph *g, axis *along, axis *beside, double rest)
{
    int way = rest < 0 ? -1 : 1;
    int ahead = (int)(along->at + way * (along->half + 0.5));
    if (rest == 0 || graph_blocks(g, ahead * along->stride + (int)beside->at * beside->stride)) {
        return false;
    }
    double most = fabs(rest) * along->cell / beside->cell;
    double shift = clamp(shift_into_node(beside->at, beside->half), -most, most);
    beside->at += shift;
    advance(g, along, beside, rest * (1 - fabs(shift) / most));
    return true;
}

vec2 clearance_slide(const clearance *c, vec2 from, vec2 step)
{
    const graph *g = c->places;
    vec2 to = keep_on_map(c, vec2_add(from, step));
    if (clearance_is_clear(c, from, to)) {
        return to;
    }
    axis x = { from.x, c->half.x, g->nodes.cell.x, 1 };
    axis y = { from.y, c->half.y, g->nodes.cell.y, g->nodes.width };
    bool wide = fabs(step.x) * x.cell >= fabs(step.y) * y.cell;
    axis *major = wide ? &x : &y, *minor = wide ? &y : &x;
    if (!round_corner(g, major, minor, advance(g, major, minor, wide ? step.x : step.y))) {
        advance(g, minor, major, wide ? step.y : step.x);
    }
    return (vec2){ x.at, y.at };
}
