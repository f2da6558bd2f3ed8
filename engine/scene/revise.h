// Brings a live world up to date with files that were edited. Each entity's description is read as
// it was and as it is, and only what differs between the two is applied, so the rest of its state
// stays as the game has made it.
#pragma once

#include "engine/scene/spawn.h"

// An entity that is still there, for whoever sees to its scripts and properties.
typedef struct revised {
    entity e;
    const blueprint *before, *after;
    struct revised *next;
} revised;

// Set the batch's `w` and `space`, and `edition`, and zero the rest.
typedef struct revision {
    spawn_batch batch; // The entities that the edits add.
    int edition;       // Of the assets that the world has so far. The new ones are in view.
    revised *first, *last;
    const struct sort_item *listed; // The entities that come from lists, by maker and index.
    const entity *known;            // All that had an origin at the start, oldest first.
    int listed_count, known_count;
} revision;

// The lists are a scene's "entities", and may be NULL. Failure leaves the world halfway.
bool revise_world(revision *r, const value *before, const value *after, diag *err);

// For the module's own files.

bool revise_entity(revision *r, entity e, const blueprint *before, const blueprint *after,
                   diag *err);
// Does the tileset and the rows of a tilemap, which cannot be written as fields are. `before` and
// `after` are the fields that its descriptions give it, or NULL.
bool revise_tiles(revision *r, entity e, const value *const *before, const value *const *after,
                  diag *err);
// The same for an editor's map, with its layers and objects.
bool revise_map(revision *r, entity e, const value *const *before, const value *const *after,
                diag *err);
// Moves an entity by an offset in the world.
void revise_shift(world *w, entity e, vec2 offset);
// As world_destroy, but a map takes along all that was spawned from it.
void revise_destroy(world *w, entity e);

// What one of those descriptions gives this field of a tilemap, or NULL.
static inline const value *revise_given(const value *const *given, const char *name)
{
    return given ? given[component_find_field(&tilemap_type, name) - tilemap_type.fields] : NULL;
}
