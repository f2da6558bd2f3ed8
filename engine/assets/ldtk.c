#include "engine/assets/ldtk.h"

#include <string.h>

static const value *find_by(const value *list, const char *key, const value *wanted)
{
    for (int i = 0; wanted && i < list->count; i++) {
        if (value_is_same(value_get(&list->items[i], key), wanted)) {
            return &list->items[i];
        }
    }
    return NULL;
}

const value *ldtk_find_definition(const ldtk_reader *r, const char *kind, const value *uid)
{
    return find_by(import_list(r->im, value_get(r->project, "defs"), kind), "uid", uid);
}

// Paths are relative to the project, even in a level's own file.
static const char *path_in(const ldtk_reader *r, const value *holder, const char *key)
{
    const char *written = import_text(r->im, holder, key, NULL);
    return written ? import_path(r->im, r->project->at.file, written, value_get(holder, key)->at)
                   : NULL;
}

asset_id ldtk_image_of(ldtk_reader *r, const value *uid, source_pos at)
{
    const value *set = ldtk_find_definition(r, "tilesets", uid);
    const char *path = path_in(r, set, "relPath");
    if (!path && !r->im->failed) {
        assets_warn(r->im->cache, set ? set->at : at, "%s, so its tiles are not drawn",
                    import_get(set, "embedAtlas")
                        ? "this tileset is LDtk's own icons, which a project does not include"
                        : "this tileset has no image");
    }
    return path ? import_image(r->im, path, value_get(set, "relPath")->at) : 0;
}

static value worlds_of(const ldtk_reader *r)
{
    const value *worlds = import_list(r->im, r->project, "worlds");
    return worlds->count > 0 ? *worlds : (value){ VALUE_LIST, 1, .items = (value *)r->project };
}

static const char *path_of(const ldtk_reader *r, const value *world, const value *source)
{
    const char *prefix =
        worlds_of(r).count > 1 ? import_text(r->im, world, "identifier", "") : NULL;
    return import_format(r->im, "%s#%s%s%s", r->project->at.file, prefix ? prefix : "",
                         prefix ? "/" : "", import_text(r->im, source, "identifier", ""));
}

const char *ldtk_find_level(const ldtk_reader *r, const char *key, const value *id,
                            const value **found)
{
    value worlds = worlds_of(r);
    for (int i = 0; i < worlds.count; i++) {
        *found = find_by(import_list(r->im, &worlds.items[i], "levels"), key, id);
        if (*found) {
            return path_of(r, &worlds.items[i], *found);
        }
    }
    return NULL;
}

// In a linear layout the levels stand side by side, in their order.
static rect place_of(const ldtk_reader *r, const value *source)
{
    importer *im = r->im;
    bool across = import_is(r->world, "worldLayout", "LinearHorizontal"),
         down = import_is(r->world, "worldLayout", "LinearVertical");
    vec2 place = across || down ? (vec2){ 0 } : import_point(im, source, "worldX", "worldY", 0);
    import_each (before, im, across || down ? r->world : NULL, "levels") {
        if (before == source) {
            break;
        }
        place.x += across * import_number(im, before, "pxWid", 0);
        place.y += down * import_number(im, before, "pxHei", 0);
    }
    vec2 size = import_point(im, source, "pxWid", "pxHei", 0);
    return (rect){ place.x, place.y, size.x, size.y };
}

static value list_neighbours(const ldtk_reader *r, const value *source)
{
    importer *im = r->im;
    value list = value_list(im->space, import_list(im, source, "__neighbours")->count);
    rect own = place_of(r, source);
    list.count = 0;
    import_each (link, im, source, "__neighbours") {
        const value *other, *iid = import_get(link, "levelIid");
        const char *path = ldtk_find_level(r, iid ? "iid" : "uid",
                                           iid ? iid : import_get(link, "levelUid"), &other);
        if (path) {
            rect place = place_of(r, other);
            value entry = value_object(im->space, 5);
            value_put(&entry, "name", VALUE_OF_TEXT(import_text(im, other, "identifier", "")));
            value_put(&entry, "map", VALUE_OF_TEXT(path));
            value_put(&entry, "direction", VALUE_OF_TEXT(import_text(im, link, "dir", "")));
            value_put(&entry, "x", VALUE_OF_NUMBER(place.x - own.x));
            value_put(&entry, "y", VALUE_OF_NUMBER(place.y - own.y));
            list.items[list.count++] = entry;
        }
    }
    return list;
}

static void add_backdrop(ldtk_reader *r, const value *source, level_map *out)
{
    importer *im = r->im;
    level_item *item = import_add_item(im, ITEM_BACKGROUND, -1, "background", source->at);
    item->tint = import_color(im, import_get(source, "__bgColor"), (color){ 0 });
    item->picture.place = out->canvas;
    const char *path = path_in(r, source, "bgRelPath");
    const value *fit = import_get(source, "__bgPos"), *crop = import_list(im, fit, "cropRect");
    asset_id id =
        path && crop->count == 4 ? import_image(im, path, value_get(source, "bgRelPath")->at) : 0;
    if (id) {
        double parts[4];
        for (int i = 0; i < 4; i++) {
            parts[i] =
                clamp(import_as_number(im, &crop->items[i], "cropRect", 0), 0, IMAGE_MAX_SIDE);
        }
        vec2 corner = import_pair(im, fit, "topLeftPx", 0),
             scale = import_pair(im, fit, "scale", 1);
        bool repeats = import_is(source, "bgPos", "Repeat");
        if (repeats) {
            assets_warn(im->cache, fit->at, "a repeated background is drawn only once");
        }
        item = import_add_item(im, ITEM_IMAGE, -1, "background image", fit->at);
        item->name = "background_image";
        item->picture =
            (level_picture){ id,
                             { parts[0], parts[1], parts[2], parts[3] },
                             { corner.x, corner.y, parts[2] * scale.x, parts[3] * scale.y } };
    }
}

