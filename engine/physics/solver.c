// Moves the bodies: gathers them from their components, solves the contacts of the dynamic ones in
// substeps, and scatters the results.
#include "engine/physics/physics_internal.h"

#include "engine/core/maths.h"
#include "engine/physics/constraint.h"

enum { FEWEST_SUBSTEPS = 4, MOST_SUBSTEPS = 64, SUBSTEPS_A_SECOND = 240, PREFETCH_AHEAD = 8 };
// Of a contact's spring, for each substep in a second. Gravity in a pixel game is strong for the
// size of its boxes: on contacts half as stiff a stack of eight buckles, and on stiffer ones piles
// shake.
#define CONTACT_HERTZ_SHARE 0.25
#define LOG2_E 1.4426950408889634
// A body that is this deep in a one-way shape when they meet is on its way through.
#define ONE_WAY_DEPTH 2.0
// Pixels in a step. Below this, the forces of a step matter more than the velocity that it began
// with.
#define SLOW_STEP 0.5

typedef struct mover {
    motion state;
    vec2 gain; // Of velocity in one substep, as is the next of spin.
    double spin_gain;
    double keep, spin_keep; // The share that drag leaves after one substep.
    bool in_contact;
    bool squeezed; // Something is forcing it into an immovable shape.
} mover;

struct solver {
    arena *memory;
    ARRAY(mover) movers; // By actor.
    index_list in_contact;
    ARRAY(constraint) constraints;
    int substeps;
    double substep;
    softness spring;
};

solver *solver_create(arena *memory)
{
    solver *s = arena_new(memory, solver);
    s->memory = memory;
    return s;
}

void solver_destroy(solver *s)
{
    array_free(s->memory, &s->movers);
    array_free(s->memory, &s->in_contact);
    array_free(s->memory, &s->constraints);
    arena_free(s->memory, s, sizeof *s);
}

static double share_left(double drag, double seconds)
{
    return drag > 0 ? maths_exp2(-drag * seconds * LOG2_E) : 1;
}

static void gather_body(physics *p, actor *a, mover *m, vec2 gravity)
{
    double substep = p->solver->substep;
    body *source = pool_get(p->bodies, a->owner);
    a->velocity = (vec2){ source->vx, source->vy };
    a->spin = source->fixed_rotation ? 0 : source->angular_velocity;
    if (a->kind == ACTOR_DYNAMIC) {
        actor_weigh(p, a);
        double inverse_mass = 1 / source->mass;
        double turns = !source->fixed_rotation;
        vec2 pull =
            vec2_along(vec2_scale(gravity, source->gravity_scale), source->force, inverse_mass);
        *m = (mover){
            .state = { a->velocity, a->spin, .inverse_mass = inverse_mass,
                       .inverse_inertia = turns ? inverse_mass / a->gyration : 0 },
            .gain = vec2_confine(vec2_scale(pull, substep), BODY_MAX_SPEED),
            .spin_gain = clamp(turns * source->turning * inverse_mass * substep, -1e6, 1e6),
            .keep = share_left(source->drag, substep),
            .spin_keep = share_left(source->angular_drag, substep),
        };
    } else if (vec2_length(a->velocity) * p->dt > MOST_LOOKAHEAD) {
        actor_refile(p, a); // So that it is paired with all that it is about to sweep up.
    }
    source->force = (vec2){ 0 };
    source->turning = 0;
}

// The velocity of an immovable side at a contact whose normal points away from it.
static vec2 drift_of(const physics *p, int index, vec2 point, vec2 normal)
{
    const actor *a = &p->actors.items[index];
    if (a->kind == ACTOR_CHARACTER) {
        // It carries what rests on it, but shoves only with its own limited force.
        vec2 velocity = vec2_scale(p->footings.items[index].last_travel, 1 / p->dt);
        return vec2_along(velocity, normal, -max_of(vec2_dot(velocity, normal), 0));
    }
    if (a->kind != ACTOR_KINEMATIC) {
        return (vec2){ 0 };
    }
    vec2 velocity = vec2_along(a->velocity, a->travel, 1 / p->dt);
    return vec2_along(velocity, vec2_perp(vec2_sub(point, a->position)), a->spin);
}

static motion *enlist(physics *p, int index)
{
    solver *s = p->solver;
    if (p->actors.items[index].kind != ACTOR_DYNAMIC) {
        return &s->movers.items[0].state;
    }
    if (!s->movers.items[index].in_contact) {
        s->movers.items[index].in_contact = true;
        array_push(s->memory, &s->in_contact, index);
    }
    return &s->movers.items[index].state;
}

