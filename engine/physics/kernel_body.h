// The kernel, for a file that has first defined:
//
//     LANES, and the type `wide`, which takes + - * /
//     wide load(const float *), void store(float *, wide), wide splat(float)
//     wide least(a, b) and most(a, b), which give b in a tie
//     wide if_above(a, b, then, otherwise)
//     struct four { wide x, y, z, w; }
//     four gather(const void *base, size_t stride, const int *indices), and scatter, its reverse

#define FASTEST_PUSH 200.0F // Pixels a second.

// One vector's worth of a batch, with the velocities of its bodies.
typedef struct slice {
    batch *b;
    int lane;
    bool grounded;
    four first, second;
    wide first_turning, second_turning;
    wide normal_x, normal_y;
} slice;

#define GET(s, member) load(&(s)->b->member[(s)->lane])
#define PUT(s, member, value) store(&(s)->b->member[(s)->lane], value)
#define ROW(s, row, member) load(&(row)->member[(s)->lane])

static ALWAYS_INLINE void gather_sides(const slice *s, const quad *from, four *first, four *second)
{
    *first = s->grounded ? (four){ splat(0), splat(0), splat(0), splat(0) }
                         : gather(from, sizeof *from, &s->b->first[s->lane]);
    *second = gather(from, sizeof *from, &s->b->second[s->lane]);
}

static ALWAYS_INLINE four gather_contacts(const slice *s, const float *first_member)
{
    return gather(first_member, sizeof(contact), &s->b->pairs[s->lane]);
}

// How fast, or how far, the second side goes along a row relative to the first.
static ALWAYS_INLINE wide along(const slice *s, const batch_row *row, wide x, wide y,
                                const four *first, const four *second)
{
    return (second->x - first->x) * x + (second->y - first->y) * y +
           (second->z * ROW(s, row, second_arm) - first->z * ROW(s, row, first_arm));
}

static ALWAYS_INLINE wide parting_speed(const slice *s, int point)
{
    const batch_row *row = &s->b->points[point].row;
    return along(s, row, s->normal_x, s->normal_y, &s->first, &s->second) + ROW(s, row, drift);
}

static ALWAYS_INLINE void apply(slice *s, const batch_row *row, wide x, wide y, wide impulse)
{
    wide push_x = x * impulse, push_y = y * impulse;
    if (!s->grounded) {
        s->first.x -= push_x * s->first.w;
        s->first.y -= push_y * s->first.w;
        s->first.z -= s->first_turning * ROW(s, row, first_arm) * impulse;
    }
    s->second.x += push_x * s->second.w;
    s->second.y += push_y * s->second.w;
    s->second.z += s->second_turning * ROW(s, row, second_arm) * impulse;
}

// The change of speed along one row from a unit of impulse along another that is parallel.
static ALWAYS_INLINE wide give(const slice *s, const batch_row *at, const batch_row *from)
{
    return s->first.w + s->second.w +
           s->first_turning * ROW(s, at, first_arm) * ROW(s, from, first_arm) +
           s->second_turning * ROW(s, at, second_arm) * ROW(s, from, second_arm);
}

// `given` is its two arms, anything, and its impulse.
static ALWAYS_INLINE void prepare_row(slice *s, batch_row *row, four given, wide drift, wide x,
                                      wide y)
{
    store(&row->first_arm[s->lane], given.x);
    store(&row->second_arm[s->lane], given.y);
    store(&row->drift[s->lane], drift);
    store(&row->impulse[s->lane], given.w);
    store(&row->mass[s->lane], splat(1) / give(s, row, row));
    apply(s, row, x, y, given.w);
}

static ALWAYS_INLINE void prepare_coupling(const slice *s)
{
    const batch_row *one = &s->b->points[0].row, *two = &s->b->points[1].row;
    wide gives[] = { give(s, one, one), give(s, two, two) };
    wide coupling = give(s, one, two);
    // Points that are too alike to tell apart are loosened a little, which changes only how fast
    // the answer is reached.
    coupling = if_above(coupling * coupling, gives[0] * gives[1] * splat(0.999F),
                        coupling * splat(0.999F), coupling);
    PUT(s, gives[0], gives[0]);
    PUT(s, gives[1], gives[1]);
    PUT(s, coupling, coupling);
    PUT(s, inverse_determinant, splat(1) / (gives[0] * gives[1] - coupling * coupling));
}

