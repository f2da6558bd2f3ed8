#include "engine/tilemap/map_object.h"

#include <string.h>

entity map_object_find(const world *w, entity owner, const char *id)
{
    const pool *all = world_pool(w, &map_object_type);
    entity oldest = ENTITY_NONE;
    for (int i = 0; i < all->count; i++) {
        const map_object *one = pool_at(all, i);
        entity e = all->entities[i];
        if (one->map == owner && one->id && strcmp(one->id, id) == 0 && world_is_alive(w, e) &&
            (!oldest || e < oldest)) {
            oldest = e;
        }
    }
    return oldest;
}

const component_type map_object_type = {
    .name = "map_object",
    .doc = "What [Tiled or LDtk](maps.md) said about it. A map, its layers and its objects each "
           "get one.",
    .size = sizeof(map_object),
    .fields =
        (const field[]){
            FIELD(ENTITY, map_object, map, .doc = "The map that it came from."),
            FIELD(STRING, map_object, id, .doc = "Tiled's id, or LDtk's iid."),
            FIELD(STRING, map_object, class, .doc = "Tiled's class, or LDtk's identifier."),
            FIELD(STRING, map_object, layer, .doc = "The name of an object's layer."),
            FIELD(ENUM, map_object, shape,
                  .names =
                      (const char *const[]){ "none", "point", "rectangle", "ellipse", "capsule",
                                             "polygon", "polyline", "tile", "text", NULL },
                  .doc = "Of an object."),
            FIELD(NUMBER, map_object, width, .max = 1e12,
                  .doc = "Of its box, which is centred on the entity."),
            FIELD(NUMBER, map_object, height, .max = 1e12, .doc = "Of its box."),
            FIELD(LIST, map_object, points,
                  .doc = "Of a polygon or a polyline, from the entity: `[x1, y1, x2, y2, ...]`."),
            FIELD(LIST, map_object, properties,
                  .doc = "All its custom properties or fields, by name."),
            { 0 },
        },
};
