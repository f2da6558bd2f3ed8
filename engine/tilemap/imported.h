// The side of a tilemap that comes from an editor's map.
#pragma once

#include "engine/tilemap/tilemap.h"

// How the rules have an object, or one of a layer's tiles, collide. `kind` is NULL for an object.
tile_collision imported_collision(const tile_rules *rules, const level_map *source,
                                  const level_item *item, const level_tile *kind, int number);

// The hooks and the fields of the component.
bool imported_check_rules(world *w, entity e, const tilemap *grid, diag *err);
void imported_complete(world *w, tilemap *grid);
void imported_free_collisions(arena *memory, tilemap *grid);
value imported_get_part(world *w, entity e, const void *data, scratch *space);
bool imported_set_part(world *w, entity e, void *data, const value *item, diag *err);
value imported_get_edits(world *w, entity e, const void *data, scratch *space);
bool imported_set_edits(world *w, entity e, void *data, const value *item, diag *err);
