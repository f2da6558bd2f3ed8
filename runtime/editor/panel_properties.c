// The first of the selection, or else the scene. An edit goes to all of the selection.
#include "runtime/editor/properties.h"

#include "engine/ecs/labels.h"

void properties_request(property_sheet *page, request_kind kind, const char *section,
                        const char *key, const value *item)
{
    gui *ui = &page->ed->ui;
    page->wanted = (request){ kind, section ? gui_format(ui, "%s", section) : NULL,
                              key ? gui_format(ui, "%s", key) : NULL,
                              item ? value_copy_to(&ui->space, item) : VALUE_OF_NULL };
}

static void carry_out(property_sheet *page)
{
    workspace *ws = page->ed->ws;
    const request *r = &page->wanted;
    switch (r->kind) {
    case REQUEST_SET:
        edit_set(ws, r->section, r->key, &r->item);
        break;
    case REQUEST_REVERT:
        edit_revert(ws, r->section, r->key);
        break;
    case REQUEST_APPLY:
        edit_apply(ws, editor_first(page->ed), r->section, r->key);
        break;
    case REQUEST_ADD_COMPONENT:
    case REQUEST_REMOVE_COMPONENT:
        (r->kind == REQUEST_ADD_COMPONENT ? edit_add_component : edit_remove_component)(ws,
                                                                                        r->section);
        break;
    case REQUEST_ADD_NAME:
    case REQUEST_REMOVE_NAME:
        (r->kind == REQUEST_ADD_NAME ? edit_add_name : edit_remove_name)(ws, r->section, r->key);
        break;
    case REQUEST_SETTING:
        edit_setting(ws, r->key, r->item.kind == VALUE_NULL ? NULL : &r->item);
        break;
    case REQUEST_OPEN:
        workspace_show(ws, r->key);
        break;
    case REQUEST_NONE:
        break;
    }
}

static void show_scene(property_sheet *page)
{
    static const field settings[] = {
        { "background", "The colour behind everything.", FIELD_COLOR },
        { "gravity", "[x, y], in place of the game's.", FIELD_LIST },
        { "y_sort", "The values of z that are drawn in order of y, such as [10].", FIELD_LIST },
        { "actions", "Actions of the scene's own, as in game.json.", FIELD_LIST },
    };
    editor *ed = page->ed;
    const preview *view = &ed->ws->view;
    im_text(ACCENT, view->shown->path);
    if (!view->readable) {
        im_paragraph(ALARM,
                     gui_format(&ed->ui, "Line %d: %s", view->fault.line, view->fault.message));
        im_paragraph(INK, "Mend this in your text editor. It is shown as soon as it is saved.");
        return;
    }
    for (const field *f = settings; !view->is_prefab && f < settings + COUNT_OF(settings); f++) {
        const value *given = preview_setting(view, f->name);
        field_row row = { view->source,
                          view->w,
                          "scene",
                          f,
                          given                    ? *given
                          : f->kind == FIELD_COLOR ? VALUE_OF_TEXT("#00000000")
                                                   : VALUE_OF_NULL,
                          given ? INK : FAINT_INK };
        value item;
        diag err;
        row_result result = field_row_show(&ed->ui, &row, &item, &err);
        if (result == ROW_CHANGED) {
            bool is_empty = item.kind == VALUE_LIST && item.count == 0;
            properties_request(page, REQUEST_SETTING, NULL, f->name, is_empty ? NULL : &item);
        } else if (result == ROW_REFUSED) {
            workspace_refuse(ed->ws, "%s", err.message);
        }
    }
    im_separator();
    im_paragraph(
        FAINT_INK,
        "Select an entity to see its values. The colour of a name says where its value is from:");
    im_paragraph(FAINT_INK, "  the default");
    im_paragraph(INHERITED_INK, "  a prefab");
    im_paragraph(INK, "  this file");
    im_paragraph(ACCENT, "  this file, over a prefab");
}

static void show_name(property_sheet *page)
{
    gui *ui = &page->ed->ui;
    const char *name = labels_name(page->ed->ws->view.w, page->e);
    field_row_name(ui, "name", "name",
                   value_get(page->who->own, "name") ? INK
                   : name                            ? INHERITED_INK
                                                     : FAINT_INK);
    im_same_line();
    im_width(-1);
    im_begin_disabled(page->who->kind != SUBJECT_OWN);
    const char *typed = im_entry("name", name ? name : "", "");
    im_end_disabled();
    if (typed) {
        properties_request(page, *typed ? REQUEST_SET : REQUEST_REVERT, NULL, "name",
                           &VALUE_OF_TEXT(typed));
    }
}

static void show_prefab(property_sheet *page)
{
    const origin *from = world_get(page->ed->ws->view.w, page->e, &origin_type);
    const subject *instance = page->locked ? NULL : subject_instance(page->who);
    const value *of_tile = from && from->stood_for ? &from->stood_for->spawn : NULL;
    const char *prefab = prefab_path_of(instance ? instance->own : of_tile);
    if (prefab) {
        char stem[ENTITY_LABEL_SIZE];
        field_row_name(&page->ed->ui, "prefab",
                       instance && instance != page->who ? "part of" : "prefab", INHERITED_INK);
        im_same_line();
        if (im_button(gui_format(&page->ed->ui, "Open %s", path_stem(prefab, stem)), false)) {
            properties_request(page, REQUEST_OPEN, NULL, prefab, NULL);
        }
        im_tip(prefab);
    }
}

static void show_tags(property_sheet *page)
{
    gui *ui = &page->ed->ui;
    value tags = labels_tags(page->ed->ws->view.w, page->e, &ui->space);
    field_row_name(ui, "tags", "tags",
                   value_get(page->who->own, "tags") ? INK
                   : tags.count                      ? INHERITED_INK
                                                     : FAINT_INK);
    im_same_line();
    im_width(-1);
    im_begin_disabled(page->locked);
    const char *typed = im_entry("new tag", "", "Add a tag");
    im_end_disabled();
    if (typed) {
        properties_request(page, REQUEST_ADD_NAME, "tags", typed, NULL);
    }
    properties_show_names(page, "tags", &tags);
}

static void show_entity(property_sheet *page)
{
    editor *ed = page->ed;
    char label[ENTITY_LABEL_SIZE];
    int others = ed->ws->selection.count - 1;
    entity_label(ed->ws->view.w, page->e, prefab_path_of(page->who->own), label);
    im_text(ACCENT, gui_format(&ed->ui, others ? "%s, and %d more" : "%s", label, others));
    if (page->locked) {
        im_paragraph(FAINT_INK, gui_format(&ed->ui, "It %s.", subject_excuse(page->who)));
    }
    im_begin_scroller("fields", 0);
    show_name(page);
    show_prefab(page);
    show_tags(page);
    properties_show_components(page);
    im_end_scroller();
}

void properties_panel_show(editor *ed)
{
    property_sheet page = { ed };
    spot id = editor_first(ed);
    if (id && subject_of(&ed->ws->view, id)->kind == SUBJECT_TILE) {
        actions_show_button(ed, "Turn tile into entity");
        id = editor_first(ed);
    }
    if (id) {
        page = (property_sheet){ ed, subject_of(&ed->ws->view, id),
                                 preview_entity(&ed->ws->view, id) };
        page.locked = !subject_is_editable(page.who);
        show_entity(&page);
    } else {
        show_scene(&page);
    }
    carry_out(&page);
}
