#include "engine/assets/tiled.h"

#include <string.h>

// Tiled rounds these down to whole pixels.
static void stagger(importer *im, const value *root, cell_layout *layout)
{
    layout->staggers_cols =
        import_choice(im, root, "staggeraxis", (const char *const[]){ "y", "x", NULL });
    layout->staggers_even =
        import_choice(im, root, "staggerindex", (const char *const[]){ "odd", "even", NULL });
    layout->side = layout->orientation == CELLS_HEXAGONAL
                       ? import_int(im, root, "hexsidelength", 0, 0, IMAGE_MAX_SIDE)
                       : 0;
    vec2 size = layout->size = (vec2){ max_of(2 * floor(layout->size.x / 2), 2),
                                       max_of(2 * floor(layout->size.y / 2), 2) };
    double packed =
        trunc(((layout->staggers_cols ? size.x : size.y) - layout->side) / 2) + layout->side;
    layout->per_col = (vec2){ layout->staggers_cols ? packed : size.x, 0 };
    layout->per_row = (vec2){ 0, layout->staggers_cols ? size.y : packed };
}

static cell_layout read_layout(importer *im, const value *root, int rows)
{
    static const char *const orientations[] = { "orthogonal", "isometric", "staggered",
                                                "hexagonal",  "oblique",   NULL };
    static const char *const orders[] = { "right-down", "left-down", "right-up", "left-up", NULL };
    cell_layout layout = { (cell_orientation)import_choice(im, root, "orientation", orientations) };
    layout.size.x = layout.per_col.x = import_size(im, root, "tilewidth", 1, IMAGE_MAX_SIDE);
    layout.size.y = layout.per_row.y = import_size(im, root, "tileheight", 1, IMAGE_MAX_SIDE);
    if (layout.orientation == CELLS_ISOMETRIC) {
        layout.per_col = vec2_scale(layout.size, 0.5);
        layout.per_row = (vec2){ -layout.per_col.x, layout.per_col.y };
        layout.origin.x = (rows - 1) * layout.per_col.x;
    } else if (layout.orientation == CELLS_STAGGERED || layout.orientation == CELLS_HEXAGONAL) {
        stagger(im, root, &layout);
    } else {
        int order = import_choice(im, root, "renderorder", orders);
        layout.leftwards = order & 1;
        layout.upwards = order & 2;
    }
    if (layout.orientation == CELLS_OBLIQUE) {
        layout.per_row.x = import_number(im, root, "skewx", 0);
        layout.per_col.y = import_number(im, root, "skewy", 0);
    }
    if (fabs(vec2_cross(layout.per_col, layout.per_row)) < 0.25) {
        import_fail(im, root->at, "this map's cells have no area");
    }
    return layout;
}

// Tiled shows no colour where the '#' is missing, except for an image's clear one.
static color read_shade(importer *im, const value *source, const char *key, color usual)
{
    const value *given = import_get(source, key);
    color shade = import_color(im, given, usual);
    if (!im->failed && import_text(im, source, key, "#")[0] != '#') {
        assets_warn(im->cache, given->at, "this %s lacks its '#', so it is ignored, as in Tiled",
                    key);
        return usual;
    }
    return shade;
}

static void read_look(tiled_reader *r, const value *source, level_item *item)
{
    importer *im = r->im;
    color own = read_shade(im, source, "tintcolor", COLOR_WHITE);
    vec2 parallax = import_point(im, source, "parallaxx", "parallaxy", 1);
    const char *mode = import_text(im, source, "mode", "normal");
    item->position = import_point(im, source, "offsetx", "offsety", 0);
    item->visible = import_flag(im, source, "visible", true);
    item->alpha = clamp(import_number(im, source, "opacity", 1), 0, 1);
    item->tint = color_multiply(item->tint, own);
    item->parallax = (vec2){ item->parallax.x * parallax.x, item->parallax.y * parallax.y };
    if (strcmp(mode, "add") == 0) {
        item->blend = LEVEL_BLEND_ADD;
    } else if (strcmp(mode, "multiply") == 0) {
        item->blend = LEVEL_BLEND_MULTIPLY;
    } else if (strcmp(mode, "normal") != 0) {
        assets_warn(im->cache, source->at,
                    "the blend mode '%s' is drawn as 'normal'; there are also 'add' and 'multiply'",
                    mode);
    }
}

