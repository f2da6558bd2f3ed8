// A game's state as hashes: one for each part of it, so that two runs which differ can say in what.
// Each is a sum, and so does not depend on the order of pools or tables.
#pragma once

#include "engine/ecs/world.h"
#include "engine/game/registry.h"

typedef enum digest_part {
    DIGEST_GAME,
    DIGEST_ENTITIES,
    DIGEST_FIELDS, // The tables of entities, and all that they reach.
    DIGEST_STATE,  // game.state, likewise.
    DIGEST_RANDOM,
    DIGEST_CAMERA,
    DIGEST_SOUND,
    DIGEST_FIRST_COMPONENT, // The rest are the game's types, in order.
    DIGEST_PART_LIMIT = DIGEST_FIRST_COMPONENT + REGISTRY_TYPE_LIMIT,
} digest_part;

// The hashes of entities summed modulo a prime, plainly and with each times its entity's id. If two
// states differ in just one entity, the differences of these sums divide to give its id.
typedef struct entity_sums {
    uint32_t plain, weighted;
} entity_sums;

// Start from a zeroed one.
typedef struct digest {
    uint64_t parts[DIGEST_PART_LIMIT];
    entity_sums sums;
} digest;

// `owner` may be ENTITY_NONE.
void digest_add(digest *state, int part, entity owner, uint64_t hash);
// Adds every entity's id, labels, parent and components.
void digest_add_world(digest *state, world *w, scratch *space);

int digest_part_count(const world_context *context);
// Replays store these names, so they never change.
const char *digest_part_name(const world_context *context, int part);

// The id of the entity in which two states differ; or, if that is several, most likely a number
// that is no entity's id. 0 if it is none.
uint64_t digest_odd_one_out(entity_sums a, entity_sums b);
