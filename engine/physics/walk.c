// The character controller. In each step a character is carried by its floor, pushed by what moves
// into it, freed from what it overlaps, and then swept along its own velocity.
#include "engine/physics/physics_internal.h"

#include "engine/core/maths.h"

enum { MOST_SLIDES = 8, MOST_ESCAPES = 4, MOST_STEP_TRIES = 4, TALLEST_STACK = 64 };
#define FLOOR_REACH 0.01      // A floor this near underfoot is stood on.
#define CEILING_COSINE (-0.7) // Of the angle between up and a ceiling's normal.
#define CRUSHING_DEPTH 0.1
#define PASSING_SECONDS 0.25

typedef struct walker {
    physics *p;
    actor *self;
    character *state;
    footing *memory;
    vec2 offset; // How far it has got; the actor follows at the end.
    vec2 velocity, up;
    double floor_cosine;
    bool forced;       // It is being carried or pushed, so bodies and characters must give way.
    int skipped_actor; // One whose shapes are no obstacle just now.
    part floor;
    entity crusher;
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
    while (index && (proxy_at(k, index)->skin.trigger || proxy_at(k, index)->kind == PROXY_MAP)) {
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
    if (traits.trigger || (other->actor && other->actor == k->skipped_actor) ||
        (k->forced && actor_of(k->p, other)->kind >= ACTOR_DYNAMIC)) {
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
        parts_search(k->p, bounds_sweep(hull_bounds(&mover), step), GRID_ALL, proxy_at(k, own));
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
    const proxy *pusher = NULL;
    // They are filed under all that they swept, so this finds even one that has gone right past.
    grid_search(&p->places, hull_bounds(&mover), GRID_IMMOVABLE, p->memory, &p->found);
    for (int i = 0; i < p->found.count; i++) {
        const proxy *other = proxy_at(k, p->found.items[i]);
        const actor *a = actor_of(p, other);
        p->parts.count = 0;
        if (a->kind == ACTOR_KINEMATIC && other->actor != carrier &&
            proxies_interact(proxy_at(k, own), other) &&
            !proxies_are_joined(p, proxy_at(k, own), other)) {
            parts_add(p, p->found.items[i], bounds_sweep(hull_bounds(&mover), a->travel), p->memory,
                      &p->parts);
        }
        for (int j = 0; j < p->parts.count; j++) {
            vec2 push = push_from(k, &mover, p->parts.items[j]);
            if (vec2_dot(push, push) > vec2_dot(strongest, strongest)) {
                strongest = push;
                pusher = other;
            }
        }
    }
    if (pusher) {
        vec2 goal = vec2_add(k->offset, strongest);
        k->skipped_actor = pusher->actor;
        shift(k, strongest);
        k->skipped_actor = 0;
        // One that has gone right through leaves no overlap to tell of it.
        double shortfall = vec2_dot(vec2_sub(goal, k->offset), strongest) / vec2_length(strongest);
        k->crusher = shortfall > proxy_thinness(proxy_at(k, own)) ? pusher->owner : k->crusher;
    }
}

// The deepest overlap with something immovable, of at least this kind.
static manifold find_overlap(const walker *k, int own, actor_kind least, entity *with)
{
    hull mover = own_hull(k, own);
    manifold deepest = { 0 };
    parts_search(k->p, hull_bounds(&mover), GRID_IMMOVABLE, proxy_at(k, own));
    for (int i = 0; i < k->p->parts.count; i++) {
        part piece = k->p->parts.items[i];
        surface traits = part_surface(k->p, piece);
        actor_kind kind = actor_of(k->p, proxy_at(k, piece.proxy))->kind;
        if (traits.trigger || traits.one_way || kind < least || kind >= ACTOR_DYNAMIC) {
            continue;
        }
        manifold m = part_collide(k->p, piece, &mover, -HULL_TOLERANCE / 2);
        if (manifold_separation(&m) < manifold_separation(&deepest)) {
            deepest = m;
            *with = proxy_at(k, piece.proxy)->owner;
        }
    }
    return deepest;
}

// Steps out of what it overlaps. If a kinematic body leaves it no way out, it is crushed.
static void escape(walker *k, int own)
{
    entity with = ENTITY_NONE;
    for (int tries = 0; tries < MOST_ESCAPES; tries++) {
        manifold deepest = find_overlap(k, own, ACTOR_STATIC, &with);
        if (deepest.count == 0) {
            return;
        }
        vec2 step = vec2_scale(deepest.normal, -manifold_separation(&deepest));
        obstacle met;
        bool blocked = find_obstacle(k, step, &met) && !met.hit.inside;
        k->offset = vec2_along(k->offset, step, blocked ? met.hit.fraction : 1);
    }
    manifold left = find_overlap(k, own, ACTOR_KINEMATIC, &with);
    k->crusher = manifold_separation(&left) < -CRUSHING_DEPTH ? with : k->crusher;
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
    sense_strike(k->p, met->own_proxy, met->piece,
                 hull_touch_point(&mover, &target, met->hit.normal), met->hit.normal);
}

// Here and below, adding 0 keeps a negative zero from scripts, which would print it as -0.0.
static void stand(walker *k, const obstacle *met)
{
    k->state->on_floor = true;
    k->state->floor_normal_x = met->hit.normal.x + 0.0;
    k->state->floor_normal_y = met->hit.normal.y + 0.0;
    k->floor = met->piece;
    k->velocity = along_surface(k->velocity, k->up);
}

static void touch_wall(const walker *k, vec2 normal)
{
    k->state->on_wall = true;
    k->state->wall_normal_x = normal.x + 0.0;
    k->state->wall_normal_y = normal.y + 0.0;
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
    double force =
        clamp(lag * body_mass(k->p->w, other->owner, pushed) / k->p->dt, 0, k->state->push_force);
    if (force > 0) {
        body_wake(k->p->w, other->owner, pushed);
    }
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
        touch_wall(k, normal);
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

// How far above the character's feet the point of an obstacle is that it would touch.
static double height_of(const walker *k, const obstacle *met, vec2 step)
{
    hull mover = own_hull(k, met->own_proxy), target = part_hull(k->p, met->piece);
    hull_move(&mover, vec2_scale(step, met->hit.fraction));
    vec2 sole = vec2_along(hull_support(&mover, vec2_scale(k->up, -1)), k->up, -mover.radius);
    return mover.radius > 0
               ? vec2_dot(vec2_sub(hull_touch_point(&mover, &target, met->hit.normal), sole), k->up)
               : 0;
}

// Round feet meet the edge of a stair at any angle. If what lies behind the edge is a floor, this
// gives the hit the normal of that.
static bool is_stair_edge(const walker *k, obstacle *met)
{
    hull target = part_hull(k->p, met->piece);
    if (proxy_at(k, met->own_proxy)->kind == PROXY_BOX || !met->hit.corner || target.count < 3 ||
        vec2_dot(met->hit.normal, k->up) <= 0) {
        return false;
    }
    vec2 edge = hull_support(&target, met->hit.normal);
    for (int face = 0; face < target.count; face++) {
        if (is_floor(k, target.normals[face]) &&
            vec2_dot(vec2_sub(edge, target.points[face]), target.normals[face]) > -1e-6 &&
            !part_face_is_buried(k->p, met->piece, &target, face)) {
            met->hit.normal = target.normals[face];
            return true;
        }
    }
    return false;
}

// Whether there is a floor in the way of `drop`. The edge of a stair counts if it is no more than
// `highest` above the feet.
static bool find_floor(const walker *k, vec2 drop, double highest, obstacle *met)
{
    return find_obstacle(k, drop, met) &&
           (is_floor(k, met->hit.normal) ||
            (height_of(k, met, drop) <= highest + 1e-6 && is_stair_edge(k, met)));
}

// Lifts the character over what stops `step` after `share` of it, if there is a floor to come down
// on. Returns the share that it has then taken, or 0.
static double step_up(walker *k, vec2 step, double share)
{
    vec2 before = k->offset;
    obstacle met;
    double lift = k->state->step_height;
    lift *= find_obstacle(k, vec2_scale(k->up, lift), &met) ? met.hit.fraction : 1;
    k->offset = vec2_along(before, k->up, lift);
    double taken = find_obstacle(k, step, &met) ? met.hit.fraction : 1;
    vec2 lifted = k->offset, drop = vec2_scale(k->up, -lift);
    // The whole way may end on the stair after this one.
    for (int i = 0; i < MOST_STEP_TRIES && (taken - share) * vec2_length(step) > 2 * HULL_TOLERANCE;
         i++) {
        k->offset = vec2_along(lifted, step, taken);
        if (!find_obstacle(k, drop, &met)) {
            return taken; // Settling brings it down.
        }
        double edge = height_of(k, &met, drop);
        if (lift * (1 - met.hit.fraction) + edge <=
                k->state->step_height + k->memory->support + 1e-6 &&
            find_floor(k, drop, INFINITY, &met)) {
            k->offset = vec2_along(k->offset, drop, met.hit.fraction);
            k->memory->support = edge;
            return taken;
        }
        taken = (taken + share) / 2;
    }
    k->offset = before;
    return 0;
}

static void slide(walker *k, vec2 step, bool grounded)
{
    obstacle met;
    for (int i = 0; i < MOST_SLIDES; i++) {
        if (!find_obstacle(k, step, &met)) {
            k->offset = vec2_add(k->offset, step);
            return;
        }
        double climbed =
            grounded && !is_floor(k, met.hit.normal) ? step_up(k, step, met.hit.fraction) : 0;
        if (climbed > 0) {
            step = vec2_scale(step, 1 - climbed);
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
static bool settle(walker *k, double reach, double highest_edge)
{
    vec2 step = vec2_scale(k->up, -reach);
    obstacle met;
    k->state->on_floor = false;
    bool found = find_floor(k, step, max_of(highest_edge, k->memory->support), &met);
    k->memory->support = found && met.hit.corner ? height_of(k, &met, step) : 0;
    if (found) {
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
    double snap = grounded ? k->state->snap_distance : 0;
    if (!settle(k, max_of(reach, snap + FLOOR_REACH), max_of(snap, k->state->step_height)) &&
        grounded) {
        slide(k, vec2_scale(k->up, -fall), false);
    }
}

// With no floor, all that it meets is a wall.
static void roam(walker *k)
{
    vec2 step = vec2_scale(k->velocity, k->p->dt);
    obstacle met;
    for (int i = 0; i < MOST_SLIDES; i++) {
        if (!find_obstacle(k, step, &met)) {
            k->offset = vec2_add(k->offset, step);
            return;
        }
        advance_to(k, step, &met);
        vec2 normal = met.hit.normal, intended = vec2_scale(k->self->velocity, k->p->dt);
        touch_wall(k, normal);
        k->velocity = shove(k, &met) ? k->velocity : along_surface(k->velocity, normal);
        step = along_surface(vec2_scale(step, 1 - met.hit.fraction), normal);
        if (vec2_dot(step, intended) <= 0) { // It is in a corner, and would only go to and fro.
            k->velocity = i > 0 ? (vec2){ 0 } : k->velocity;
            return;
        }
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
    const proxy *floor = proxy_at(k, state->on_floor ? k->floor.proxy : 0);
    const actor *carrier = actor_of(k->p, floor);
    if (!vec2_is_zero(k->offset)) {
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
    k->memory->floor_speed = state->on_floor ? part_surface(k->p, k->floor).speed : 0;
    if (k->crusher && !state->crushed) {
        events_tell(k->p, PHYSICS_CRUSHED, k->self->owner, k->crusher, 0);
    }
    state->crushed = k->crusher != ENTITY_NONE;
}

// One that stands on another goes after it.
static void walk(physics *p, int index, int depth)
{
    actor *self = &p->actors.items[index];
    character *state = pool_get(p->characters, self->owner);
    vec2 gravity = state->top_down ? (vec2){ 0 } : p->gravity;
    walker k = { p, self, state, &p->footings.items[index], .up = { 0, -1 } };
    if (vec2_length(gravity) > 0) {
        k.up = vec2_scale(gravity, (state->gravity_scale < 0 ? 1 : -1) / vec2_length(gravity));
    }
    k.floor_cosine = maths_cos(state->max_slope) - 1e-9;
    k.velocity = vec2_along((vec2){ state->vx, state->vy }, gravity, state->gravity_scale * p->dt);
    self->velocity = k.velocity = vec2_confine(k.velocity, BODY_MAX_SPEED);

    int carrier = k.memory->carrier ? mirror_find_actor(p, k.memory->carrier) : 0;
    k.memory->walked = p->step;
    if (p->actors.items[carrier].kind == ACTOR_CHARACTER &&
        p->footings.items[carrier].walked != p->step && depth < TALLEST_STACK) {
        walk(p, carrier, depth + 1);
    }
    k.forced = p->actors.items[carrier].kind != ACTOR_DYNAMIC;
    if (carrier) {
        ride(&k, carrier);
    }
    k.forced = false;
    vec2 floor_normal = { state->floor_normal_x, state->floor_normal_y };
    if (k.memory->floor_speed != 0) {
        shift(&k, vec2_scale(vec2_perp(floor_normal), k.memory->floor_speed * p->dt));
    }
    update_dropping(&k);
    k.forced = true;
    for (int own = next_solid(&k, 0); own; own = next_solid(&k, own)) {
        yield_to_kinematic_bodies(&k, own, carrier);
        escape(&k, own);
    }
    k.forced = false;
    k.memory->carried = p->actors.items[carrier].kind != ACTOR_DYNAMIC && k.memory->floor_speed == 0
                            ? k.offset
                            : (vec2){ 0 };
    bool was_on_floor = state->on_floor;
    state->on_floor = state->on_wall = state->on_ceiling = false;
    state->wall_normal_x = state->wall_normal_y = 0;
    if (state->top_down) {
        roam(&k);
    } else {
        travel(&k, was_on_floor, floor_normal);
    }
    finish(&k);
}

void walk_step(physics *p)
{
    const index_list *walkers = actors_in_role(p, ROLE_CHARACTER);
    for (int i = 0; i < walkers->count; i++) {
        if (p->footings.items[walkers->items[i]].walked != p->step) {
            walk(p, walkers->items[i], 0);
        }
    }
}
