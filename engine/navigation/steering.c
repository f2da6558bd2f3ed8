// A flow field over a large map is too much work for one tick, and a moving target would want a new
// one every few. So only agents near a target head for where it is. The rest head for where it was
// at the sighting before last, while the field for the last sighting is worked out bit by bit.
#include "engine/navigation/steering.h"

#include "engine/core/hash.h"
#include "engine/core/sort.h"
#include "engine/ecs/labels.h"
#include "engine/navigation/agent.h"
#include "engine/navigation/route.h"
#include "engine/navigation/spacing.h"

enum {
    TURN_TICKS = 4, // Agents take turns to reconsider, which spreads the work when a target moves.
    CROWD = 3,      // This many with one goal share a flow field.
    SIGHTING_TICKS = 12,
    NEAR_CELLS = 32,
};

#define NEAR_ENOUGH 1e-3 // In pixels.
// An agent is blocked once it has covered less than this part of its speed for this many seconds.
#define LEAST_HEADWAY 0.1
#define PATIENCE 0.5

// An agent during one step.
typedef struct walker {
    entity e;
    agent *a;
    spaced *motion;
    navigator finder;
    bool is_far;
    vec2 heading_for;  // In the world.
    bool is_placed;    // Whether there is room near both it and its goal,
    vec2 footing, end; // and where, on the lattice.
    uint64_t basis;    // As in agent_leg.
} walker;

static vec2 position_of(world *w, entity e)
{
    const pose *at = transform_world(w, e);
    return (vec2){ at->x, at->y };
}

static double distance_between(vec2 a, vec2 b)
{
    return vec2_length(vec2_sub(a, b));
}

static const lattice *nodes_of(const walker *one)
{
    return &one->finder.fit.places->nodes;
}

static void sight_targets(world *w, const walker *all, int count)
{
    for (const walker *one = all; one < all + count; one++) {
        agent *a = one->a;
        if (a->target && !world_is_alive(w, a->target)) {
            agent_stop(w, one->e, a);
        } else if (a->has_sighted && w->tick % SIGHTING_TICKS == 0) {
            a->older = a->newer;
            a->newer = position_of(w, a->target);
        }
    }
    // A newcomer takes the word of those who have the same target, and so shares their fields.
    for (const walker *one = all; one < all + count; one++) {
        agent *a = one->a;
        if (a->target && !a->has_sighted) {
            const walker *other = all;
            while (other < all + count &&
                   !(other->a->has_sighted && other->a->target == a->target)) {
                other++;
            }
            a->older = other < all + count ? other->a->older : position_of(w, a->target);
            a->newer = other < all + count ? other->a->newer : a->older;
            a->has_sighted = true;
        }
    }
}

// `other` is an earlier one, and saves looking for room near the same goal again.
static void place(walker *one, const walker *other)
{
    const clearance *fit = &one->finder.fit;
    const agent *a = one->a;
    double away = max_of(a->distance, distance_between(one->motion->position, one->motion->goal));
    one->is_far = a->target && (a->status == AGENT_UNREACHABLE ||
                                away > a->stop_distance + NEAR_CELLS * nodes_of(one)->cell.x);
    vec2 goal = one->heading_for = one->is_far ? a->older : one->motion->goal;
    bool alike = other && other->is_placed && other->finder.kept == one->finder.kept &&
                 other->a->radius == one->a->radius && other->heading_for.x == goal.x &&
                 other->heading_for.y == goal.y;
    one->end = alike ? other->end : one->end;
    one->is_placed =
        (alike || clearance_nearest(fit, lattice_from_world(nodes_of(one), goal), &one->end)) &&
        clearance_footing(fit, lattice_from_world(nodes_of(one), one->motion->position),
                          &one->footing);
    if (one->is_placed) {
        const graph *g = fit->places;
        uint64_t manner = (uint64_t)(g->span_x << 16 | g->span_y << 8) | one->finder.ways;
        one->basis = hash_integer(hash_integer(g->ground->stamp, manner),
                                  (uint64_t)graph_node_at(g, one->end)) |
                     1;
    }
}

