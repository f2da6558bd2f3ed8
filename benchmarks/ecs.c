// A million entities with two 8-byte components, against plain arrays and EnTT. Each side keeps its
// world from round to round and the first round is left out, so all memory is warm.
#include "benchmarks/bench.h"

#include "benchmarks/entt.h"
#include "engine/ecs/query.h"
#include "engine/ecs/transform.h"

enum { ROUNDS = 9, ITERATIONS = 21 };

_Static_assert(sizeof(transform) == ENTT_HEAVY_BYTES, "EnTT is given a component of this size");

static const field no_fields[] = { { 0 } };
static const component_type position_type = { "position", .size = sizeof(pair_of_floats),
                                              .fields = no_fields };
static const component_type velocity_type = { "velocity", .size = sizeof(pair_of_floats),
                                              .fields = no_fields };

typedef struct engine_side {
    world *w;
    pool *positions, *velocities;
    query moving;
    entity *entities;
} engine_side;

typedef struct plain_side {
    pair_of_floats *positions, *velocities;
} plain_side;

typedef struct side {
    void (*run)(void *context, ecs_step step);
    double (*checksum)(void *context);
    void *context;
    series ns[ECS_STEP_COUNT]; // For each entity.
} side;

NOINLINE static void move(pair_of_floats *positions, const pair_of_floats *velocities, int count)
{
    for (int i = 0; i < count; i++) {
        positions[i].x += velocities[i].x;
        positions[i].y += velocities[i].y;
    }
}

static void create_all(engine_side *s)
{
    for (int i = 0; i < ECS_COUNT; i++) {
        entity e = s->entities[i] = world_spawn(s->w);
        *(pair_of_floats *)world_add_to(s->w, s->positions, e) = (pair_of_floats){ 3, 4 };
        *(pair_of_floats *)world_add_to(s->w, s->velocities, e) = (pair_of_floats){ 1, 2 };
    }
}

static void iterate_all(engine_side *s)
{
    query_refresh(s->w->memory, &s->moving);
    for (int i = 0; i < s->moving.runs.count; i++) {
        const query_run *run = &s->moving.runs.items[i];
        move(pool_at(s->positions, run->start[0]), pool_at(s->velocities, run->start[1]),
             run->count);
    }
}

static void remove_all(engine_side *s)
{
    for (int i = 0; i < ECS_COUNT; i++) {
        world_remove_from(s->w, s->velocities, s->entities[i]);
    }
}

static void add_all(engine_side *s)
{
    for (int i = 0; i < ECS_COUNT; i++) {
        *(pair_of_floats *)world_add_to(s->w, s->velocities, s->entities[i]) =
            (pair_of_floats){ 5, 6 };
    }
}

// With all that a tick does for it: taking any changes that were noted, and removing the dead.
static void destroy_all(engine_side *s)
{
    for (int i = 0; i < ECS_COUNT; i++) {
        world_destroy(s->w, s->entities[i]);
    }
    for (int cursor = 0; world_take_change(s->w, &cursor);) {
    }
    world_remove_dead(s->w);
}

static void run_engine(void *context, ecs_step step)
{
    static void (*const steps[])(engine_side *) = { create_all, iterate_all, remove_all, add_all,
                                                    destroy_all };
    steps[step](context);
}

static double sum_pairs(const pair_of_floats *pairs, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++) {
        sum += pairs[i].x + pairs[i].y;
    }
    return sum;
}

static double sum_engine(void *context)
{
    const engine_side *s = context;
    return s->w->alive_count + sum_pairs(pool_at(s->positions, 0), s->positions->count) +
           sum_pairs(pool_at(s->velocities, 0), s->velocities->count);
}

static void run_plain(void *context, ecs_step step)
{
    plain_side *s = context;
    if (step == ECS_ITERATE) {
        move(s->positions, s->velocities, ECS_COUNT);
        return;
    }
    for (int i = 0; i < ECS_COUNT; i++) {
        s->positions[i] = (pair_of_floats){ 3, 4 };
        s->velocities[i] = (pair_of_floats){ 1, 2 };
    }
}

static double sum_plain(void *context)
{
    const plain_side *s = context;
    return ECS_COUNT + sum_pairs(s->positions, ECS_COUNT) + sum_pairs(s->velocities, ECS_COUNT);
}

