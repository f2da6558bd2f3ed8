// Finds where the shapes of each pair touch, and writes that as the rows that the kernel solves.
#include "engine/physics/shortcuts.h"
#include "engine/physics/solver.h"

enum { GRAIN = 128, AHEAD = 16 };
// A body that is this deep in a one-way shape when they meet is on its way through.
#define ONE_WAY_DEPTH 2.0
// Pixels in a step. Below this, the forces of a step matter more than the velocity that it began
// with.
#define SLOW_STEP 0.5

typedef struct search {
    physics *p;
    int first_pair;
    float substep;
} search;

// One side of a contact.
typedef struct side {
    const proxy *shape;
    const actor *mover;
    vec2 center; // Of mass, when the two meet.
} side;

static inline bool is_dynamic(const side *s)
{
    return s->mover->kind == ACTOR_DYNAMIC;
}

// How far a script has moved a point of a kinematic body since the last step.
static vec2 written_at(const physics *p, const actor *a, vec2 point)
{
    return vec2_along(a->travel, vec2_perp(vec2_sub(point, a->position)),
                      notes_of(p, a)->written_turn);
}

// The velocity of an immovable side at a contact whose normal points away from it.
static vec2 drift_of(const physics *p, const side *ground, vec2 point, vec2 normal)
{
    const actor *a = ground->mover;
    if (a->kind == ACTOR_CHARACTER) {
        // It carries what rests on it, but shoves only with its own limited force.
        const footing *memory = &p->footings.items[ground->shape->actor];
        double own = max_of(vec2_dot(vec2_sub(memory->last_travel, memory->carried), normal), 0);
        return vec2_scale(vec2_along(memory->last_travel, normal, -own), 1 / p->dt);
    }
    vec2 velocity = vec2_along(a->velocity, written_at(p, a, point), 1 / p->dt);
    return vec2_along(velocity, vec2_perp(vec2_sub(point, a->position)), a->spin);
}

// A kinematic body that a script has moved is treated as moving there during the step.
static void add_drift(const physics *p, contact *rows, const side *ground, const manifold *m)
{
    for (int i = 0; i < m->count; i++) {
        vec2 velocity = drift_of(p, ground, m->points[i], m->normal);
        rows->point_drifts[i] = (float)-vec2_dot(velocity, m->normal);
        rows->points[i].separation +=
            (float)vec2_dot(written_at(p, ground->mover, m->points[i]), m->normal);
    }
    rows->drift -= (float)vec2_cross(m->normal, drift_of(p, ground, manifold_middle(m), m->normal));
}

// Each point of the last step hands its impulse to the nearest one of this.
static inline void recall_impulses(contact *rows, int count, const contact_point *old,
                                   int old_count, float substep)
{
    for (int i = 0; i < old_count; i++) {
        bool second = count == 2 && fabsf(rows->points[1].second_arm - old[i].second_arm) <
                                        fabsf(rows->points[0].second_arm - old[i].second_arm);
        rows->points[second].impulse += (float)flush(old[i].impulse) * substep;
    }
    rows->impulse = old_count > 0 ? (float)flush(rows->impulse) * substep : 0;
}

