// Describes the layers and the objects of an editor's map as entities. Layers, and objects that
// have no prefab, are descendants of the map. The other objects are roots, so that they move and
// are ordered as any other entity from that prefab is.
#pragma once

#include "engine/core/map.h"
#include "engine/ecs/transform.h"
#include "engine/scene/blueprint.h"
#include "engine/tilemap/tilemap.h"

typedef struct map_planner {
    const world_context *context;
    scratch *space;
    entity owner;
    pose place;       // Of the map, in the world.
    tilemap own;      // A copy, whose lists must outlive the planner.
    bool of_the_past; // Only prefabs that were loaded count, and not those that are on disk now.

    const level_map *source;
    const value **prefabs; // By item; NULL for one with none.
    double *depths;        // The z of each layer.
} map_planner;

// Set the members above `source` first.
void map_planner_begin(map_planner *m);
// NULL on failure.
const blueprint *map_plan_item(const map_planner *m, int index, diag *err);
// The fields of the map's own map_object.
value map_plan_own(const map_planner *m);

// map_plan_properties.c

// Gives a plan an editor's properties: as its extras, and as the fields that they name.
bool map_plan_properties(const map_planner *m, const value *properties, blueprint *plan, diag *err);

// map_plan_parts.c: each gives the fields of a component, with room for a few more.

value map_plan_picture(const map_planner *m, const level_item *item);
value map_plan_text(const map_planner *m, const level_item *item, vec2 *offset);
// `which` is an index of its outlines, or -1 for its box.
value map_plan_collider(const map_planner *m, const level_item *item, int which,
                        tile_collision how);
value map_plan_points(scratch *space, level_outline line);

static inline void put_number(value *object, const char *key, double number)
{
    value_put(object, key, VALUE_OF_NUMBER(number));
}

void put_color(scratch *space, value *object, color shade);
