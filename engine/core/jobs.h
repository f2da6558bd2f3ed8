// Splits a loop across a few threads. The stages of a physics step last microseconds, so the
// workers spin between them, and sleep only when no more come.
#pragma once

enum { JOBS_THREAD_LIMIT = 64 };

typedef struct job_pool job_pool;

// Does the items from `first` up to `end`. It must not allocate from an arena.
typedef void job_fn(void *context, int first, int end);

// `threads` counts the caller; 0 chooses for this machine. They start when they are first needed.
// NULL, for one thread or no memory, is a valid pool.
job_pool *jobs_create(int threads);
void jobs_destroy(job_pool *pool);

// Returns once all `count` items are done. No share is smaller than `grain`.
void jobs_run(job_pool *pool, int count, int grain, job_fn *work, void *context);
// The same for a loop that lasts milliseconds. Its shares are as small as `grain` allows, and a
// long wait for the last of them is not taken as a sign that the machine is too busy for threads.
void jobs_run_long(job_pool *pool, int count, int grain, job_fn *work, void *context);
