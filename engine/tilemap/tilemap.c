#include "engine/tilemap/tilemap.h"

#include "engine/core/hash.h"
#include "engine/core/utf8.h"
#include "engine/ecs/transform.h"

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
    size_t above = (size_t)(row / TILEMAP_CHUNK_SIZE) * chunks_over(grid->width);
    return &grid->chunk_fill[above + (size_t)(col / TILEMAP_CHUNK_SIZE)];
}

bool tilemap_chunk_is_empty(const tilemap *grid, int col, int row)
{
    return *fill_of(grid, col, row) == 0;
}

static uint64_t hash_cell(size_t index, int tile_number)
{
    return tile_number ? hash_integer(hash_integer(HASH_START, index), (uint64_t)tile_number) : 0;
}

static void put(tilemap *grid, int col, int row, int tile_number)
{
    size_t index = (size_t)row * (size_t)grid->width + (size_t)col;
    uint16_t *cell = &grid->cells[index];
    grid->cell_sum += hash_cell(index, tile_number) - hash_cell(index, *cell);
    *fill_of(grid, col, row) += (tile_number != 0) - (*cell != 0);
    *cell = (uint16_t)tile_number;
}

void tilemap_set_cell(world *w, entity e, int col, int row, int tile_number)
{
    put(world_get(w, e, &tilemap_type), col, row, tile_number);
    world_note_change(w, e);
}

vec2 tilemap_cell_center(world *w, entity e, int col, int row)
{
    double size = ((const tilemap *)world_get(w, e, &tilemap_type))->tile_size;
    return pose_to_world(transform_world(w, e), (vec2){ (col + 0.5) * size, (row + 0.5) * size });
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
            put(grid, col, row, 0);
        }
    }
    return spawns;
}

static void release(world *w, entity e, void *data)
{
    tilemap *grid = data;
    arena_free(w->memory, grid->cells, sizeof(uint16_t) * cell_count(grid));
    arena_free(w->memory, grid->chunk_fill, sizeof(uint16_t) * chunk_count(grid));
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
        put(grid, col, row, number);
        text += length;
    }
    return true;
}

static bool needs_tileset(source_pos at, diag *err)
{
    return diag_fail(err, at, "a tilemap needs a 'tileset'");
}

static bool set_rows(world *w, entity e, void *data, const value *rows, diag *err)
{
    tilemap *grid = data;
    tilemap filled = *grid;
    if (!grid->tileset) {
        return needs_tileset(rows->at, err);
    }
    if (!tilemap_measure_rows(rows, &filled.width, err)) {
        return false;
    }
    filled.height = rows->count;
    filled.cell_sum = 0;
    filled.cells = arena_alloc(w->memory, sizeof(uint16_t) * cell_count(&filled));
    filled.chunk_fill = arena_alloc(w->memory, sizeof(uint16_t) * chunk_count(&filled));
    const tileset *set = assets_tileset(w->context->assets, grid->tileset);
    for (int row = 0; row < rows->count; row++) {
        if (!read_row(&filled, set, &rows->items[row], row, err)) {
            release(w, e, &filled);
            return false;
        }
    }
    release(w, e, grid);
    *grid = filled;
    return true;
}

static value get_rows(world *w, entity e UNUSED, const void *data, scratch *space)
{
    const tilemap *grid = data;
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

static bool validate(world *w UNUSED, entity e UNUSED, const void *data, diag *err)
{
    return ((const tilemap *)data)->tileset || needs_tileset(NOWHERE, err);
}

static void changed(world *w, entity e, void *data, const field *written UNUSED)
{
    tilemap *grid = data;
    grid->tile_size = assets_tileset(w->context->assets, grid->tileset)->tile_size;
    world_note_change(w, e);
}

static uint64_t hash_cells(uint64_t hash, const void *data)
{
    return hash_integer(hash, ((const tilemap *)data)->cell_sum);
}

const component_type tilemap_type = {
    .name = "tilemap",
    .doc = "A grid of tiles, with its top-left corner at the entity.",
    .size = sizeof(tilemap),
    .defaults = &(const tilemap){ .alpha = 1, .color = { 255, 255, 255, 255 }, .visible = true },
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
            FIELD(INTEGER, tilemap, width, .flags = FIELD_READ_ONLY, .doc = "In cells."),
            FIELD(INTEGER, tilemap, height, .flags = FIELD_READ_ONLY, .doc = "In cells."),
            FIELD(INTEGER, tilemap, tile_size, .flags = FIELD_READ_ONLY, .doc = "In pixels."),
            FIELD(LAYER, tilemap, layer, .doc = "The collision layer of its tiles."),
            LOOK_FIELDS(tilemap),
            { 0 },
        },
    .validate = validate,
    .changed = changed,
    .release = release,
    .hash = hash_cells,
};
