// Takes bodies from their components into a step, and puts them back.
#include "engine/physics/solver.h"

#include "engine/core/maths.h"

enum { GRAIN = 128, AHEAD = 24 };
#define LOG2_E 1.4426950408889634
// Pixels a second, for the fastest point of a body that counts as resting on something,
#define RESTING_SPEED 1.0
// and of one that nothing holds.
#define FLOATING_SPEED 0.001
#define ROUNDING_SPEED 5e-5

// The change of x, y and spin in a substep.
typedef struct acceleration {
    vec2 gain;
    double spin_gain;
    double keep, spin_keep;
} acceleration;

typedef struct motion {
    vec2 velocity, moved;
    double spin, turned;
} motion;

static double share_left(double drag, double seconds)
{
    return drag > 0 ? maths_exp2(-drag * seconds * LOG2_E) : 1;
}

static double inverse_mass_of(const actor *a, const body *source)
{
    return 1 / (a->mass > 0 ? a->mass : source->mass);
}

static inline acceleration acceleration_of(const physics *p, const actor *a, const body *source)
{
    double substep = p->solver->substep, inverse_mass = inverse_mass_of(a, source);
    vec2 pull =
        vec2_along(vec2_scale(p->gravity, source->gravity_scale), source->force, inverse_mass);
    return (acceleration){
        vec2_confine(vec2_scale(pull, substep), BODY_MAX_SPEED),
        clamp(a->turns * source->turning * inverse_mass * substep, -BODY_MAX_SPEED, BODY_MAX_SPEED),
        share_left(source->drag, substep),
        share_left(source->angular_drag, substep),
    };
}

static inline bool is_pushed(const body *source)
{
    return !vec2_is_zero(source->force) || source->turning != 0;
}

static inline void read_velocity(actor *a, const body *source)
{
    a->velocity = (vec2){ source->vx, source->vy };
    a->turns = !source->fixed_rotation;
    a->spin = a->turns ? source->angular_velocity : 0;
}

// `e` must have one.
static ALWAYS_INLINE void prefetch_component(const pool *items, entity e)
{
    prefetch(pool_at(items, (int)items->index.items[entity_slot(e)] - 1), items->item_size);
}

static ALWAYS_INLINE void prefetch_ahead(const physics *p, const int *next, const int *end)
{
    if (end - next > AHEAD) {
        const actor *soon = &p->actors.items[next[AHEAD / 2]];
        prefetch(&p->actors.items[next[AHEAD]], sizeof(actor));
        prefetch(&p->proxies.items[soon->first_proxy], offsetof(proxy, owner));
        prefetch(&p->places.nodes.items[soon->first_proxy], sizeof(grid_node));
        prefetch_component(p->bodies, soon->owner);
    }
}

static void list_left_over(solver *s)
{
    array_reserve(s->memory, &s->left_over, s->awake->count);
    int count = 0;
    for (int i = 0; i < s->awake->count; i++) {
        const tally *found = &s->tallies.items[s->awake->items[i]];
        s->left_over.items[count] = s->awake->items[i];
        count += found->unmoved | found->outgrown;
    }
    s->left_over.count = count;
}

static void gather(void *context, int first, int end)
{
    physics *p = context;
    const int *indices = p->solver->awake->items;
    for (int i = first; i < end; i++) {
        actor *a = &p->actors.items[indices[i]];
        if (i + AHEAD < end) {
            prefetch(&p->actors.items[indices[i + AHEAD]].velocity,
                     offsetof(actor, first_proxy) - offsetof(actor, velocity));
            prefetch_component(p->bodies, p->actors.items[indices[i + AHEAD / 2]].owner);
        }
        const body *source = pool_get(p->bodies, a->owner);
        read_velocity(a, source);
        a->travel = (vec2){ 0 };
        a->continuous = p->solver->tallies.items[indices[i]].outgrown = source->continuous;

        if (!a->weighed) {
            actor_weigh(p, a);
        }
    }
}

void bodies_gather(physics *p)
{
    solver *s = p->solver;
    s->awake = actors_in_role(p, ROLE_AWAKE);
    jobs_run(p->w->context->jobs, s->awake->count, GRAIN, gather, p);
    // These are refiled now, so that they are paired with all that they are about to sweep up.
    list_left_over(s);
    for (int i = 0; i < s->left_over.count; i++) {
        const actor *a = &p->actors.items[s->left_over.items[i]];
        actor_refile(p, a, a->velocity);
    }
    const index_list *kinematic = actors_in_role(p, ROLE_KINEMATIC);
    for (int i = 0; i < kinematic->count; i++) {
        actor *a = &p->actors.items[kinematic->items[i]];
        body *source = pool_get(p->bodies, a->owner);
        source = source ? source : pool_get(p->glides, a->owner);
        read_velocity(a, source);
        source->force = (vec2){ 0 };
        source->turning = 0;
        if (vec2_length(a->velocity) * p->dt > MOST_LOOKAHEAD) {
            actor_refile(p, a, a->velocity);
        }
    }
}

