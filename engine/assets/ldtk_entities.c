#include "engine/assets/ldtk.h"

#include <string.h>

static value read_point(importer *im, const value *given, double cell, vec2 offset)
{
    vec2 place = import_point(im, given, "cx", "cy", 0);
    value point = value_object(im->space, 4);
    value_put(&point, "x", VALUE_OF_NUMBER(offset.x + (place.x + 0.5) * cell));
    value_put(&point, "y", VALUE_OF_NUMBER(offset.y + (place.y + 0.5) * cell));
    value_put(&point, "col", VALUE_OF_NUMBER(place.x));
    value_put(&point, "row", VALUE_OF_NUMBER(place.y));
    return point;
}

// As the fields of a sprite.
static value read_tile(ldtk_reader *r, const value *given)
{
    asset_id id = ldtk_image_of(r, import_get(given, "tilesetUid"), given->at);
    value tile = value_object(r->im->space, 2);
    value_put(&tile, "image", id ? VALUE_OF_TEXT(assets_path(r->im->cache, id)) : VALUE_OF_NULL);
    value_put(&tile, "source", value_of_rect(r->im->space, import_rect(r->im, given)));
    return tile;
}

// One in another level is no entity yet, so it says where to find it.
static value read_reference(ldtk_reader *r, const value *given)
{
    const char *id = import_text(r->im, given, "entityIid", "?");
    if (map_get(&r->entity_ids, id)) {
        return import_reference(r->im, id);
    }
    const value *other = NULL;
    const char *path = ldtk_find_level(r, "iid", import_get(given, "levelIid"), &other);
    if (!path || value_is_same(value_get(other, "iid"), value_get(r->source, "iid"))) {
        assets_warn(r->im->cache, given->at,
                    "this field names the entity %s, which the project lacks", id);
        return VALUE_OF_NULL;
    }
    value far = value_object(r->im->space, 2);
    value_put(&far, "map", VALUE_OF_TEXT(path));
    value_put(&far, "id", VALUE_OF_TEXT(id));
    return far;
}

static value read_field(ldtk_reader *r, const char *type, const value *given, double cell,
                        vec2 offset)
{
    value result = *given;
    char path[FILE_PATH_SIZE];
    if (given->kind == VALUE_LIST) {
        result = value_list(r->im->space, given->count);
        for (int i = 0; i < given->count; i++) {
            result.items[i] = read_field(r, type, &given->items[i], cell, offset);
        }
    } else if (import_get(given, "cx")) {
        result = read_point(r->im, given, cell, offset);
    } else if (import_get(given, "tilesetUid")) {
        result = read_tile(r, given);
    } else if (import_get(given, "entityIid")) {
        result = read_reference(r, given);
    } else if (given->kind == VALUE_TEXT &&
               (strcmp(type, "FilePath") == 0 || strcmp(type, "Array<FilePath>") == 0) &&
               file_path_follow(r->project->at.file, given->text, path)) {
        result = VALUE_OF_TEXT(import_format(r->im, "%s", path));
    }
    result.at = given->at;
    return result;
}

value ldtk_read_fields(ldtk_reader *r, const value *holder, double cell, vec2 offset)
{
    importer *im = r->im;
    value fields = value_object(im->space, import_list(im, holder, "fieldInstances")->count);
    import_each (one, im, holder, "fieldInstances") {
        const value *given = value_get(one, "__value");
        value_put(&fields, import_text(im, one, "__identifier", ""),
                  given ? read_field(r, import_text(im, one, "__type", ""), given, cell, offset)
                        : VALUE_OF_NULL);
    }
    return fields;
}

// Before 1.0 a tile was a list.
static rect source_of(importer *im, const value *tile)
{
    const value *old = import_list(im, tile, "srcRect");
    double parts[4] = { 0 };
    for (int i = 0; i < 4 && i < old->count; i++) {
        parts[i] = clamp(import_as_number(im, &old->items[i], "srcRect", 0), 0, IMAGE_MAX_SIDE);
    }
    return old->count > 0 ? (rect){ parts[0], parts[1], parts[2], parts[3] }
                          : import_rect(im, tile);
}

static void show_tile(ldtk_reader *r, const value *source, vec2 pivot, level_item *item)
{
    enum { STRETCH, FIT, COVER, CROPPED, UNCROPPED, REPEAT, NINE_SLICE };
    static const char *const modes[] = {
        "Stretch",   "FitInside", "Cover", "FullSizeCropped", "FullSizeUncropped", "Repeat",
        "NineSlice", "Crop",      NULL
    };
    importer *im = r->im;
    const value *tile = import_get(source, "__tile");
    asset_id id = tile ? ldtk_image_of(r, import_get(tile, "tilesetUid"), tile->at) : 0;
    rect from = source_of(im, tile);
    if (!id || from.width <= 0 || from.height <= 0) {
        return;
    }
    int mode = import_choice(im, ldtk_find_definition(r, "entities", import_get(source, "defUid")),
                             "tileRenderMode", modes);
    mode = mode > NINE_SLICE ? CROPPED : mode;
    vec2 size = item->size, scale = { size.x / from.width, size.y / from.height };
    if (mode >= REPEAT && (scale.x != 1 || scale.y != 1)) {
        assets_warn(im->cache, tile->at, "the tile of this %s is stretched, and not drawn as '%s'",
                    item->class, modes[mode]);
    } else if (mode != STRETCH) {
        scale.x = scale.y = mode == FIT     ? min_of(scale.x, scale.y)
                            : mode == COVER ? max_of(scale.x, scale.y)
                                            : 1;
    }
    if (mode == COVER || mode == CROPPED) {
        vec2 kept = { min_of(from.width, ceil(size.x / scale.x)),
                      min_of(from.height, ceil(size.y / scale.y)) };
        from = (rect){ from.x + floor((from.width - kept.x) * pivot.x),
                       from.y + floor((from.height - kept.y) * pivot.y), kept.x, kept.y };
    }
    vec2 drawn = { from.width * scale.x, from.height * scale.y };
    item->picture =
        (level_picture){ id,
                         from,
                         { (size.x - drawn.x) * pivot.x - size.x / 2,
                           (size.y - drawn.y) * pivot.y - size.y / 2, drawn.x, drawn.y } };
}

void ldtk_add_entities(ldtk_reader *r, const value *layer, int parent)
{
    importer *im = r->im;
    double cell = import_size(im, layer, "__gridSize", 1, IMAGE_MAX_SIDE);
    import_each (source, im, layer, "entityInstances") {
        const char *id = import_text(im, source, "iid", NULL);
        bool unique = id && map_get(&r->entity_ids, id) == source;
        id = unique
                 ? id
                 : import_format(im, "%s.%d", im->items.items[parent].id, im->items.count - parent);
        level_item *item = import_add_item(im, ITEM_OBJECT, parent, id, source->at);
        vec2 pivot = import_pair(im, source, "__pivot", 0),
             place = import_pair(im, source, "px", 0);
        item->class = import_text(im, source, "__identifier", "Entity");
        item->shape = OBJECT_RECTANGLE;
        item->size = (vec2){ import_int(im, source, "width", (int)cell, 1, 1 << 28),
                             import_int(im, source, "height", (int)cell, 1, 1 << 28) };
        item->position = (vec2){ place.x + (0.5 - pivot.x) * item->size.x,
                                 place.y + (0.5 - pivot.y) * item->size.y };
        item->tags = *import_list(im, source, "__tags");
        item->properties = ldtk_read_fields(r, source, cell, im->items.items[parent].position);
        show_tile(r, source, pivot, item);
    }
}
