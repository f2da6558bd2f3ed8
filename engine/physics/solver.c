#include "engine/physics/solver.h"

#include "engine/core/maths.h"

enum { MOST_SUBSTEPS = 256, BOUNCE_ROUNDS = 10, BATCH_GRAIN = 16, BODY_GRAIN = 512 };
// Of a contact's spring, for each substep in a second. Gravity in a pixel game is strong for the
// size of its boxes: on contacts half as stiff a stack of six buckles, and on stiffer or more
// damped ones a deep pile never stops shaking.
#define CONTACT_HERTZ_SHARE 0.2
#define CONTACT_DAMPING 5.0

solver *solver_create(arena *memory)
{
    solver *s = arena_new(memory, solver);
    s->memory = memory;
    return s;
}

void solver_destroy(solver *s)
{
    array_free(s->memory, &s->solved);
    array_free(s->memory, &s->left_over);
    array_free(s->memory, &s->tallies);
    array_free(s->memory, &s->velocities);
    array_free(s->memory, &s->first_velocities);
    array_free(s->memory, &s->moves);
    array_free(s->memory, &s->paces);
    array_free(s->memory, &s->batch_memory);
    joints_free(s);
    arena_free(s->memory, s, sizeof *s);
}

static void run_pass(const physics *p, kernel_job *job, kernel_pass pass)
{
    const solver *s = p->solver;
    job_fn *kernel = kernel_choose(p->w->context->lanes);
    job->pass = pass;
    for (int colour = 0; colour <= COLOURS; colour++) {
        int count = s->colour_starts[colour + 1] - s->colour_starts[colour];
        if (count > 0) {
            job->batches = s->batches + s->colour_starts[colour];
            jobs_run(colour < COLOURS ? p->w->context->jobs : NULL, count, BATCH_GRAIN, kernel,
                     job);
        }
    }
}

static void solve(physics *p)
{
    solver *s = p->solver;
    job_pool *jobs = p->w->context->jobs;
    double turn =
        2 * MATHS_PI * CONTACT_HERTZ_SHARE * s->tempo; // Of the spring's phase, in a substep.
    double damping = 2 * CONTACT_DAMPING + turn;
    kernel_job job = {
        .contacts = p->contacts.items,
        .velocities = s->velocities.items,
        .first_velocities = s->first_velocities.items,
        .moves = s->moves.items,
        .per_substep = (float)(1 / s->substep),
        .push_rate = (float)(turn / s->substep / damping),
        .push_scale = (float)(turn * damping / (1 + turn * damping)),
    };
    for (int i = 0; i < s->substeps; i++) {
        jobs_run(jobs, s->solved.count, BODY_GRAIN, bodies_accelerate, s);
        if (i == 0) {
            run_pass(p, &job, KERNEL_PREPARE);
        }
        joints_warm_start(s, i * s->substep);
        joints_solve(s, i * s->substep, true);
        run_pass(p, &job, KERNEL_PUSH);
        jobs_run(jobs, s->solved.count, BODY_GRAIN, bodies_advance, s);
        job.last = i + 1 == s->substeps;
        job.elapsed = (float)((i + 1) * s->substep);
        joints_solve(s, (i + 1) * s->substep, false);
        run_pass(p, &job, KERNEL_RELAX);
    }
    // After only one round, a ball that hits two faces at once could leave faster than it came.
    for (int i = 0; s->bounces && i < BOUNCE_ROUNDS; i++) {
        run_pass(p, &job, KERNEL_BOUNCE);
    }
}

void solver_step(physics *p)
{
    solver *s = p->solver;

    s->substeps =
        (int)clamp(ceil(p->dt * 60 * p->least_substeps - 1e-6), p->least_substeps, MOST_SUBSTEPS);
    s->substep = p->dt / s->substeps;
    s->tempo = min_of(s->substep * 60 * p->least_substeps, 1);
    s->mean_share = (s->substeps + 1) / (2.0 * s->substeps);
    array_resize(s->memory, &s->tallies, p->actors.count);

    bodies_gather(p);
    joints_gather(p);

    pairs_find_new(p);
    contacts_find(p);
    joints_enlist(p);
    batches_fill(p);
    bodies_enter(p);
    if (s->solved.count > 0) {
        solve(p);
        batches_store(p);
    }
    bodies_scatter(p);
    joints_finish(p);
}
