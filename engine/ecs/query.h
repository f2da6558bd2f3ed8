// Iterates the entities that have all of several components, as runs: stretches in which every pool
// holds the same entities in the same order. Inside a run the components are plain arrays. The runs
// are kept until a pool gains or loses a component.
//
//     query moving = { .pools = { positions, velocities } };
//     query_refresh(memory, &moving);
//     for (int r = 0; r < moving.runs.count; r++) {
//         const query_run *run = &moving.runs.items[r];
//         position *p = pool_at(positions, run->start[0]);
//         const velocity *v = pool_at(velocities, run->start[1]);
//         for (int i = 0; i < run->count; i++) { p[i].x += v[i].x; }
//     }
#pragma once

#include "engine/ecs/pool.h"

enum { QUERY_MAX_POOLS = 4 };

typedef struct query_run {
    int count;
    int start[QUERY_MAX_POOLS]; // A position in each pool.
} query_run;

// Set `pools`, leaving the spare ones NULL, and zero the rest.
typedef struct query {
    const pool *pools[QUERY_MAX_POOLS];
    uint64_t versions[QUERY_MAX_POOLS];
    ARRAY(query_run) runs;
} query;

// Brings `runs` up to date. It only reads the pools, so `memory` need not be the world's.
void query_refresh(arena *memory, query *q);
void query_free(arena *memory, query *q);
