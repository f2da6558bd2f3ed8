// LDtk's tile layers. A cell holds the value of an IntGrid, or else one more than the id of the top
// tile in it.
#include "engine/assets/ldtk.h"

#define PLAIN_TILE                                                                  \
    .shade = COLOR_WHITE, .tags.kind = VALUE_LIST, .properties.kind = VALUE_OBJECT, \
    .friction = TILE_DEFAULT_FRICTION

static void add_tag(importer *im, level_tile *tile, const char *tag)
{
    value tags = value_list(im->space, tile->tags.count + 1);
    for (int i = 0; i < tile->tags.count; i++) {
        tags.items[i] = tile->tags.items[i];
    }
    tags.items[tile->tags.count] = VALUE_OF_TEXT(tag);
    tile->tags = tags;
}

static void describe_tiles(importer *im, const value *set, level_tile *tiles, int count)
{
    import_each (tag, im, set, "enumTags") {
        import_each (id, im, tag, "tileIds") {
            double number = import_as_number(im, id, "a tile's id", 0);
            if (number >= 0 && number < count) {
                add_tag(im, &tiles[(int)number], import_text(im, tag, "enumValueId", ""));
            }
        }
    }
    import_each (note, im, set, "customData") {
        int number = import_int(im, note, "tileId", 0, 0, INT32_MAX);
        if (number < count) {
            tiles[number].properties = value_object(im->space, 1);
            value_put(&tiles[number].properties, "data",
                      VALUE_OF_TEXT(import_text(im, note, "data", "")));
        }
    }
}

static level_palette *cut_tileset(ldtk_reader *r, const value *uid, source_pos at)
{
    importer *im = r->im;
    const value *set = ldtk_find_definition(r, "tilesets", uid);
    level_palette *palette = scratch_new(im->space, level_palette, 1);
    asset_id id = ldtk_image_of(r, uid, at);
    if (!id) {
        return palette;
    }
    const image *picture = assets_image(im->cache, id);
    int size = import_size(im, set, "tileGridSize", 1, IMAGE_MAX_SIDE);
    int step = size + import_int(im, set, "spacing", 0, 0, IMAGE_MAX_SIDE),
        margin = import_int(im, set, "padding", 0, 0, IMAGE_MAX_SIDE);
    int columns =
        import_int(im, set, "__cWid", (int)max_of(ceil((picture->width - 2.0 * margin) / step), 1),
                   1, IMAGE_MAX_SIDE);
    int count = columns * (int)max_of(ceil((picture->height - (double)margin) / step), 0);
    if (count >= LEVEL_TILE_LIMIT) {
        import_fail(im, set->at, "this tileset has more tiles than the limit of %d",
                    LEVEL_TILE_LIMIT);
        return palette;
    }
    level_tile *tiles = scratch_new(im->space, level_tile, count);
    *palette = (level_palette){ scratch_new(im->space, const level_tile *, count + 1), count + 1 };
    for (int i = 0; i < count; i++) {
        int x = margin + i % columns * step, y = margin + i / columns * step;
        // The image may end partway through its last tiles.
        tiles[i] = (level_tile){ id,
                                 .source = { x, y, min_of(size, picture->width - x),
                                             min_of(size, picture->height - y) },
                                 PLAIN_TILE };
        palette->tiles[i + 1] = x < picture->width ? &tiles[i] : NULL;
    }
    describe_tiles(im, set, tiles, count);
    return palette;
}

static const level_palette *palette_of(ldtk_reader *r, const value *uid, source_pos at)
{
    const char *key =
        import_format(r->im, "%g", import_as_number(r->im, uid, "a tileset's uid", -1));
    level_palette *palette = map_get(&r->palettes, key);
    if (!palette) {
        palette = cut_tileset(r, uid, at);
        map_put(assets_memory(r->im->cache), &r->palettes, key, palette);
    }
    return palette;
}

// Values show as their colours, unless rules give the layer tiles.
static const level_palette *list_values(importer *im, const value *definition, double size,
                                        bool shown)
{
    const value *values = import_list(im, definition, "intGridValues");
    level_palette *palette = scratch_new(im->space, level_palette, 1);
    int *numbers = scratch_new(im->space, int, values->count);
    for (int i = 0; i < values->count; i++) {
        numbers[i] = import_int(im, &values->items[i], "value", i + 1, 1, LEVEL_TILE_LIMIT);
        palette->count = (int)max_of(palette->count, numbers[i] + 1);
    }
    palette->tiles = scratch_new(im->space, const level_tile *, palette->count);
    for (int i = 0; i < values->count; i++) {
        const value *source = &values->items[i];
        level_tile *tile = scratch_new(im->space, level_tile, 1);
        *tile = (level_tile){ .source = { 0, 0, size, size },
                              .class = import_text(im, source, "identifier", NULL),
                              PLAIN_TILE };
        tile->shade =
            shown ? import_color(im, import_get(source, "color"), COLOR_WHITE) : (color){ 0 };
        if (tile->class) {
            add_tag(im, tile, tile->class);
        }
        palette->tiles[numbers[i]] = tile;
    }
    return palette;
}

