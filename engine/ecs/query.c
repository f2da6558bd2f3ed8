#include "engine/ecs/query.h"

#include <assert.h>

static bool is_current(const query *q)
{
    for (int i = 0; i < QUERY_MAX_POOLS && q->pools[i]; i++) {
        if (q->versions[i] != q->pools[i]->version) {
            return false;
        }
    }
    return true;
}

// The run that starts with `e`: empty unless every pool has it.
static query_run run_from(const query *q, entity e)
{
    assert(q->pools[0]);
    query_run run = { .count = ENTITY_LIMIT };
    for (int i = 0; i < QUERY_MAX_POOLS && q->pools[i]; i++) {
        run.start[i] = pool_position(q->pools[i], e);
        if (run.start[i] < 0) {
            return (query_run){ 0 };
        }
        int left = q->pools[i]->count - run.start[i];
        run.count = left < run.count ? left : run.count;
    }
    const entity *first = q->pools[0]->entities + run.start[0];
    for (int i = 1; i < QUERY_MAX_POOLS && q->pools[i]; i++) {
        const entity *other = q->pools[i]->entities + run.start[i];
        int same = 1;
        while (same < run.count && other[same] == first[same]) {
            same++;
        }
        run.count = same;
    }
    return run;
}

void query_refresh(arena *memory, query *q)
{
    assert(q->pools[0]);
    if (is_current(q)) {
        return;
    }
    const pool *smallest = q->pools[0];
    for (int i = 0; i < QUERY_MAX_POOLS && q->pools[i]; i++) {
        q->versions[i] = q->pools[i]->version;
        smallest = q->pools[i]->count < smallest->count ? q->pools[i] : smallest;
    }
    q->runs.count = 0;
    for (int position = 0; position < smallest->count;) {
        query_run run = run_from(q, smallest->entities[position]);
        if (run.count > 0) {
            array_push(memory, &q->runs, run);
        }
        position += run.count > 0 ? run.count : 1;
    }
}

void query_free(arena *memory, query *q)
{
    array_free(memory, &q->runs);
    *q = (query){ 0 };
}
