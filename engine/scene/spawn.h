// Creates entities from blueprints, as one batch: all of them exist before any reference between
// them is looked up. It runs no scripts, but lists what it made for whoever does.
#pragma once

#include "engine/scene/map_plan.h"
#include "engine/scene/origin.h"

typedef struct spawned {
    entity e;
    const blueprint *plan;
    struct spawned *next;          // In order of creation.
    struct spawned *next_to_start; // The same, but with children before their parents.
} spawned;

// Set `w` and `space`, and zero the rest.
typedef struct spawn_batch {
    world *w;
    scratch *space;
    spawned *first, *last;
    spawned *first_to_start, *last_to_start;
    struct spawn_reference *references;
    bool in_isolation; // For a check of a prefab, which may name what only its scenes have.
    bool hopeless;     // It has gone past a limit, so not even a check goes on.
    int depth;         // Of maps that were spawned by the tiles of others.
} spawn_batch;

// Creates an entity, its children, and whatever their tiles stand for. It is a root, unless it is
// listed among the children of its maker. ENTITY_NONE on failure.
entity spawn_entity(spawn_batch *batch, const blueprint *plan, const origin *from, diag *err);
// Gives `e` a component, or writes these fields of the one that it has.
bool spawn_component(spawn_batch *batch, entity e, const component_type *type, const value *fields,
                     diag *err);
// Creates what the tiles of `e`, which must have a tilemap, stand for.
bool spawn_from_tiles(spawn_batch *batch, entity e, diag *err);
// A tile's own `x` and `y` move its entity off the centre of the cell.
vec2 spawn_tile_offset(const tile *kind);
// Looks up the references in the components.
bool spawn_finish(spawn_batch *batch, diag *err);
// As assets_tolerate.
bool spawn_tolerate(const spawn_batch *batch, const diag *fault);
// After a failure: destroys all that was made.
void spawn_undo(spawn_batch *batch);

// Whether `item` is {"$entity": ...}.
bool spawn_is_reference(const value *item);
// The entity that such a value in `holder` means. A name is sought in the holder's own family, and
// then in the world. A number counts the entities of `batch` from 0. ENTITY_NONE on failure.
entity spawn_resolve(const spawn_batch *batch, entity holder, const value *reference, diag *err);
// The same for {"$entity": {"object": ID}}, in the holder's map. ENTITY_NONE if that is gone.
bool spawn_is_object_reference(const value *item);
entity spawn_resolve_object(const world *w, entity holder, const value *reference);

// For the module's own files.

// What spawn_from_tiles does for an editor's map.
bool spawn_from_map(spawn_batch *batch, entity e, diag *err);
// It has yet to begin.
map_planner spawn_planner_of(const spawn_batch *batch, entity e);
// `made` has the entity of each item so far. One whose layer has none is passed over.
bool spawn_map_item(spawn_batch *batch, const map_planner *m, int index, entity *made, diag *err);
