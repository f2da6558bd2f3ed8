// Each thread has the same stretch of every loop, so that its data stays in its cache. One that
// finishes takes from the others, so a thread that the system has put aside holds nobody up.
#include "engine/core/jobs.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

enum { USUAL_THREADS = 4, SHARES_EACH = 4, SHARE_LIMIT = 1024, SPINS_BEFORE_SLEEP = 30000 };
// On a busy machine a worker may be put aside in the middle of a share. After a wait this long, the
// caller does the next loops by itself.
enum { STALL_SPINS = 30000, STALL_SPINS_AN_ITEM = 2, LOOPS_ALONE = 1000 };

typedef struct worker {
    // Its shares that nobody has taken: the next in the low half, and the end in the high.
    _Alignas(64) _Atomic uint32_t shares;
    job_pool *pool;
    pthread_t thread;
} worker;

struct job_pool { // NOLINT(clang-analyzer-optin.performance.Padding): it parts cache lines.
    int threads, started;
    int loops_alone;
    pthread_mutex_t lock;
    pthread_cond_t roused;
    _Atomic int sleepers;
    _Atomic bool closing;
    void *block; // That it lies in. Windows has no aligned_alloc.

    // The loop under way. Whoever holds a share may read these.
    _Alignas(64) _Atomic unsigned round;
    job_fn *work;
    void *context;
    int count, share_count;

    _Alignas(64) _Atomic int done;
    worker workers[JOBS_THREAD_LIMIT];
};

static inline void spin(void)
{
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#endif
}

// An owner takes from the front and a thief from the back. -1 if none is left.
static int take_share(worker *from, bool own)
{
    uint32_t shares = atomic_load(&from->shares);
    while ((shares & 0xffff) < shares >> 16) {
        if (atomic_compare_exchange_weak(&from->shares, &shares,
                                         own ? shares + 1 : shares - 0x10000)) {
            return (int)(own ? shares & 0xffff : (shares >> 16) - 1);
        }
    }
    return -1;
}

static void work_on(job_pool *pool, int self)
{
    int done = 0;
    for (int i = 0; i < pool->threads; i++) {
        worker *from = &pool->workers[(self + i) % pool->threads];
        for (int share; (share = take_share(from, i == 0)) >= 0; done++) {
            int64_t count = pool->count;
            pool->work(pool->context, (int)(count * share / pool->share_count),
                       (int)(count * (share + 1) / pool->share_count));
        }
    }
    if (done > 0) {
        pool->done += done;
    }
}

static void await_round(job_pool *pool, unsigned last)
{
    for (int i = 0; i < SPINS_BEFORE_SLEEP; i++, spin()) {
        if (pool->round != last) {
            return;
        }
    }
    pthread_mutex_lock(&pool->lock);
    pool->sleepers++;
    while (pool->round == last) {
        pthread_cond_wait(&pool->roused, &pool->lock);
    }
    pool->sleepers--;
    pthread_mutex_unlock(&pool->lock);
}

static void *serve(void *context)
{
    worker *self = context;
    job_pool *pool = self->pool;
    for (unsigned round = pool->round; !pool->closing; round = pool->round) {
        work_on(pool, (int)(self - pool->workers));
        await_round(pool, round);
    }
    return NULL;
}

static void begin_round(job_pool *pool)
{
    pool->round++;
    if (pool->sleepers > 0) {
        pthread_mutex_lock(&pool->lock);
        pthread_cond_broadcast(&pool->roused);
        pthread_mutex_unlock(&pool->lock);
    }
}

job_pool *jobs_create(int threads)
{
#ifdef __EMSCRIPTEN__
    threads = 1; // A page has more only if its host sends special headers.
#endif
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    threads = threads > 0 ? threads : cores < USUAL_THREADS ? (int)cores : USUAL_THREADS;
    char *block = threads > 1 ? malloc(sizeof(job_pool) + _Alignof(job_pool)) : NULL;
    if (!block) {
        return NULL;
    }
    job_pool *pool = (job_pool *)(block + (-(uintptr_t)block & (_Alignof(job_pool) - 1)));
    *pool = (job_pool){ threads,       0, 0, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
                        .block = block };
    return pool;
}

void jobs_destroy(job_pool *pool)
{
    if (pool) {
        pool->closing = true;
        begin_round(pool);
        for (int i = 1; i < pool->threads; i++) {
            if (pool->workers[i].pool) {
                pthread_join(pool->workers[i].thread, NULL);
            }
        }
        free(pool->block);
    }
}

// The shares of one that cannot be started are taken by the rest.
static void start_workers(job_pool *pool)
{
    while (++pool->started < pool->threads) {
        worker *added = &pool->workers[pool->started];
        added->pool = pool;
        if (pthread_create(&added->thread, NULL, serve, added) != 0) {
            added->pool = NULL;
        }
    }
}

// Hands the loop out, and returns when every share has been taken, though not yet done.
static void share_out(job_pool *pool, int count, int shares, job_fn *work, void *context)
{
    if (pool->started == 0) {
        start_workers(pool);
    }
    pool->work = work;
    pool->context = context;
    pool->count = count;
    pool->share_count = shares;
    atomic_store_explicit(&pool->done, 0, memory_order_relaxed);
    for (int i = 0; i < pool->threads; i++) {
        uint32_t range =
            (uint32_t)(shares * (i + 1) / pool->threads << 16 | shares * i / pool->threads);
        atomic_store_explicit(&pool->workers[i].shares, range, memory_order_release);
    }
    begin_round(pool);
    work_on(pool, 0);
}

void jobs_run(job_pool *pool, int count, int grain, job_fn *work, void *context)
{
    if (!pool || count < 2 * grain || (pool->loops_alone > 0 && pool->loops_alone--)) {
        work(context, 0, count);
        return;
    }
    int most = SHARES_EACH * pool->threads;
    int shares = count / grain < most ? count / grain : most;
    share_out(pool, count, shares, work, context);
    for (int spins = 0; pool->done < shares; spins++, spin()) {
        if (spins > STALL_SPINS + STALL_SPINS_AN_ITEM * (int64_t)count) {
            pool->loops_alone = LOOPS_ALONE;
            sched_yield();
        }
    }
}

void jobs_run_long(job_pool *pool, int count, int grain, job_fn *work, void *context)
{
    if (!pool || count < 2 * grain) {
        work(context, 0, count);
        return;
    }
    int shares = count / grain < SHARE_LIMIT ? count / grain : SHARE_LIMIT;
    share_out(pool, count, shares, work, context);
    for (int64_t spins = 0; pool->done < shares; spins++, spin()) {
        if (spins > STALL_SPINS) {
            sched_yield();
        }
    }
}
