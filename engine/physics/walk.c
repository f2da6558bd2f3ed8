// The character controller. In each step a character is carried by its floor, pushed by what moves
// into it, freed from what it overlaps, and then swept along its own velocity.
#include "engine/physics/physics_internal.h"

#include "engine/core/maths.h"

enum { MOST_SLIDES = 6, MOST_ESCAPES = 4 };
#define FLOOR_REACH 0.01      // A floor this near underfoot is stood on.
#define CEILING_COSINE (-0.7) // Of the angle between up and a ceiling's normal.
#define HIGHEST_LIP 0.5 // A body rests a little deep in its floor, so its top is never quite level.
#define PASSING_SECONDS 0.25

typedef struct walker {
    physics *p;
    actor *self;
    character *state;
    footing *memory;
    vec2 offset; // How far it has got; the actor follows at the end.
    vec2 velocity, up;
    double floor_cosine;
    int skipped_actor; // One whose shapes are no obstacle just now.
    int floor_proxy;
} walker;

typedef struct obstacle {
    hull_hit hit;
    part piece;
    int own_proxy;
} obstacle;

static const proxy *proxy_at(const walker *k, int index)
{
    return &k->p->proxies.items[index];
}

// The first solid proxy of the character from `index` on, or 0.
static int solid_from(const walker *k, int index)
{
    while (index && (proxy_at(k, index)->trigger || proxy_at(k, index)->kind == PROXY_MAP)) {
        index = proxy_at(k, index)->next;
    }
    return index;
}

static int next_solid(const walker *k, int index)
{
    return solid_from(k, index ? proxy_at(k, index)->next : k->self->first_proxy);
}

static hull own_hull(const walker *k, int index)
{
    hull shape = proxy_hull(proxy_at(k, index));
    hull_move(&shape, k->offset);
    return shape;
}

static bool blocks(const walker *k, part piece, const hull_hit *hit)
{
    const proxy *other = proxy_at(k, piece.proxy);
    surface traits = part_surface(k->p, piece);
    if (traits.trigger || (other->actor && other->actor == k->skipped_actor)) {
        return false;
    }
    return !traits.one_way || (!hit->inside && proxy_faces_up(other, hit->normal) &&
                               !k->state->dropping && other->owner != k->memory->passing);
}

// Of two hits at once, a face is believed over a corner, which may be just a seam. Then the one
// that is met more squarely wins.
static bool comes_first(const hull_hit *a, const hull_hit *b, vec2 step)
{
    double lead = (b->fraction - a->fraction) * vec2_length(step);
    if (fabs(lead) > 1e-7) {
        return lead > 0;
    }
    return a->corner != b->corner ? b->corner
                                  : vec2_dot(a->normal, step) < vec2_dot(b->normal, step);
}

static bool find_obstacle(const walker *k, vec2 step, obstacle *first)
{
    bool found = false;
    for (int own = next_solid(k, 0); own; own = next_solid(k, own)) {
        hull mover = own_hull(k, own);
        parts_search(k->p, bounds_sweep(hull_bounds(&mover), step), proxy_at(k, own));
        for (int i = 0; i < k->p->parts.count; i++) {
            obstacle met = { .piece = k->p->parts.items[i], .own_proxy = own };
            hull target = part_hull(k->p, met.piece);
            if (hull_cast(&mover, step, &target, &met.hit) && blocks(k, met.piece, &met.hit) &&
                (!found || comes_first(&met.hit, &first->hit, step))) {
                *first = met;
                found = true;
            }
        }
    }
    return found;
}

// The part of `step` that does not go into a surface.
static vec2 along_surface(vec2 step, vec2 normal)
{
    return vec2_along(step, normal, -min_of(vec2_dot(step, normal), 0));
}

// A move that is not the character's own, and so leaves its velocity alone.
static void shift(walker *k, vec2 step)
{
    obstacle met;
    for (int i = 0; i < MOST_SLIDES; i++) {
        if (!find_obstacle(k, step, &met)) {
            k->offset = vec2_add(k->offset, step);
            return;
        }
        k->offset = vec2_along(k->offset, step, met.hit.fraction);
        step = along_surface(vec2_scale(step, 1 - met.hit.fraction), met.hit.normal);
    }
}

