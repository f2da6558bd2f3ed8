// Which control the keys and pads work.
#include "engine/ui/handling.h"

#include "engine/ui/parts.h"

// Lying off to the side counts this many times as much as lying far ahead.
#define SIDEWAYS_COST 4
// With no gap, what lies diagonally touches too, and must not tie with what lies straight ahead.
#define CORNER_COST 1e-6

static bool can_take(const ui_job *job, const ui_node *node)
{
    return control_is_usable(job, node) && node->focusable;
}

void focus_settle(ui_job *job)
{
    ui_node *first = NULL;
    for (ui_node *node = job->tree.first; node < job->tree.end; node++) {
        job->focus = node->own->focused ? node : job->focus;
        bool better = !first || (node->own->awaits_focus && !first->own->awaits_focus);
        first = better && can_take(job, node) ? node : first;
    }
    const ui_node *now = job->focus;
    // The mouse can start typing in a field that keys cannot reach.
    if (!now || !(can_take(job, now) || (now->own->editing && control_is_usable(job, now)))) {
        if (now) {
            now->own->awaits_focus = job->modal && !ui_node_within(now, job->modal);
        }
        control_focus(job, first, false);
    }
    if (job->focus) {
        job->focus->own->awaits_focus = false;
    }
}

// A stretch along one axis.
typedef struct extent {
    double from, to;
} extent;

static extent extent_of(rect box, bool across, double sign)
{
    extent own =
        across ? (extent){ box.x, box.x + box.width } : (extent){ box.y, box.y + box.height };
    return sign > 0 ? own : (extent){ -own.to, -own.from };
}

// Children that are scrolled away lie beyond their column, over whatever is next to it. So the
// search stays inside the innermost such column for as long as that has somewhere to go.
static const ui_node *scroller_above(const ui_node *node)
{
    do {
        node = node->parent;
    } while (node && !ui_scrolls(node));
    return node;
}

// The search stays inside a grid too, so that it does not pass over a short last row.
static const ui_node *scope_above(const ui_node *node)
{
    do {
        node = node->parent;
    } while (node && !ui_scrolls(node) && !ui_is_grid(node));
    return node;
}

// The lower the nearer; infinite for what does not lie that way. `wrapping` looks behind instead.
static double cost_of(rect from, rect to, ui_command direction, bool wrapping)
{
    bool across = direction >= COMMAND_LEFT;
    double sign = direction == COMMAND_UP || direction == COMMAND_LEFT ? -1 : 1;
    extent here = extent_of(from, across, sign), there = extent_of(to, across, sign);
    extent own_side = extent_of(from, !across, 1), side = extent_of(to, !across, 1);
    double aside = max_of(side.from - own_side.to, own_side.from - side.to);
    bool lies_so = wrapping ? there.to <= here.from : there.from >= here.to;
    if (!lies_so || (across && aside >= 0)) {
        return INFINITY;
    }
    // Of equals, the first in the tree wins.
    return there.from + (aside >= 0 ? SIDEWAYS_COST * aside + CORNER_COST : 0);
}

// Where a control seems to be from `scope`. Inside any column further in, what is scrolled away is
// squeezed up against the edge, in its order.
static rect apparent_box(const ui_job *job, const ui_node *node, const ui_node *scope)
{
    rect box = ui_bounds(job->tree.desc, node->e);
    for (const ui_node *column = scroller_above(node); column && (!scope || column > scope);
         column = scroller_above(column)) {
        rect edge = ui_bounds(job->tree.desc, column->e);
        double top = clamp(box.y, edge.y, edge.y + edge.height - box.height);
        box.y = top + (box.y - top) / 1e4;
    }
    return box;
}

static ui_node *find_nearest(const ui_job *job, const ui_node *scope, ui_command direction,
                             bool wrapping)
{
    rect from = apparent_box(job, job->focus, scope);
    ui_node *best = NULL;
    double least = INFINITY;
    for (ui_node *node = job->tree.first; node < job->tree.end; node++) {
        if (node != job->focus && can_take(job, node) && (!scope || ui_node_within(node, scope))) {
            double cost = cost_of(from, apparent_box(job, node, scope), direction, wrapping);
            best = cost < least ? node : best;
            least = min_of(cost, least);
        }
    }
    return best;
}

void focus_move(ui_job *job, ui_command direction)
{
    const ui_node *scope = job->focus;
    ui_node *next;
    do {
        scope = scope_above(scope);
        next = find_nearest(job, scope, direction, false);
    } while (!next && scope);
    // Going round takes a fresh press, so that holding a key stops at the end.
    if (!next && job->focus->own->held_ticks == 0) {
        // Sideways it keeps to a grid's row. From outside, those scrolled away seem to lie there
        // too.
        scope = scope_above(job->focus);
        bool in_row = direction >= COMMAND_LEFT && scope && ui_is_grid(scope);
        next = find_nearest(job, in_row ? scope : NULL, direction, true);
    }
    if (next) {
        control_focus(job, next, true);
    }
}

void focus_cycle(ui_job *job, int step)
{
    ptrdiff_t count = job->tree.end - job->tree.first;
    ptrdiff_t at = job->focus - job->tree.first;
    for (ptrdiff_t tried = 1; tried < count; tried++) {
        ui_node *node = &job->tree.first[(at + count + step * tried) % count];
        if (can_take(job, node)) {
            control_focus(job, node, true);
            return;
        }
    }
}
