#include "engine/assets/tiled.h"

// The numbers that a template's tileset was given.
typedef struct tile_run {
    int start, end;
} tile_run;

asset_id tiled_image_of(tiled_reader *r, const value *source)
{
    importer *im = r->im;
    const char *written = import_text(im, source, "image", NULL);
    if (!written) {
        if (import_get(source, "embeddedimage")) {
            import_fail(
                im, source->at,
                "an image inside a map or a tileset is not read: keep it in a file of its own");
        }
        return 0;
    }
    source_pos at = value_get(source, "image")->at;
    const char *path = import_path(im, at.file, written, at);
    color key = import_color(im, import_get(source, "transparentcolor"), (color){ 0 });
    if (path && key.a) {
        path = import_format(im, "%s" ASSET_CLEAR_MARK "%02x%02x%02x", path, key.r, key.g, key.b);
    }
    return import_image(im, path, at);
}

// What its tiles have in common.
static level_tile read_settings(tiled_reader *r, const value *set)
{
    static const char *const alignments[] = { "unspecified", "topleft",     "top",   "topright",
                                              "left",        "center",      "right", "bottomleft",
                                              "bottom",      "bottomright", NULL };
    importer *im = r->im;
    int alignment = import_choice(im, set, "objectalignment", alignments) - 1;
    int across = alignment % 3, down = alignment / 3;
    vec2 usual = { r->out->layout.orientation == CELLS_ISOMETRIC ? 0.5 : 0, 1 };
    return (level_tile){
        .shade = COLOR_WHITE,
        .offset = import_point(im, import_get(set, "tileoffset"), "x", "y", 0),
        .anchor = alignment < 0 ? usual : (vec2){ across / 2.0, down / 2.0 },
        .fills_cell = import_is(set, "tilerendersize", "grid"),
        .keeps_aspect = import_is(set, "fillmode", "preserve-aspect-fit"),
        .tags.kind = VALUE_LIST,
        .properties.kind = VALUE_OBJECT,
        .friction = TILE_DEFAULT_FRICTION,
    };
}

static level_tile *add_tile(tiled_reader *r, double gid, const level_tile *like, source_pos at)
{
    if (gid >= LEVEL_TILE_LIMIT) {
        import_fail(r->im, at, "tiles are numbered past the limit of %d", LEVEL_TILE_LIMIT);
        return NULL;
    }
    if (gid >= r->tiles.count) {
        array_resize(assets_memory(r->im->cache), &r->tiles, (int)gid + 1);
    }
    level_tile *added = import_keep(r->im, like, 1, sizeof *like);
    r->tiles.items[(int)gid] = added;
    return added;
}

static void allow_for(tiled_reader *r, const level_tile *tile)
{
    double cell = min_of(r->out->layout.size.x, r->out->layout.size.y);
    double own = max_of(tile->source.width, tile->source.height), scale = 1;
    if (tile->fills_cell) {
        scale = max_of(r->out->layout.size.x / tile->source.width,
                       r->out->layout.size.y / tile->source.height);
    }
    double out = 0; // Of its shapes, past its picture.
    for (int i = 0; i < tile->outline_count; i++) {
        for (const vec2 *p = tile->outlines[i].points;
             p < tile->outlines[i].points + tile->outlines[i].count; p++) {
            out = max_of(out, max_of(max_of(-p->x, p->x - tile->source.width),
                                     max_of(-p->y, p->y - tile->source.height)));
        }
    }
    double turned = r->out->layout.orientation == CELLS_HEXAGONAL ? 1.5 : 1;
    double reach =
        (own * turned + out * turned + max_of(fabs(tile->offset.x), fabs(tile->offset.y))) * scale;
    r->overhang = max_of(
        r->overhang,
        max_of(reach - cell, (out + max_of(fabs(tile->offset.x), fabs(tile->offset.y))) * scale));
}