static ALWAYS_INLINE void prepare(const kernel_job *job, slice *s, int points)
{
    four first, second;
    gather_sides(s, job->first_velocities, &first, &second);
    four head = gather_contacts(s, &job->contacts->normal_x);
    four drifts = gather_contacts(s, job->contacts->point_drifts);
    PUT(s, first_turning, s->first_turning = first.w);
    PUT(s, second_turning, s->second_turning = second.w);
    PUT(s, normal_x, s->normal_x = head.x);
    PUT(s, normal_y, s->normal_y = head.y);
    PUT(s, friction, head.z);
    for (int i = 0; i < points; i++) {
        four point = gather_contacts(s, &job->contacts->points[i].first_arm);
        prepare_row(s, &s->b->points[i].row, point, i ? drifts.y : drifts.x, head.x, head.y);
        PUT(s, points[i].separation, point.z);
        PUT(s, points[i].first_separation, point.z);
        PUT(s, points[i].blow, splat(0));
    }
    four tangent = gather_contacts(s, &job->contacts->first_arm);
    prepare_row(s, &s->b->tangent, tangent, tangent.z, -head.y, head.x);
    if (points == 2) {
        prepare_coupling(s);
    }
}

// The impulses with which the points part at least at the `wanted` speeds. Solving both at once
// keeps a box that lands flat from gaining a spin.
static ALWAYS_INLINE void find_impulses(const slice *s, int points, const wide *wanted,
                                        wide *impulses)
{
    wide zero = splat(0);
    wide one = GET(s, points[0].row.impulse);
    if (points == 1) {
        impulses[0] =
            most(one + (wanted[0] - parting_speed(s, 0)) * GET(s, points[0].row.mass), zero);
        return;
    }
    wide two = GET(s, points[1].row.impulse), coupling = GET(s, coupling);
    wide lacks[] = { wanted[0] - parting_speed(s, 0), wanted[1] - parting_speed(s, 1) };
    wide inverse = GET(s, inverse_determinant);
    wide both[] = { one + (GET(s, gives[1]) * lacks[0] - coupling * lacks[1]) * inverse,
                    two + (GET(s, gives[0]) * lacks[1] - coupling * lacks[0]) * inverse };
    wide alone[] = { most(one + (lacks[0] + coupling * two) * GET(s, points[0].row.mass), zero),
                     most(two + (lacks[1] + coupling * one) * GET(s, points[1].row.mass), zero) };
    // What the second would still lack if only the first pushed.
    wide left = lacks[1] + GET(s, gives[1]) * two - coupling * (alone[0] - one);
    wide weaker = least(both[0], both[1]);
    impulses[0] = if_above(zero, weaker, if_above(left, zero, zero, alone[0]), both[0]);
    impulses[1] = if_above(zero, weaker, if_above(left, zero, alone[1], zero), both[1]);
}

static ALWAYS_INLINE void set_impulse(slice *s, batch_row *row, wide x, wide y, wide impulse)
{
    apply(s, row, x, y, impulse - ROW(s, row, impulse));
    store(&row->impulse[s->lane], impulse);
}

static ALWAYS_INLINE void rub(slice *s, wide pressure)
{
    batch_row *row = &s->b->tangent;
    wide limit = GET(s, friction) * pressure;
    wide slip =
        along(s, row, -s->normal_y, s->normal_x, &s->first, &s->second) + ROW(s, row, drift);
    wide impulse = ROW(s, row, impulse) - slip * ROW(s, row, mass);
    set_impulse(s, row, -s->normal_y, s->normal_x, least(most(impulse, -limit), limit));
}

static ALWAYS_INLINE void push(const kernel_job *job, slice *s, int points)
{
    wide zero = splat(0), wanted[2], impulses[2], pressure = zero;
    for (int i = 0; i < points; i++) {
        // It may close a gap, and no more.
        wide gap = GET(s, points[i].separation);
        wanted[i] = if_above(gap, zero, gap * splat(-job->per_substep),
                             least(gap * splat(-job->push_rate), splat(FASTEST_PUSH)));
    }
    find_impulses(s, points, wanted, impulses);
    for (int i = 0; i < points; i++) {
        impulses[i] *=
            if_above(GET(s, points[i].separation), zero, splat(1), splat(job->push_scale));
        set_impulse(s, &s->b->points[i].row, s->normal_x, s->normal_y, impulses[i]);
        pressure += impulses[i];
    }
    rub(s, pressure);
}

static ALWAYS_INLINE void relax(const kernel_job *job, slice *s, int points)
{
    wide wanted[2], impulses[2], pressure = splat(0);
    four first, second;
    gather_sides(s, job->moves, &first, &second);
    for (int i = 0; i < points; i++) {
        const batch_row *row = &s->b->points[i].row;
        wide gap = GET(s, points[i].first_separation) + ROW(s, row, drift) * splat(job->elapsed) +
                   along(s, row, s->normal_x, s->normal_y, &first, &second);
        PUT(s, points[i].separation, gap);
        wanted[i] = most(gap, splat(0)) * splat(-job->per_substep);
    }
    find_impulses(s, points, wanted, impulses);
    for (int i = 0; i < points; i++) {
        set_impulse(s, &s->b->points[i].row, s->normal_x, s->normal_y, impulses[i]);
        PUT(s, points[i].blow, GET(s, points[i].blow) + impulses[i]);
        if (job->last) { // So that a bounce may take back any of it.
            PUT(s, points[i].lasting, impulses[i]);
            PUT(s, points[i].row.impulse, GET(s, points[i].blow));
        }
        pressure += impulses[i];
    }
    rub(s, pressure);
}