static vec2 anchor_of(const constraint *c, const constraint_point *at)
{
    return c->b->inverse_mass > 0 ? at->arm_b : at->arm_a;
}

// Starts each point from the impulse that the same one ended the last step with.
static void recall_impulses(constraint *c, const pair *link)
{
    bool taken[2] = { false, false };
    for (constraint_point *at = c->points; at < c->points + c->count; at++) {
        for (int i = 0; i < link->point_count; i++) {
            vec2 offset = vec2_sub(anchor_of(c, at), link->points[i].anchor);
            if (!taken[i] && vec2_dot(offset, offset) < 1) {
                at->normal_impulse = link->points[i].normal_impulse;
                at->tangent_impulse = link->points[i].tangent_impulse;
                taken[i] = true;
                break;
            }
        }
    }
}

// The constraint runs from the pair's `b` to its `a`, as the manifold does.
static void add_constraint(physics *p, int index, const manifold *m, surface other)
{
    const pair *link = &p->pairs.items[index];
    const proxy *shape = &p->proxies.items[link->proxy_a];
    int from = p->proxies.items[link->part_b.proxy].actor;
    const actor *first = &p->actors.items[from];
    const actor *second = actor_of(p, shape);
    constraint *c = array_add(p->memory, &p->solver->constraints);
    *c = (constraint){
        .a = enlist(p, from),
        .b = enlist(p, shape->actor),
        .normal = m->normal,
        .drift = vec2_sub(drift_of(p, shape->actor, link->point, vec2_scale(m->normal, -1)),
                          drift_of(p, from, link->point, m->normal)),
        .friction = sqrt(shape->friction * other.friction),
        .restitution = max_of(shape->restitution, other.restitution),
        .spring = p->solver->spring,
        .count = m->count,
        .pair = index,
    };
    // A kinematic body that a script has moved is treated as moving there during the step.
    double early = vec2_dot(vec2_sub(first->travel, second->travel), m->normal);
    for (int i = 0; i < m->count; i++) {
        c->points[i] = (constraint_point){ vec2_sub(m->points[i], actor_mass_center(first)),
                                           vec2_sub(m->points[i], actor_mass_center(second)),
                                           m->separations[i] + early };
    }
    int dynamic = second->kind == ACTOR_DYNAMIC ? shape->actor : from;
    p->solver->movers.items[dynamic].squeezed |=
        first->kind != second->kind &&
        manifold_separation(m) < -p->actors.items[dynamic].thinness / 4;
    recall_impulses(c, link);
    constraint_prepare(c);
}

// `normal` points away from the one-way shape, and `velocity` is the other's, relative to it.
static bool lands_on(const proxy *one_way, vec2 normal, vec2 velocity, double separation,
                     bool resting)
{
    bool arriving = separation > -ONE_WAY_DEPTH && vec2_dot(velocity, normal) <= 1;
    return proxy_faces_up(one_way, normal) && (resting || arriving);
}

// A contact across a gap acts as a wall that goes on for ever. Past a round shape or across a wide
// gap, that would stop things which are going to miss each other, so the true impact is found, if
// any.
static void foresee(const physics *p, const pair *link, vec2 step, manifold *m)
{
    double gap = manifold_separation(m);
    hull shape = proxy_hull(&p->proxies.items[link->proxy_a]);
    hull target = part_hull(p, link->part_b);
    bool rounded = m->face < 0 && (shape.count == 1 || target.count == 1);
    if (gap <= 0 || vec2_length(step) < SLOW_STEP ||
        (!rounded && gap <= CONTACT_MARGIN + MOST_LOOKAHEAD)) {
        return;
    }
    hull_hit hit;
    if (!hull_cast(&shape, step, &target, &hit)) {
        m->count = 0;
    } else if (rounded) {
        m->normal = hit.normal;
        m->separations[0] = -vec2_dot(step, hit.normal) * hit.fraction;
        m->points[0] = shape.count == 1 ? vec2_along(shape.points[0], hit.normal, -shape.radius)
                                        : vec2_along(target.points[0], hit.normal, target.radius);
    }
}

static double kinematic_speed(const actor *a)
{
    return a->kind == ACTOR_KINEMATIC ? vec2_length(a->velocity) : 0;
}