// Takes the side through every step up to `last`, and checks what it holds after each.
static void play_round(side *s, ecs_step last, bool counts)
{
    enum { MOVED = 1 + 3 + 4 + ITERATIONS * (1 + 2) };
    static const double sums[] = { 1 + 3 + 4 + 1 + 2, MOVED + 1 + 2, MOVED, MOVED + 5 + 6, 0 };
    for (ecs_step step = ECS_CREATE; step <= last; step++) {
        series runs = { 0 };
        for (int i = 0; i < (step == ECS_ITERATE ? ITERATIONS : 1); i++) {
            double start = bench_now_ms();
            s->run(s->context, step);
            series_add(&runs, (bench_now_ms() - start) * 1e6 / ECS_COUNT);
        }
        if (counts) {
            series_add(&s->ns[step], series_median(&runs));
        }
        double sum = s->checksum(s->context);
        bench_expect(sum == sums[step] * ECS_COUNT,
                     "the work differs: a checksum after step %d is %.0f", (int)step, sum);
    }
}

static void report_against_entt(results *out, const side *ours, const side *theirs)
{
    static const char *const works[][2] = {
        [ECS_CREATE] = { "Create an entity with two components", "Create entities" },
        [ECS_REMOVE] = { "Remove a component", "Remove a component" },
        [ECS_ADD] = { "Add a component", "Add a component" },
        [ECS_DESTROY] = { "Destroy an entity with two components", "Destroy entities" },
    };
    static const ecs_step order[] = { ECS_CREATE, ECS_DESTROY, ECS_ADD, ECS_REMOVE };
    results_add_lead(out, &(comparison){ "Iterate two components of a million entities",
                                         &ours->ns[ECS_ITERATE], "an EnTT group",
                                         &theirs[ENTT_GROUP].ns[ECS_ITERATE], 1,
                                         "Iterate a million entities", "ns" });
    for (int i = 0; i < COUNT_OF(order); i++) {
        ecs_step step = order[i];
        double ns[ENTT_HEAVY];
        int best = 0;
        for (int setup = 0; setup < ENTT_HEAVY; setup++) {
            ns[setup] = series_median(&theirs[setup].ns[step]);
            best = ns[setup] < ns[best] ? setup : best;
        }
        results_add_lead(out, &(comparison){ works[step][0], &ours->ns[step], "EnTT's best",
                                             &theirs[best].ns[step], 2, works[step][1], "ns" });
        printf("  EnTT with a view %.1f ns, with a group %.1f ns, with no signals %.1f ns\n",
               ns[ENTT_VIEW], ns[ENTT_GROUP], ns[ENTT_SILENT]);
    }
    for (int i = 0; i < 2; i++) {
        results_add_lead(out, &(comparison){ works[order[i]][0], &ours->ns[order[i]],
                                             "EnTT with a transform too",
                                             &theirs[ENTT_HEAVY].ns[order[i]], .unit = "ns" });
    }
}

void bench_ecs(results *out)
{
    static const component_type *const types[] = { &transform_type, &position_type, &velocity_type,
                                                   NULL };
    arena *memory = arena_create((size_t)1 << 30);
    world_context context = { memory, types };
    world *w = world_create(&context);
    pool *positions = world_pool(w, &position_type), *velocities = world_pool(w, &velocity_type);
    engine_side engine = { w,
                           positions,
                           velocities,
                           { .pools = { positions, velocities } },
                           arena_alloc(memory, sizeof(entity) * ECS_COUNT) };
    plain_side arrays = { arena_alloc(memory, sizeof(pair_of_floats) * ECS_COUNT),
                          arena_alloc(memory, sizeof(pair_of_floats) * ECS_COUNT) };
    side ours = { run_engine, sum_engine, &engine }, plain = { run_plain, sum_plain, &arrays };
    side theirs[ENTT_SETUP_COUNT];
    const entt_peer *entt = entt_find();
    int setups = entt ? ENTT_SETUP_COUNT : 0;
    for (int i = 0; i < setups; i++) {
        theirs[i] = (side){ entt->run, entt->checksum, entt->create((entt_setup)i) };
    }
    for (int round = 0; round <= ROUNDS; round++) {
        play_round(&plain, ECS_ITERATE, round > 0);
        play_round(&ours, ECS_DESTROY, round > 0);
        for (int i = 0; i < setups; i++) {
            play_round(&theirs[i], ECS_DESTROY, round > 0);
        }
    }
    results_add_cost(out,
                     &(comparison){ "Iterate two components of a million entities",
                                    &ours.ns[ECS_ITERATE], "plain arrays", &plain.ns[ECS_ITERATE],
                                    1.25, "Iterate a million entities", "ns" });
    if (entt) {
        report_against_entt(out, &ours, theirs);
    } else {
        results_skip(out, "Iterate, create, destroy, add and remove", "EnTT");
    }
    for (int i = 0; i < setups; i++) {
        entt->destroy(theirs[i].context);
    }
    arena_destroy(memory);
}