static bool enlist(navigation *nav, world *w, walker *one, const walker *other, scratch *space,
                   diag *err)
{
    agent *a = one->a;
    *one->motion = (spaced){ position_of(w, one->e),
                             .last_velocity = { a->vx, a->vy },
                             .radius = a->keep_apart ? a->radius : 0,
                             .speed = a->speed,
                             .has_goal = a->status != AGENT_IDLE,
                             .goal = a->target ? position_of(w, a->target) : a->destination };
    if (a->status == AGENT_IDLE) {
        return true;
    }
    nav_profile profile = { a->map, a->costs, a->radius, a->diagonal };
    bool is_map = !world_is_alive(w, a->map) || world_get(w, a->map, &tilemap_type);
    if (!(is_map ? navigation_prepare(nav, w, &profile, space, &one->finder, err)
                 : diag_fail(err, NOWHERE, "agent.map must be an entity with a tilemap"))) {
        char name[LABELS_DESCRIPTION_SIZE];
        diag_append(err, " [in the agent of %s]", labels_describe(w, one->e, name));
        return false;
    }
    if (one->finder.kept) {
        place(one, other);
    }
    return true;
}

static bool needs_new_leg(const walker *one, bool shared)
{
    const agent *a = one->a;
    double left = distance_between(one->motion->position, a->leg.end);
    bool lost = a->status == AGENT_UNREACHABLE;
    if (!a->leg.basis) {
        return true;
    }
    if ((one->finder.w->tick + entity_id(one->e)) % TURN_TICKS != 0) {
        return false;
    }
    if (lost) {
        return a->leg.basis != one->basis || left > nodes_of(one)->cell.x;
    }
    // One that keeps to rows and columns ends each step, unless another stands in the way.
    bool held_up = vec2_length(one->motion->last_velocity) < a->speed / 2;
    bool near = !a->leg.is_last && left <= 2 * a->radius;
    bool due = a->diagonal ? shared || near || a->leg.basis != one->basis
                           : (a->leg.is_last ? a->leg.basis != one->basis : held_up);
    vec2 end = a->leg.is_last ? one->end : lattice_from_world(nodes_of(one), a->leg.end);
    return due || !clearance_is_clear(&one->finder.fit, one->footing, end);
}

static void choose_leg(const walker *one, bool shared)
{
    agent *a = one->a;
    route_leg leg;
    if (!route_first_leg(&one->finder, one->footing, one->end, shared, &leg)) {
        a->status = AGENT_UNREACHABLE;
        a->leg = (agent_leg){ one->basis, one->motion->position };
        return;
    }
    double length = vec2_length(lattice_to_pixels(nodes_of(one), vec2_sub(leg.end, one->footing)));
    double cost = clearance_line_cost(&one->finder.fit, one->footing, leg.end);
    a->status = AGENT_MOVING;
    a->leg = (agent_leg){ one->basis, lattice_to_world(nodes_of(one), leg.end),
                          length > 0 ? cost / length : 1, leg.beyond, leg.is_last };
}

// Sets the velocity that it would like.
static void aim(const walker *one, bool shared, double dt)
{
    agent *a = one->a;
    spaced *motion = one->motion;
    if (!one->finder.kept) {
        a->status = AGENT_MOVING;
        a->leg = (agent_leg){ 0, motion->goal, 1, 0, true };
    } else if (!one->is_placed) {
        a->status = AGENT_UNREACHABLE;
        a->leg = (agent_leg){ 0 };
    } else if (needs_new_leg(one, shared)) {
        choose_leg(one, shared);
    } else if (a->leg.is_last) {
        a->leg.end = lattice_to_world(nodes_of(one), one->end);
    }
    if (a->status == AGENT_UNREACHABLE) {
        motion->has_goal = false;
        return;
    }
    vec2 line = vec2_sub(a->leg.end, motion->position);
    double length = vec2_length(line);
    double left = a->leg.is_last ? length - a->stop_distance : length;
    motion->distance = length * a->leg.rate + a->leg.beyond;
    if (left > NEAR_ENOUGH) {
        motion->velocity = vec2_scale(line, min_of(a->speed, left / dt) / length);
    }
    // The step that would end the leg does, even if a neighbour then nudges it aside.
    bool ends = left <= a->speed * dt + NEAR_ENOUGH;
    a->status = ends && a->leg.is_last && !one->is_far ? AGENT_ARRIVED : AGENT_MOVING;
    a->leg.basis = ends && !a->leg.is_last ? 0 : a->leg.basis;
}

// Does a tick's share of the search that a crowd will need after the next sighting.
static void anticipate(const walker *all, const sort_item *crowd, int count)
{
    const walker *first = &all[crowd->index];
    vec2 next;
    if (!first->is_far || !first->is_placed ||
        !clearance_nearest(&first->finder.fit, lattice_from_world(nodes_of(first), first->a->newer),
                           &next)) {
        return;
    }
    const graph *g = first->finder.fit.places;
    int effort = 2 * graph_node_count(g) / SIGHTING_TICKS;
    for (int i = 0; i < count && effort > 0; i++) {
        effort = navigator_anticipate(&first->finder, graph_node_at(g, all[crowd[i].index].footing),
                                      graph_node_at(g, next), effort);
    }
}