static void enter(void *context, int first, int end)
{
    const physics *p = context;
    const solver *s = p->solver;
    for (int i = first; i < end; i++) {
        int index = s->solved.items[i];
        if (i + AHEAD < end) {
            prefetch(&p->actors.items[s->solved.items[i + AHEAD]], sizeof(actor));
            prefetch_component(p->bodies, p->actors.items[s->solved.items[i + AHEAD / 2]].owner);
        }
        const actor *a = &p->actors.items[index];
        const body *source = pool_get(p->bodies, a->owner);
        acceleration change = acceleration_of(p, a, source);
        double inverse_mass = inverse_mass_of(a, source);
        quad velocity = { (float)a->velocity.x, (float)a->velocity.y, (float)a->spin,
                          (float)inverse_mass };
        s->velocities.items[index] = velocity;
        s->paces.items[index] = (pace){
            { (float)change.gain.x, (float)change.gain.y, (float)change.spin_gain, 0 },
            { (float)change.keep, (float)change.keep, (float)change.spin_keep, 1 },
            velocity,
        };
        velocity[3] = a->turns ? (float)(inverse_mass / a->gyration) : 0;
        s->first_velocities.items[index] = velocity;
        s->moves.items[index] = (quad){ 0 };
    }
}

void bodies_enter(physics *p)
{
    solver *s = p->solver;
    s->awake = actors_in_role(p, ROLE_AWAKE);
    array_reserve(s->memory, &s->solved, s->awake->count);
    int count = 0;
    for (int i = 0; i < s->awake->count; i++) {
        s->solved.items[count] = s->awake->items[i];
        count += s->tallies.items[s->awake->items[i]].solved;
    }
    s->solved.count = count;
    if (count > 0) {
        array_reserve(s->memory, &s->velocities, p->actors.count);
        array_reserve(s->memory, &s->first_velocities, p->actors.count);
        array_reserve(s->memory, &s->moves, p->actors.count);
        array_reserve(s->memory, &s->paces, p->actors.count);
        jobs_run(p->w->context->jobs, count, GRAIN, enter, p);
    }
}

// A substep starts from the impulses of the last. What those did to each body is known already, so
// it is done again here without visiting the contacts.
void bodies_accelerate(void *context, int first, int end)
{
    const solver *s = context;
    for (int i = first; i < end; i++) {
        quad *velocity = &s->velocities.items[s->solved.items[i]];
        pace *change = &s->paces.items[s->solved.items[i]];
        quad pushed = *velocity - change->unhindered;
        change->unhindered = (*velocity + change->gain) * change->keep;
        *velocity = change->unhindered + pushed;
    }
}

void bodies_advance(void *context, int first, int end)
{
    const solver *s = context;
    float substep = (float)s->substep;
    for (int i = first; i < end; i++) {
        s->moves.items[s->solved.items[i]] += s->velocities.items[s->solved.items[i]] * substep;
    }
}

static inline motion fly(const physics *p, const actor *a, const body *source)
{
    const solver *s = p->solver;
    if (!is_pushed(source) && source->drag == 0 && source->angular_drag == 0) {
        // The substeps below, added up.
        vec2 gain = vec2_scale(p->gravity, source->gravity_scale * p->dt);
        vec2 mean = vec2_along(a->velocity, gain, s->mean_share);
        return (motion){ vec2_add(a->velocity, gain), vec2_scale(mean, p->dt), a->spin,
                         a->spin * p->dt };
    }
    acceleration change = acceleration_of(p, a, source);
    motion m = { a->velocity, .spin = a->spin };
    for (int i = 0; i < s->substeps; i++) {
        m.velocity = vec2_scale(vec2_add(m.velocity, change.gain), change.keep);
        m.spin = (m.spin + change.spin_gain) * change.spin_keep;
        m.moved = vec2_along(m.moved, m.velocity, s->substep);
        m.turned += m.spin * s->substep;
    }
    return m;
}

// A speed that the solver left alone, or only rounded in pushing and taking back, keeps all its
// digits.
static inline double solved_speed(double before, float first, float last)
{
    return fabsf(last - first) <= min_of(ROUNDING_SPEED, fabsf(first) / 1024) ? before
                                                                              : flush(last);
}

