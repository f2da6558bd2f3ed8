// Works out which entity of a list that was edited is which of the list before.
#pragma once

#include "engine/scene/blueprint.h"

typedef struct plan_list {
    const blueprint *plans;
    const value *sources; // What each was read from, if that is known.
    int count;
} plan_list;

// For each of `after`, its index in `before` or -1, in `space`.
const int *pairing_find(const world_context *context, plan_list before, plan_list after,
                        scratch *space);
