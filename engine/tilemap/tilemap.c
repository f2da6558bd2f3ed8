#include "engine/tilemap/tilemap.h"

#include "engine/core/hash.h"
#include "engine/core/utf8.h"
#include "engine/ecs/transform.h"
#include "engine/tilemap/imported.h"

static size_t cell_count(const tilemap *grid)
{
    return (size_t)grid->width * (size_t)grid->height;
}

static size_t chunks_over(int cells)
{
    return (size_t)(cells + TILEMAP_CHUNK_SIZE - 1) / TILEMAP_CHUNK_SIZE;
}

static size_t chunk_count(const tilemap *grid)
{
    return chunks_over(grid->width) * chunks_over(grid->height);
}

static uint16_t *fill_of(const tilemap *grid, int col, int row)
{
    size_t above =
        (size_t)((row - grid->first_row) / TILEMAP_CHUNK_SIZE) * chunks_over(grid->width);
    return &grid->chunk_fill[above + (size_t)((col - grid->first_col) / TILEMAP_CHUNK_SIZE)];
}

bool tilemap_chunk_is_empty(const tilemap *grid, int col, int row)
{
    return *fill_of(grid, col, row) == 0;
}

static uint64_t hash_cell(size_t index, int tile_number)
{
    return tile_number ? hash_integer(hash_integer(HASH_START, index), (uint64_t)tile_number) : 0;
}

void tilemap_put(tilemap *grid, int col, int row, int tile_number)
{
    size_t index = tilemap_index(grid, col, row);
    uint32_t *cell = &grid->cells[index];
    grid->cell_sum += hash_cell(index, tile_number) - hash_cell(index, (int)*cell);
    *fill_of(grid, col, row) += (tile_number != 0) - (*cell != 0);
    *cell = (uint32_t)tile_number;
}

void tilemap_set_cell(world *w, entity e, int col, int row, int tile_number)
{
    tilemap_put(world_get(w, e, &tilemap_type), col, row, tile_number);
    world_note_change(w, e);
}

vec2 tilemap_cell_center(world *w, entity e, int col, int row)
{
    const cell_layout *layout = &((const tilemap *)world_get(w, e, &tilemap_type))->layout;
    vec2 half = layout->orientation == CELLS_OBLIQUE ? vec2_add(layout->per_col, layout->per_row)
                                                     : layout->size;
    return pose_to_world(transform_world(w, e),
                         vec2_along(cell_corner(layout, col, row), half, 0.5));
}

cell_range tilemap_cells_in(const tilemap *grid, bounds area)
{
    cell_range range = cell_range_of(&grid->layout, area);
    return (cell_range){ (int)max_of(range.first_col, grid->first_col),
                         (int)max_of(range.first_row, grid->first_row),
                         (int)min_of(range.last_col, grid->first_col + grid->width - 1),
                         (int)min_of(range.last_row, grid->first_row + grid->height - 1) };
}

tile_spawn *tilemap_take_spawns(world *w, entity e, scratch *space, int *count)
{
    tilemap *grid = world_get(w, e, &tilemap_type);
    const tile *tiles = assets_tileset(w->context->assets, grid->tileset)->tiles;
    int room = 0;
    for (size_t i = 0; i < cell_count(grid); i++) {
        room += tiles[grid->cells[i]].spawn.kind != VALUE_NULL;
    }
    tile_spawn *spawns = scratch_new(space, tile_spawn, room);
    *count = 0;
    for (int i = 0; *count < room; i++) {
        const tile *kind = &tiles[grid->cells[i]];
        if (kind->spawn.kind != VALUE_NULL) {
            int col = i % grid->width;
            int row = i / grid->width;
            spawns[(*count)++] =
                (tile_spawn){ kind, col, row, tilemap_cell_center(w, e, col, row) };
            tilemap_put(grid, col, row, 0);
        }
    }
    return spawns;
}

void tilemap_make_cells(arena *memory, tilemap *grid)
{
    grid->cell_sum = 0;
    grid->cells = arena_alloc(memory, sizeof *grid->cells * cell_count(grid));
    grid->chunk_fill = arena_alloc(memory, sizeof *grid->chunk_fill * chunk_count(grid));
}

void tilemap_free_cells(arena *memory, const tilemap *grid)
{
    if (grid->cells) {
        arena_free(memory, grid->cells, sizeof *grid->cells * cell_count(grid));
        arena_free(memory, grid->chunk_fill, sizeof *grid->chunk_fill * chunk_count(grid));
    }
}

static void release(world *w, entity e, void *data)
{
    tilemap_free_cells(w->memory, data);
    imported_free_collisions(w->memory, data);
    world_note_change(w, e);
}