static ALWAYS_INLINE void bounce(const kernel_job *job, slice *s, int points)
{
    wide zero = splat(0), wanted[2], impulses[2], hardest = zero;
    four first, second;
    gather_sides(s, job->first_velocities, &first, &second);
    wide restitution = gather_contacts(s, &job->contacts->normal_x).w;
    wide threshold = gather_contacts(s, job->contacts->point_drifts).z;
    for (int i = 0; i < points; i++) {
        const batch_row *row = &s->b->points[i].row;
        wide approach =
            -(along(s, row, s->normal_x, s->normal_y, &first, &second) + ROW(s, row, drift));
        wide rebound = if_above(approach, threshold, approach * restitution, zero);

        rebound = if_above(GET(s, points[i].blow), zero, rebound, zero);
        wide closing = most(GET(s, points[i].separation), zero) * splat(-job->per_substep / 4);
        wanted[i] = if_above(rebound, zero, rebound, closing);
        hardest = most(hardest, rebound);
    }
    PUT(s, rebound, hardest);
    find_impulses(s, points, wanted, impulses);
    for (int i = 0; i < points; i++) {
        wide more = if_above(hardest, zero, impulses[i] - GET(s, points[i].row.impulse), zero);
        apply(s, &s->b->points[i].row, s->normal_x, s->normal_y, more);
        PUT(s, points[i].row.impulse, GET(s, points[i].row.impulse) + more);
    }
}

static ALWAYS_INLINE void run_slice(const kernel_job *job, slice s, kernel_pass pass, int points)
{
    gather_sides(&s, job->velocities, &s.first, &s.second);
    if (pass == KERNEL_PREPARE) {
        prepare(job, &s, points);
    } else {
        s.first_turning = GET(&s, first_turning);
        s.second_turning = GET(&s, second_turning);
        s.normal_x = GET(&s, normal_x);
        s.normal_y = GET(&s, normal_y);
    }
    if (pass == KERNEL_PUSH) {
        push(job, &s, points);
    } else if (pass == KERNEL_RELAX) {
        relax(job, &s, points);
    } else if (pass == KERNEL_BOUNCE) {
        bounce(job, &s, points);
    }
    if (!s.grounded) {
        scatter(job->velocities, &s.b->first[s.lane], s.first);
    }
    scatter(job->velocities, &s.b->second[s.lane], s.second);
}

static inline bool has_rebound(const batch *b)
{
    bool any = false;
    for (int lane = 0; lane < b->count; lane++) {
        any |= b->rebound[lane] > 0;
    }
    return any;
}

// Each call with constants becomes a loop of its own, with no tests in it.
static ALWAYS_INLINE void run_batches(const kernel_job *job, batch *b, const batch *end,
                                      kernel_pass pass)
{
    for (; b < end; b++) {
        batch_prefetch(job->contacts, b, end, pass == KERNEL_PREPARE);
        for (int lane = 0; lane < b->count && (pass != KERNEL_BOUNCE || b->bounces);
             lane += LANES) {
            if (b->grounded) {
                run_slice(job, (slice){ b, lane, true }, pass, 1 + b->two_points);
            } else if (b->two_points) {
                run_slice(job, (slice){ b, lane, false }, pass, 2);
            } else {
                run_slice(job, (slice){ b, lane, false }, pass, 1);
            }
        }
        if (pass == KERNEL_BOUNCE && b->bounces) {
            b->bounces = has_rebound(b); // Contacts at rest need no more rounds.
        }
    }
}

static void run(void *context, int first, int end)
{
    const kernel_job job = *(const kernel_job *)context;
    if (job.pass == KERNEL_PREPARE) {
        run_batches(&job, job.batches + first, job.batches + end, KERNEL_PREPARE);
    } else if (job.pass == KERNEL_PUSH) {
        run_batches(&job, job.batches + first, job.batches + end, KERNEL_PUSH);
    } else if (job.pass == KERNEL_RELAX) {
        run_batches(&job, job.batches + first, job.batches + end, KERNEL_RELAX);
    } else {
        run_batches(&job, job.batches + first, job.batches + end, KERNEL_BOUNCE);
    }
}