static bool collide_pair(physics *p, int index)
{
    pair *link = &p->pairs.items[index];
    const proxy *a = &p->proxies.items[link->proxy_a];
    const proxy *b = &p->proxies.items[link->part_b.proxy];
    const actor *actor_a = actor_of(p, a);
    const actor *actor_b = actor_of(p, b);
    if (link->trigger || (actor_a->kind != ACTOR_DYNAMIC && actor_b->kind != ACTOR_DYNAMIC)) {
        return false;
    }
    vec2 velocity = vec2_sub(actor_a->velocity, actor_b->velocity);
    vec2 step = vec2_along(vec2_sub(actor_a->travel, actor_b->travel), velocity, p->dt);
    double reach = MOST_LOOKAHEAD + (kinematic_speed(actor_a) + kinematic_speed(actor_b)) * p->dt;
    double margin = CONTACT_MARGIN + min_of(fabs(step.x) + fabs(step.y), reach);
    if (!bounds_meet(bounds_grow(a->box, margin), b->box)) {
        return false;
    }
    manifold m = pair_collide(p, link, margin);
    if (m.count > 0) {
        foresee(p, link, step, &m);
    }
    double separation = manifold_separation(&m);
    surface other = part_surface(p, link->part_b);
    bool resting = link->point_count > 0;
    if (m.count == 0 || (other.one_way && !lands_on(b, m.normal, velocity, separation, resting)) ||
        (a->one_way &&
         !lands_on(a, vec2_scale(m.normal, -1), vec2_scale(velocity, -1), separation, resting))) {
        return false;
    }
    link->point = vec2_scale(vec2_add(m.points[0], m.points[m.count - 1]), 0.5);
    link->normal = m.normal;
    link->touching = separation < (link->was_touching ? 0.25 : 0.01);
    add_constraint(p, index, &m, other);
    return true;
}

static inline void accelerate(mover *m)
{
    m->state.velocity = vec2_scale(vec2_add(m->state.velocity, m->gain), m->keep);
    m->state.spin = (m->state.spin + m->spin_gain) * m->spin_keep;
}

static inline void advance(mover *m, double seconds)
{
    m->state.moved = vec2_along(m->state.moved, m->state.velocity, seconds);
    m->state.turned += m->state.spin * seconds;
}

static void run_substep(solver *s, int number)
{
    constraint *first = s->constraints.items;
    int count = s->constraints.count;
    for (int i = 0; i < s->in_contact.count; i++) {
        accelerate(&s->movers.items[s->in_contact.items[i]]);
    }
    for (int i = 0; i < count; i++) {
        constraint_warm_start(&first[i]);
    }
    for (int i = 0; i < count; i++) {
        constraint_solve(&first[i], s->substep, number * s->substep, true);
    }
    for (int i = 0; i < s->in_contact.count; i++) {
        advance(&s->movers.items[s->in_contact.items[i]], s->substep);
    }
    for (int i = 0; i < count; i++) {
        constraint_solve(&first[i], s->substep, (number + 1) * s->substep, false);
    }
}

static void finish_constraint(physics *p, constraint *c, vec2 gravity)
{
    pair *link = &p->pairs.items[c->pair];
    link->point_count = c->count;
    for (int i = 0; i < c->count; i++) {
        const constraint_point *at = &c->points[i];
        link->points[i] =
            (contact_point){ anchor_of(c, at), at->normal_impulse, at->tangent_impulse };
        link->touching |= at->pressed;
    }
    if (c->restitution > 0) {
        // What a few steps of gravity bring about must not bounce, or nothing would come to rest.
        constraint_bounce(c, 0.1 + 2.5 * p->dt * fabs(vec2_dot(gravity, c->normal)));
    }
}

static void scatter_dynamic(physics *p, actor *a, mover *m)
{
    for (int i = 0; !m->in_contact && i < p->solver->substeps; i++) {
        accelerate(m);
        advance(m, p->solver->substep);
    }
    body *target = pool_get(p->bodies, a->owner);
    vec2 velocity = vec2_confine(m->state.velocity, BODY_MAX_SPEED);
    target->vx = velocity.x;
    target->vy = velocity.y;
    target->angular_velocity = clamp(m->state.spin, -BODY_MAX_SPEED, BODY_MAX_SPEED);

    vec2 step = vec2_confine(m->state.moved, BODY_MAX_SPEED * p->dt);
    bool fast = a->thinness > 0 && vec2_dot(step, step) > a->thinness * a->thinness / 4;
    double share = fast || m->squeezed ? sweep_body(p, a, step) : 1;
    double rotation = a->rotation + clamp(m->state.turned, -1e6, 1e6) * share;
    vec2 position = vec2_along(a->position, step, share);
    if (rotation != a->rotation && (a->mass_center.x != 0 || a->mass_center.y != 0)) {
        vec2 swing = vec2_sub(a->turn, vec2_from_angle(rotation));
        position = vec2_add(position, vec2_rotate(a->mass_center, swing));
    }
    // Filed for where it is going, while events tell the velocity that it came with.
    vec2 before = a->velocity;
    a->velocity = velocity;
    actor_place(p, a, position, rotation);
    a->velocity = before;
}