static void read_picture(tiled_reader *r, const value *source, level_item *item)
{
    asset_id id = tiled_image_of(r, source);
    if (id) {
        const image *picture = assets_image(r->im->cache, id);
        rect all = { 0, 0, picture->width, picture->height };
        item->picture =
            (level_picture){ id, all, all, .repeat_x = import_flag(r->im, source, "repeatx", false),
                             .repeat_y = import_flag(r->im, source, "repeaty", false) };
    }
}

static void add_layers(tiled_reader *r, const value *holder, int parent)
{
    static const char *const types[] = { "group", "tilelayer", "objectgroup", "imagelayer", NULL };
    importer *im = r->im;
    import_each (source, im, holder, "layers") {
        int index = im->items.count, number = import_int(im, source, "id", 0, 0, INT32_MAX);
        const char *id = import_format(im, "layer %d", number);
        id = map_get(&r->object_ids, id) ? import_format(im, "%s.%d", id, r->repeated_layer_ids++)
                                         : id;
        map_put(assets_memory(im->cache), &r->object_ids, id, r);
        level_item *item = import_add_item(
            im, (level_item_kind)import_choice(im, source, "type", types), parent, id, source->at);
        item->name = import_text(im, source, "name", NULL);
        item->class = import_text(im, source, "class", NULL);
        item->properties = tiled_add_properties(r, tiled_class_defaults(r, item->class), source);
        read_look(r, source, item);
        if (item->kind == ITEM_TILES) {
            item->grid = tiled_read_cells(r, source);
        } else if (item->kind == ITEM_IMAGE) {
            read_picture(r, source, item);
        } else if (item->kind == ITEM_OBJECTS) {
            tiled_add_objects(r, source, index);
        } else {
            add_layers(r, source, index);
        }
    }
}

// An infinite map is as large as the squares of 16 cells that have anything in them.
static cell_range range_of(const tiled_reader *r)
{
    cell_range all = { 0, 0, r->infinite ? 0 : r->out->width - 1,
                       r->infinite ? 0 : r->out->height - 1 };
    bool any = false;
    for (int i = 0; r->infinite && i < r->im->items.count && !r->im->failed; i++) {
        const level_grid *grid = r->im->items.items[i].grid;
        for (int cell = 0; grid && cell < grid->width * grid->height; cell++) {
            if (grid->cells[cell]) {
                int col = (grid->first_col + cell % grid->width) & ~15,
                    row = (grid->first_row + cell / grid->width) & ~15;
                cell_range own = { col, row, col + 15, row + 15 };
                all = any ? cell_range_join(all, own) : own;
                any = true;
            }
        }
    }
    return all;
}

// Tiled allows for no stagger in a single line, and rounds the tip of the last hexagon down.
static bounds box_of(const cell_layout *layout, cell_range all)
{
    bounds box = cell_bounds(layout, all);
    if (layout->orientation == CELLS_STAGGERED || layout->orientation == CELLS_HEXAGONAL) {
        bool cols = layout->staggers_cols;
        bool single = cols ? all.first_col == all.last_col : all.first_row == all.last_row;
        double odd = fmod(layout->side, 2);
        vec2 spare = { cols ? odd : single * layout->size.x / 2,
                       cols ? single * layout->size.y / 2 : odd };
        box.high = vec2_sub(box.high, spare);
    }
    return box;
}

// It grows to fit the offsets of the layers.
static void measure(tiled_reader *r, level_map *out)
{
    cell_range all = range_of(r);
    out->first_col = all.first_col;
    out->first_row = all.first_row;
    out->width = all.last_col - all.first_col + 1;
    out->height = all.last_row - all.first_row + 1;
    bounds box = box_of(&out->layout, all), margins = { 0 };
    for (int i = 0; i < r->im->items.count; i++) {
        vec2 offset = { 0 };
        level_item_kind kind = r->im->items.items[i].kind;
        for (int j = i; j >= 0 && kind != ITEM_OBJECT && kind != ITEM_GROUP;
             j = r->im->items.items[j].parent) {
            offset = vec2_add(offset, r->im->items.items[j].position);
        }
        margins = bounds_include(margins, offset);
    }
    vec2 low = { box.low.x + floor(margins.low.x), box.low.y + floor(margins.low.y) };
    out->canvas = (rect){ low.x, low.y, floor(box.high.x - low.x) + ceil(margins.high.x),
                          floor(box.high.y - low.y) + ceil(margins.high.y) };
}