bool tilemap_measure_rows(const value *rows, int *width, diag *err)
{
    if (!value_expect_list(rows, "tilemap.rows", err)) {
        return false;
    }
    *width = 0;
    for (int row = 0; row < rows->count; row++) {
        const char *text;
        if (!value_read_text(&rows->items[row], "each of tilemap.rows", &text, err)) {
            return false;
        }
        int length = 0;
        for (uint32_t codepoint; *text; length++) {
            text += utf8_decode(text, &codepoint);
        }
        *width = length > *width ? length : *width;
    }
    return (double)*width * rows->count <= TILEMAP_CELL_LIMIT ||
           diag_fail(err, rows->at, "a map of %d by %d is past the limit of %d million cells",
                     *width, rows->count, TILEMAP_CELL_LIMIT / 1000000);
}

static bool read_row(tilemap *grid, const tileset *set, const value *source, int row, diag *err)
{
    const char *text = source->text;
    source_pos at = source->at;
    for (int col = 0; *text; col++) {
        uint32_t codepoint;
        size_t length = (size_t)utf8_decode(text, &codepoint);
        int number = tileset_find(set, text, length);
        at.col += at.file != NULL;
        if (number < 0) {
            return tileset_no_such_tile(set, text, length, at, err);
        }
        at.col += at.file && (codepoint == '\\' || codepoint == '"'); // Written with an escape.
        tilemap_put(grid, col, row, number);
        text += length;
    }
    return true;
}

static bool needs_tileset(source_pos at, diag *err)
{
    return diag_fail(err, at, "a tilemap needs a 'tileset' for its 'rows', or else a 'map'");
}

static bool set_rows(world *w, entity e UNUSED, void *data, const value *rows, diag *err)
{
    tilemap *grid = data;
    tilemap filled = *grid;
    if (!grid->tileset) {
        return rows->kind == VALUE_NULL || needs_tileset(rows->at, err);
    }
    if (!tilemap_measure_rows(rows, &filled.width, err)) {
        return false;
    }
    filled.height = rows->count;
    tilemap_make_cells(w->memory, &filled);
    const tileset *set = assets_tileset(w->context->assets, grid->tileset);
    for (int row = 0; row < rows->count; row++) {
        if (!read_row(&filled, set, &rows->items[row], row, err)) {
            tilemap_free_cells(w->memory, &filled);
            return false;
        }
    }
    tilemap_free_cells(w->memory, grid);
    *grid = filled;
    return true;
}

static value get_rows(world *w, entity e UNUSED, const void *data, scratch *space)
{
    const tilemap *grid = data;
    if (!grid->tileset) {
        return VALUE_OF_NULL;
    }
    const tile *tiles = assets_tileset(w->context->assets, grid->tileset)->tiles;
    value rows = value_list(space, grid->height);
    for (int row = 0; row < grid->height; row++) {
        size_t length = 0;
        for (int col = 0; col < grid->width; col++) {
            length += strlen(tiles[tilemap_cell(grid, col, row)].symbol);
        }
        char *end = scratch_alloc(space, length + 1);
        rows.items[row] = VALUE_OF_TEXT(end);
        for (int col = 0; col < grid->width; col++) {
            end = stpcpy(end, tiles[tilemap_cell(grid, col, row)].symbol);
        }
    }
    return rows;
}

static bool validate(world *w, entity e, const void *data, diag *err)
{
    const tilemap *grid = data;
    if (grid->map && grid->tileset) {
        return diag_fail(err, NOWHERE, "a tilemap has a 'map' or a 'tileset', not both");
    }
    return grid->tileset || grid->map ? imported_check_rules(w, e, grid, err)
                                      : needs_tileset(NOWHERE, err);
}

static void changed(world *w, entity e, void *data, const field *written)
{
    tilemap *grid = data;
    if (grid->tileset) {
        grid->layout =
            cell_layout_square(assets_tileset(w->context->assets, grid->tileset)->tile_size);
    } else if (!written) {
        imported_complete(w, grid);
    }
    grid->tile_size = (int)grid->layout.size.x;
    grid->loads += !written;
    world_note_change(w, e);
}

rect tilemap_own_rect(const tilemap *grid, const assets *cache)
{
    return grid->map ? assets_level(cache, grid->map)->canvas
                     : (rect){ 0, 0, (double)grid->width * grid->tile_size,
                               (double)grid->height * grid->tile_size };
}

bounds tilemap_world_bounds(world *w, entity e)
{
    rect own = tilemap_own_rect(world_get(w, e, &tilemap_type), w->context->assets);
    const pose *at = transform_world(w, e);
    vec2 first = pose_to_world(at, (vec2){ own.x, own.y });
    bounds box = { first, first };
    for (int corner = 1; corner < 4; corner++) {
        box = bounds_include(box, pose_to_world(at, (vec2){ own.x + (corner & 1) * own.width,
                                                            own.y + (corner >> 1) * own.height }));
    }
    return box;
}

static value get_bounds(world *w, entity e, const void *data UNUSED, scratch *space)
{
    return value_of_rect(space, rect_of_bounds(tilemap_world_bounds(w, e)));
}

static value get_neighbours(world *w, entity e UNUSED, const void *data, scratch *space UNUSED)
{
    asset_id id = ((const tilemap *)data)->map;
    return id ? assets_level(w->context->assets, id)->neighbours : (value){ .kind = VALUE_LIST };
}