// Thousands of bodies do not fit in the cache, and the processor does not look across pages.
static ALWAYS_INLINE void prefetch(const void *start, size_t size)
{
    for (size_t offset = 0; offset < size; offset += 64) {
        __builtin_prefetch((const char *)start + offset);
    }
}

static ALWAYS_INLINE void prefetch_actor(const physics *p, int index)
{
    if (index + PREFETCH_AHEAD < p->actors.count) {
        const actor *soon = &p->actors.items[index + PREFETCH_AHEAD / 2];
        prefetch(&p->actors.items[index + PREFETCH_AHEAD], sizeof(actor));
        prefetch(&p->solver->movers.items[index + PREFETCH_AHEAD], sizeof(mover));
        prefetch(&p->proxies.items[soon->first_proxy], sizeof(proxy));
    }
}

static ALWAYS_INLINE void prefetch_pair(const physics *p, int index)
{
    if (index + PREFETCH_AHEAD < p->pairs.count) {
        const pair *later = &p->pairs.items[index + PREFETCH_AHEAD];
        const pair *soon = &p->pairs.items[index + PREFETCH_AHEAD / 2];
        prefetch(&p->proxies.items[later->proxy_a], sizeof(proxy));
        prefetch(&p->proxies.items[later->part_b.proxy], sizeof(proxy));
        prefetch(actor_of(p, &p->proxies.items[soon->proxy_a]), sizeof(actor));
        prefetch(actor_of(p, &p->proxies.items[soon->part_b.proxy]), sizeof(actor));
    }
}

static void begin_step(physics *p, vec2 gravity)
{
    solver *s = p->solver;
    s->substeps =
        (int)clamp(ceil(p->dt * SUBSTEPS_A_SECOND - 1e-6), FEWEST_SUBSTEPS, MOST_SUBSTEPS);
    s->substep = p->dt / s->substeps;
    s->spring = softness_of(CONTACT_HERTZ_SHARE / s->substep, s->substep);
    s->in_contact.count = s->constraints.count = 0;
    array_resize(s->memory, &s->movers, p->actors.count);
    s->movers.items[0] = (mover){ 0 };
    for (int i = 1; i < p->actors.count; i++) {
        actor *a = &p->actors.items[i];
        prefetch_actor(p, i);
        if (a->kind == ACTOR_DYNAMIC || a->kind == ACTOR_KINEMATIC) {
            gather_body(p, a, &s->movers.items[i], gravity);
        }
    }
}

void solver_step(physics *p, vec2 gravity)
{
    solver *s = p->solver;
    begin_step(p, gravity);
    pairs_find_new(p);
    for (int i = 0; i < p->pairs.count; i++) {
        prefetch_pair(p, i);
        if (!collide_pair(p, i)) {
            p->pairs.items[i].point_count = 0;
        }
    }
    for (int i = 0; i < s->substeps && s->constraints.count > 0; i++) {
        run_substep(s, i);
    }
    for (int i = 0; i < s->constraints.count; i++) {
        finish_constraint(p, &s->constraints.items[i], gravity);
    }
    bool kinematic = false;
    for (int i = 1; i < p->actors.count; i++) {
        prefetch_actor(p, i);
        kinematic |= p->actors.items[i].kind == ACTOR_KINEMATIC;
        if (p->actors.items[i].kind == ACTOR_DYNAMIC) {
            scatter_dynamic(p, &p->actors.items[i], &s->movers.items[i]);
        }
    }
    // After the sweeps above, which start from where everything was.
    for (int i = 1; kinematic && i < p->actors.count; i++) {
        actor *a = &p->actors.items[i];
        if (a->kind == ACTOR_KINEMATIC &&
            (a->velocity.x != 0 || a->velocity.y != 0 || a->spin != 0)) {
            actor_place(p, a, vec2_along(a->position, a->velocity, p->dt),
                        a->rotation + a->spin * p->dt);
        }
    }
}
