// Lets a frame pass over the sprites that sit still out of view without reading them, so that a
// million of them cost a scan of 4 MB and not of 250.
//
// A perch is the square of the world that a still sprite's entity is in: its column in the low
// half and its row in the high, both wrapped. Perches are in `world.perches`, where world_stir
// zeroes one whenever its sprite may show elsewhere. No picture depends on them.
#pragma once

#include "engine/core/bounds.h"
#include "engine/ecs/world.h"

// A sprite that reaches further than a square's side from its entity has no perch.
enum { PERCH_SIDE = 256 };
// Each entity is looked at once in this many ticks.
enum { PERCH_ROUND = 32 };

// Finds perches for this tick's share of the entities. World poses must be up to date.
void perches_settle(world *w);

// The `changed` hook of a component that takes an entity and its descendants out of the world's
// own coordinates.
void perches_leave(world *w, entity e, void *data, const field *written);

// Some squares: the first column and row, and how many more there are of each.
typedef struct perch_range {
    uint16_t column, row, more_columns, more_rows;
} perch_range;

// Those from which a sprite could reach into this part of the world.
perch_range perch_range_around(bounds seen);

static inline bool perch_may_show(perch_range range, uint32_t perch)
{
    return (perch == 0) | (((uint16_t)(perch - range.column) <= range.more_columns) &
                           ((uint16_t)((perch >> 16) - range.row) <= range.more_rows));
}

// The first slot from `slot` on whose sprite may show, if it has one; or the number of slots.
int perches_skip(const world *w, perch_range range, int slot);

static inline int perches_next(const world *w, perch_range range, int slot)
{
    bool hidden = slot < w->perches.count && !perch_may_show(range, w->perches.items[slot]);
    return hidden ? perches_skip(w, range, slot) : slot;
}
