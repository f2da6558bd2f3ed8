#include "engine/physics/constraint.h"

#include <assert.h>

#include "engine/core/maths.h"

#define DAMPING_RATIO 10.0
#define FASTEST_PUSH 200.0 // Pixels a second.

softness softness_of(double hertz, double substep)
{
    double omega = 2 * MATHS_PI * hertz;
    double damping = 2 * DAMPING_RATIO + substep * omega;
    double stiffness = substep * omega * damping;
    return (softness){ omega / damping, stiffness / (1 + stiffness) };
}

static inline double give(const constraint *c, const constraint_point *at,
                          const constraint_point *from, vec2 direction)
{
    return c->a->inverse_mass + c->b->inverse_mass +
           c->a->inverse_inertia * vec2_cross(at->arm_a, direction) *
               vec2_cross(from->arm_a, direction) +
           c->b->inverse_inertia * vec2_cross(at->arm_b, direction) *
               vec2_cross(from->arm_b, direction);
}

static inline double speed_along(const constraint *c, const constraint_point *at, vec2 direction)
{
    vec2 of_a = vec2_along(c->a->velocity, vec2_perp(at->arm_a), c->a->spin);
    vec2 of_b = vec2_along(c->b->velocity, vec2_perp(at->arm_b), c->b->spin);
    return vec2_dot(vec2_add(vec2_sub(of_b, of_a), c->drift), direction);
}

static inline void apply(const constraint *c, const constraint_point *at, vec2 impulse)
{
    c->a->velocity = vec2_along(c->a->velocity, impulse, -c->a->inverse_mass);
    c->a->spin -= c->a->inverse_inertia * vec2_cross(at->arm_a, impulse);
    c->b->velocity = vec2_along(c->b->velocity, impulse, c->b->inverse_mass);
    c->b->spin += c->b->inverse_inertia * vec2_cross(at->arm_b, impulse);
}

void constraint_prepare(constraint *c)
{
    for (constraint_point *at = c->points; at < c->points + c->count; at++) {
        at->normal_give = give(c, at, at, c->normal);
        at->tangent_give = give(c, at, at, vec2_perp(c->normal));
        at->approach = speed_along(c, at, c->normal);
    }
    c->coupling = give(c, &c->points[0], &c->points[c->count - 1], c->normal);
}

void constraint_warm_start(constraint *c)
{
    for (const constraint_point *at = c->points; at < c->points + c->count; at++) {
        apply(c, at,
              vec2_along(vec2_scale(c->normal, at->normal_impulse), vec2_perp(c->normal),
                         at->tangent_impulse));
    }
}

static inline void set_normal_impulse(const constraint *c, constraint_point *at, double impulse)
{
    apply(c, at, vec2_scale(c->normal, impulse - at->normal_impulse));
    at->normal_impulse = impulse;
    at->pressed |= impulse > 0;
}

// Solving both points at once keeps a box that lands flat from gaining a spin. False when they are
// too alike to tell apart, as they are on a body that cannot turn.
static bool solve_together(constraint *c, const double wanted[2], const double scale[2])
{
    constraint_point *p = c->points;
    double determinant = p[0].normal_give * p[1].normal_give - c->coupling * c->coupling;
    if (c->count < 2 || determinant < 1e-3 * p[0].normal_give * p[1].normal_give) {
        return false;
    }
    double lack[2]; // Of speed, if neither point pushed at all.
    for (int i = 0; i < 2; i++) {
        lack[i] = wanted[i] - speed_along(c, &p[i], c->normal) +
                  p[i].normal_give * p[i].normal_impulse + c->coupling * p[1 - i].normal_impulse;
    }
    double first = (p[1].normal_give * lack[0] - c->coupling * lack[1]) / determinant;
    double second = (p[0].normal_give * lack[1] - c->coupling * lack[0]) / determinant;
    if (first < 0 || second < 0) {
        first = max_of(lack[0] / p[0].normal_give, 0);
        second = max_of(lack[1] / p[1].normal_give, 0);
        *(c->coupling * first >= lack[1] ? &second : &first) = 0;
    }
    set_normal_impulse(c, &p[0], first * scale[0]);
    set_normal_impulse(c, &p[1], second * scale[1]);
    return true;
}

// Pushes until the points part at least at the `wanted` speeds.
static void solve_normal(constraint *c, const double wanted[2], const double scale[2])
{
    if (solve_together(c, wanted, scale)) {
        return;
    }
    assert(c->count <= 2);
    for (int i = 0; i < c->count; i++) {
        constraint_point *at = &c->points[i];
        double more = (wanted[i] - speed_along(c, at, c->normal)) / at->normal_give;
        set_normal_impulse(c, at, max_of(at->normal_impulse + more, 0) * scale[i]);
    }
}

static void solve_friction(constraint *c)
{
    vec2 tangent = vec2_perp(c->normal);
    for (constraint_point *at = c->points; at < c->points + c->count; at++) {
        double most = c->friction * at->normal_impulse;
        double impulse = at->tangent_impulse - speed_along(c, at, tangent) / at->tangent_give;
        impulse = clamp(impulse, -most, most);
        apply(c, at, vec2_scale(tangent, impulse - at->tangent_impulse));
        at->tangent_impulse = impulse;
    }
}

void constraint_solve(constraint *c, double substep, double elapsed, bool push)
{
    double wanted[2] = { 0, 0 };
    double scale[2] = { 1, 1 };
    vec2 moved = vec2_along(vec2_sub(c->b->moved, c->a->moved), c->drift, elapsed);
    for (int i = 0; i < c->count; i++) {
        const constraint_point *at = &c->points[i];
        double separation = at->separation + vec2_dot(moved, c->normal) +
                            c->b->turned * vec2_cross(at->arm_b, c->normal) -
                            c->a->turned * vec2_cross(at->arm_a, c->normal);
        if (separation > 1e-9) {
            wanted[i] = -separation / substep; // It may close the gap, and no more.
        } else if (push) {
            wanted[i] = min_of(-separation * c->spring.push_rate, FASTEST_PUSH);
            scale[i] = c->spring.scale;
        }
    }
    solve_normal(c, wanted, scale);
    if (c->friction > 0) {
        solve_friction(c);
    }
}

void constraint_bounce(constraint *c, double threshold)
{
    double wanted[2] = { 0, 0 };
    bool bounces = false;
    for (int i = 0; i < c->count; i++) {
        const constraint_point *at = &c->points[i];
        bool hard = at->pressed && at->approach < -threshold;
        wanted[i] = hard ? -c->restitution * at->approach : -max_of(at->separation, 0) * 60;
        bounces |= hard;
    }
    if (bounces) {
        solve_normal(c, wanted, (const double[]){ 1, 1 });
    }
}
