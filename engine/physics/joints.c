// Finds the bodies of each joint for a step, and reports on it afterwards.
#include "engine/physics/tie.h"

#include "engine/assets/assets.h"
#include "engine/core/hash.h"
#include "engine/ecs/labels.h"

// What a joint holds, as of now.
typedef struct holding {
    entity sides[2]; // `to`, and then `body`.
    int actors[2];
    vec2 anchors[2];
    double angle;
    vec2 axis;
} holding;

// A body stands for all its colliders.
static uint64_t joined_key(const physics *p, const entity sides[2], const int actors[2])
{
    entity a = actors[0] ? p->actors.items[actors[0]].owner : sides[0];
    entity b = actors[1] ? p->actors.items[actors[1]].owner : sides[1];
    return hash_integer(hash_integer(HASH_START, a < b ? a : b), a < b ? b : a) | 1;
}

bool proxies_are_joined(const physics *p, const proxy *a, const proxy *b)
{
    return p->joined.count > 0 &&
           key_table_find(&p->joined, joined_key(p, (entity[]){ a->owner, b->owner },
                                                 (int[]){ a->actor, b->actor }));
}

static holding find_holding(const physics *p, entity owner, const joint *link)
{
    holding h = { { link->to, link->body ? link->body : owner } };
    pose frames[] = { link->to ? *transform_world(p->w, link->to)
                               : (pose){ .scale_x = 1, .scale_y = 1 },
                      *transform_world(p->w, h.sides[1]) };
    h.actors[0] = mirror_find_owning_actor(p, h.sides[0]);
    h.actors[1] = mirror_find_owning_actor(p, h.sides[1]);
    h.anchors[0] = pose_to_world(&frames[0], (vec2){ link->to_x, link->to_y });
    h.anchors[1] = pose_to_world(&frames[1], (vec2){ link->anchor_x, link->anchor_y });
    h.angle = frames[1].rotation - frames[0].rotation - link->rest_angle;
    h.axis = vec2_from_angle(frames[0].rotation + link->axis);
    return h;
}

static bool has_both_sides(const physics *p, entity owner, const joint *link)
{
    return world_is_alive(p->w, owner) && (!link->body || world_is_alive(p->w, link->body)) &&
           (!link->to || world_is_alive(p->w, link->to));
}

// An anchor that a script has moved is treated as moving there during the step.
static tie_end find_end(physics *p, tie *t, const holding *h, int side)
{
    actor *a = &p->actors.items[h->actors[side]];
    if (a->kind == ACTOR_DYNAMIC) {
        return (tie_end){ h->actors[side], vec2_sub(h->anchors[side], a->center) };
    }
    vec2 move = vec2_sub(h->anchors[side], t->link->last_anchors[side]);
    move = vec2_length(move) <= LONGEST_WRITTEN_MOVE ? move : (vec2){ 0 };
    t->gap = vec2_along(t->gap, move, side ? -1 : 1);
    tie_end end = { .velocity = vec2_scale(move, 1 / p->dt) };
    if (a->kind == ACTOR_KINEMATIC) {
        vec2 swing = vec2_scale(vec2_perp(vec2_sub(h->anchors[side], a->position)), a->spin);
        end.velocity = vec2_add(end.velocity, vec2_add(a->velocity, swing));
        end.spin = a->spin;
    }
    return end;
}

// Whether it does something that its bodies must not sleep through.
static bool is_busy(const physics *p, const tie *t, const holding *h)
{
    const joint *link = t->link;
    bool busy = link->motor_speed != 0 && link->max_force > 0 && link->type != JOINT_DRAG;
    for (int side = 0; side < 2; side++) {
        const tie_end *end = &t->ends[side];
        bool moved = !vec2_is_zero(vec2_sub(h->anchors[side], link->last_anchors[side]));
        busy |= moved && p->actors.items[end->index].island;
        busy |= !end->index && (moved || !vec2_is_zero(end->velocity) || end->spin != 0);
        busy |= end->index && !p->actors.items[end->index].island &&
                p->actors.items[t->ends[!side].index].island;
    }
    return busy || fabs(h->angle - link->last_angle) > 1e-9;
}

static void remember(const physics *p, joint *link, const holding *h)
{
    for (int side = 0; side < 2; side++) {
        link->held[side] = p->actors.items[h->actors[side]].owner;
        link->last_anchors[side] = h->anchors[side];
    }
    link->last_angle = h->angle;
    link->position =
        tie_position(link->type, vec2_sub(h->anchors[1], h->anchors[0]), h->angle, h->axis);
}

