// The cells of a tile layer, in every encoding, whole or in chunks.
#include "engine/assets/tiled.h"

#include <stdlib.h>
#include <string.h>

#include "engine/assets/unpack.h"
#include "engine/core/bytes.h"

enum { FURTHEST_CELL = 1 << 28 };

// A layer's data, or a chunk's, and where it goes.
typedef struct block {
    const value *data;
    cell_range range;
    uint32_t *first; // Its top-left cell in the layer,
    int stride;      // whose rows are this long.
} block;

static int width_of(cell_range range)
{
    return range.last_col - range.first_col + 1;
}

static int count_of(cell_range range)
{
    return width_of(range) * (range.last_row - range.first_row + 1);
}

static void put_cell(tiled_reader *r, const block *b, int index, double gid, source_pos at)
{
    if (index < count_of(b->range)) {
        b->first[index / width_of(b->range) * b->stride + index % width_of(b->range)] =
            tiled_cell_of(r, gid, at);
    }
}

// These return how many cells were given.

static int read_list(tiled_reader *r, const block *b)
{
    for (int i = 0; i < b->data->count && !r->im->failed; i++) {
        const value *item = &b->data->items[i];
        const value *gid = item->kind == VALUE_OBJECT ? import_get(item, "gid") : item;
        put_cell(r, b, i, import_as_number(r->im, gid, "a cell", 0), item->at);
    }
    return b->data->count;
}

static int read_csv(tiled_reader *r, const block *b)
{
    int count = 0;
    for (const char *next = b->data->text; *(next += strspn(next, ", \t\r\n")) && !r->im->failed;) {
        char *end;
        double gid = (double)strtoll(next, &end, 10);
        if (end == next) {
            import_fail(r->im, b->data->at, "cell %d of this data is not a number: '%.10s'",
                        count + 1, next);
        }
        put_cell(r, b, count++, gid, b->data->at);
        next = end;
    }
    return count;
}

static int read_base64(tiled_reader *r, const block *b, packing how)
{
    importer *im = r->im;
    arena *memory = assets_memory(im->cache);
    size_t room = strlen(b->data->text) + 1, size, wanted = 4 * (size_t)count_of(b->range);
    uint8_t *packed = arena_alloc(memory, room), *bytes = arena_alloc(memory, wanted + 1);
    if (!import_check(im, unpack_base64(b->data->text, packed, &size, im->err) &&
                              unpack(how, packed, size, bytes, wanted, im->err))) {
        diag_locate(im->err, b->data->at);
    }
    for (int i = 0; i < count_of(b->range) && !im->failed; i++) {
        put_cell(r, b, i, (uint32_t)bytes_load(bytes + 4 * (size_t)i, 4), b->data->at);
    }
    arena_free(memory, packed, room);
    arena_free(memory, bytes, wanted + 1);
    return count_of(b->range);
}

static void read_block(tiled_reader *r, const value *layer, const block *b)
{
    importer *im = r->im;
    bool base64 =
        import_choice(im, layer, "encoding", (const char *const[]){ "csv", "base64", NULL });
    packing how = (packing)import_choice(
        im, layer, "compression", (const char *const[]){ "none", "zlib", "gzip", "zstd", NULL });
    if (im->failed) {
        return;
    }
    int count = b->data->kind == VALUE_LIST   ? read_list(r, b)
                : b->data->kind != VALUE_TEXT ? 0
                : base64                      ? read_base64(r, b, how)
                                              : read_csv(r, b);
    if (count != count_of(b->range)) {
        import_fail(im, b->data->at, "this data has %d cells, where its width and height make %d",
                    count, count_of(b->range));
    }
}

static cell_range read_range(importer *im, const value *source, bool chunk)
{
    int col = chunk ? import_int(im, source, "x", 0, -FURTHEST_CELL, FURTHEST_CELL) : 0;
    int row = chunk ? import_int(im, source, "y", 0, -FURTHEST_CELL, FURTHEST_CELL) : 0;
    int width = import_size(im, source, "width", 0, FURTHEST_CELL);
    return (cell_range){ col, row, col + width - 1,
                         row + import_size(im, source, "height", 0, FURTHEST_CELL) - 1 };
}

static cell_range span_chunks(importer *im, const value *chunks)
{
    cell_range all = { 0, 0, -1, -1 };
    double total = 0;
    for (int i = 0; i < chunks->count; i++) {
        cell_range one = read_range(im, &chunks->items[i], true);
        total += (double)width_of(one) * (one.last_row - one.first_row + 1);
        all = i == 0 ? one : cell_range_join(all, one);
    }
    if (total > LEVEL_CELL_LIMIT) {
        import_fail(im, chunks->at, "these chunks are past the limit of %d million cells",
                    LEVEL_CELL_LIMIT / 1000000);
    }
    return all;
}

level_grid *tiled_read_cells(tiled_reader *r, const value *layer)
{
    importer *im = r->im;
    const value *data = import_get(layer, "data"), *chunks = import_list(im, layer, "chunks");
    bool blank = !data || (data->kind == VALUE_TEXT && !data->text[strspn(data->text, " \t\r\n")]);
    cell_range all = blank && r->infinite ? span_chunks(im, chunks) : read_range(im, layer, false);
    level_grid *grid = scratch_new(im->space, level_grid, 1);
    *grid = (level_grid){ r->out->layout,
                          all.first_col,
                          all.first_row,
                          width_of(all),
                          all.last_row - all.first_row + 1,
                          .palette = r->out->palette };
    uint32_t *cells = import_add_cells(im, grid, layer->at);
    if (chunks->count > 0 && !(blank && r->infinite)) {
        import_fail(im, chunks->at,
                    "only the layers of an infinite map have chunks, and those have no other data");
    }
    if (cells && !blank) {
        read_block(r, layer, &(block){ data, all, cells, grid->width });
    }
    import_each (chunk, im, layer, "chunks") {
        cell_range range = read_range(im, chunk, true);
        int start =
            (range.first_row - all.first_row) * grid->width + range.first_col - all.first_col;
        if (cells && import_get(chunk, "data") && count_of(range) > 0) {
            read_block(r, layer,
                       &(block){ import_get(chunk, "data"), range, cells + start, grid->width });
        }
    }
    return grid;
}
