#include "runtime/editing/tile_sheet.h"

#include <stdlib.h>
#include <string.h>

#include "engine/core/utf8.h"
#include "engine/ecs/hierarchy.h"
#include "runtime/editing/edits.h"

// Beyond any map, and near enough for a line to it to be quick.
enum { FURTHEST_CELL = 1 << 26 };

static const tilemap *map_of(const preview *view, spot id)
{
    return world_get(view->w, preview_entity(view, id), &tilemap_type);
}

bool tile_sheet_may_open(workspace *ws, spot id)
{
    const tilemap *grid = map_of(&ws->view, id);
    if (!grid) {
        return workspace_refuse(ws, "There is no tilemap to paint on: add one in the Tiles tab");
    }
    if (grid->map) {
        return workspace_refuse(ws, "'%s' is a map from Tiled or LDtk, so change it there",
                                assets_path(ws->source->cache, grid->map));
    }
    return subject_is_editable(subject_of(&ws->view, id)) || edit_excuse(ws, id);
}

static tile_sheet blank_sheet(workspace *ws, spot id, int width, int height)
{
    return (tile_sheet){ id, width, height, scratch_new(&ws->space, tile_symbol, width * height) };
}

bool tile_sheet_open(workspace *ws, spot id, tile_sheet *out)
{
    if (!tile_sheet_may_open(ws, id)) {
        return false;
    }
    const tilemap *grid = map_of(&ws->view, id);
    const value *rows =
        subject_given(&ws->view, subject_of(&ws->view, id)->plan, "tilemap", "rows");
    *out = blank_sheet(ws, id, grid->width, grid->height);
    for (int row = 0; rows && row < out->height; row++) {
        tile_symbol *next = out->cells + row * out->width;
        for (const char *text = rows->items[row].text; *text; next++) {
            uint32_t codepoint;
            size_t length = (size_t)utf8_decode(text, &codepoint);
            memcpy(next->text, text, length);
            text += length;
        }
    }
    return true;
}

static const char *write_row(const tile_symbol *cells, int width, scratch *space)
{
    while (width > 0 && !cells[width - 1].text[0]) {
        width--;
    }
    char *row = scratch_alloc(space, 4 * (size_t)width + 1), *end = row;
    for (int col = 0; col < width; col++) {
        end = stpcpy(end, cells[col].text[0] ? cells[col].text : EMPTY_TILE.text);
    }
    return row;
}

void tile_sheet_store(workspace *ws, const tile_sheet *sheet)
{
    value rows = value_list(&ws->space, sheet->height);
    for (int row = 0; row < sheet->height; row++) {
        rows.items[row] =
            VALUE_OF_TEXT(write_row(sheet->cells + row * sheet->width, sheet->width, &ws->space));
    }
    const blueprint *plan = subject_of(&ws->view, sheet->map)->plan;
    if (value_is_same(subject_given(&ws->view, plan, "tilemap", "rows"), &rows)) {
        return;
    }
    // The parts that its tiles stand for are about to be numbered anew.
    for (int i = 0; i < ws->selection.count; i++) {
        spot *id = &ws->selection.items[i];
        if (spot_root(*id) == spot_root(sheet->map) && !subject_of(&ws->view, *id)->plan) {
            *id = 0;
        }
    }
    selection_tidy(ws);
    workspace_begin(ws, "paint tiles");
    edit_set_one(ws, sheet->map, "tilemap", "rows", &rows);
}

bool tile_sheet_holds(const tile_sheet *sheet, tile_cell at)
{
    return at.col >= 0 && at.row >= 0 && at.col < sheet->width && at.row < sheet->height;
}

tile_symbol tile_sheet_get(const tile_sheet *sheet, tile_cell at)
{
    tile_symbol found =
        tile_sheet_holds(sheet, at) ? sheet->cells[at.row * sheet->width + at.col] : EMPTY_TILE;
    return !found.text[0] || found.text[0] == ' ' ? EMPTY_TILE : found;
}

bool tile_symbol_equal(tile_symbol a, tile_symbol b)
{
    return strcmp(a.text, b.text) == 0;
}

tile_symbol tile_symbol_of(const tile *kind)
{
    tile_symbol symbol = { "" };
    snprintf(symbol.text, sizeof symbol.text, "%s", kind->symbol);
    return symbol;
}

void tile_sheet_put(tile_sheet *sheet, tile_cell at, tile_symbol symbol)
{
    if (tile_sheet_holds(sheet, at) && !tile_symbol_equal(tile_sheet_get(sheet, at), symbol)) {
        sheet->cells[at.row * sheet->width + at.col] = symbol;
    }
}

void tile_sheet_line(tile_sheet *sheet, tile_cell from, tile_cell to, tile_symbol symbol)
{
    int steps = (int)max_of(abs(to.col - from.col), abs(to.row - from.row));
    for (int i = 0; i <= steps; i++) {
        double share = steps ? (double)i / steps : 0;
        tile_sheet_put(sheet,
                       (tile_cell){ (int)round(lerp(from.col, to.col, share)),
                                    (int)round(lerp(from.row, to.row, share)) },
                       symbol);
    }
}