// The image itself is measured, as the editor does, since the sizes in the file may be stale.
static void cut_atlas(tiled_reader *r, const value *set, int first_gid, level_tile *like)
{
    importer *im = r->im;
    const image *picture = assets_image(im->cache, like->image);
    int width = import_size(im, set, "tilewidth", 1, IMAGE_MAX_SIDE);
    int height = import_size(im, set, "tileheight", 1, IMAGE_MAX_SIDE);
    int margin = import_int(im, set, "margin", 0, 0, IMAGE_MAX_SIDE);
    int spacing = import_int(im, set, "spacing", 0, 0, IMAGE_MAX_SIDE);
    int gid = first_gid;
    for (int y = margin; y + height <= picture->height && !im->failed; y += height + spacing) {
        for (int x = margin; x + width <= picture->width && !im->failed; x += width + spacing) {
            like->source = (rect){ x, y, width, height };
            add_tile(r, gid++, like, set->at);
        }
    }
    if (gid > first_gid) {
        allow_for(r, like);
    }
}

static level_tile *add_own_image(tiled_reader *r, const value *source, double gid,
                                 const level_tile *like)
{
    importer *im = r->im;
    asset_id id = tiled_image_of(r, source);
    level_tile *tile = id ? add_tile(r, gid, like, source->at) : NULL;
    if (tile) {
        const image *picture = assets_image(im->cache, id);
        int x = import_int(im, source, "x", 0, 0, picture->width - 1);
        int y = import_int(im, source, "y", 0, 0, picture->height - 1);
        int width = import_int(im, source, "width", picture->width - x, 1, picture->width - x);
        tile->image = id;
        tile->source =
            (rect){ x, y, width,
                    import_int(im, source, "height", picture->height - y, 1, picture->height - y) };
    }
    return tile;
}

static void read_animation(tiled_reader *r, const value *source, int first_gid, level_tile *tile)
{
    importer *im = r->im;
    level_frame *frames =
        scratch_new(im->space, level_frame, import_list(im, source, "animation")->count);
    tile->frames = frames;
    tile->frame_count = 0; // A file may describe a tile twice, and then the last counts.
    import_each (frame, im, source, "animation") {
        int number = first_gid + import_size(im, frame, "tileid", 0, LEVEL_TILE_LIMIT);
        if (number < r->tiles.count && r->tiles.items[number]) {
            frames[tile->frame_count++] =
                (level_frame){ r->tiles.items[number],
                               import_int(im, frame, "duration", 0, 0, INT32_MAX) / 1000.0 };
        } else {
            assets_warn(im->cache, frame->at, "this frame names no tile, and is left out");
        }
    }
}

static double surface_of(importer *im, const level_tile *tile, const char *key, double usual,
                         double min, double max)
{
    if (!im->failed && import_get(&tile->properties, key)) {
        import_check(im, value_option_number(&tile->properties, key, min, max, &usual, im->err));
    }
    return usual;
}

static void describe_tile(tiled_reader *r, const value *source, int first_gid, level_tile *tile)
{
    importer *im = r->im;
    tile->class = tiled_class_of(r, source);
    tile->properties = tiled_add_properties(r, tiled_class_defaults(r, tile->class), source);
    if (tile->class) {
        tile->tags = value_list(im->space, 1);
        tile->tags.items[0] = VALUE_OF_TEXT(tile->class);
    }
    tile->friction = surface_of(im, tile, "friction", tile->friction, 0, 1000);
    tile->restitution = surface_of(im, tile, "restitution", 0, 0, 1);
    tile->surface_speed = surface_of(im, tile, "surface_speed", 0, -1e6, 1e6);
    read_animation(r, source, first_gid, tile);
    tiled_read_tile_shapes(r, import_get(source, "objectgroup"), tile);
    allow_for(r, tile);
}

// Before 1.2 they were objects keyed by id, and their properties stood apart.
static value list_tiles(importer *im, const value *set)
{
    const value *keyed[] = { import_get(set, "tiles"), import_get(set, "tileproperties") };
    if (keyed[0] && keyed[0]->kind != VALUE_OBJECT) {
        return *import_list(im, set, "tiles");
    }
    value list =
        value_list(im->space, (keyed[0] ? keyed[0]->count : 0) + (keyed[1] ? keyed[1]->count : 0));
    list.count = 0;
    for (int i = 0; i < 2; i++) {
        for (int j = 0; keyed[i] && keyed[i]->kind == VALUE_OBJECT && j < keyed[i]->count; j++) {
            const member *entry = &keyed[i]->members[j];
            if (entry->value.kind != VALUE_OBJECT || (i == 1 && value_get(keyed[0], entry->key))) {
                continue;
            }
            value tile = value_object(im->space, entry->value.count + 3);
            const value *properties = value_get(keyed[1], entry->key);
            const value *types = value_get(import_get(set, "tilepropertytypes"), entry->key);
            tile.at = entry->at;
            value_put(&tile, "id", (value){ VALUE_TEXT, .at = entry->at, .text = entry->key });
            value_put(&tile, "properties", properties ? *properties : VALUE_OF_NULL);
            value_put(&tile, "propertytypes", types ? *types : VALUE_OF_NULL);
            for (int k = 0; i == 0 && k < entry->value.count; k++) {
                tile.members[tile.count++] = entry->value.members[k];
            }
            list.items[list.count++] = tile;
        }
    }
    return list;
}