static uint64_t hash_cells(uint64_t hash, const void *data)
{
    return hash_integer(hash, ((const tilemap *)data)->cell_sum);
}

#define RULE(member, about)                                                             \
    {                                                                                   \
        .name = #member, .kind = FIELD_LIST, .offset = offsetof(tilemap, rules.member), \
        .flags = FIELD_LOAD_ONLY, .doc = (about)                                        \
    }

const component_type tilemap_type = {
    .name = "tilemap",
    .doc = "A grid of tiles, with its top-left corner at the entity: `rows` of a `tileset`, or a "
           "`map` from [Tiled or LDtk](maps.md).",
    .size = sizeof(tilemap),
    .defaults = &(const tilemap){ .alpha = 1,
                                  .color = { 255, 255, 255, 255 },
                                  .visible = true,
                                  .background = true,
                                  .apply_properties = true },
    .fields =
        (const field[]){
            FIELD(ASSET, tilemap, tileset, .asset = ASSET_TILESET, .flags = FIELD_LOAD_ONLY,
                  .doc = "A path, or the tileset itself."),
            { .name = "rows",
              .kind = FIELD_LIST,
              .flags = FIELD_LOAD_ONLY | FIELD_DERIVED,
              .get = get_rows,
              .set = set_rows,
              .doc = "A string for each row, with a character for each cell." },
            FIELD(ASSET, tilemap, map, .asset = ASSET_LEVEL, .flags = FIELD_LOAD_ONLY,
                  .doc = "A path: `\"a.tmx\"`, `\"w.ldtk#Level\"` or a whole world."),
            RULE(solid, "The layers of that map which are solid, each as `\"Layer\"` or "
                        "`\"Layer:value\"`."),
            RULE(one_way, "Likewise, what blocks only from above."),
            RULE(trigger, "Likewise, what detects and does not block."),
            RULE(shapes, "Layers in which only the tiles that have collision shapes are solid."),
            FIELD(LIST, tilemap, prefabs, .flags = FIELD_LOAD_ONLY,
                  .doc = "By class, the prefab of its objects, or `false` for none. `\"*\"` is "
                         "every other class."),
            FIELD(LIST, tilemap, layers, .flags = FIELD_LOAD_ONLY,
                  .doc = "By name, what to lay over the entities of its layers, as over a prefab."),
            FIELD(BOOL, tilemap, background, .flags = FIELD_LOAD_ONLY,
                  .doc = "Whether to draw the map's background colour."),
            FIELD(BOOL, tilemap, apply_properties, .flags = FIELD_LOAD_ONLY,
                  .doc = "False leaves the editor's properties in `map_object`, and sets nothing "
                         "from them."),
            FIELD(BOOL, tilemap, unpacked, .flags = FIELD_LOAD_ONLY | FIELD_FOR_DUMPS,
                  .doc = "For dumps: true once the map's layers and objects have been made."),
            { .name = "part",
              .kind = FIELD_STRING,
              .flags = FIELD_LOAD_ONLY | FIELD_FOR_DUMPS,
              .get = imported_get_part,
              .set = imported_set_part,
              .doc = "For dumps: the layer of the map that it is." },
            { .name = "edits",
              .kind = FIELD_LIST,
              .flags = FIELD_LOAD_ONLY | FIELD_DERIVED | FIELD_FOR_DUMPS,
              .get = imported_get_edits,
              .set = imported_set_edits,
              .doc = "For dumps: the cells of that layer which differ from the file's." },
            FIELD(INTEGER, tilemap, first_col, .flags = FIELD_READ_ONLY,
                  .doc = "0, except on an infinite map."),
            FIELD(INTEGER, tilemap, first_row, .flags = FIELD_READ_ONLY,
                  .doc = "0, except on an infinite map."),
            FIELD(INTEGER, tilemap, width, .flags = FIELD_READ_ONLY, .doc = "In cells."),
            FIELD(INTEGER, tilemap, height, .flags = FIELD_READ_ONLY, .doc = "In cells."),
            FIELD(INTEGER, tilemap, tile_size, .flags = FIELD_READ_ONLY,
                  .doc = "The width of a cell, in pixels."),
            FIELD_COMPUTED(RECT, bounds, "In the world, as a camera's `bounds` wants it."),
            FIELD_COMPUTED(LIST, neighbours,
                           "Of an LDtk level: each has a `name`, a `map`, a `direction`, and its "
                           "`x` and `y` from this one."),
            FIELD(ENUM, tilemap, blend,
                  .names = (const char *const[]){ "alpha", "add", "multiply", NULL },
                  .doc = "How it mixes with what is behind."),
            FIELD(LAYER, tilemap, layer, .doc = "The collision layer of its tiles."),
            LOOK_FIELDS(tilemap),
            { 0 },
        },
    .validate = validate,
    .changed = changed,
    .release = release,
    .hash = hash_cells,
};
