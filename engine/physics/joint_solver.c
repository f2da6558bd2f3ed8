// Solves joints, one after another, between the passes over the contacts. A joint is a point that
// it pins, some rows that each hold one direction, or both.
#include "engine/physics/tie.h"

#include "engine/core/maths.h"

// A rigid joint mends its error as a spring of this many turns in a substep would.
#define RIGID_HERTZ_SHARE 0.25
#define RIGID_DAMPING 2.0
// Radians of a spring's phase in a substep. Below this it is stepped in a way that keeps its
// energy, and above in one that cannot blow up.
#define GENTLE_SPRING 0.2

typedef struct end_state {
    vec2 velocity, arm;
    double spin, inverse_mass, inverse_inertia;
} end_state;

// A joint as it lies at some time in the step.
typedef struct layout {
    tie *t;
    double substep;
    bool push;
    end_state ends[2];
    vec2 gap, axis;
    double angle;
} layout;

typedef struct row {
    vec2 direction; // Of an impulse on the second body.
    double arms[2];
} row;

// An impulse becomes (keep * itself - mass * (stiffness * error + drag * speed)).
typedef struct spring {
    double keep, stiffness, drag;
} spring;

static const spring unyielding = { 1, 0, 1 };

static spring spring_of(double hertz, double damping, double substep)
{
    double turn = 2 * MATHS_PI * hertz * substep;
    double drag = turn * (2 * damping + (turn < GENTLE_SPRING ? 0 : turn));
    return (spring){ drag / (1 + drag), turn * turn / substep / (1 + drag), drag / (1 + drag) };
}

static spring rigid(const layout *l)
{
    return l->push ? spring_of(RIGID_HERTZ_SHARE / l->substep, RIGID_DAMPING, l->substep)
                   : unyielding;
}

static spring sprung(const layout *l)
{
    return spring_of(l->t->link->frequency, l->t->link->damping, l->substep);
}

static layout lay_out(const solver *s, tie *t, double elapsed, bool push)
{
    layout l = { t, s->substep, push, .gap = t->gap, .angle = t->angle };
    for (int side = 0; side < 2; side++) {
        const tie_end *end = &t->ends[side];
        end_state *state = &l.ends[side];
        vec2 moved = vec2_scale(end->velocity, elapsed);
        double turned = end->spin * elapsed;
        *state = (end_state){ end->velocity, .spin = end->spin };
        if (end->index) {
            quad velocity = s->velocities.items[end->index], move = s->moves.items[end->index];
            *state = (end_state){ { velocity[0], velocity[1] },
                                  .spin = velocity[2],
                                  velocity[3],
                                  s->first_velocities.items[end->index][3] };
            moved = (vec2){ move[0], move[1] };
            turned = clamp(move[2], -1e6, 1e6);
        }
        vec2 turn = vec2_from_angle(turned);
        state->arm = vec2_rotate(end->arm, turn);
        l.gap = vec2_along(l.gap, vec2_add(moved, vec2_sub(state->arm, end->arm)), side ? 1 : -1);
        l.angle += side ? turned : -turned;
        l.axis = side ? l.axis : vec2_rotate(t->axis, turn);
    }
    return l;
}

static void put_back(const solver *s, const layout *l)
{
    for (int side = 0; side < 2; side++) {
        const end_state *end = &l->ends[side];
        if (l->t->ends[side].index) {
            s->velocities.items[l->t->ends[side].index] =
                (quad){ (float)end->velocity.x, (float)end->velocity.y, (float)end->spin,
                        (float)end->inverse_mass };
        }
    }
}

// Along `direction`, through the second anchor.
static row line_row(const layout *l, vec2 direction)
{
    return (row){ direction,
                  { vec2_cross(vec2_add(l->ends[0].arm, l->gap), direction),
                    vec2_cross(l->ends[1].arm, direction) } };
}

// Along `direction`, at each end's own anchor.
static row point_row(const layout *l, vec2 direction)
{
    return (row){
        direction, { vec2_cross(l->ends[0].arm, direction), vec2_cross(l->ends[1].arm, direction) }
    };
}

static row row_of(const layout *l, joint_row which)
{
    int type = l->t->link->type;
    if (which == ROW_ANGLE || type == JOINT_HINGE || (type == JOINT_WHEEL && which == ROW_MOTOR)) {
        return (row){ .arms = { 1, 1 } };
    }
    if (type > JOINT_SPRING) {
        return line_row(l, which == ROW_LINE ? vec2_perp(l->axis) : l->axis);
    }
    double length = vec2_length(l->gap);
    return line_row(l, length > 1e-9 ? vec2_scale(l->gap, 1 / length) : (vec2){ 0, 1 });
}

static double speed_along(const layout *l, const row *r)
{
    return vec2_dot(vec2_sub(l->ends[1].velocity, l->ends[0].velocity), r->direction) +
           l->ends[1].spin * r->arms[1] - l->ends[0].spin * r->arms[0];
}

// The change of speed along `at` from a unit of impulse along `from`.
static double give(const layout *l, const row *at, const row *from)
{
    return (l->ends[0].inverse_mass + l->ends[1].inverse_mass) *
               vec2_dot(at->direction, from->direction) +
           l->ends[0].inverse_inertia * at->arms[0] * from->arms[0] +
           l->ends[1].inverse_inertia * at->arms[1] * from->arms[1];
}

static void apply(layout *l, const row *r, double impulse)
{
    l->t->applied.force = vec2_along(l->t->applied.force, r->direction, impulse);
    for (int side = 0; side < 2; side++) {
        end_state *end = &l->ends[side];
        double own = side ? impulse : -impulse;
        end->velocity = vec2_along(end->velocity, r->direction, own * end->inverse_mass);
        end->spin += own * r->arms[side] * end->inverse_inertia;
        l->t->applied.torques[side] += impulse * r->arms[side];
    }
}