// The normal points from `first` to `second`, which is dynamic.
static ALWAYS_INLINE void write_contact(const search *job, int index, const side *first,
                                        const side *second, const manifold *m, surface one,
                                        surface two)
{
    const physics *p = job->p;
    pair *link = &p->pairs.items[index];
    contact *rows = &p->contacts.items[index];
    contact_point old[] = { rows->points[0], rows->points[1] };
    rows->normal_x = (float)m->normal.x;
    rows->normal_y = (float)m->normal.y;
    rows->friction =
        one.friction == two.friction ? one.friction : sqrtf(one.friction * two.friction);
    rows->restitution = one.restitution > two.restitution ? one.restitution : two.restitution;
    // What a few steps of gravity bring about must not bounce, or nothing would come to rest.
    rows->least_bounce = (float)(0.1 + 2.5 * p->dt * fabs(vec2_dot(p->gravity, m->normal)));
    bool grounded = !is_dynamic(first);
    for (int i = 0; i < m->count; i++) {
        rows->points[i] = (contact_point){
            grounded ? 0 : (float)vec2_cross(vec2_sub(m->points[i], first->center), m->normal),
            (float)vec2_cross(vec2_sub(m->points[i], second->center), m->normal),
            (float)m->separations[i],
        };
    }
    vec2 middle = manifold_middle(m);
    rows->first_arm = grounded ? 0 : (float)vec2_dot(vec2_sub(middle, first->center), m->normal);
    rows->second_arm = (float)vec2_dot(vec2_sub(middle, second->center), m->normal);
    rows->drift = -(one.speed + two.speed);
    rows->point_drifts[0] = rows->point_drifts[1] = 0;
    if (grounded && first->shape->actor) {
        add_drift(p, rows, first, m);
    }
    recall_impulses(rows, m->count, old, link->points, job->substep);

    link->first = grounded ? 0 : first->shape->actor;
    link->second = second->shape->actor;
    link->points = (uint8_t)m->count;
    link->solved = true;
    link->bounces = rows->restitution > 0;
    link->driven = rows->drift != 0 || rows->point_drifts[0] != 0;
    link->squeezes = grounded && manifold_separation(m) < -second->mover->thinness / 4;
}

// `normal` points away from the one-way shape, and `velocity` is the other's, relative to it.
static bool lands_on(const proxy *one_way, vec2 normal, vec2 velocity, double separation,
                     bool resting)
{
    bool arriving = separation > -ONE_WAY_DEPTH && vec2_dot(velocity, normal) <= 1;
    return proxy_faces_up(one_way, normal) && (resting || arriving);
}

static bool passes_through(const side *a, const side *b, surface skin_b, const manifold *m,
                           bool resting)
{
    vec2 velocity = vec2_sub(a->mover->velocity, b->mover->velocity);
    double separation = manifold_separation(m);
    return (skin_b.one_way && !lands_on(b->shape, m->normal, velocity, separation, resting)) ||
           (a->shape->skin.one_way && !lands_on(a->shape, vec2_scale(m->normal, -1),
                                                vec2_scale(velocity, -1), separation, resting));
}

static inline bool is_round(const proxy *shape)
{
    return shape->kind == PROXY_CIRCLE || shape->kind == PROXY_CAPSULE;
}

// A contact across a gap acts as a wall that goes on for ever. Past a round shape or across a wide
// gap, that would stop things which are going to miss each other, so the true impact is found, if
// any. Returns how far `a` has gone by then.
static vec2 foresee(const physics *p, int index, vec2 step, manifold *m)
{
    const pair *link = &p->pairs.items[index];
    // On a face that is free to turn, it matters where the blow lands.
    bool loose =
        !link->with_tile && actor_of(p, &p->proxies.items[link->proxy_b])->kind == ACTOR_DYNAMIC;
    bool rounded =
        (m->face < 0 || loose) && m->count == 1 &&
        (is_round(&p->proxies.items[link->proxy_a]) || is_round(&p->proxies.items[link->proxy_b]));
    if (!rounded && manifold_separation(m) <= CONTACT_MARGIN + MOST_LOOKAHEAD) {
        return (vec2){ 0 };
    }
    hull shape = proxy_hull(&p->proxies.items[link->proxy_a]);
    hull target = part_hull(p, pair_part_b(p, index));
    hull_hit hit;
    if (!hull_cast(&shape, step, &target, &hit)) {
        // One that is near, and that this wall would not stop, may yet be turned this way.
        double gap = manifold_separation(m);
        m->count = gap < CONTACT_MARGIN && vec2_dot(step, m->normal) > -gap ? m->count : 0;
        return (vec2){ 0 };
    }
    vec2 lead = vec2_scale(step, hit.fraction);
    *m = pair_collide(p, index, lead, CONTACT_MARGIN);
    for (int i = 0; i < m->count; i++) {
        m->separations[i] -= vec2_dot(lead, m->normal);
    }
    return lead;
}

static inline double kinematic_speed(const actor *a)
{
    return a->kind == ACTOR_KINEMATIC ? vec2_length(a->velocity) : 0;
}