// Tiled leaves a reference as it is when its object is deleted.
static void drop_dangling(tiled_reader *r, value *item)
{
    const value *id = item->count == 1 ? value_get(value_get(item, "$entity"), "object") : NULL;
    if (id && id->kind == VALUE_TEXT && !map_get(&r->object_ids, id->text)) {
        assets_warn(r->im->cache, item->at, "this property names object %s, which the map lacks",
                    id->text);
        *item = (value){ VALUE_NULL, .at = item->at };
    }
    for (int i = 0; i < item->count; i++) {
        drop_dangling(r, item->kind == VALUE_LIST ? &item->items[i] : &item->members[i].value);
    }
}

static void add_tilesets(tiled_reader *r, const value *root)
{
    int last = 0;
    import_each (entry, r->im, root, "tilesets") {
        int first = import_size(r->im, entry, "firstgid", 1, LEVEL_TILE_LIMIT);
        if (first < last) {
            import_fail(r->im, entry->at, "tilesets must be listed in order of their firstgid");
        }
        tiled_add_tileset(r, entry, last = first);
    }
    r->map_tile_count = r->tiles.count;
}

void tiled_read_map(importer *im, const value *root, level_map *out)
{
    arena *memory = assets_memory(im->cache);
    tiled_reader r = { im, out, .infinite = import_flag(im, root, "infinite", false) };
    level_palette *palette = scratch_new(im->space, level_palette, 1);
    out->palette = palette;
    out->width = import_size(im, root, "width", 0, LEVEL_CELL_LIMIT);
    out->height = import_size(im, root, "height", 0, LEVEL_CELL_LIMIT);
    out->layout = read_layout(im, root, out->height);
    out->parallax_origin = import_point(im, root, "parallaxoriginx", "parallaxoriginy", 0);
    tiled_find_classes(&r, root->at.file);
    out->properties = tiled_add_properties(
        &r, tiled_class_defaults(&r, import_text(im, root, "class", NULL)), root);
    add_tilesets(&r, root);
    color background = read_shade(im, root, "backgroundcolor", (color){ 0 });
    if (background.a) {
        import_add_item(im, ITEM_BACKGROUND, -1, "background", root->at)->tint = background;
    }
    add_layers(&r, root, -1);
    measure(&r, out);
    if (background.a) {
        im->items.items[0].picture.place = out->canvas;
    }
    drop_dangling(&r, &out->properties);
    for (int i = 0; i < im->items.count; i++) {
        drop_dangling(&r, &im->items.items[i].properties);
    }
    *palette =
        (level_palette){ import_keep(im, r.tiles.items, r.tiles.count, sizeof(const level_tile *)),
                         r.tiles.count, r.overhang };
    array_free(memory, &r.tiles);
    map_free(memory, &r.template_gids);
    map_free(memory, &r.object_ids);
}

bool tiled_is_world(const value *root)
{
    const char *dot = root->at.file ? strrchr(root->at.file, '.') : NULL;
    return import_is(root, "type", "world") || (dot && strcmp(dot, ".world") == 0);
}

void tiled_read_world(importer *im, const value *root, level_map *out)
{
    if (import_list(im, root, "patterns")->count > 0) {
        import_fail(im, value_get(root, "patterns")->at,
                    "a world's patterns are not read: list its maps one by one");
    }
    import_each (entry, im, root, "maps") {
        const char *path =
            import_path(im, root->at.file, import_text(im, entry, "fileName", ""), entry->at);
        const value *inner = import_document(im, path, entry->at);
        if (inner && tiled_is_world(inner)) {
            import_fail(im, entry->at, "a world cannot hold another");
        }
        asset_id id =
            im->failed ? 0 : assets_load(im->cache, ASSET_LEVEL, path, entry->at, im->err);
        if (import_check(im, id)) {
            vec2 place = import_point(im, entry, "x", "y", 0);
            rect canvas = assets_level(im->cache, id)->canvas;
            const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
            import_add_level(
                im, out, path, scratch_copy_text(im->space, name, strcspn(name, ".")),
                (rect){ place.x + canvas.x, place.y + canvas.y, canvas.width, canvas.height },
                entry->at);
            im->items.items[im->items.count - 1].position = place;
        }
    }
}
