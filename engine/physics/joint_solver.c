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
// A joint that is far out, as after a teleport, mends at a bounded speed.
#define WORST_GAP 12.0
#define WORST_ANGLE 0.3
// Radians in a substep. Past this the rows that were worked out for one pose are wrong for the
// next.
#define FASTEST_TURN 0.7

typedef struct end_state {
    vec2 velocity, arm;
    double spin, inverse_mass, inverse_inertia;
} end_state;

// A joint as it lies at some time in the step.
typedef struct layout {
    tie *t;
    double substep, tempo;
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
    bool capped; // It takes an error to be no more than WORST_GAP or WORST_ANGLE.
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
    spring law =
        l->push ? spring_of(RIGID_HERTZ_SHARE * l->tempo / l->substep, RIGID_DAMPING, l->substep)
                : unyielding;
    law.capped = true;
    return law;
}

static spring sprung(const layout *l)
{
    return spring_of(l->t->link->frequency, l->t->link->damping, l->substep);
}

static layout lay_out(const solver *s, tie *t, double elapsed, bool push)
{
    layout l = { t, s->substep, s->tempo, push, .gap = t->gap, .angle = t->angle };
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
                (quad){ (float)end->velocity.x, (float)end->velocity.y,
                        (float)clamp(end->spin, -FASTEST_TURN / s->substep,
                                     FASTEST_TURN / s->substep),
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

// How much too fast it goes along a row.
static double excess_of(const layout *l, const row *r, spring law, double error, double target)
{
    double worst = !law.capped ? INFINITY : vec2_is_zero(r->direction) ? WORST_ANGLE : WORST_GAP;
    return law.stiffness * clamp(error, -worst, worst) + law.drag * (speed_along(l, r) - target);
}

// Drives `error` to 0, or the speed to `target`, with an impulse from `least` to `most`.
static void solve_row(layout *l, joint_row which, spring law, double error, double target,
                      double least, double most)
{
    row r = row_of(l, which);
    double softness = give(l, &r, &r);
    double *impulse = &l->t->link->impulses[which];
    if (softness > 0) {
        double lack = excess_of(l, &r, law, error, target);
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

// Rows that are solved at once. One after another, a small body on a long arm would gain energy.
typedef struct block {
    int count;
    row rows[3];
    double errors[3];
    double *impulses[3];
} block;

static void add_row(block *b, row r, double error, double *impulse)
{
    b->rows[b->count] = r;
    b->errors[b->count] = error;
    b->impulses[b->count++] = impulse;
}

// `most` limits the length of the first two impulses.
static void solve_block(layout *l, const block *b, spring law, double most)
{
    double system[3][4] = { 0 }, wanted[3] = { 0 };
    for (int i = 0; i < b->count; i++) {
        for (int j = 0; j < b->count; j++) {
            system[i][j] = give(l, &b->rows[i], &b->rows[j]);
        }
        system[i][3] = excess_of(l, &b->rows[i], law, b->errors[i], 0);
    }
    // A row along which nothing can move is passed over.
    for (int i = 0; i < b->count; i++) {
        for (int other = 0; other < b->count && system[i][i] > 0; other++) {
            double share = other == i ? 0 : system[other][i] / system[i][i];
            for (int j = 0; j < 4; j++) {
                system[other][j] -= share * system[i][j];
            }
        }
    }
    for (int i = 0; i < b->count; i++) {
        wanted[i] =
            system[i][i] > 0 ? flush(law.keep * *b->impulses[i] - system[i][3] / system[i][i]) : 0;
    }
    double length = vec2_length((vec2){ wanted[0], wanted[1] });
    for (int i = 0; i < b->count; i++) {
        wanted[i] *= length > most ? most / length : 1;
        apply(l, &b->rows[i], wanted[i] - *b->impulses[i]);
        *b->impulses[i] = wanted[i];
    }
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
    joint *link = l->t->link;
    bool stiff = link->frequency == 0,
         slides = link->type == JOINT_SLIDER || link->type == JOINT_WHEEL;
    block b = { 0 };
    if (slides) {
        add_row(&b, row_of(l, ROW_LINE), vec2_cross(l->axis, l->gap), &link->impulses[ROW_LINE]);
    } else if (link->type > JOINT_SPRING) {
        add_row(&b, point_row(l, (vec2){ 1, 0 }), l->gap.x, &link->point_impulse.x);
        add_row(&b, point_row(l, (vec2){ 0, 1 }), l->gap.y, &link->point_impulse.y);
    }
    if (link->type == JOINT_SLIDER || (link->type == JOINT_WELD && stiff)) {
        add_row(&b, row_of(l, ROW_ANGLE), l->angle, &link->impulses[ROW_ANGLE]);
    } else if (link->type == JOINT_WELD && l->push) {
        hold(l, ROW_ANGLE, sprung(l), l->angle);
    }
    if (link->type != JOINT_WELD && link->type != JOINT_DRAG) {
        solve_freedom(l);
    }
    bool drags = link->type == JOINT_DRAG;
    if (!drags || stiff || l->push) {
        solve_block(l, &b, drags && !stiff ? sprung(l) : rigid(l),
                    drags && link->max_force > 0 ? link->max_force * l->substep : 1e30);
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
