// The questions that must be answered before anything else is done.
#include "runtime/editor/editor.h"

#include <stdlib.h>

// Each shows its text and its buttons, and returns whether it is over.
typedef bool dialog_body(editor *ed);

static bool answer(const char *label, bool is_default)
{
    bool chosen = im_button(label, is_default);
    im_same_line();
    return chosen;
}

static bool cancelled(const editor *ed)
{
    return im_button("Cancel", false) || ed->ui.key == SDLK_ESCAPE;
}

static bool entered(const editor *ed)
{
    return ed->ui.key == SDLK_RETURN || ed->ui.key == SDLK_KP_ENTER;
}

static bool show_recover(editor *ed)
{
    workspace *ws = ed->ws;
    im_paragraph(INK, "The editor was stopped with unsaved work in:");
    for (int i = 0; i < ws->spare.found.count; i++) {
        const recovered_file *file = &ws->spare.found.items[i];
        const draft *d = workspace_draft(ws, file->path, true);
        bool is_newer = d && recovery_hash(d->saved) != file->base;
        im_paragraph(ACCENT, gui_format(&ed->ui, "  %s%s", file->path,
                                        is_newer ? ", which has changed since" : ""));
    }
    bool restores = answer("Restore it", true) || entered(ed);
    if (!restores && !im_button("Throw it away", false)) {
        return false;
    }
    workspace_recover(ws, restores);
    return true;
}

static bool show_conflict(editor *ed)
{
    draft *d = workspace_conflict(ed->ws);
    im_paragraph(INK, gui_format(&ed->ui,
                                 "%s has changed on the disk, and has unsaved changes here too. "
                                 "Whichever you choose, Undo brings back the other.",
                                 d->path));
    bool keeps_ours = answer("Keep mine", false);
    if (!keeps_ours && !im_button("Take the disk's", false)) {
        return false;
    }
    workspace_resolve(ed->ws, d, keeps_ours);
    return true;
}

static bool show_quit(editor *ed)
{
    workspace *ws = ed->ws;
    im_paragraph(INK, "These have changes that are not saved:");
    for (int i = 0; i < ws->drafts.count; i++) {
        if (draft_is_unsaved(ws->drafts.items[i])) {
            im_paragraph(ACCENT, gui_format(&ed->ui, "  %s", ws->drafts.items[i]->path));
        }
    }
    if (answer("Save and quit", true) || entered(ed)) {
        editor_save(ed);
        ed->done = !workspace_is_unsaved(ws);
        return true;
    }
    ed->done = ed->discards = answer("Quit without saving", false);
    return cancelled(ed) || ed->done;
}

static bool show_not_saved(editor *ed)
{
    im_paragraph(ALARM, ed->ws->notice);
    im_paragraph(
        INK, "Your work is still here, and the file is as it was. Mend the cause, and save again.");
    if (answer("Try again", false)) {
        return workspace_save(ed->ws);
    }
    return im_button("Close", true) || entered(ed) || ed->ui.key == SDLK_ESCAPE;
}

// A bare name goes in the usual folder.
static bool show_new_file(editor *ed, const char *folder, bool (*make)(workspace *, const char *))
{
    if (im_is_new() || ed->refocuses) {
        im_focus_next();
    }
    im_width(-1);
    bool confirmed = im_line("new name", ed->typed, sizeof ed->typed, "A name", NULL);
    size_t length = strlen(ed->typed);
    bool has_ending = length >= 5 && strcmp(ed->typed + length - 5, ".json") == 0;
    const char *path = gui_format(&ed->ui, "%s%s%s", strchr(ed->typed, '/') ? "" : folder,
                                  ed->typed, has_ending ? "" : ".json");
    im_paragraph(FAINT_INK, length ? gui_format(&ed->ui, "It will be saved as %s", path) : " ");
    if (ed->refusal[0]) {
        im_paragraph(ALARM, ed->refusal);
    }
    ed->refocuses = answer("Create", true) || confirmed;
    if (ed->refocuses && length > 0) {
        if (make(ed->ws, path)) {
            return true;
        }
        snprintf(ed->refusal, sizeof ed->refusal, "%s", ed->ws->notice);
    }
    return cancelled(ed);
}