// Drives `error` to 0, or the speed to `target`, with an impulse from `least` to `most`.
static void solve_row(layout *l, joint_row which, spring law, double error, double target,
                      double least, double most)
{
    row r = row_of(l, which);
    double softness = give(l, &r, &r);
    double *impulse = &l->t->link->impulses[which];
    if (softness > 0) {
        double lack = law.stiffness * error + law.drag * (speed_along(l, &r) - target);
        double wanted = clamp(flush(law.keep * *impulse - lack / softness), least, most);
        apply(l, &r, wanted - *impulse);
        *impulse = wanted;
    }
}

static void hold(layout *l, joint_row which, spring law, double error)
{
    solve_row(l, which, law, error, 0, -1e30, 1e30);
}

// `room` is how far it is from the limit, which it may close and no more.
static void limit(layout *l, joint_row which, double room)
{
    double sign = which == ROW_LOWER ? 1 : -1;
    if (room < JOINT_NO_LIMIT / 2) {
        spring law = room > 0 ? (spring){ 1, 1 / l->substep, 1 } : rigid(l);
        solve_row(l, which, law, room * sign, 0, min_of(0, sign * 1e30), max_of(0, sign * 1e30));
    }
}

static void pin(layout *l, spring law, double most)
{
    row x = point_row(l, (vec2){ 1, 0 }), y = point_row(l, (vec2){ 0, 1 });
    double xx = give(l, &x, &x), xy = give(l, &x, &y), yy = give(l, &y, &y);
    vec2 lack = vec2_along(vec2_scale(l->gap, law.stiffness),
                           (vec2){ speed_along(l, &x), speed_along(l, &y) }, law.drag);
    vec2 change = vec2_scale((vec2){ yy * lack.x - xy * lack.y, xx * lack.y - xy * lack.x },
                             1 / (xx * yy - xy * xy));
    vec2 *impulse = &l->t->link->point_impulse;
    vec2 wanted = { flush(law.keep * impulse->x - change.x),
                    flush(law.keep * impulse->y - change.y) };
    wanted = vec2_length(wanted) > most ? vec2_scale(wanted, most / vec2_length(wanted)) : wanted;
    apply(l, &x, wanted.x - impulse->x);
    apply(l, &y, wanted.y - impulse->y);
    *impulse = wanted;
}

// The spring, the motor and the limits of the one way in which it is free to move.
static void solve_freedom(layout *l)
{
    const joint *link = l->t->link;
    double position = tie_position(link->type, l->gap, l->angle, l->axis);
    double rest = link->type <= JOINT_SPRING ? link->length : 0;
    bool rope = link->type == JOINT_ROPE, stiff = link->frequency == 0;
    if (!stiff && l->push) {
        solve_row(l, ROW_SPRING, sprung(l), position - rest, 0, -1e30, rope ? 0 : 1e30);
    } else if (stiff && (link->type == JOINT_DISTANCE || link->type == JOINT_WHEEL)) {
        hold(l, ROW_SPRING, rigid(l), position - rest);
    }
    if (link->max_force > 0) {
        double most = link->max_force * l->substep;
        solve_row(l, ROW_MOTOR, unyielding, 0, link->motor_speed, -most, most);
    }
    limit(l, ROW_LOWER, position - link->min);
    limit(l, ROW_UPPER, (rope && stiff ? min_of(rest, link->max) : link->max) - position);
}

static void solve_tie(layout *l)
{
    const joint *link = l->t->link;
    bool stiff = link->frequency == 0;
    if (link->type == JOINT_DRAG) {
        if (stiff || l->push) {
            pin(l, stiff ? rigid(l) : sprung(l),
                link->max_force > 0 ? link->max_force * l->substep : 1e30);
        }
        return;
    }
    if (link->type != JOINT_WELD) {
        solve_freedom(l);
    } else if (stiff || l->push) {
        hold(l, ROW_ANGLE, stiff ? rigid(l) : sprung(l), l->angle);
    }
    if (link->type == JOINT_SLIDER) {
        hold(l, ROW_ANGLE, rigid(l), l->angle);
    }
    if (link->type == JOINT_SLIDER || link->type == JOINT_WHEEL) {
        hold(l, ROW_LINE, rigid(l), vec2_cross(l->axis, l->gap));
    } else if (link->type > JOINT_SPRING) {
        pin(l, rigid(l), 1e30);
    }
}

void joints_warm_start(solver *s, double elapsed)
{
    for (int i = 0; i < s->ties.count; i++) {
        tie *t = &s->ties.items[i];
        layout l = lay_out(s, t, elapsed, true);
        // bodies_accelerate has repeated the last substep's impulses, as they lay then.
        apply(&l, &(row){ t->applied.force, { t->applied.torques[0], t->applied.torques[1] } }, -1);
        row x = point_row(&l, (vec2){ 1, 0 }), y = point_row(&l, (vec2){ 0, 1 });
        apply(&l, &x, t->link->point_impulse.x);
        apply(&l, &y, t->link->point_impulse.y);
        for (joint_row which = 0; which < ROW_COUNT; which++) {
            if (t->link->impulses[which] != 0) {
                row r = row_of(&l, which);
                apply(&l, &r, t->link->impulses[which]);
            }
        }
        put_back(s, &l);
    }
}

void joints_solve(solver *s, double elapsed, bool push)
{
    for (int i = 0; i < s->ties.count; i++) {
        tie *t = &s->ties.items[i];
        layout l = lay_out(s, t, elapsed, push);
        solve_tie(&l);
        put_back(s, &l);
        t->pull = vec2_along(t->pull, t->applied.force, !push);
    }
}
