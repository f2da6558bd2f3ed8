// The menus and buttons along the top of the window, and the line along its bottom.
#include "runtime/editor/editor.h"

#include <stdlib.h>

static const char *const hints[] = {
    [TOOL_SELECT] =
        "Click or drag to select; Shift adds. Double-click for what lies below. Right-drag pans.",
    [TOOL_ROTATE] = "Drag to turn the selection.",
    [TOOL_SCALE] = "Drag to scale the selection, or drag a handle to stretch it.",
    [TOOL_COLLIDER] =
        "Drag a handle. In a polygon, a faint one adds a point, and a double click takes one away.",
    [TOOL_BRUSH] = "Drag to paint. Shift erases, and Alt picks a tile.",
    [TOOL_ERASER] = "Drag to erase.",
    [TOOL_RECTANGLE] = "Drag out a rectangle. Shift erases.",
    [TOOL_FILL] = "Click to fill. Shift erases.",
    [TOOL_PICKER] = "Click a tile to paint with it.",
    [TOOL_PLACE] = "Click to place it. Escape ends.",
    [TOOL_PLAY] = "Click where the player is to start.",
};

static const char *marked_path(editor *ed, const char *path)
{
    const draft *d = workspace_find_draft(ed->ws, path);
    return gui_format(&ed->ui, "%s%s", path, d && draft_is_unsaved(d) ? " *" : "");
}

static void show_files(editor *ed)
{
    workspace *ws = ed->ws;
    im_width(220 * ed->ui.scale);
    if (!im_begin_choice("file", marked_path(ed, ws->shown->path))) {
        return;
    }
    for (file_kind kind = FILE_SCENE; kind <= FILE_PREFAB; kind++) {
        im_text(FAINT_INK, kind == FILE_SCENE ? "Scenes" : "Prefabs");
        for (const game_file *file = ws->files; file < ws->files + ws->file_count; file++) {
            if (file->kind == kind &&
                im_option(marked_path(ed, file->path), strcmp(file->path, ws->shown->path) == 0)) {
                workspace_show(ws, file->path);
            }
        }
    }
    im_end_choice();
}

static void show_buttons(editor *ed, const char *const *names)
{
    im_same_line();
    im_blank("gap", (vec2){ 6 * ed->ui.scale, 1 });
    for (; *names; names++) {
        im_same_line();
        actions_show_button(ed, *names);
    }
}

static void show_grid_size(editor *ed)
{
    im_same_line();
    im_width(44 * ed->ui.scale);
    const char *typed = im_entry("grid size", gui_format(&ed->ui, "%g", ed->grid), "");
    im_tip("The step that is snapped to, in pixels");
    double size = typed ? strtod(typed, NULL) : ed->grid;
    if (size >= 0.01 && size <= 1e6) {
        ed->grid = size;
    } else {
        workspace_refuse(ed->ws, "The grid's step must be from 0.01 to a million pixels, got '%s'",
                         typed);
    }
}

void top_bar_show(editor *ed, rect place)
{
    static const char *const menus[] = { "File", "Edit", "Entity", "View", "Tools", "Game" };
    im_begin_panel("top", place, true);
    if (im_begin_menu_bar()) {
        for (int i = 0; i < COUNT_OF(menus); i++) {
            if (im_begin_menu(menus[i])) {
                actions_show_menu(ed, menus[i]);
                im_end_menu();
            }
        }
        im_end_menu_bar();
    }
    show_files(ed);
    im_same_line();
    actions_show_button(ed, "Save");
    if (!ed->ws->view.is_prefab) {
        show_buttons(ed, (const char *const[]){ "Play", "Play from here", NULL });
    } else if (ed->last_scene && ed->last_scene->text.size > 0) {
        im_same_line();
        if (im_button("Back to the scene", false)) {
            workspace_show(ed->ws, ed->last_scene->path);
        }
    }
    show_buttons(ed, (const char *const[]){ "Move", "Rotate", "Scale", "Collider", NULL });
    show_buttons(ed, (const char *const[]){ "HUD", "Colliders", "Grid", "Snap", NULL });
    show_grid_size(ed);
    im_end_panel();
}

void status_bar_show(editor *ed, rect place)
{
    gui *ui = &ed->ui;
    const workspace *ws = ed->ws;
    vec2 at = viewport_pointer(ed);
    const char *where =
        !ed->hovered ? "" : gui_format(ui, "%.0f, %.0f   ", floor(at.x), floor(at.y));
    const char *figures = gui_format(ui, "%s%d of %d selected   %g%%", where, ws->selection.count,
                                     ws->view.w->alive_count, round(ed->zoom * 100));
    im_begin_panel("status", place, false);
    rect room = im_room();
    double width = im_measure(figures).x, y = room.y + 3 * ui->scale;
    im_blank("notice", (vec2){ room.width - width, im_row_height() });
    im_tip(ws->notice[0] ? ws->notice : NULL);
    im_draw_text((vec2){ room.x, y }, room.width - width - 12 * ui->scale,
                 !ws->notice[0]      ? FAINT_INK
                 : ws->notice_is_bad ? ALARM
                                     : INK,
                 ws->notice[0] ? ws->notice : hints[ed->tool]);
    im_draw_text((vec2){ room.x + room.width - width, y }, width, FAINT_INK, figures);
    im_end_panel();
}
