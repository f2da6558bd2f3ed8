// Describes a world's entities in the form that a scene file has them.
#pragma once

#include "engine/ecs/world.h"

typedef struct dump_desc {
    void *context;
    // Optional. Puts "scripts" and "properties" in `object`, if `e` has any.
    void (*add_scripts)(void *context, entity e, value *object, scratch *space);
} dump_desc;

// A list of the living roots in id order, in `space`. World poses must be up to date.
value dump_entities(world *w, const dump_desc *desc, scratch *space);
