// Painting. Autotiles need nothing here: the engine chooses their pictures as it draws them.
#include "runtime/editor/editor.h"

#include "engine/core/hash.h"
#include "engine/ecs/labels.h"

static const tilemap *paintable(const workspace *ws, spot id)
{
    const tilemap *grid = world_get(ws->view.w, preview_entity(&ws->view, id), &tilemap_type);
    return grid && grid->tileset && !grid->map ? grid : NULL;
}

// Its spot moves with any entity before it, so it is known by its name and its rank among the maps.
static void follow_map(editor *ed)
{
    const workspace *ws = ed->ws;
    int count, rank = 0, best_rank = 0, best = -1;
    const entity *maps = world_living_owners(ws->view.w, world_pool(ws->view.w, &tilemap_type),
                                             &ed->ui.space, &count);
    uint64_t best_name = 0;
    ed->map = 0;
    for (int i = 0; i < count; i++) {
        const char *own = labels_name(ws->view.w, maps[i]);
        uint64_t name = hash_text(HASH_START, own ? own : "");
        spot id = entity_id(maps[i]);
        int likeness =
            4 * (id == editor_first(ed)) + 2 * (name == ed->map_name) + (rank == ed->map_rank);
        if (paintable(ws, id) && likeness > best) {
            best = likeness;
            best_name = name;
            best_rank = rank;
            ed->map = id;
        }
        rank += paintable(ws, id) != NULL;
    }
    ed->map_name = best_name;
    ed->map_rank = best_rank;
}

const tilemap *tile_tool_map(editor *ed)
{
    const workspace *ws = ed->ws;
    follow_map(ed);
    const tilemap *grid = paintable(ws, ed->map);
    const tileset *set = grid ? assets_tileset(ws->source->cache, grid->tileset) : NULL;
    if (set && tileset_find(set, ed->brush.text, strlen(ed->brush.text)) < 0) {
        ed->brush = tile_symbol_of(&set->tiles[set->tile_count > 1]);
    }
    return grid;
}

static draw_space map_space(editor *ed)
{
    sight seen = viewport_sight(ed);
    return sight_space(&seen, preview_entity(&ed->ws->view, ed->map));
}

static tile_cell cell_under(editor *ed, const tilemap *grid)
{
    draw_space space = map_space(ed);
    vec2 own = vec2_scale(sight_to_own(&space, ed->ui.input.pointer), 1.0 / grid->tile_size);
    // Kept near the map, so that a line to it is short.
    return (tile_cell){ (int)clamp(floor(own.x), -1000, grid->width + 1000),
                        (int)clamp(floor(own.y), -1000, grid->height + 1000) };
}

static bool erases(const editor *ed)
{
    return ed->tool == TOOL_ERASER || ed->ui.input.shift;
}

static bool picks(const editor *ed)
{
    return ed->tool == TOOL_PICKER || ed->ui.input.alt;
}

static void paint_to(editor *ed, tile_cell at)
{
    workspace *ws = ed->ws;
    scratch_mark mark = scratch_save(&ws->space);
    tile_symbol symbol = erases(ed) ? EMPTY_TILE : ed->brush;
    tile_sheet sheet;
    if (!tile_sheet_open(ws, ed->map, &sheet)) {
        ed->drag.kind = GESTURE_NONE;
    } else if (picks(ed)) {
        ed->brush = tile_sheet_get(&sheet, at);
        ed->tool = ed->tool == TOOL_PICKER ? TOOL_BRUSH : ed->tool;
        ed->drag.kind = GESTURE_NONE;
    } else {
        if (ed->tool == TOOL_FILL) {
            tile_sheet_fill(&sheet, at, symbol, ws->memory);
        } else {
            (ed->tool == TOOL_RECTANGLE ? tile_sheet_rect : tile_sheet_line)(&sheet, ed->drag.cell,
                                                                             at, symbol);
        }
        tile_sheet_store(ws, &sheet);
        if (!tile_sheet_holds(&sheet, at) && ed->ui.pressed[GUI_LEFT]) {
            workspace_tell(ws, "That is outside the map. 'Resize map...' makes room.");
        }
    }
    ed->drag.cell = at;
    scratch_rewind(&ws->space, mark);
}

// To say why nothing can be painted.
static spot any_map(const workspace *ws)
{
    const pool *maps = world_pool(ws->view.w, &tilemap_type);
    return maps->count > 0 && ((const tilemap *)pool_at(maps, 0))->map
               ? entity_id(maps->entities[0])
               : 0;
}

void tile_tool_step(editor *ed)
{
    const gui *ui = &ed->ui;
    const tilemap *grid = tile_tool_map(ed);
    if (!grid) {
        if (ui->pressed[GUI_LEFT]) {
            tile_sheet_may_open(ed->ws, any_map(ed->ws));
        }
        return;
    }
    tile_cell at = cell_under(ed, grid);
    if (ui->pressed[GUI_LEFT]) {
        ed->drag.kind = GESTURE_TILES;
        ed->drag.cell = at;
    }
    bool moved = at.col != ed->drag.cell.col || at.row != ed->drag.cell.row;
    bool due = ed->tool == TOOL_RECTANGLE && !picks(ed)
                   ? ui->released[GUI_LEFT]
                   : ui->pressed[GUI_LEFT] || (moved && ed->tool != TOOL_FILL);
    if (ed->drag.kind == GESTURE_TILES && due) {
        paint_to(ed, at);
    }
}

void tile_tool_draw(editor *ed, const sight *seen, pen *brush)
{
    const tilemap *grid = tile_tool_map(ed);
    if (!grid) {
        return;
    }
    brush->color = (color){ 255, 255, 255, 200 };
    sight_outline(seen, brush, preview_entity(&ed->ws->view, ed->map));
    if (!ed->hovered && ed->drag.kind == GESTURE_NONE) {
        return;
    }
    draw_space space = map_space(ed);
    tile_cell to = cell_under(ed, grid);
    tile_cell from =
        ed->tool == TOOL_RECTANGLE && ed->drag.kind == GESTURE_TILES ? ed->drag.cell : to;
    double size = grid->tile_size;
    vec2 corners[4];
    draw_space_box(
        &space, (vec2){ min_of(from.col, to.col) * size, min_of(from.row, to.row) * size },
        (vec2){ (max_of(from.col, to.col) + 1) * size, (max_of(from.row, to.row) + 1) * size },
        corners);
    if (!erases(ed) && !picks(ed)) {
        const tileset *set = assets_tileset(ed->ws->source->cache, grid->tileset);
        const tile *kind = &set->tiles[tileset_find(set, ed->brush.text, strlen(ed->brush.text))];
        space.origin = draw_space_point(&space, (to.col + 0.5) * size, (to.row + 0.5) * size);
        thumbnail_draw_ghost(thumbnail_of_tile(ed, set, kind), brush->list, &space);
    }
    brush->color = erases(ed) ? ALARM : ACCENT;
    pen_polygon(brush, corners, 4, false);
    brush->color.a = 40;
    pen_polygon(brush, corners, 4, true);
}
