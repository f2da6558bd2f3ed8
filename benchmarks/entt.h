// The ECS benchmark's other side. EnTT holds its storages, and takes one entity at a time.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

enum { ECS_COUNT = 1000000 };

typedef struct pair_of_floats {
    float x, y;
} pair_of_floats;

// A round takes every entity through each of these in turn.
typedef enum ecs_step {
    ECS_CREATE, // With a position and a velocity.
    ECS_ITERATE,
    ECS_REMOVE, // The velocity.
    ECS_ADD,
    ECS_DESTROY,
    ECS_STEP_COUNT,
} ecs_step;

typedef enum entt_setup {
    ENTT_VIEW,
    ENTT_GROUP,
    ENTT_SILENT, // A view of storages that have no signals.
    ENTT_HEAVY,  // Those, and a third component as large as the engine's transform.
    ENTT_SETUP_COUNT,
} entt_setup;

enum { ENTT_HEAVY_BYTES = 128 };

typedef struct entt_peer {
    const char *version;
    void *(*create)(entt_setup setup);
    void (*run)(void *registry, ecs_step step);
    // The number of entities, plus both numbers of every position and velocity.
    double (*checksum)(void *registry);
    void (*destroy)(void *registry);
} entt_peer;

// NULL if it is not installed.
const entt_peer *entt_find(void);

#ifdef __cplusplus
}
#endif