static const value *open_tileset(importer *im, const value *entry)
{
    const char *written = import_text(im, entry, "source", NULL);
    source_pos at = written ? value_get(entry, "source")->at : entry->at;
    const value *set =
        written ? import_document(im, import_path(im, at.file, written, at), at) : entry;
    if (set && !import_get(set, "tilewidth")) {
        import_fail(im, at, "this is not one of Tiled's tilesets: it has no 'tilewidth'");
    }
    return set;
}

void tiled_add_tileset(tiled_reader *r, const value *entry, int first_gid)
{
    importer *im = r->im;
    const value *set = open_tileset(im, entry);
    level_tile like = read_settings(r, set);
    // An image that has grown reaches into the numbers of the next tileset, which wins.
    r->tiles.count = r->tiles.count < first_gid ? r->tiles.count : first_gid;
    like.image = tiled_image_of(r, set);
    if (like.image) {
        cut_atlas(r, set, first_gid, &like);
    }
    value tiles = list_tiles(im, set);
    for (int pass = like.image != 0; pass < 2; pass++) { // A frame may name a later tile.
        for (int i = 0; i < tiles.count && !im->failed; i++) {
            int gid = first_gid + import_size(im, &tiles.items[i], "id", 0, LEVEL_TILE_LIMIT);
            if (pass == 0) {
                add_own_image(r, &tiles.items[i], gid, &like);
            } else if (gid < r->tiles.count && r->tiles.items[gid]) {
                describe_tile(r, &tiles.items[i], first_gid, (level_tile *)r->tiles.items[gid]);
            }
        }
    }
}

// The gid `first` is the tile `start`, and the tiles that it may name stop before `end`.
static uint32_t convert_gid(tiled_reader *r, double gid, int first, int start, int end,
                            source_pos at)
{
    if (gid < 0 || gid > UINT32_MAX || gid != floor(gid)) {
        import_fail(r->im, at, "%.14g is not a tile's gid", gid);
        return 0;
    }
    uint32_t bits = (uint32_t)gid;
    int number = (int)(bits & 0x0fffffff) - first + start;
    if (number >= start && number < end && r->tiles.items[number]) {
        return (uint32_t)number << CELL_SHIFT | bits >> 28;
    }
    if (bits & 0x0fffffff && !r->warned_of_gid) {
        assets_warn(r->im->cache, at,
                    "no tileset has the gid %u; it and any others like it are left empty",
                    bits & 0x0fffffff);
        r->warned_of_gid = true;
    }
    return 0;
}

uint32_t tiled_cell_of(tiled_reader *r, double gid, source_pos at)
{
    return convert_gid(r, gid, 1, 1, r->map_tile_count, at);
}

uint32_t tiled_template_cell(tiled_reader *r, const value *template, double gid, source_pos at)
{
    importer *im = r->im;
    const value *entry = import_get(template, "tileset");
    if (!entry) {
        import_fail(im, at, "this template has a gid, and no tileset");
        return 0;
    }
    const value *set = open_tileset(im, entry);
    if (im->failed) {
        return 0;
    }
    tile_run *own = map_get(&r->template_gids, set->at.file);
    if (!own) {
        own = scratch_new(im->space, tile_run, 1);
        own->start = r->tiles.count + 1;
        map_put(assets_memory(im->cache), &r->template_gids, set->at.file, own);
        tiled_add_tileset(r, entry, own->start);
        own->end = r->tiles.count;
    }
    return convert_gid(r, gid, import_int(im, entry, "firstgid", 1, 1, LEVEL_TILE_LIMIT),
                       own->start, own->end, at);
}
