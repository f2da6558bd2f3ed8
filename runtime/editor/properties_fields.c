// The rows of an entity's components and scripts. They come from field tables and from what scripts
// declare, so nothing here knows any component.
#include "runtime/editor/properties.h"

#include "engine/scene/fields.h"
#include "runtime/packer.h"

static double button_room(const gui *ui)
{
    return im_measure("*").x + 19 * ui->scale;
}

static void show_choices(property_sheet *page, const char *section, const char *key,
                         const value *inherited)
{
    gui *ui = &page->ed->ui;
    const subject *instance = subject_instance(page->who);
    const char *id = gui_format(ui, "%s.%s", section, key);
    im_same_line();
    if (im_icon_button(gui_format(ui, "%s menu", id), "*")) {
        im_open_popup(gui_format(ui, "%s choices", id));
    }
    im_tip(instance ? "Revert it, or apply it to the prefab" : "Revert it");
    if (!im_begin_popup(gui_format(ui, "%s choices", id))) {
        return;
    }
    if (im_option(inherited ? "Revert to the prefab's value" : "Revert to the default", false)) {
        properties_request(page, REQUEST_REVERT, section, key, NULL);
    }
    if (instance &&
        im_option(gui_format(ui, "Apply to %s", prefab_path_of(instance->own)), false)) {
        properties_request(page, REQUEST_APPLY, section, key, NULL);
    }
    im_end_popup();
}

// A row whose ink says where its value comes from. `usual` is what it has when no file gives any.
static void show_field(property_sheet *page, const char *section, const field *f, value usual)
{
    editor *ed = page->ed;
    const preview *view = &ed->ws->view;
    const value *own = subject_own(page->who, section, f->name);
    const value *given = subject_given(view, page->who->plan, section, f->name);
    const value *inherited = subject_given(view, page->who->base, section, f->name);
    bool is_dragged = view->stale && strcmp(section, "transform") == 0; // The text lags behind.
    field_row row = { view->source,
                      view->w,
                      section,
                      f,
                      given && !is_dragged ? *given : usual,
                      own && inherited ? ACCENT
                      : own            ? INK
                      : given          ? INHERITED_INK
                                       : FAINT_INK,
                      page->locked,
                      button_room(&ed->ui),
                      ed->ws->selection.count > 1 };
    value item;
    diag err;
    row_result result = field_row_show(&ed->ui, &row, &item, &err);
    if (result == ROW_CHANGED) {
        properties_request(page,
                           item.kind == VALUE_NULL && !inherited ? REQUEST_REVERT : REQUEST_SET,
                           section, f->name, &item);
    } else if (result == ROW_REFUSED) {
        workspace_refuse(ed->ws, "%s", err.message);
    }
    if (own && !page->locked) {
        show_choices(page, section, f->name, inherited);
    }
}

// One with a fault is not in the preview, and is shown so that it can be mended.
static value usual_value(const property_sheet *page, const component_type *type, const field *f)
{
    world *w = page->ed->ws->view.w;
    scratch *space = &page->ed->ui.space;
    const void *data = world_get(w, page->e, type);
    if (!data && f->get) {
        return VALUE_OF_NULL;
    }
    data = data ? data : type->defaults ? type->defaults : scratch_alloc(space, type->size);
    return field_read(w, page->e, f, data, space);
}

static void show_component(property_sheet *page, const component_type *type, bool may_go)
{
    bool removed = false;
    bool open = im_heading(type->name, may_go ? &removed : NULL);
    im_tip(type->doc);
    if (removed) {
        properties_request(page, REQUEST_REMOVE_COMPONENT, type->name, NULL, NULL);
    }
    for (const field *f = type->fields; open && f->name; f++) {
        if (!(f->flags & (FIELD_READ_ONLY | FIELD_FOR_DUMPS))) {
            show_field(page, type->name, f, usual_value(page, type, f));
        }
    }
}

static bool is_given(const property_sheet *page, int type)
{
    return page->who->plan && page->who->plan->components[type].fields;
}