static void read_values(importer *im, const value *layer, const level_grid *grid, uint32_t *cells)
{
    const value *values = import_list(im, layer, "intGridCsv");
    if (!import_get(layer, "intGridCsv")) {
        import_fail(im, layer->at,
                    "this project is from before LDtk 0.8: open it in a newer LDtk, and save it");
    } else if (values->count != grid->width * grid->height) {
        import_fail(im, layer->at, "this layer has %d values, where its width and height make %d",
                    values->count, grid->width * grid->height);
    }
    for (int i = 0; i < values->count && !im->failed; i++) {
        double number = import_as_number(im, &values->items[i], "a cell", 0);
        cells[i] = (uint32_t)clamp(number, 0, LEVEL_TILE_LIMIT + 1) << CELL_SHIFT;
        if (number != 0 && !level_tile_of(grid->palette, cells[i])) {
            import_fail(im, values->items[i].at, "this layer's definition has no value %g", number);
        }
    }
}

// The cell that a stamp belongs to, which is the nearest if it lies outside.
static int home_of(level_grid *grid, const level_stamp *stamp)
{
    double size = grid->layout.size.x;
    vec2 extent = { stamp->tile->source.width, stamp->tile->source.height };
    vec2 cell = { clamp(floor((stamp->place.x + extent.x / 2) / size), 0, grid->width - 1),
                  clamp(floor((stamp->place.y + extent.y / 2) / size), 0, grid->height - 1) };
    vec2 offset = vec2_along(stamp->place, cell, -size);
    double out = max_of(max_of(-offset.x, offset.x + extent.x - size),
                        max_of(-offset.y, offset.y + extent.y - size));
    grid->stamp_overhang = max_of(grid->stamp_overhang, out);
    return (int)cell.y * grid->width + (int)cell.x;
}

static void index_stamps(importer *im, level_grid *grid, int count)
{
    int cells = grid->width * grid->height;
    int *starts = scratch_new(im->space, int, cells + 2),
        *order = scratch_new(im->space, int, count);
    for (int i = 0; i < count; i++) {
        starts[home_of(grid, &grid->stamps[i]) + 2]++;
    }
    for (int i = 2; i < cells + 2; i++) {
        starts[i] += starts[i - 1];
    }
    for (int i = 0; i < count; i++) {
        order[starts[home_of(grid, &grid->stamps[i]) + 1]++] = i;
    }
    grid->stamp_starts = starts;
    grid->stamp_order = order;
}

// Old files give only the place in the image.
static int find_number(importer *im, const level_palette *palette, const value *source)
{
    vec2 corner = import_pair(im, source, "src", 0);
    int guess = import_int(im, source, "t", 0, 0, INT32_MAX - 1) + 1;
    for (int i = 0; i < palette->count; i++) {
        int number = (int)(((int64_t)guess + i) % palette->count);
        const level_tile *tile = palette->tiles[number];
        if (tile && tile->source.x == corner.x && tile->source.y == corner.y) {
            return number;
        }
    }
    return 0;
}

static void read_stamps(ldtk_reader *r, const value *list, const level_palette *palette,
                        level_grid *grid, uint32_t *cells)
{
    importer *im = r->im;
    level_stamp *stamps = scratch_new(im->space, level_stamp, list->count);
    int count = 0, lost = 0;
    for (int i = 0; i < list->count && palette->count > 0 && !im->failed; i++) {
        const value *source = &list->items[i];
        int number = find_number(im, palette, source),
            mirror = import_int(im, source, "f", 0, 0, 3);
        if (!number) {
            if (lost++ == 0) {
                assets_warn(
                    im->cache, source->at,
                    "this tile is not in its image; it and any others like it are left out");
            }
            continue;
        }
        stamps[count] = (level_stamp){ import_pair(im, source, "px", 0), palette->tiles[number],
                                       (float)clamp(import_number(im, source, "a", 1), 0, 1),
                                       (uint8_t)((mirror & 1 ? CELL_FLIP_X : 0) |
                                                 (mirror & 2 ? CELL_FLIP_Y : 0)) };
        if (!grid->has_values) {
            cells[home_of(grid, &stamps[count])] =
                (uint32_t)number << CELL_SHIFT | stamps[count].flips;
        }
        count++;
    }
    grid->stamps = stamps;
    index_stamps(im, grid, count);
}

level_grid *ldtk_read_grid(ldtk_reader *r, const value *layer, const value *definition)
{
    importer *im = r->im;
    int size = import_size(im, layer, "__gridSize", 1, IMAGE_MAX_SIDE);
    const value *uid = import_get(layer, "__tilesetDefUid");
    const value *laid = import_list(
        im, layer, import_is(layer, "__type", "Tiles") ? "gridTiles" : "autoLayerTiles");
    level_grid *grid = scratch_new(im->space, level_grid, 1);
    *grid = (level_grid){ cell_layout_square(size),
                          .width = import_size(im, layer, "__cWid", 1, LEVEL_CELL_LIMIT),
                          .height = import_size(im, layer, "__cHei", 1, LEVEL_CELL_LIMIT),
                          .has_values = import_is(layer, "__type", "IntGrid") };
    const level_palette *tiles = uid || laid->count > 0 ? palette_of(r, uid, layer->at)
                                                        : scratch_new(im->space, level_palette, 1);
    grid->palette = grid->has_values ? list_values(im, definition, size, !uid) : tiles;
    uint32_t *cells = import_add_cells(im, grid, layer->at);
    if (cells && grid->has_values) {
        read_values(im, layer, grid, cells);
    }
    if (cells && laid->count > 0) {
        read_stamps(r, laid, tiles, grid, cells);
    }
    return grid;
}