// The normal points at `a`, whose centre this moves to where they meet.
static ALWAYS_INLINE void find_manifold(const physics *p, int index, side *a, const side *b,
                                        manifold *m)
{
    vec2 velocity = vec2_sub(a->mover->velocity, b->mover->velocity);
    vec2 step = vec2_along(vec2_sub(a->mover->travel, b->mover->travel), velocity, p->dt);
    double lookahead = fabs(step.x) + fabs(step.y);
    if (lookahead > MOST_LOOKAHEAD && !a->mover->continuous && !b->mover->continuous) {
        lookahead =
            min_of(lookahead, MOST_LOOKAHEAD +
                                  (kinematic_speed(a->mover) + kinematic_speed(b->mover)) * p->dt);
    }
    double margin = CONTACT_MARGIN + lookahead;
    const proxy *one = a->shape, *two = b->shape;
    if (one->kind == PROXY_CIRCLE && two->kind == PROXY_CIRCLE) {
        collide_circles(two->center, two->half.x, one->center, one->half.x, margin, m);
    } else if (one->kind == PROXY_BOX && two->kind == PROXY_BOX && is_dynamic(a) && is_dynamic(b)) {
        collide_boxes(&(turned_box){ two->center, two->half, two->turn },
                      &(turned_box){ one->center, one->half, one->turn }, margin, m);
    } else if (bounds_meet(bounds_grow(one->box, margin), two->box)) {
        *m = pair_collide(p, index, (vec2){ 0 }, margin);
    } else {
        m->count = 0;
    }
    if (m->count > 0 && vec2_dot(step, step) > SLOW_STEP * SLOW_STEP &&
        manifold_separation(m) > 0) {
        if (manifold_separation(m) + min_of(vec2_dot(step, m->normal), 0) > CONTACT_MARGIN) {
            m->count = 0; // They are not closing fast enough.
        } else {
            a->center = vec2_add(a->center, foresee(p, index, step, m));
        }
    }
    // Where nothing can turn, two points do no more than one.
    if (m->count == 2 && !(is_dynamic(a) && a->mover->turns) &&
        !(is_dynamic(b) && b->mover->turns)) {
        m->points[0] = manifold_middle(m);
        m->separations[0] = manifold_separation(m);
        m->count = 1;
    }
}

static bool is_still(const physics *p, const side *s)
{
    const actor *a = s->mover;
    if (a->kind == ACTOR_CHARACTER) {
        return vec2_is_zero(p->footings.items[s->shape->actor].last_travel);
    }
    return a->kind == ACTOR_DYNAMIC
               ? a->island != 0
               : vec2_is_zero(a->velocity) && vec2_is_zero(a->travel) && a->spin == 0;
}

static ALWAYS_INLINE void collide(const search *job, int index, side a, side b)
{
    const physics *p = job->p;
    pair *link = &p->pairs.items[index];
    bool asleep = a.mover->island || b.mover->island;
    if (asleep && is_still(p, &a) && is_still(p, &b)) {
        link->touching = link->was_touching && !link->sensed;
        return;
    }
    manifold m = { 0 };
    find_manifold(p, index, &a, &b, &m);
    surface skin_b = link->with_tile ? part_surface(p, pair_part_b(p, index)) : b.shape->skin;
    bool jointed = a.mover->jointed == p->step || b.mover->jointed == p->step;
    if (m.count == 0 || (jointed && proxies_are_joined(p, a.shape, b.shape)) ||
        ((skin_b.one_way || a.shape->skin.one_way) &&
         passes_through(&a, &b, skin_b, &m, link->points > 0))) {
        link->wakes = asleep && link->points > 0;
        link->points = 0;
        return;
    }
    link->wakes = asleep;
    link->touching = manifold_separation(&m) < (link->was_touching ? 0.25 : 0.01);
    if (!link->was_touching) {
        p->details.items[index].point = manifold_middle(&m);
        p->details.items[index].normal = m.normal;
    }
    bool flipped = !is_dynamic(&a);
    m.normal = flipped ? vec2_scale(m.normal, -1) : m.normal;
    write_contact(job, index, flipped ? &a : &b, flipped ? &b : &a, &m, a.shape->skin, skin_b);
}

