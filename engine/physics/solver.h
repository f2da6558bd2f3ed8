// What the files that move bodies share. A step gathers the bodies, finds the contacts and joints,
// solves those in substeps, and scatters the results.
#pragma once

#include "engine/physics/physics_internal.h"

// Contacts of one colour share no dynamic body. Those with something immovable have the last
// colours, so that the ground has the last word. What finds no colour is solved alone.
enum { COLOURS = 32, GROUND_COLOURS = 8 };

// What a step has found out about a body. It is zero between steps.
typedef struct tally {
    uint32_t colours;
    bool solved;   // It has a contact or a joint.
    bool squeezed; // Something is forcing it into an immovable shape.
    // Work that the threads had to leave.
    bool unmoved, outgrown;
} tally;

// How a body's velocity changes in a substep.
typedef struct pace {
    quad gain, keep; // From forces; and the share that drag leaves.
    quad unhindered; // What it would be without this substep's impulses.
} pace;

typedef struct tie tie;

struct solver {
    arena *memory;
    int substeps;
    double substep;
    double tempo;      // The substep over a usual one. Springs are no stiffer in slow motion, or it
                       // would jolt them.
    double mean_share; // Of the speed that a step gains, which a free body has on average.
    const index_list *awake;
    index_list solved, left_over; // Of those.

    // By actor. See kernel_job.
    ARRAY(tally) tallies;
    ARRAY(quad) velocities, first_velocities, moves;
    ARRAY(pace) paces;

    ARRAY(char) batch_memory;
    batch *batches;
    int colour_starts[COLOURS + 2]; // Of the batches: the lone ones come next, and then the end.
    bool bounces;

    ARRAY(tie) ties; // The joints that are awake.
};

// Tiny numbers are made zero, since some processors are a hundred times slower on the tiniest.
static inline double flush(double x)
{
    return fabs(x) > 1e-20 ? x : 0;
}

// bodies.c

void bodies_gather(physics *p);
// Readies the arrays for the bodies that are solved.
void bodies_enter(physics *p);
// These two are jobs over `solved`, whose context is the solver.
void bodies_accelerate(void *context, int first, int end);
void bodies_advance(void *context, int first, int end);
void bodies_scatter(physics *p);

// batches.c

// Colours the contacts, and deals them into batches.
void batches_fill(physics *p);
// Copies the impulses back to the contacts.
void batches_store(physics *p);

// joints.c

// Finds the bodies of the joints, and wakes those that they disturb.
void joints_gather(physics *p);
// Keeps those whose bodies are awake.
void joints_enlist(physics *p);
// Reports their forces, and breaks those that bore too much.
void joints_finish(physics *p);
void joints_free(solver *s);

// joint_solver.c

// Corrects their impulses for the way that they lie now. Call it as each substep begins.
void joints_warm_start(solver *s, double elapsed);
void joints_solve(solver *s, double elapsed, bool push);