void tile_sheet_rect(tile_sheet *sheet, tile_cell from, tile_cell to, tile_symbol symbol)
{
    int right = (int)min_of(max_of(from.col, to.col), sheet->width - 1);
    int bottom = (int)min_of(max_of(from.row, to.row), sheet->height - 1);
    for (int row = (int)max_of(min_of(from.row, to.row), 0); row <= bottom; row++) {
        for (int col = (int)max_of(min_of(from.col, to.col), 0); col <= right; col++) {
            tile_sheet_put(sheet, (tile_cell){ col, row }, symbol);
        }
    }
}

void tile_sheet_fill(tile_sheet *sheet, tile_cell from, tile_symbol symbol, arena *memory)
{
    tile_symbol old = tile_sheet_get(sheet, from);
    ARRAY(tile_cell) waiting = { 0 };
    array_push(memory, &waiting, from);
    while (waiting.count > 0 && !tile_symbol_equal(old, symbol)) {
        tile_cell at = waiting.items[--waiting.count];
        if (tile_sheet_holds(sheet, at) && tile_symbol_equal(tile_sheet_get(sheet, at), old)) {
            tile_sheet_put(sheet, at, symbol);
            array_push(memory, &waiting, (tile_cell){ at.col - 1, at.row });
            array_push(memory, &waiting, (tile_cell){ at.col + 1, at.row });
            array_push(memory, &waiting, (tile_cell){ at.col, at.row - 1 });
            array_push(memory, &waiting, (tile_cell){ at.col, at.row + 1 });
        }
    }
    array_free(memory, &waiting);
}

static tile_sheet resize(workspace *ws, const tile_sheet *old, tile_margins added)
{
    tile_sheet sheet = blank_sheet(ws, old->map, old->width + added.left + added.right,
                                   old->height + added.top + added.bottom);
    bool same_width = added.left == 0 && added.right == 0;
    for (int i = 0; i < sheet.width * sheet.height; i++) {
        tile_cell at = { i % sheet.width - added.left, i / sheet.width - added.top };
        tile_symbol had =
            tile_sheet_holds(old, at) ? old->cells[at.row * old->width + at.col] : EMPTY_TILE;
        sheet.cells[i] = had.text[0] || same_width ? had : EMPTY_TILE;
    }
    return sheet;
}

// Its children stay where they are in the world too.
static void shift_map(workspace *ws, spot id, vec2 step)
{
    world *w = ws->view.w;
    entity e = preview_entity(&ws->view, id);
    pose at = *transform_world(w, e);
    vec2 corner = pose_to_world(&at, step);
    selection_set(ws, &id, 1);
    edit_move(ws, (vec2){ corner.x - at.x, corner.y - at.y });
    ws->selection.count = 0;
    world_each_child (w, preview_entity(&ws->view, id), child) {
        array_push(ws->memory, &ws->selection, entity_id(child));
    }
    edit_move(ws, (vec2){ at.x - corner.x, at.y - corner.y });
    selection_set(ws, &id, 1);
}

static bool is_map_size(double width, double height)
{
    return width >= 1 && height >= 1 && width * height <= TILEMAP_CELL_LIMIT;
}

bool edit_resize_map(workspace *ws, spot id, tile_margins added)
{
    scratch_mark mark = scratch_save(&ws->space);
    tile_sheet sheet;
    if (!tile_sheet_open(ws, id, &sheet)) {
        return false;
    }
    double width = (double)sheet.width + added.left + added.right;
    double height = (double)sheet.height + added.top + added.bottom;
    bool ok =
        is_map_size(width, height) ||
        workspace_refuse(ws, "A map has from one cell to the limit of %d million, not %.0f by %.0f",
                         TILEMAP_CELL_LIMIT / 1000000, width, height);
    if (ok) {
        double size = map_of(&ws->view, id)->tile_size;
        workspace_begin(ws, "resize the map");
        // Rows first, so that those which stay are known again, and keep their comments.
        int top = is_map_size(sheet.width, (double)sheet.height + added.top) ? added.top : 0;
        sheet = resize(ws, &sheet, (tile_margins){ .top = top });
        tile_sheet_store(ws, &sheet);
        sheet = resize(ws, &sheet,
                       (tile_margins){ added.left, added.top - top, added.right, added.bottom });
        tile_sheet_store(ws, &sheet);
        if (added.left || added.top) {
            shift_map(ws, id, (vec2){ -added.left * size, -added.top * size });
        }
    }
    scratch_rewind(&ws->space, mark);
    return ok;
}

static int whole_cells(double length, double size)
{
    double cells = floor(length / size);
    return isfinite(cells) ? (int)clamp(cells, -FURTHEST_CELL, FURTHEST_CELL) : -1;
}

tile_cell tile_cell_at(const preview *view, spot id, vec2 point)
{
    vec2 local = pose_to_local(transform_world(view->w, preview_entity(view, id)), point);
    double size = map_of(view, id)->tile_size;
    return (tile_cell){ whole_cells(local.x, size), whole_cells(local.y, size) };
}
