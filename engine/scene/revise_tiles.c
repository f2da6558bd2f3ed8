// A map's cells are merged by their symbols: one that was edited takes the file's new symbol, and
// the rest keep the game's.
#include "engine/scene/revise.h"

#include <string.h>

#include "engine/core/utf8.h"
#include "engine/scene/fields.h"
#include "engine/tilemap/tilemap.h"

// The bytes of one character, padded with NULs.
typedef union symbol {
    char text[8];
    uint64_t bits;
} symbol;

#define EMPTY ((symbol){ "." })

typedef struct symbol_grid {
    symbol *cells;
    int width, height;
} symbol_grid;

static symbol symbol_of(const char *text, size_t length)
{
    symbol one = { .bits = 0 };
    memcpy(one.text, text, length);
    return *text == ' ' ? EMPTY : one;
}

static symbol *cell_of(const symbol_grid *grid, int col, int row)
{
    return &grid->cells[(size_t)row * (size_t)grid->width + (size_t)col];
}

static symbol symbol_at(const symbol_grid *grid, int col, int row)
{
    bool given = col < grid->width && row < grid->height && cell_of(grid, col, row)->bits;
    return given ? *cell_of(grid, col, row) : EMPTY;
}

static bool read_grid(const value *rows, scratch *space, symbol_grid *out, diag *err)
{
    *out = (symbol_grid){ 0 };
    if (!rows || !tilemap_measure_rows(rows, &out->width, err)) {
        return !rows;
    }
    out->height = rows->count;
    out->cells = scratch_new(space, symbol, out->width * out->height);
    for (int row = 0; row < out->height; row++) {
        const char *text = rows->items[row].text;
        for (int col = 0; *text; col++) {
            uint32_t codepoint;
            size_t length = (size_t)utf8_decode(text, &codepoint);
            *cell_of(out, col, row) = symbol_of(text, length);
            text += length;
        }
    }
    return true;
}

// `like` gives each row its place in a file, for faults.
static value write_grid(const symbol_grid *grid, const value *like, scratch *space)
{
    value rows = value_list(space, grid->height);
    for (int row = 0; row < grid->height; row++) {
        char *end = scratch_alloc(space, 4 * (size_t)grid->width + 1);
        rows.items[row] = VALUE_OF_TEXT(end);
        rows.items[row].at = like ? like->items[row].at : NOWHERE;
        for (int col = 0; col < grid->width; col++) {
            end = stpcpy(end, cell_of(grid, col, row)->text);
        }
    }
    return rows;
}

typedef struct merge {
    symbol_grid live, before, after, result;
    const tileset *old_set, *new_set;
} merge;

static bool spawns(const tileset *set, symbol one)
{
    int number = tileset_find(set, one.text, strlen(one.text));
    return number >= 0 && set->tiles[number].spawn.kind != VALUE_NULL;
}

static void merge_cells(merge *m, scratch *space)
{
    m->result = m->after;
    m->result.cells = scratch_new(space, symbol, m->after.width * m->after.height);
    for (int row = 0; row < m->after.height; row++) {
        for (int col = 0; col < m->after.width; col++) {
            symbol given = symbol_at(&m->after, col, row);
            bool edited = given.bits != symbol_at(&m->before, col, row).bits ||
                          (spawns(m->old_set, given) && !spawns(m->new_set, given));
            *cell_of(&m->result, col, row) = edited ? given : symbol_at(&m->live, col, row);
        }
    }
}

// An entity whose symbol has left its cell follows it to a new one, and else goes too. So other
// entities' references to it survive the moving of a tile, or the insertion of a row.
static void follow_symbol(world *w, merge *m, entity e, origin *from)
{
    symbol own = symbol_of(from->stood_for->symbol, strlen(from->stood_for->symbol));
    if (symbol_at(&m->before, from->col, from->row).bits != own.bits ||
        symbol_at(&m->after, from->col, from->row).bits == own.bits) {
        return;
    }
    int count = m->result.width * m->result.height;
    int i = 0;
    while (i < count && m->result.cells[i].bits != own.bits) {
        i++;
    }
    if (i == count) {
        revise_destroy(w, e);
        return;
    }
    vec2 was = tilemap_cell_center(w, from->maker, from->col, from->row);
    m->result.cells[i] = EMPTY;
    from->col = i % m->result.width;
    from->row = i / m->result.width;
    revise_shift(w, e, vec2_sub(tilemap_cell_center(w, from->maker, from->col, from->row), was));
}

static void follow_symbols(revision *r, merge *m, entity grid)
{
    world *w = r->batch.w;
    for (int i = 0; i < r->known_count; i++) {
        origin *from = world_get(w, r->known[i], &origin_type);
        if (from->kind == ORIGIN_TILE && from->maker == grid && world_is_alive(w, r->known[i])) {
            follow_symbol(w, m, r->known[i], from);
        }
    }
}

bool revise_tiles(revision *r, entity e, const value *const *before, const value *const *after,
                  diag *err)
{
    world *w = r->batch.w;
    scratch *space = r->batch.space;
    const field *tileset_field = component_find_field(&tilemap_type, "tileset");
    const field *rows_field = component_find_field(&tilemap_type, "rows");
    tilemap *grid = world_get(w, e, &tilemap_type);
    if (grid->map || revise_given(after, "map")) {
        return revise_map(r, e, before, after, err);
    }
    const value *rows = revise_given(after, "rows");
    bool same_set = value_is_same(revise_given(before, "tileset"), revise_given(after, "tileset"));
    if (same_set && value_is_same(revise_given(before, "rows"), rows) &&
        assets_is_current(w->context->assets, grid->tileset)) {
        return true;
    }
    value live_rows = field_read(w, e, rows_field, grid, space);
    value live_set = field_read(w, e, tileset_field, grid, space);
    const value *set = same_set ? &live_set : revise_given(after, "tileset");
    merge m = { .old_set = assets_tileset(w->context->assets, grid->tileset) };
    if (!set || set->kind == VALUE_NULL || set->kind == VALUE_BOOL) {
        return diag_fail(err, NOWHERE, "a tilemap needs a 'tileset'");
    }
    if (!read_grid(&live_rows, space, &m.live, err) ||
        !read_grid(after ? revise_given(before, "rows") : &live_rows, space, &m.before, err) ||
        !read_grid(after ? rows : &live_rows, space, &m.after, err) ||
        !field_initialize(w, e, &tilemap_type, tileset_field, set, err)) {
        return false;
    }
    m.new_set = assets_tileset(w->context->assets, grid->tileset);
    merge_cells(&m, space);
    follow_symbols(r, &m, e);
    value merged = write_grid(&m.result, rows, space);
    return field_initialize(w, e, &tilemap_type, rows_field, &merged, err) &&
           world_commit(w, e, &tilemap_type, err) && spawn_from_tiles(&r->batch, e, err);
}