static inline bool is_stale(const physics *p, int index, const proxy *a, const proxy *b)
{
    const pair *link = &p->pairs.items[index];
    if (a->stamp != p->step && b->stamp != p->step) {
        return false;
    }
    bool altered = proxy_is_altered(p, a) || proxy_is_altered(p, b);
    return altered || link->with_tile
               ? !pair_still_holds(p, index)
               : !bounds_meet(room_of(p, link->proxy_a), room_of(p, link->proxy_b));
}

// Most pairs of a thin crowd are told apart by the first bytes of their proxies.
static inline bool is_far_apart(const proxy *a, const proxy *b)
{
    return !(bounds_meet(bounds_grow(a->box, CONTACT_MARGIN + MOST_LOOKAHEAD), b->box) |
             a->far_reaching | b->far_reaching);
}

static ALWAYS_INLINE void prefetch_ahead(const physics *p, const pair *link)
{
    const proxy *proxies = p->proxies.items;
    const pair *soon = link + AHEAD / 2, *later = link + AHEAD;
    prefetch(&proxies[later->proxy_a], offsetof(proxy, skin));
    prefetch(&proxies[later->proxy_b], offsetof(proxy, skin));
    const proxy *a = &proxies[soon->proxy_a], *b = &proxies[soon->proxy_b];
    if (soon->points > 0 || !is_far_apart(a, b)) {
        prefetch(&a->skin, offsetof(proxy, own_center) - offsetof(proxy, skin));
        prefetch(&b->skin, offsetof(proxy, own_center) - offsetof(proxy, skin));
        prefetch(actor_of(p, a), offsetof(actor, spin));
        prefetch(actor_of(p, b), offsetof(actor, spin));
        prefetch(&p->contacts.items[soon - p->pairs.items], sizeof(contact));
    }
    if (a->stamp == p->step || b->stamp == p->step) {
        prefetch(&p->places.nodes.items[soon->proxy_a], sizeof(bounds));
        prefetch(&p->places.nodes.items[soon->proxy_b], sizeof(bounds));
    }
}

static void search_pairs(void *context, int first, int end)
{
    const search *job = context;
    const physics *p = job->p;
    end += job->first_pair;
    for (int i = job->first_pair + first; i < end; i++) {
        pair *link = &p->pairs.items[i];
        if (i + AHEAD < end) {
            prefetch_ahead(p, link);
        }
        const proxy *a = &p->proxies.items[link->proxy_a], *b = &p->proxies.items[link->proxy_b];
        link->was_touching = link->touching;
        link->touching = link->solved = link->wakes = false;
        link->stale = is_stale(p, i, a, b);
        if (link->stale || link->trigger || (link->points == 0 && is_far_apart(a, b))) {
            continue;
        }
        const actor *actor_a = actor_of(p, a), *actor_b = actor_of(p, b);
        if (actor_a->kind == ACTOR_DYNAMIC || actor_b->kind == ACTOR_DYNAMIC) {
            collide(job, i, (side){ a, actor_a, actor_a->center },
                    (side){ b, actor_b, actor_b->center });
        }
    }
}

// Returns how many pairs have been searched. Those that waking adds come after them.
static int follow_up(physics *p, int first)
{
    bool wakes = false;
    for (int i = p->pairs.count - 1; i >= first; i--) {
        wakes |= p->pairs.items[i].wakes;
        if (p->pairs.items[i].stale) {
            events_part(p, i);
            pairs_remove(p, i);
        }
    }
    int searched = p->pairs.count;
    for (int i = first; wakes && i < searched; i++) {
        if (p->pairs.items[i].wakes) {
            sleep_wake(p, p->proxies.items[p->pairs.items[i].proxy_a].actor);
            sleep_wake(p, p->proxies.items[p->pairs.items[i].proxy_b].actor);
        }
    }
    pairs_find_new(p);
    return searched;
}

void contacts_find(physics *p)
{
    search job = { p, 0, (float)p->solver->substep };
    while (job.first_pair < p->pairs.count) {
        jobs_run(p->w->context->jobs, p->pairs.count - job.first_pair, GRAIN, search_pairs, &job);
        job.first_pair = follow_up(p, job.first_pair);
    }
    p->step++;
}
