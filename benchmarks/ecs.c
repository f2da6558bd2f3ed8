// Adds one 8-byte component to another, for a million entities.
#include "benchmarks/bench.h"

#include "engine/ecs/query.h"
#include "engine/ecs/transform.h"

enum { COUNT = 1000000 };

typedef struct pair_of_floats {
    float x, y;
} pair_of_floats;

static const field no_fields[] = { { 0 } };
static const component_type position_type = { "position", .size = sizeof(pair_of_floats),
                                              .fields = no_fields };
static const component_type velocity_type = { "velocity", .size = sizeof(pair_of_floats),
                                              .fields = no_fields };

typedef struct workload {
    arena *memory;
    query moving;
    pair_of_floats *positions, *velocities;
} workload;

NOINLINE static void move(pair_of_floats *positions, const pair_of_floats *velocities, int count)
{
    for (int i = 0; i < count; i++) {
        positions[i].x += velocities[i].x;
        positions[i].y += velocities[i].y;
    }
}

static void run_query(void *context)
{
    workload *work = context;
    query_refresh(work->memory, &work->moving);
    for (int i = 0; i < work->moving.runs.count; i++) {
        const query_run *run = &work->moving.runs.items[i];
        move(pool_at(work->moving.pools[0], run->start[0]),
             pool_at(work->moving.pools[1], run->start[1]), run->count);
    }
}

static void run_arrays(void *context)
{
    workload *work = context;
    move(work->positions, work->velocities, COUNT);
}

void bench_ecs(void)
{
    static const component_type *const types[] = { &transform_type, &position_type, &velocity_type,
                                                   NULL };
    arena *memory = arena_create((size_t)1 << 30);
    world_context context = { memory, types };
    world *w = world_create(&context);
    workload work = { memory,
                      { .pools = { world_pool(w, &position_type), world_pool(w, &velocity_type) } },
                      arena_alloc(memory, sizeof(pair_of_floats) * COUNT),
                      arena_alloc(memory, sizeof(pair_of_floats) * COUNT) };
    for (int i = 0; i < COUNT; i++) {
        entity e = world_spawn(w);
        world_add(w, e, &position_type);
        *(pair_of_floats *)world_add(w, e, &velocity_type) = work.velocities[i] =
            (pair_of_floats){ 1, 2 };
    }
    contender race[] = { { run_query, &work }, { run_arrays, &work } };
    bench_race(race, 2, 201);
    bench_report_cost("Iterate two components of a million entities", race[0].ms, "plain arrays",
                      race[1].ms, 1.5);
    arena_destroy(memory);
}
