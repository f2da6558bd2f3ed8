#include "engine/assets/level.h"

#include <string.h>

#include "engine/assets/ldtk.h"
#include "engine/assets/tiled.h"
#include "engine/core/maths.h"

const level_item *level_find_item(const level_map *source, const char *id)
{
    for (int i = 0; i < source->item_count; i++) {
        if (strcmp(source->items[i].id, id) == 0) {
            return &source->items[i];
        }
    }
    return NULL;
}

const level_tile *level_tile_frame(const level_tile *kind, double seconds)
{
    double period = 0;
    for (int i = 0; i < kind->frame_count; i++) {
        period += kind->frames[i].seconds > 0 ? kind->frames[i].seconds : INFINITY;
    }
    double left = period > 0 ? fmod(seconds + TIME_TOLERANCE, period) : 0;
    for (int i = 0; i < kind->frame_count; i++) {
        left -= kind->frames[i].seconds;
        if (left < 0 || kind->frames[i].seconds == 0) {
            return kind->frames[i].tile;
        }
    }
    return kind;
}

vec2 level_tile_scale(const level_tile *kind, vec2 box)
{
    vec2 scale = { box.x / kind->source.width, box.y / kind->source.height };
    double least = min_of(scale.x, scale.y);
    return kind->keeps_aspect ? (vec2){ least, least } : scale;
}

double level_hexagon_turn(uint32_t flips)
{
    return MATHS_PI / 3 * ((flips & CELL_SWAP ? 1 : 0) + (flips & CELL_TURN ? 2 : 0));
}

tile_placing level_place_tile(const cell_layout *layout, const level_tile *kind, uint32_t flips,
                              vec2 corner)
{
    vec2 own = { kind->source.width, kind->source.height };
    vec2 box = kind->fills_cell ? layout->size : own;
    vec2 scale = level_tile_scale(kind, box);
    bool hexagonal = layout->orientation == CELLS_HEXAGONAL,
         swapped = flips & CELL_SWAP && !hexagonal;
    vec2 mirror = { flips & CELL_FLIP_X ? -1 : 1, flips & CELL_FLIP_Y ? -1 : 1 };
    tile_placing placing = { .across = { scale.x * mirror.x, 0 },
                             .down = { 0, scale.y * mirror.y } };
    if (swapped) {
        placing = (tile_placing){ .across = { 0, scale.x * mirror.y },
                                  .down = { scale.y * mirror.x, 0 } };
        box = (vec2){ box.y, box.x };
    } else if (hexagonal && flips & (CELL_SWAP | CELL_TURN)) {
        vec2 turn = vec2_from_angle(level_hexagon_turn(flips));
        placing.across = vec2_rotate(placing.across, turn);
        placing.down = vec2_rotate(placing.down, turn);
    }
    // It stands on the bottom-left of the cell's box.
    placing.origin = (vec2){ corner.x + box.x / 2 + kind->offset.x * scale.x,
                             corner.y + layout->size.y - box.y / 2 + kind->offset.y * scale.y };
    placing.origin = tile_placing_apply(&placing, vec2_scale(own, -0.5));
    return placing;
}

static bool is_ldtk_project(const value *root)
{
    return value_get(root, "jsonVersion") && value_get(root, "defs");
}

bool level_is_map(const value *root)
{
    return is_ldtk_project(root) || tiled_is_world(root) ||
           (value_get(root, "orientation") && value_get(root, "tilewidth"));
}

bool level_is_foreign(const value *root)
{
    return level_is_map(root) || (value_get(root, "tilewidth") && value_get(root, "tileheight")) ||
           import_is(root, "type", "template") || value_get(root, "layerInstances");
}

// A file's own name may hold a '#' too.
const char *level_name_in(const char *path)
{
    const char *mark = strstr(path, ".ldtk#");
    mark = mark ? mark : strstr(path, ".json#");
    return mark ? mark + strlen(".ldtk#") : NULL;
}

const level_map *level_load(assets *cache, const char *path, diag *err)
{
    importer im = { cache, assets_space(cache), err };
    const char *name = level_name_in(path);
    const char *file =
        scratch_copy_text(im.space, path, name ? (size_t)(name - 1 - path) : strlen(path));
    const value *root = import_document(&im, file, NOWHERE);
    level_map *out = scratch_new(im.space, level_map, 1);
    *out = (level_map){ cell_layout_square(1), .properties.kind = VALUE_OBJECT,
                        .neighbours.kind = VALUE_LIST };
    if (!root) {
        return NULL;
    }
    if (is_ldtk_project(root)) {
        ldtk_read(&im, root, name, out);
    } else if (value_get(root, "layerInstances")) {
        import_fail(
            &im, NOWHERE,
            "'%s' lacks its definitions: name it through its project, as in 'world.ldtk#%s'", file,
            import_text(&im, root, "identifier", "Level"));
    } else if (!level_is_map(root) || name) {
        import_fail(&im, NOWHERE,
                    name ? "'%s' is not an LDtk project, so it has no levels to name"
                         : "'%s' is not a Tiled map or world, or an LDtk project",
                    file);
    } else {
        (tiled_is_world(root) ? tiled_read_world : tiled_read_map)(&im, root, out);
    }
    out->item_count = im.items.count;
    out->items = import_keep(&im, im.items.items, im.items.count, sizeof *out->items);
    array_free(assets_memory(cache), &im.items);
    return im.failed ? NULL : out;
}
