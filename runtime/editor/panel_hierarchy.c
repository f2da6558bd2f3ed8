#include "runtime/editor/editor.h"

// What the file itself lists is bright, and the rest is dim.
static color describe(void *context, entity e, char label[ENTITY_LABEL_SIZE])
{
    const editor *ed = context;
    preview *view = &ed->ws->view;
    spot id = entity_id(e);
    if (spot_part(id) == 0) {
        const char *prefab = view->roots.items[spot_root(id)].prefab;
        entity_label(view->w, e, view->is_prefab ? view->shown->path : prefab, label);
        return prefab ? INHERITED_INK : INK;
    }
    const subject *who = subject_of(view, id);
    const char *prefab = prefab_path_of(who->own);
    entity_label(view->w, e, prefab, label);
    return who->kind != SUBJECT_OWN ? FAINT_INK : prefab ? INHERITED_INK : INK;
}

static bool is_chosen(void *context, entity e)
{
    return selection_has(((const editor *)context)->ws, entity_id(e));
}

static void select_range(editor *ed, const tree_event *event)
{
    workspace *ws = ed->ws;
    int ends = 0;
    ws->selection.count = 0;
    for (int i = 0; i < event->row_count && ends < 2; i++) {
        ends += (event->rows[i] == event->e) + (entity_id(event->rows[i]) == ed->anchor);
        if (ends > 0) {
            array_push(ws->memory, &ws->selection, entity_id(event->rows[i]));
        }
    }
    selection_tidy(ws);
    if (ends < 2) { // The anchor is not in the list.
        selection_set(ws, &(spot){ entity_id(event->e) }, 1);
    }
}

static void follow(editor *ed, const tree_event *event)
{
    workspace *ws = ed->ws;
    const im_input *input = &ed->ui.input;
    spot id = entity_id(event->e);
    bool modified = input->shift || input->ctrl;
    if (event->action == TREE_DROPPED && !selection_has(ws, id)) {
        edit_reparent(ws, id,
                      event->side < 0   ? PLACE_BEFORE
                      : event->side > 0 ? PLACE_AFTER
                                        : PLACE_INSIDE);
    } else if (event->action == TREE_OPENED && !modified) {
        viewport_frame(ed);
    } else if (event->action == TREE_PRESSED && input->shift && id) {
        select_range(ed, event);
    } else if (event->action == TREE_PRESSED && input->ctrl) {
        selection_toggle(ws, ed->anchor = id);
    } else if (event->action == TREE_CLICKED
                   ? !modified
                   : event->action != TREE_DROPPED && !selection_has(ws, id)) {
        selection_set(ws, &id, 1); // A press on the selection may begin a drag of all of it.
        ed->anchor = id;
    }
    ed->revealed = event->action == TREE_DROPPED ? 0 : editor_first(ed);
}

void hierarchy_panel_show(editor *ed)
{
    workspace *ws = ed->ws;
    actions_show_button(ed, "Add an entity");
    if (ed->revealed != editor_first(ed)) {
        ed->revealed = editor_first(ed);
        ed->tree.reveal = preview_entity(&ws->view, ed->revealed);
    }
    tree_event event = entity_tree_show(
        &ed->tree, &ed->ui, &(tree_source){ ed, ws->view.w, describe, is_chosen, true });
    if (event.action != TREE_NOTHING) {
        follow(ed, &event);
    }
    if (event.action == TREE_ASKED) {
        im_open_popup("entity");
    }
    if (im_begin_popup("entity")) {
        actions_show_menu(ed, "Entity");
        im_end_popup();
    }
}
