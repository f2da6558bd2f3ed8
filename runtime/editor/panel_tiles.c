#include "runtime/editor/editor.h"

#define NEW_MAP "Add a map..."

// Twice as wide as the game's view, and a little higher.
static void add_map(editor *ed, const char *path)
{
    workspace *ws = ed->ws;
    scratch *space = &ed->ui.space;
    diag err;
    asset_id id = assets_load(ws->source->cache, ASSET_TILESET, path, (source_pos){ path }, &err);
    if (!id) {
        workspace_report(ws, &err);
        return;
    }
    double size = assets_tileset(ws->source->cache, id)->tile_size;
    size_t width = (size_t)clamp(ceil(2 * ed->flat_view.x / size), 1, 200);
    value rows = value_list(space, (int)clamp(ceil(ed->flat_view.y / size), 1, 200));
    for (int i = 0; i < rows.count; i++) {
        rows.items[i] = VALUE_OF_TEXT(memset(scratch_alloc(space, width + 1), '.', width));
    }
    value source = value_object(space, 2), cells = value_object(space, 2);
    value_put(&cells, "tileset", VALUE_OF_TEXT(path));
    value_put(&cells, "rows", rows);
    value_put(&source, "name", VALUE_OF_TEXT(ed->map ? "layer" : "map"));
    value_put(&source, "tilemap", cells);
    if (edit_create(ws, 0, &source)) {
        editor_use_tool(ed, TOOL_BRUSH);
        ed->grid = size / 2;
        ed->shows_screen = false;
    }
}

static void show_new_map(editor *ed)
{
    const workspace *ws = ed->ws;
    if (im_button(NEW_MAP, false)) {
        im_open_popup("tilesets");
    }
    if (!im_begin_popup("tilesets")) {
        return;
    }
    int count = 0;
    for (const game_file *file = ws->files; file < ws->files + ws->file_count; file++) {
        count += file->kind == FILE_TILESET;
        if (file->kind == FILE_TILESET && im_option(file->path, false)) {
            add_map(ed, file->path);
        }
    }
    if (count == 0) {
        im_text(FAINT_INK, "This game has no tileset file to make one from.");
    }
    im_end_popup();
}

static const char *describe_tile(editor *ed, const tile *kind)
{
    static const char *const collisions[] = { "", ", solid", ", one-way", ", a slope",
                                              ", a trigger" };
    const char *prefab = prefab_path_of(&kind->spawn);
    const char *text = gui_format(&ed->ui, "'%s'%s%s", kind->symbol, collisions[kind->collision],
                                  kind->joins ? ", joins its neighbours" : "");
    for (int i = 0; i < kind->tags.count; i++) {
        text = gui_format(&ed->ui, "%s, tagged %s", text, kind->tags.items[i].text);
    }
    return kind->spawn.kind == VALUE_NULL
               ? text
               : gui_format(&ed->ui, "%s, makes %s", text, prefab ? prefab : "an entity");
}

static void show_tile(editor *ed, const tileset *set, const tile *kind)
{
    double side = 40 * ed->ui.scale, margin = 4 * ed->ui.scale;
    im_area cell =
        thumbnail_show(ed, gui_format(&ed->ui, "tile %s", kind->symbol), (vec2){ side, side },
                       tile_symbol_equal(ed->brush, tile_symbol_of(kind)));
    im_tip(describe_tile(ed, kind));
    bounds box = bounds_of_rect(cell.place);
    if (bounds_meet(box, bounds_of_rect(im_visible()))) {
        const thumbnail *picture = thumbnail_of_tile(ed, set, kind);
        if (picture->count > 0) {
            thumbnail_fill(ed, picture, rect_of_bounds(bounds_grow(box, -margin)));
        } else {
            im_draw_text((vec2){ box.low.x + side / 2 - margin, box.low.y + side / 3 }, side, INK,
                         kind->symbol);
        }
    }
    if (cell.pressed) {
        ed->brush = tile_symbol_of(kind);
        editor_use_tool(ed, ed->tool == TOOL_RECTANGLE || ed->tool == TOOL_FILL ? ed->tool
                                                                                : TOOL_BRUSH);
    }
}

// Stays on the line if it has room for a button with this label, as a narrow window may not.
static void continue_line(const editor *ed, const char *label)
{
    rect below = im_room();
    im_same_line();
    if (im_room().width < im_measure(label).x + 12 * ed->ui.scale) {
        im_move_to((vec2){ below.x, below.y });
    }
}

void tile_panel_show(editor *ed)
{
    static const char *const buttons[] = { "Brush", "Eraser", "Rectangle",
                                           "Fill",  "Picker", "Resize map..." };
    for (int i = 0; i < COUNT_OF(buttons) && tile_tool_map(ed); i++) {
        actions_show_button(ed, buttons[i]);
        continue_line(ed, i + 1 < COUNT_OF(buttons) ? buttons[i + 1] : NEW_MAP);
    }
    show_new_map(ed);
    const preview *view = &ed->ws->view;
    const tilemap *grid = tile_tool_map(ed);
    if (!grid) {
        im_paragraph(
            FAINT_INK,
            world_pool(view->w, &tilemap_type)->count > 0
                ? "A map from Tiled or LDtk is changed there. It is shown anew when it is saved."
                : "There is no map to paint on yet.");
        return;
    }
    char label[ENTITY_LABEL_SIZE];
    im_same_line();
    im_text(FAINT_INK, gui_format(&ed->ui, "%s: %d by %d",
                                  entity_label(view->w, preview_entity(view, ed->map), NULL, label),
                                  grid->width, grid->height));
    const tileset *set = assets_tileset(ed->ws->source->cache, grid->tileset);
    im_begin_scroller("palette", 0);
    for (int i = 1; i < set->tile_count; i++) {
        show_tile(ed, set, &set->tiles[i]);
    }
    im_end_scroller();
}