static bool show_new_scene(editor *ed)
{
    return show_new_file(ed, "scenes/", edit_new_scene);
}

static bool show_new_prefab(editor *ed)
{
    return show_new_file(ed, "prefabs/", edit_make_prefab);
}

static void show_margin(editor *ed, const char *side, int *cells)
{
    im_text(INK, side);
    im_same_line();
    im_width(48 * ed->ui.scale);
    const char *typed =
        im_entry(gui_format(&ed->ui, "add %s", side), gui_format(&ed->ui, "%d", *cells), "");
    *cells =
        typed ? (int)clamp((double)strtol(typed, NULL, 10), -TILEMAP_CELL_LIMIT, TILEMAP_CELL_LIMIT)
              : *cells;
    im_same_line();
}

static bool show_resize(editor *ed)
{
    const tilemap *grid = tile_tool_map(ed);
    tile_margins *added = &ed->margins;
    if (!grid) {
        return true;
    }
    im_paragraph(INK, "Cells to add on each side. A negative number takes them away.");
    show_margin(ed, "left", &added->left);
    show_margin(ed, "right", &added->right);
    show_margin(ed, "top", &added->top);
    show_margin(ed, "bottom", &added->bottom);
    im_text(INK, "");
    im_paragraph(FAINT_INK, gui_format(&ed->ui, "From %d by %d to %d by %d.", grid->width,
                                       grid->height, grid->width + added->left + added->right,
                                       grid->height + added->top + added->bottom));
    if (ed->refusal[0]) {
        im_paragraph(ALARM, ed->refusal);
    }
    if (answer("Resize", true) || entered(ed)) {
        if (edit_resize_map(ed->ws, ed->map, *added)) {
            return true;
        }
        snprintf(ed->refusal, sizeof ed->refusal, "%s", ed->ws->notice);
    }
    return cancelled(ed);
}

static const struct {
    const char *title;
    dialog_body *show;
} dialogs[] = {
    [DIALOG_RECOVER] = { "Recover unsaved work", show_recover },
    [DIALOG_CONFLICT] = { "Changed in two places", show_conflict },
    [DIALOG_QUIT] = { "Quit", show_quit },
    [DIALOG_NOT_SAVED] = { "Not saved", show_not_saved },
    [DIALOG_NEW_SCENE] = { "New scene", show_new_scene },
    [DIALOG_NEW_PREFAB] = { "Make a prefab of the selection", show_new_prefab },
    [DIALOG_RESIZE] = { "Resize the map", show_resize },
};

void dialogs_ask(editor *ed, dialog which)
{
    if (which == DIALOG_NEW_PREFAB && !editor_first(ed)) {
        workspace_refuse(ed->ws, "First select what the prefab is to be made of");
    } else if (which != DIALOG_RESIZE || tile_sheet_may_open(ed->ws, ed->map)) {
        ed->asking = which;
        ed->typed[0] = ed->refusal[0] = '\0';
        ed->margins = (tile_margins){ 0 };
    }
}

void dialogs_show(editor *ed)
{
    // A conflict waits its turn, or its buttons could take a click that was meant for others.
    dialog which = ed->ws->spare.found.count > 0                             ? DIALOG_RECOVER
                   : ed->asking == DIALOG_NONE && workspace_conflict(ed->ws) ? DIALOG_CONFLICT
                                                                             : ed->asking;
    if (which == DIALOG_NONE || ed->done || !im_begin_dialog(dialogs[which].title)) {
        return;
    }
    if (dialogs[which].show(ed)) {
        ed->asking = ed->asking == which ? DIALOG_NONE : ed->asking;
        im_close_popup();
    }
    im_end_popup();
}
