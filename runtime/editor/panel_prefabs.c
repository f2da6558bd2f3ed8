#include "runtime/editor/editor.h"

static void show_prefab(editor *ed, const char *path)
{
    gui *ui = &ed->ui;
    char name[ENTITY_LABEL_SIZE];
    double side = 76 * ui->scale, line = 15 * ui->scale;
    im_area cell = thumbnail_show(ed, path, (vec2){ side, 56 * ui->scale + line },
                                  ed->tool == TOOL_PLACE && strcmp(path, ed->prefab) == 0);
    path_stem(path, name);
    im_tip(gui_format(ui, "%s\nClick to place it, or double-click to edit it.", path));
    rect box = cell.place;
    if (bounds_meet(bounds_of_rect(box), bounds_of_rect(im_visible()))) {
        thumbnail_fill(ed, thumbnail_of_prefab(ed, path),
                       (rect){ box.x + 2, box.y + 3, box.width - 4, box.height - line - 4 });
        im_draw_text((vec2){ box.x + max_of(floor((side - im_measure(name).x) / 2), 2),
                             box.y + box.height - line },
                     side - 4, INK, name);
    }
    if (cell.pressed_twice) {
        editor_use_tool(ed, TOOL_SELECT);
        workspace_show(ed->ws, path);
    } else if (cell.pressed) {
        editor_use_tool(ed, TOOL_PLACE);
        snprintf(ed->prefab, sizeof ed->prefab, "%s", path);
        ed->carries_prefab = true;
    }
}

static void show_bare_placing(editor *ed)
{
    im_same_line();
    if (im_button("Add it with no position", false)) {
        edit_place_prefab(ed->ws, ed->prefab, NULL);
        editor_use_tool(ed, TOOL_SELECT);
    }
    im_tip("For a backdrop, a HUD, or something that is only a script");
}

void prefab_panel_show(editor *ed)
{
    const workspace *ws = ed->ws;
    int count = 0;
    im_width(200 * ed->ui.scale);
    im_line("search prefabs", ed->prefab_search, sizeof ed->prefab_search, "Search", NULL);
    im_same_line();
    actions_show_button(ed, "Make a prefab...");
    if (ed->tool == TOOL_PLACE) {
        show_bare_placing(ed);
    }
    im_begin_scroller("prefabs", 0);
    for (const game_file *file = ws->files; file < ws->files + ws->file_count; file++) {
        const char *shown = strncmp(file->path, "prefabs/", 8) == 0 ? file->path + 8 : file->path;
        if (file->kind == FILE_PREFAB && text_matches(shown, ed->prefab_search)) {
            show_prefab(ed, file->path);
            count++;
        }
    }
    if (count == 0) {
        im_paragraph(FAINT_INK,
                     ed->prefab_search[0]
                         ? "No prefab has that in its name."
                         : "This game has no prefabs yet. Select an entity, and make one of it.");
    }
    im_end_scroller();
}