static void add_layer(ldtk_reader *r, const value *layer)
{
    importer *im = r->im;
    const value *definition = ldtk_find_definition(r, "layers", import_get(layer, "layerDefUid"));
    enum { TILES, INT_GRID, AUTO_LAYER, ENTITIES };
    static const char *const types[] = { "Tiles", "IntGrid", "AutoLayer", "Entities", NULL };
    bool entities = import_choice(im, layer, "__type", types) == ENTITIES;
    int index = im->items.count;
    const char *id =
        import_format(im, "layer %d", import_int(im, layer, "layerDefUid", index, 0, INT32_MAX));
    level_item *item = import_add_item(im, entities ? ITEM_OBJECTS : ITEM_TILES, -1, id, layer->at);
    vec2 factor = import_point(im, definition, "parallaxFactorX", "parallaxFactorY", 0);
    item->name = import_text(im, layer, "__identifier", NULL);
    item->position = import_point(im, layer, "__pxTotalOffsetX", "__pxTotalOffsetY", 0);
    item->alpha = clamp(import_number(im, layer, "__opacity", 1), 0, 1);
    item->visible = import_flag(im, layer, "visible", true);
    item->parallax = (vec2){ 1 - factor.x, 1 - factor.y };
    item->scale =
        import_flag(im, definition, "parallaxScaling", false) ? max_of(1 - factor.x, 0.01) : 1;
    if (entities) {
        ldtk_add_entities(r, layer, index);
    } else {
        item->grid = ldtk_read_grid(r, layer, definition);
    }
}

static void read_level(ldtk_reader *r, const value *listed, level_map *out)
{
    importer *im = r->im;
    const char *external =
        import_get(listed, "layerInstances") ? NULL : path_in(r, listed, "externalRelPath");
    r->source =
        external ? import_document(im, external, value_get(listed, "externalRelPath")->at) : listed;
    if (im->failed) {
        return;
    }
    int cell = import_int(im, r->project, "defaultGridSize", 16, 1, IMAGE_MAX_SIDE);
    const value *layers = import_list(im, r->source, "layerInstances");
    out->canvas = (rect){ 0, 0, import_size(im, r->source, "pxWid", 0, 1 << 28),
                          import_size(im, r->source, "pxHei", 0, 1 << 28) };
    out->layout = cell_layout_square(cell);
    out->width = (int)ceil(out->canvas.width / cell);
    out->height = (int)ceil(out->canvas.height / cell);
    out->parallax_origin = (vec2){ out->canvas.width / 2, out->canvas.height / 2 };
    out->neighbours = list_neighbours(r, listed);
    import_each (layer, im, r->source, "layerInstances") {
        import_each (one, im, layer, "entityInstances") {
            map_put(assets_memory(im->cache), &r->entity_ids, import_text(im, one, "iid", ""),
                    (void *)one);
        }
    }
    out->properties = ldtk_read_fields(r, r->source, cell, (vec2){ 0 });
    add_backdrop(r, r->source, out);
    for (int i = layers->count - 1; i >= 0 && !im->failed; i--) {
        add_layer(r, &layers->items[i]);
    }
}

// Deeper levels come first, as they are painted.
static void read_world(ldtk_reader *r, level_map *out)
{
    importer *im = r->im;
    double next = -IMPORT_REACH - 1;
    while (next < INFINITY && !im->failed) {
        double depth = next;
        next = INFINITY;
        import_each (source, im, r->world, "levels") {
            double own = import_number(im, source, "worldDepth", 0);
            next = own > depth ? min_of(next, own) : next;
            if (own == depth) {
                import_add_level(im, out, path_of(r, r->world, source),
                                 import_text(im, source, "identifier", ""), place_of(r, source),
                                 source->at);
            }
        }
    }
}

// Sets the world. NULL if that is all that is named, or on failure.
static const value *choose(ldtk_reader *r, const char *name)
{
    importer *im = r->im;
    value worlds = worlds_of(r);
    suggestion search = { .wrong = name };
    for (r->world = worlds.items; r->world < worlds.items + worlds.count; r->world++) {
        const char *own = import_text(im, r->world, "identifier", NULL);
        bool inside = own && strncmp(name, own, strlen(own)) == 0 && name[strlen(own)] == '/';
        import_each (source, im, r->world, "levels") {
            if (import_is(source, "identifier", inside ? name + strlen(own) + 1 : name)) {
                return source;
            }
            suggestion_offer(&search, import_text(im, source, "identifier", ""));
        }
    }
    r->world = find_by(&worlds, "identifier", &VALUE_OF_TEXT(name));
    if (!r->world && !im->failed) {
        import_fail(im, NOWHERE, "'%s' has no level or world '%s'", r->project->at.file, name);
        diag_suggest(im->err, &search);
    }
    return NULL;
}

void ldtk_read(importer *im, const value *project, const char *name, level_map *out)
{
    ldtk_reader r = { im, project };
    r.world = worlds_of(&r).items;
    const value *levels = import_list(im, r.world, "levels");
    const value *chosen = name ? choose(&r, name) : levels->count == 1 ? levels->items : NULL;
    if (chosen) {
        read_level(&r, chosen, out);
    } else {
        read_world(&r, out);
    }
    map_free(assets_memory(im->cache), &r.palettes);
    map_free(assets_memory(im->cache), &r.entity_ids);
}
