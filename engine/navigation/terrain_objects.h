// The objects of editors' maps that are walls: those with a solid collider that nothing moves.
#pragma once

#include "engine/core/outline.h"
#include "engine/ecs/world.h"

typedef ARRAY(outline_piece) wall_list; // Convex, and in the world.

// Returns a hash of the walls, which it also adds to `out` unless that is NULL. Given `owner`, only
// the objects of that map or of those under it count.
uint64_t terrain_find_objects(world *w, entity owner, wall_list *out);

// Whether `e` is `owner` or lies under it. With no owner, everything does.
bool terrain_is_under(const world *w, entity e, entity owner);