static void show_additions(property_sheet *page)
{
    const workspace *ws = page->ed->ws;
    const component_type *const *types = ws->source->types;
    if (im_button("Add a component...", false)) {
        im_open_popup("components");
    }
    im_same_line();
    if (im_button("Add a script...", false)) {
        im_open_popup("scripts");
    }
    if (im_begin_popup("components")) {
        for (int i = 1; types[i]; i++) {
            if (!types[i]->internal && !is_given(page, i)) {
                if (im_option(types[i]->name, false)) {
                    properties_request(page, REQUEST_ADD_COMPONENT, types[i]->name, NULL, NULL);
                }
                im_tip(types[i]->doc);
            }
        }
        im_end_popup();
    }
    if (im_begin_popup("scripts")) {
        im_text(FAINT_INK, "Lua files outside lib/, tests/ and pack.exclude");
        for (const game_file *file = ws->files; file < ws->files + ws->file_count; file++) {
            if (file->kind == FILE_LUA && strncmp(file->path, "lib/", 4) != 0 &&
                !packer_leaves_out(ws->source, file->path) && im_option(file->path, false)) {
                properties_request(page, REQUEST_ADD_NAME, "scripts", file->path, NULL);
            }
        }
        im_end_popup();
    }
}

void properties_show_names(property_sheet *page, const char *list, const value *all)
{
    gui *ui = &page->ed->ui;
    const value *own = value_get(page->who->own, list);
    for (const value *name = all->items; name && name < all->items + all->count; name++) {
        bool is_own = false;
        for (int i = 0; own && own->kind == VALUE_LIST && i < own->count; i++) {
            is_own |= value_equal(&own->items[i], name);
        }
        im_area line = im_blank(gui_format(ui, "%s %s", list, name->text),
                                (vec2){ im_room().width - button_room(ui), im_row_height() });
        im_tip(name->text);
        im_draw_text((vec2){ line.place.x + 12 * ui->scale, line.place.y + 3 * ui->scale },
                     line.place.width - 12 * ui->scale, is_own ? INK : INHERITED_INK, name->text);
        if (is_own) {
            im_same_line();
            if (im_icon_button(gui_format(ui, "remove %s", name->text), "x")) {
                properties_request(page, REQUEST_REMOVE_NAME, list, name->text, NULL);
            }
        }
    }
}

// A default of false takes anything, so it may also be typed in.
static void show_property(property_sheet *page, const char *name, const value *usual)
{
    const value *given = subject_given(&page->ed->ws->view, page->who->plan, "properties", name);
    field guessed = field_row_guess(name, given ? given : usual);
    guessed.kind = usual->kind == VALUE_BOOL && !usual->flag ? FIELD_LIST : guessed.kind;
    show_field(page, "properties", &guessed, *usual);
}

static void show_scripts(property_sheet *page)
{
    const blueprint *plan = page->who->plan;
    if (!plan || plan->scripts.count + plan->properties.count == 0 ||
        !im_heading("scripts", NULL)) {
        return;
    }
    properties_show_names(page, "scripts", &plan->scripts);
    declaration known = plan->scripts.count > 0 ? *declaration_of_scripts(page->ed, &plan->scripts)
                                                : (declaration){ 0 };
    if (known.fault) {
        im_paragraph(ALARM, known.fault);
    }
    for (int i = 0; i < known.properties.count; i++) {
        show_property(page, known.properties.members[i].key, &known.properties.members[i].value);
    }
    // Those that nothing declares are shown too, so that they can be reverted.
    for (int i = 0; i < plan->properties.count; i++) {
        const member *one = &plan->properties.members[i];
        if (!value_get(&known.properties, one->key)) {
            show_property(page, one->key, &one->value);
        }
    }
}

void properties_show_components(property_sheet *page)
{
    const world *w = page->ed->ws->view.w;
    if (!page->locked) {
        show_additions(page);
    }
    show_component(page, w->pools[0].type, false);
    show_scripts(page);
    for (int i = 1; i < w->pool_count; i++) {
        if (!w->pools[i].type->internal && (is_given(page, i) || pool_get(&w->pools[i], page->e))) {
            show_component(page, w->pools[i].type, !page->locked && is_given(page, i));
        }
    }
}
