// A blueprint is an entity's description with its prefabs merged in and its names looked up: all
// the work that need not be done again for each copy. Those of prefab files are cached as assets.
#pragma once

#include "engine/ecs/world.h"

enum { PREFAB_CHAIN_LIMIT = 100 };

typedef struct blueprint_component {
    const value **fields; // In the order of the type's fields, NULL where none is given. NULL
                          // itself when the entity lacks the component.
    source_pos at;
} blueprint_component;

typedef struct blueprint {
    source_pos at;
    const char *name;    // May be NULL.
    value tags, scripts; // Lists of text.
    value properties;    // An object.
    // An editor's properties, which need no script to declare them. The first few have also been
    // given to components.
    value extras;
    int claimed_extras;
    blueprint_component *components; // In the order of the context's types.
    struct blueprint *children;
    int child_count;
    bool partial;  // For a check: its prefab is faulty, so what it lacks is no news.
    int height;    // Of its tree, from 1.
    double weight; // The number of entities in it.
} blueprint;

// The keys of an entity that are not components. Ends with NULL.
extern const char *const blueprint_keys[];

// Reads an entity, or the path of a prefab, and lays `overrides` over it unless that is NULL. The
// result is in `space` or cached, and borrows from both values. NULL on failure.
const blueprint *blueprint_read(const world_context *context, const value *source,
                                const value *overrides, scratch *space, diag *err);

// The index of a component that files and scripts may name, or -1.
int blueprint_find_type(const world_context *context, const char *name);
// Offers the name of each of them.
void blueprint_offer_types(const world_context *context, suggestion *search);
// Lays the fields of `source` over those that `out` has.
bool blueprint_read_component(const world_context *context, const component_type *type,
                              const value *source, scratch *space, blueprint_component *out,
                              diag *err);