static void ride(walker *k, int carrier)
{
    const actor *floor = &k->p->actors.items[carrier];
    vec2 now = vec2_add(floor->position, vec2_rotate(k->memory->anchor_offset, floor->turn));
    k->skipped_actor = carrier;
    shift(k, vec2_sub(now, k->memory->anchor));
    k->skipped_actor = 0;
}

// How far a kinematic body that has just moved would have pushed `mover` on its way.
static vec2 push_from(const walker *k, const hull *mover, part piece)
{
    vec2 travel = actor_of(k->p, proxy_at(k, piece.proxy))->travel;
    hull target = part_hull(k->p, piece);
    hull_hit hit;
    hull_move(&target, vec2_scale(travel, -1));
    if (!hull_cast(mover, vec2_scale(travel, -1), &target, &hit) || hit.inside ||
        !blocks(k, piece, &hit)) {
        return (vec2){ 0 };
    }
    return vec2_scale(hit.normal, vec2_dot(travel, hit.normal) * (1 - hit.fraction));
}

static void yield_to_kinematic_bodies(walker *k, int own, int carrier)
{
    physics *p = k->p;
    hull mover = own_hull(k, own);
    vec2 strongest = { 0 };
    int pusher = 0;
    // They are filed under all that they swept, so this finds even one that has gone right past.
    grid_search(&p->places, hull_bounds(&mover), p->memory, &p->found);
    for (int i = 0; i < p->found.count; i++) {
        const proxy *other = proxy_at(k, p->found.items[i]);
        const actor *a = actor_of(p, other);
        p->parts.count = 0;
        if (a->kind == ACTOR_KINEMATIC && other->actor != carrier &&
            proxies_interact(proxy_at(k, own), other)) {
            parts_add(p, p->found.items[i], bounds_sweep(hull_bounds(&mover), a->travel), p->memory,
                      &p->parts);
        }
        for (int j = 0; j < p->parts.count; j++) {
            vec2 push = push_from(k, &mover, p->parts.items[j]);
            if (vec2_dot(push, push) > vec2_dot(strongest, strongest)) {
                strongest = push;
                pusher = other->actor;
            }
        }
    }
    if (pusher) {
        k->skipped_actor = pusher;
        shift(k, strongest);
        k->skipped_actor = 0;
    }
}

// Steps out of the deepest overlap with something immovable. False if there is none.
static bool escape(walker *k, int own)
{
    hull mover = own_hull(k, own);
    manifold deepest = { 0 };
    parts_search(k->p, hull_bounds(&mover), proxy_at(k, own));
    for (int i = 0; i < k->p->parts.count; i++) {
        part piece = k->p->parts.items[i];
        surface traits = part_surface(k->p, piece);
        if (!traits.trigger && !traits.one_way &&
            actor_of(k->p, proxy_at(k, piece.proxy))->kind < ACTOR_DYNAMIC) {
            manifold m = part_collide(k->p, piece, &mover, -HULL_TOLERANCE / 2);
            deepest = manifold_separation(&m) < manifold_separation(&deepest) ? m : deepest;
        }
    }
    if (deepest.count > 0) {
        vec2 step = vec2_scale(deepest.normal, -manifold_separation(&deepest));
        obstacle met;
        bool blocked = find_obstacle(k, step, &met) && !met.hit.inside;
        k->offset = vec2_along(k->offset, step, blocked ? met.hit.fraction : 1);
    }
    return deepest.count > 0;
}

static bool is_floor(const walker *k, vec2 normal)
{
    return vec2_dot(normal, k->up) >= k->floor_cosine;
}

static vec2 sideways(const walker *k, vec2 step)
{
    return vec2_along(step, k->up, -vec2_dot(step, k->up));
}

// The step that follows a floor, and gets as far sideways as `step` does.
static vec2 along_floor(const walker *k, vec2 step, vec2 normal)
{
    vec2 level = sideways(k, step);
    return vec2_along(level, k->up, -vec2_dot(level, normal) / vec2_dot(k->up, normal));
}

static void advance_to(walker *k, vec2 step, const obstacle *met)
{
    k->offset = vec2_along(k->offset, step, met->hit.fraction);
    hull mover = own_hull(k, met->own_proxy);
    hull target = part_hull(k->p, met->piece);
    manifold m = hull_collide(&target, &mover, FLOOR_REACH);
    vec2 point = m.count ? vec2_scale(vec2_add(m.points[0], m.points[m.count - 1]), 0.5)
                         : hull_support(&mover, vec2_scale(met->hit.normal, -1));
    pairs_strike(k->p, met->own_proxy, met->piece, point, met->hit.normal);
}