// It is no error, as a side may yet become dynamic. The cache says each message once, so this one
// has no id in it: a prefab that is spawned again and again would fill the terminal.
COLD static void warn_of_idle_joint(const physics *p, const tie *t)
{
    assets *cache = p->w->context->assets;
    const char *name = labels_name(p->w, t->owner);
    const char *why =
        t->ends[0].index ? "both sides are the same body" : "neither side is a dynamic body";
    bool was_busy = assets_set_busy(cache, true);
    if (name) {
        assets_warn(cache, NOWHERE, "the joint of '%s' does nothing, since %s", name, why);
    } else {
        assets_warn(cache, NOWHERE, "a joint does nothing, since %s", why);
    }
    assets_set_busy(cache, was_busy);
}

// False if it has nothing to solve, awake or asleep.
static bool make_tie(physics *p, tie *t)
{
    joint *link = t->link;
    bool fresh = !link->measured;
    if (fresh) {
        joint_measure(p->w, t->owner, link);
    }
    holding h = find_holding(p, t->owner, link);
    if (fresh) {
        remember(p, link, &h);
    }
    if (!link->collide && link->to) {
        *key_table_add(p->memory, &p->joined, joined_key(p, h.sides, h.actors)) = true;
    }
    t->gap = vec2_sub(h.anchors[1], h.anchors[0]);
    t->angle = h.angle;
    t->axis = h.axis;
    bool changed = fresh;
    for (int side = 0; side < 2; side++) {
        t->ends[side] = find_end(p, t, &h, side);
        p->actors.items[h.actors[side]].jointed = h.actors[side] ? p->step : 0;
        changed |= link->held[side] != p->actors.items[h.actors[side]].owner;
    }
    if (changed || is_busy(p, t, &h)) {
        sleep_wake(p, t->ends[0].index);
        sleep_wake(p, t->ends[1].index);
    }
    if (t->ends[0].index != t->ends[1].index) {
        return true;
    }
    if (fresh) {
        warn_of_idle_joint(p, t);
    }
    remember(p, link, &h);
    return false;
}

static void let_go(physics *p, joint *link)
{
    link->broken = true;
    sleep_wake(p, mirror_find_actor(p, link->held[0]));
    sleep_wake(p, mirror_find_actor(p, link->held[1]));
}

void joints_gather(physics *p)
{
    solver *s = p->solver;
    s->ties.count = 0;
    key_table_clear(&p->joined);
    for (int i = 0; i < p->joints->count; i++) {
        tie t = { pool_at(p->joints, i), p->joints->entities[i] };
        if (!t.link->broken && !has_both_sides(p, t.owner, t.link)) {
            let_go(p, t.link);
        }
        if (t.link->broken) {
            t.link->force = 0;
        } else if (make_tie(p, &t)) {
            array_push(s->memory, &s->ties, t);
        }
    }
}

static void rescale(joint *link, double substep)
{
    double ratio = link->substep > 0 ? substep / link->substep : 1;
    link->substep = substep;
    link->point_impulse = vec2_scale(link->point_impulse, ratio);
    for (int i = 0; i < ROW_COUNT; i++) {
        link->impulses[i] *= ratio;
    }
}

void joints_enlist(physics *p)
{
    solver *s = p->solver;
    int count = 0;
    for (int i = 0; i < s->ties.count; i++) {
        const tie_end *ends = s->ties.items[i].ends;
        if (!p->actors.items[ends[0].index].island && !p->actors.items[ends[1].index].island) {
            s->tallies.items[ends[0].index].solved = s->tallies.items[ends[1].index].solved = true;
            rescale(s->ties.items[i].link, s->substep);
            s->ties.items[count++] = s->ties.items[i];
        }
    }
    s->ties.count = count;
}

void joints_finish(physics *p)
{
    for (int i = 0; i < p->solver->ties.count; i++) {
        const tie *t = &p->solver->ties.items[i];
        joint *link = t->link;
        holding h = find_holding(p, t->owner, link);
        remember(p, link, &h);
        link->force = flush(vec2_length(t->pull) / p->dt);
        if (link->break_force > 0 && link->force > link->break_force) {
            let_go(p, link);
            events_tell(p, PHYSICS_JOINT_BREAK, t->owner, ENTITY_NONE, link->force);
        }
    }
}

void joints_each_link(physics *p, void (*join)(physics *p, int a, int b))
{
    for (int i = 0; i < p->solver->ties.count; i++) {
        const tie_end *ends = p->solver->ties.items[i].ends;
        if (ends[0].index && ends[1].index) {
            join(p, ends[0].index, ends[1].index);
        }
    }
}

void joints_free(solver *s)
{
    array_free(s->memory, &s->ties);
}