static inline motion solved_motion(const solver *s, const actor *a, int index)
{
    quad first = s->first_velocities.items[index], last = s->velocities.items[index];
    quad move = s->moves.items[index];
    return (motion){
        { solved_speed(a->velocity.x, first[0], last[0]),
          solved_speed(a->velocity.y, first[1], last[1]) },
        { flush(move[0]), flush(move[1]) },
        solved_speed(a->spin, first[2], last[2]),
        flush(move[2]),
    };
}

static inline bool has_relatives(const physics *p, const actor *a)
{
    const entity_record *record = &p->w->records.items[entity_slot(a->owner)];
    return record->parent || record->first_child;
}

static inline bool is_resting(const physics *p, const actor *a, const motion *m, bool held)
{
    double speed = fabs(m->velocity.x) + fabs(m->velocity.y) + fabs(m->spin) * a->reach;
    double creep = fabs(m->moved.x) + fabs(m->moved.y) + fabs(m->turned) * a->reach;
    double limit = held ? RESTING_SPEED : FLOATING_SPEED;
    return speed < limit && creep < limit * p->dt;
}

// Unless it is `alone`, this leaves a body that needs more than its own memory.
static ALWAYS_INLINE void scatter_body(physics *p, int index, bool alone)
{
    actor *a = &p->actors.items[index];
    tally *found = &p->solver->tallies.items[index];
    body *target = pool_get(p->bodies, a->owner);
    motion m = found->solved ? solved_motion(p->solver, a, index) : fly(p, a, target);
    vec2 step = vec2_confine(m.moved, BODY_MAX_SPEED * p->dt);
    bool swept = found->squeezed ||
                 (a->thinness > 0 && vec2_dot(step, step) > a->thinness * a->thinness / 4.0);
    swept = swept && sweep_is_needed(p, a, step);
    if (!alone && (swept || has_relatives(p, a))) {
        found->unmoved = true;
        return;
    }
    vec2 velocity = vec2_confine(m.velocity, BODY_MAX_SPEED);
    target->vx = velocity.x;
    target->vy = velocity.y;
    target->angular_velocity = clamp(m.spin, -BODY_MAX_SPEED, BODY_MAX_SPEED);
    a->rested = target->can_sleep && !is_pushed(target) && is_resting(p, a, &m, found->solved)
                    ? a->rested + (float)p->dt
                    : 0;
    target->force = (vec2){ 0 };
    target->turning = 0;

    double share = swept ? sweep_body(p, a, step) : 1;
    double rotation = a->rotation + clamp(m.turned, -1e6, 1e6) * share;
    vec2 position = vec2_along(a->position, step, share);
    if (rotation != a->rotation && !vec2_is_zero(a->mass_center)) {
        vec2 swing = vec2_sub(a->turn, vec2_from_angle(rotation));
        position = vec2_add(position, vec2_rotate(a->mass_center, swing));
    }
    *found = (tally){ .outgrown = actor_move(p, a, position, rotation, velocity) };
}

static void scatter(void *context, int first, int end)
{
    physics *p = context;
    const int *indices = p->solver->awake->items;
    for (int i = first; i < end; i++) {
        prefetch_ahead(p, indices + i, indices + end);
        if (i + AHEAD < end) {
            prefetch_component(&p->w->pools[0], p->actors.items[indices[i + AHEAD / 2]].owner);
        }
        scatter_body(p, indices[i], false);
    }
}

void bodies_scatter(physics *p)
{
    solver *s = p->solver;
    jobs_run(p->w->context->jobs, s->awake->count, GRAIN, scatter, p);
    list_left_over(s);

    const int *indices = s->left_over.items;
    for (int i = 0; i < s->left_over.count; i++) {
        prefetch_ahead(p, indices + i, indices + s->left_over.count);
        if (s->tallies.items[indices[i]].unmoved) {
            scatter_body(p, indices[i], true);
        }
        if (s->tallies.items[indices[i]].outgrown) {
            const body *moved = pool_get(p->bodies, p->actors.items[indices[i]].owner);
            actor_refile(p, &p->actors.items[indices[i]], (vec2){ moved->vx, moved->vy });
            s->tallies.items[indices[i]].outgrown = false;
        }
    }
    // After the sweeps above, which start from where everything was.
    const index_list *kinematic = actors_in_role(p, ROLE_KINEMATIC);
    for (int i = 0; i < kinematic->count; i++) {
        actor *a = &p->actors.items[kinematic->items[i]];
        if (!vec2_is_zero(a->velocity) || a->spin != 0) {
            actor_place(p, a, vec2_along(a->position, a->velocity, p->dt),
                        a->rotation + a->spin * p->dt);
        }
    }
}