static void stand(walker *k, const obstacle *met)
{
    k->state->on_floor = true;
    k->state->floor_normal_x = met->hit.normal.x + 0.0;
    k->state->floor_normal_y = met->hit.normal.y + 0.0;
    k->floor_proxy = met->piece.proxy;
    k->velocity = along_surface(k->velocity, k->up);
}

// Leans on a dynamic body through the next step. False if it is anything else.
static bool shove(const walker *k, const obstacle *met)
{
    const actor *other = actor_of(k->p, proxy_at(k, met->piece.proxy));
    if (other->kind != ACTOR_DYNAMIC || k->state->push_force == 0) {
        return false;
    }
    body *pushed = pool_get(k->p->bodies, other->owner);
    vec2 normal = met->hit.normal;
    double lag = vec2_dot(vec2_sub((vec2){ pushed->vx, pushed->vy }, k->velocity), normal);
    double force = clamp(lag * pushed->mass / k->p->dt, 0, k->state->push_force);
    double already = max_of(-vec2_dot(pushed->force, normal), 0);
    pushed->force = vec2_along(pushed->force, normal, -max_of(force - already, 0));
    return true;
}

// Returns what is left of `step` after meeting a wall or a ceiling.
static vec2 glance(walker *k, vec2 step, const obstacle *met, bool grounded)
{
    vec2 normal = met->hit.normal;
    bool ceiling = vec2_dot(normal, k->up) < CEILING_COSINE;
    k->state->on_ceiling |= ceiling;
    if (!ceiling) {
        k->state->on_wall = true;
        k->state->wall_normal_x = normal.x + 0.0;
    }
    // Running at a steep slope must not climb it, so that counts as upright.
    double rise = vec2_dot(along_surface(step, normal), k->up);
    vec2 level = sideways(k, normal);
    if ((grounded || rise > max_of(vec2_dot(step, k->up), 0) + 1e-9) && vec2_length(level) > 1e-9) {
        normal = vec2_scale(level, 1 / vec2_length(level));
    }
    // It keeps its speed against what it shoves, or it would have to start again in every step.
    if (!shove(k, met) || ceiling) {
        k->velocity = along_surface(k->velocity, normal);
    }
    return grounded ? (vec2){ 0 } : along_surface(step, normal);
}

// Lifts the character if that clears what is in the way of `step`. Settling brings it down again.
static bool step_over_lip(walker *k, vec2 step)
{
    vec2 lift = vec2_scale(k->up, HIGHEST_LIP);
    vec2 before = k->offset;
    obstacle met;
    if (find_obstacle(k, lift, &met)) {
        return false;
    }
    k->offset = vec2_add(before, lift);
    bool clear = !find_obstacle(k, step, &met);
    k->offset = clear ? k->offset : before;
    return clear;
}

static void slide(walker *k, vec2 step, bool grounded)
{
    obstacle met;
    for (int i = 0; i < MOST_SLIDES; i++) {
        if (!find_obstacle(k, step, &met)) {
            k->offset = vec2_add(k->offset, step);
            return;
        }
        // A slope that is too steep must not be climbed a lip at a time.
        if (grounded && fabs(vec2_dot(met.hit.normal, k->up)) < 0.01 && step_over_lip(k, step)) {
            continue;
        }
        advance_to(k, step, &met);
        step = vec2_scale(step, 1 - met.hit.fraction);
        if (is_floor(k, met.hit.normal)) {
            stand(k, &met);
            step = along_floor(k, step, met.hit.normal);
            grounded = vec2_dot(k->velocity, k->up) <= 0;
        } else {
            step = glance(k, step, &met, grounded);
        }
    }
}

// Drops onto a floor that is within `reach`. False if there is none.
static bool settle(walker *k, double reach)
{
    vec2 step = vec2_scale(k->up, -reach);
    obstacle met;
    k->state->on_floor = false;
    if (find_obstacle(k, step, &met) && is_floor(k, met.hit.normal)) {
        advance_to(k, step, &met);
        stand(k, &met);
    }
    return k->state->on_floor;
}