// Goal by goal, so that one flow field at a time is enough.
static void aim_all(const walker *all, int count, double dt, scratch *space)
{
    sort_item *order = scratch_new(space, sort_item, 2 * count);
    int going = 0;
    for (int i = 0; i < count; i++) {
        if (all[i].motion->has_goal) {
            order[going++] = (sort_item){ all[i].basis, (uint32_t)i };
        }
    }
    sort_items(order, order + going, going);
    for (int first = 0, end = 0; first < going; first = end) {
        while (end < going && order[end].key == order[first].key) {
            end++;
        }
        for (int i = first; i < end; i++) {
            aim(&all[order[i].index], end - first >= CROWD, dt);
        }
        if (end - first >= CROWD) {
            anticipate(all, order + first, end - first);
        }
    }
}

// As much of its step as the walls allow, in pixels. Getting clear of them comes first.
static vec2 allowed_step(const walker *one, double dt)
{
    vec2 step = vec2_scale(one->motion->velocity, dt);
    if (!one->finder.kept || !one->is_placed) {
        return one->finder.kept ? (vec2){ 0 } : step;
    }
    const lattice *nodes = nodes_of(one);
    vec2 at = lattice_from_world(nodes, one->motion->position);
    vec2 escape = lattice_to_pixels(nodes, vec2_sub(one->footing, at));
    double needed = vec2_length(escape), stride = one->a->speed * dt;
    if (needed >= stride) {
        return vec2_scale(escape, needed > 0 ? stride / needed : 0);
    }
    step = vec2_scale(step, 1 - needed / stride);
    if (step.x == 0 && step.y == 0) {
        return escape;
    }
    vec2 to = clearance_slide(&one->finder.fit, one->footing,
                              (vec2){ step.x / nodes->cell.x, step.y / nodes->cell.y });
    return lattice_to_pixels(nodes, vec2_sub(to, at));
}

// By where it really is, since it cannot see the colliders that physics stops it at.
static void note_headway(agent *a, vec2 position, double dt)
{
    vec2 gone = vec2_sub(position, a->headway_at);
    double enough = LEAST_HEADWAY * PATIENCE * a->speed;
    if (a->status != AGENT_MOVING || a->stalled == 0 || vec2_dot(gone, gone) >= enough * enough) {
        a->headway_at = position;
        a->stalled = 0;
    }
    if (a->status == AGENT_MOVING) {
        a->status = a->stalled > PATIENCE - 1e-9 ? AGENT_BLOCKED : AGENT_MOVING;
        a->stalled += dt;
    }
}

static void move(world *w, const walker *one, double dt)
{
    vec2 step = allowed_step(one, dt);
    agent *a = one->a;
    a->vx = clamp(step.x / dt, -a->speed, a->speed);
    a->vy = clamp(step.y / dt, -a->speed, a->speed);
    a->distance = one->motion->distance;
    note_headway(a, one->motion->position, dt);
    agent_drive(w, one->e, (vec2){ a->vx, a->vy });
}

static bool step_all(navigation *nav, world *w, double dt, scratch *space, diag *err)
{
    const pool *agents = world_pool(w, &agent_type);
    int count;
    const entity *living = world_living_owners(w, agents, space, &count);
    walker *all = scratch_new(space, walker, count);
    spaced *crowd = scratch_new(space, spaced, count);
    for (int i = 0; i < count; i++) {
        all[i] =
            (walker){ living[i], pool_at(agents, pool_position(agents, living[i])), &crowd[i] };
    }
    sight_targets(w, all, count);
    for (int i = 0; i < count; i++) {
        if (!enlist(nav, w, &all[i], i > 0 ? &all[i - 1] : NULL, space, err)) {
            return false;
        }
    }
    aim_all(all, count, dt, space);
    spacing_apply(crowd, count, dt, space);
    for (int i = 0; i < count; i++) {
        if (all[i].a->status != AGENT_IDLE) {
            move(w, &all[i], dt);
        }
    }
    return true;
}

bool steering_step(navigation *nav, world *w, double dt, scratch *space, diag *err)
{
    navigation_begin(nav, w);
    if (dt == 0 || world_pool(w, &agent_type)->count == 0) {
        return true;
    }
    scratch_mark mark = scratch_save(space);
    bool ok = step_all(nav, w, dt, space, err);
    scratch_rewind(space, mark);
    return ok;
}
