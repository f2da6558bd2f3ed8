// Names, each held once and in the order that they came. A zeroed set is empty.
#pragma once

#include "engine/core/array.h"
#include "engine/core/diag.h"
#include "engine/core/map.h"
#include "engine/core/scratch.h"

typedef struct name_set {
    map known;
    ARRAY(const char *) names;
} name_set;

// Copies the name into `space`.
void name_set_add(name_set *set, scratch *space, const char *name);
bool name_set_has(const name_set *set, const char *name);
void name_set_offer(const name_set *set, suggestion *search);