static void travel(walker *k, bool was_on_floor, vec2 floor_normal)
{
    vec2 step = vec2_scale(k->velocity, k->p->dt);
    vec2 start = k->offset;
    double fall = -vec2_dot(step, k->up);
    bool grounded = was_on_floor && fall > 0 && is_floor(k, floor_normal);
    slide(k, grounded ? along_floor(k, step, floor_normal) : step, grounded);
    if (vec2_dot(k->velocity, k->up) > 0) {
        k->state->on_floor = false;
        return;
    }
    // It keeps to the ground over the brow of a hill, and down any slope that it could walk up.
    double reach = FLOOR_REACH;
    if (grounded || k->state->on_floor) {
        double steepest = sqrt(1 - k->floor_cosine * k->floor_cosine) / k->floor_cosine;
        reach += vec2_length(sideways(k, step)) * min_of(steepest, 4) +
                 max_of(vec2_dot(vec2_sub(k->offset, start), k->up), 0);
    }
    if (!settle(k, reach) && grounded) {
        slide(k, vec2_scale(k->up, -fall), false);
    }
}

static void update_dropping(walker *k)
{
    footing *memory = k->memory;
    memory->passing_seconds -= k->p->dt;
    memory->passing = memory->passing_seconds > 0 ? memory->passing : ENTITY_NONE;
    k->state->dropping &= k->state->on_floor;
    if (k->state->dropping) {
        // A platform that is going down would otherwise catch it again.
        memory->passing = pool_get(k->p->tilemaps, k->state->floor) ? ENTITY_NONE : k->state->floor;
        memory->passing_seconds = PASSING_SECONDS;
        shift(k, vec2_scale(k->up, -2 * FLOOR_REACH));
    }
}

static void finish(walker *k)
{
    character *state = k->state;
    const proxy *floor = proxy_at(k, state->on_floor ? k->floor_proxy : 0);
    const actor *carrier = actor_of(k->p, floor);
    if (k->offset.x != 0 || k->offset.y != 0) {
        actor_place(k->p, k->self, vec2_add(k->self->position, k->offset), k->self->rotation);
    }
    state->vx = k->velocity.x + 0.0;
    state->vy = k->velocity.y + 0.0;
    state->floor = floor->owner;
    state->dropping = false;
    if (!state->on_floor) {
        state->floor_normal_x = state->floor_normal_y = 0;
    }
    k->memory->carrier = carrier->owner;
    k->memory->anchor_offset =
        vec2_unrotate(vec2_sub(k->self->position, carrier->position), carrier->turn);
    k->memory->anchor =
        vec2_add(carrier->position, vec2_rotate(k->memory->anchor_offset, carrier->turn));
    k->memory->last_travel = k->offset;
}

static void walk(physics *p, int index, vec2 gravity)
{
    actor *self = &p->actors.items[index];
    character *state = pool_get(p->characters, self->owner);
    walker k = { p, self, state, &p->footings.items[index], .up = { 0, -1 } };
    if (vec2_length(gravity) > 0) {
        k.up = vec2_scale(gravity, (state->gravity_scale < 0 ? 1 : -1) / vec2_length(gravity));
    }
    k.floor_cosine = maths_cos(state->max_slope) - 1e-9;
    k.velocity = vec2_along((vec2){ state->vx, state->vy }, gravity, state->gravity_scale * p->dt);
    self->velocity = k.velocity = vec2_confine(k.velocity, BODY_MAX_SPEED);

    int carrier = k.memory->carrier ? mirror_find_actor(p, k.memory->carrier) : 0;
    if (carrier) {
        ride(&k, carrier);
    }
    update_dropping(&k);
    for (int own = next_solid(&k, 0); own; own = next_solid(&k, own)) {
        yield_to_kinematic_bodies(&k, own, carrier);
        for (int tries = 0; tries < MOST_ESCAPES && escape(&k, own);) {
            tries++;
        }
    }
    bool was_on_floor = state->on_floor;
    state->on_floor = state->on_wall = state->on_ceiling = false;
    state->wall_normal_x = 0;
    travel(&k, was_on_floor, (vec2){ state->floor_normal_x, state->floor_normal_y });
    finish(&k);
}

void walk_step(physics *p, vec2 gravity)
{
    for (int i = 1; p->characters->count > 0 && i < p->actors.count; i++) {
        if (p->actors.items[i].kind == ACTOR_CHARACTER) {
            walk(p, i, gravity);
        }
    }
}
