// Solves contacts by impulses in soft substeps, several at a time. Overlap is pushed out by a
// stiff, damped spring, and a second pass without the spring takes back the speed that this added.
//
// kernel_body.h is compiled once for each width of vector. Lanes never mix and nothing is fused, so
// all widths give the same bits.
#pragma once

#include <stdbool.h>

#include "engine/core/jobs.h"
#include "engine/core/prefetch.h"

enum { BATCH_LANES = 8 };

// For a body: x, y and an angle, or their rates, and one more number.
typedef float quad __attribute__((vector_size(16)));

// An arm is the cross product of a direction with the way from a centre of mass to the point.
typedef struct contact_point {
    float first_arm, second_arm;
    float separation; // As the step began.
    float impulse;    // In one substep. Between steps it is a force, as the tangent's is.
} contact_point;

// In fours, which is how the kernel loads it. Only the first side may be immovable.
typedef struct contact {
    float normal_x, normal_y; // From the first to the second.
    float friction, restitution;
    contact_point points[2];
    // Both points lie on one tangent, so one row of friction serves.
    float first_arm, second_arm, drift, impulse;
    // Drift is what conveyors and immovable sides add to the second's speed relative to the first.
    float point_drifts[2];
    float least_bounce; // Slower approaches do not bounce.
    float blow;         // The normal impulse of the whole last step.
} contact;

typedef float lane_floats[BATCH_LANES];

typedef struct batch_row {
    lane_floats first_arm, second_arm, drift, mass, impulse;
} batch_row;

typedef struct batch_point {
    batch_row row;
    lane_floats separation, first_separation;
    lane_floats blow;    // The sum of its impulses, before any bounce.
    lane_floats lasting; // The last of those, which the next step starts from.
} batch_point;

// Contacts that share no dynamic body. Lanes past `count` repeat the last.
typedef struct batch {
    int count;
    bool grounded; // Every first side is immovable.
    bool two_points, bounces;
    int padding[6];
    int first[BATCH_LANES], second[BATCH_LANES], pairs[BATCH_LANES];
    lane_floats normal_x, normal_y, friction;
    lane_floats first_turning, second_turning; // Inverse inertias.
    batch_row tangent;
    batch_point points[2];
    lane_floats gives[2], coupling, inverse_determinant; // How two points move each other.
    lane_floats rebound;
} batch;

// Asks for what the batches after `b` will need.
static ALWAYS_INLINE void batch_prefetch(const contact *contacts, const batch *b, const batch *end,
                                         bool with_contacts)
{
    if (end - b > 4) {
        prefetch(b + 4, b->two_points ? sizeof *b : offsetof(batch, points[1]));
        for (int lane = 0; with_contacts && lane < BATCH_LANES; lane++) {
            prefetch(&contacts[b[2].pairs[lane]], sizeof *contacts);
        }
    }
}

typedef enum kernel_pass {
    KERNEL_PREPARE, // Fills the batch from its contacts, and applies their last impulses.
    KERNEL_PUSH,
    KERNEL_RELAX,
    KERNEL_BOUNCE,
} kernel_pass;

typedef struct kernel_job {
    kernel_pass pass;
    batch *batches;
    const contact *contacts;
    // By actor. The fourth numbers are the inverse mass, the inverse inertia and nothing.
    quad *velocities;
    const quad *first_velocities, *moves;
    bool last; // Whether it is the last substep.
    float per_substep;
    float elapsed;    // How far into the step the moves are.
    float push_rate;  // The share of an overlap that is removed in a second.
    float push_scale; // The share of a rigid contact's impulse that the spring gives.
} kernel_job;

// Each takes a kernel_job, and works on a stretch of its batches. Those that this build lacks are
// NULL.
extern job_fn *const kernel_portable, *const kernel_sse2, *const kernel_avx2;

// The widest that this processor has, of at most `lanes` lanes; 0 is no limit.
job_fn *kernel_choose(int lanes);
