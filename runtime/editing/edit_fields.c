#include "runtime/editing/edits.h"

#include <string.h>

#include "engine/core/json.h"
#include "engine/core/sort.h"
#include "runtime/entity_label.h"

typedef struct field_edit {
    const char *section, *key;
    const value *item;
} field_edit;

bool edit_excuse(workspace *ws, spot id)
{
    const preview *view = &ws->view;
    char label[ENTITY_LABEL_SIZE];
    entity_label(view->w, preview_entity(view, id),
                 spot_part(id) == 0 ? view->roots.items[spot_root(id)].prefab : NULL, label);
    return workspace_refuse(ws, "'%s' %s", label, subject_excuse(subject_of(&ws->view, id)));
}

bool edit_may_name_child(workspace *ws, const subject *parent, const char *name)
{
    return !subject_inherits_child(parent, name) ||
           workspace_refuse(ws, "The parent's prefab gives it a child named '%s' already", name);
}

static void claim_all(workspace *ws, const spot *ids, int count)
{
    for (int i = 0; i < count; i++) { // While the text is still the preview's.
        subject_of(&ws->view, ids[i]);
    }
    for (int i = count - 1; i >= 0; i--) {
        const subject *who = subject_of(&ws->view, ids[i]);
        if (subject_is_editable(who) && !who->own) {
            subject_claim(who, &ws->shown->text);
        }
    }
    if (ws->view.revision != ws->shown->text.revision) {
        workspace_refresh(ws);
    }
}

bool edit_each(workspace *ws, const spot *ids, int count, bool claims, rewrite_fn *change,
               void *context)
{
    scratch_mark mark = scratch_save(&ws->space);
    if (claims) {
        claim_all(ws, ids, count);
    }
    sort_item *order = scratch_new(&ws->space, sort_item, 2 * count);
    int chosen = 0;
    for (int i = 0; i < count; i++) {
        const subject *who = subject_of(&ws->view, ids[i]);
        if (subject_is_editable(who) && who->own) {
            order[chosen++] = (sort_item){ who->place.start, (uint32_t)i };
        }
    }
    bool ok = chosen > 0 || count == 0 || edit_excuse(ws, ids[0]);
    sort_items(order, order + chosen, chosen);
    while (chosen-- > 0) {
        int index = (int)order[chosen].index;
        change(context, ws, subject_of(&ws->view, ids[index]), index);
    }
    scratch_rewind(&ws->space, mark);
    workspace_refresh(ws);
    return ok;
}

static bool edit_selection(workspace *ws, const char *label, bool claims, rewrite_fn *change,
                           field_edit edit)
{
    workspace_begin(ws, label);
    return edit_each(ws, ws->selection.items, ws->selection.count, claims, change, &edit);
}

static bool has_component(const workspace *ws, const blueprint *plan, const char *name)
{
    int index = blueprint_find_type(&ws->view.g->context, name);
    return index == 0 || (index > 0 && plan && plan->components[index].fields);
}

// The first one selected is the one that is shown, so only those like it have its properties.
static bool has_section(workspace *ws, const subject *who, const char *section)
{
    if (strcmp(section, "properties") != 0) {
        // One that another component needs is in no text.
        int index = blueprint_find_type(&ws->view.g->context, section);
        return has_component(ws, who->plan, section) ||
               (index > 0 &&
                pool_get(&ws->view.w->pools[index], preview_entity(&ws->view, who->id)));
    }
    const blueprint *first = subject_of(&ws->view, ws->selection.items[0])->plan;
    return first && value_equal(&first->scripts, &who->plan->scripts);
}

static void put_in(json_text *text, size_t object, const field_edit *edit)
{
    json_put(text, edit->section ? json_open(text, object, edit->section, "{}") : object, edit->key,
             edit->item);
}

static bool is_shape(const field_edit *edit)
{
    return edit->section && strcmp(edit->section, "collider") == 0 &&
           strcmp(edit->key, "shape") == 0;
}

static bool is_polygon(const value *shape)
{
    return value_is_same(shape, &VALUE_OF_TEXT("polygon"));
}

static const value *inherited_shape(const workspace *ws, const subject *who)
{
    return subject_given(&ws->view, who->base, "collider", "shape");
}

// A polygon must have points, so a new one starts as a triangle. No other shape has a use for them.
static void fit_points(workspace *ws, const subject *who, const value *shape)
{
    json_text *text = &ws->shown->text;
    size_t object = json_member(text->bytes, who->place.value, "collider").value;
    if (!is_polygon(shape)) {
        json_drop(text, object, "points");
    } else if (!subject_given(&ws->view, who->plan, "collider", "points")) {
        value points[] = { VALUE_OF_NUMBER(0), VALUE_OF_NUMBER(-8), VALUE_OF_NUMBER(8),
                           VALUE_OF_NUMBER(8), VALUE_OF_NUMBER(-8), VALUE_OF_NUMBER(8) };
        json_put(text, object, "points", &(value){ VALUE_LIST, COUNT_OF(points), .items = points });
    }
}

static void set_field(void *context, workspace *ws, const subject *who, int index UNUSED)
{
    const field_edit *edit = context;
    if (edit->section
            ? has_section(ws, who, edit->section)
            : who->kind == SUBJECT_OWN && edit_may_name_child(ws, who->parent, edit->item->text)) {
        put_in(&ws->shown->text, who->place.value, edit);
        if (is_shape(edit)) {
            fit_points(ws, who, edit->item);
        }
    }
}

// The value may be one of the preview's, which a claim would load anew.
static bool set_in(workspace *ws, const spot *ids, int count, field_edit edit)
{
    workspace_begin(ws, "change a value");
    edit.item = value_copy(ws->memory, edit.item);
    bool ok = edit_each(ws, ids, count, true, set_field, &edit);
    value_free(ws->memory, edit.item);
    return ok;
}

bool edit_set(workspace *ws, const char *section, const char *key, const value *item)
{
    return set_in(ws, ws->selection.items, ws->selection.count, (field_edit){ section, key, item });
}

bool edit_set_one(workspace *ws, spot id, const char *section, const char *key, const value *item)
{
    return set_in(ws, &id, 1, (field_edit){ section, key, item });
}

static void revert_field(void *context, workspace *ws, const subject *who, int index UNUSED)
{
    const field_edit *edit = context;
    json_text *text = &ws->shown->text;
    if (!edit->section) {
        // The name of an inherited child is what ties the text to it.
        if (who->kind == SUBJECT_OWN || strcmp(edit->key, "name") != 0) {
            json_drop(text, who->place.value, edit->key);
        }
    } else if (subject_own(who, edit->section, edit->key)) {
        json_drop(text, json_member(text->bytes, who->place.value, edit->section).value, edit->key);
        if (is_shape(edit)) {
            fit_points(ws, who, inherited_shape(ws, who));
        }
        if (strcmp(edit->section, "properties") == 0 ||
            has_component(ws, who->base, edit->section)) {
            json_drop_if_empty(text, who->place.value, edit->section);
        }
    }
}

bool edit_revert(workspace *ws, const char *section, const char *key)
{
    return edit_selection(ws, "revert", false, revert_field, (field_edit){ section, key });
}

bool edit_apply(workspace *ws, spot id, const char *section, const char *key)
{
    const subject *who = subject_of(&ws->view, id);
    const subject *instance = subject_is_editable(who) ? subject_instance(who) : NULL;
    field_edit edit = { section, key, subject_own(who, section, key) };
    if (!instance || !edit.item) {
        return workspace_refuse(ws, "Only an entity's own value can be applied, to its prefab");
    }
    draft *prefab = workspace_draft(ws, prefab_path_of(instance->own), false);
    if (!prefab) {
        return false;
    }
    diag err;
    const value *parsed =
        json_parse(prefab->text.bytes, prefab->text.size, prefab->path, &ws->view.space, &err);
    if (prefab == ws->shown || !parsed || parsed->kind != VALUE_OBJECT) {
        return workspace_refuse(ws, "'%s' has a fault: mend that first", prefab->path);
    }
    workspace_begin(ws, "apply to prefab");
    size_t object = subject_claim_in_prefab(who, &prefab->text);
    put_in(&prefab->text, object, &edit);
    field_edit points = { "collider", "points", subject_own(who, "collider", "points") };
    if (is_shape(&edit) && is_polygon(edit.item) && !is_polygon(inherited_shape(ws, who)) &&
        points.item) {
        put_in(&prefab->text, object, &points); // Or its other instances would have none.
    }
    workspace_tell(ws, "Applied to %s", prefab->path);
    return edit_each(ws, &id, 1, false, revert_field, &edit);
}

static void add_component(void *context, workspace *ws, const subject *who, int index UNUSED)
{
    const char *name = ((const field_edit *)context)->section;
    if (has_component(ws, who->plan, name)) {
        return;
    }
    if (has_component(ws, who->base, name)) {
        json_drop(&ws->shown->text, who->place.value, name);
    } else {
        json_open(&ws->shown->text, who->place.value, name, "{}");
    }
}

bool edit_add_component(workspace *ws, const char *name)
{
    return edit_selection(ws, "add a component", true, add_component, (field_edit){ name });
}

static void remove_component(void *context, workspace *ws, const subject *who, int index UNUSED)
{
    const char *name = ((const field_edit *)context)->section;
    if (has_component(ws, who->base, name)) {
        json_put(&ws->shown->text, who->place.value, name, &VALUE_OF_NULL);
    } else {
        json_drop(&ws->shown->text, who->place.value, name);
    }
}

bool edit_remove_component(workspace *ws, const char *name)
{
    return strcmp(name, "transform") == 0 ? workspace_refuse(ws, "Every entity has a transform")
                                          : edit_selection(ws, "remove a component", true,
                                                           remove_component, (field_edit){ name });
}

static void add_name(void *context, workspace *ws, const subject *who, int index UNUSED)
{
    const field_edit *edit = context;
    const value *had = strcmp(edit->section, "tags") == 0 ? &who->plan->tags : &who->plan->scripts;
    for (int i = 0; i < had->count; i++) {
        if (strcmp(had->items[i].text, edit->key) == 0) {
            return;
        }
    }
    json_text *text = &ws->shown->text;
    json_append(text, json_open(text, who->place.value, edit->section, "[]"), NULL,
                json_format(&VALUE_OF_TEXT(edit->key), &text->style, &ws->space));
}

bool edit_add_name(workspace *ws, const char *list, const char *name)
{
    return edit_selection(ws, list[0] == 't' ? "add a tag" : "add a script", true, add_name,
                          (field_edit){ list, name });
}

static void remove_name(void *context, workspace *ws, const subject *who, int index UNUSED)
{
    const field_edit *edit = context;
    json_text *text = &ws->shown->text;
    json_item list = json_member(text->bytes, who->place.value, edit->section);
    if (!list.end || text->bytes[list.value] != '[') {
        return;
    }
    json_each (text->bytes, list.value, one) {
        if (json_string_is(text->bytes, one.value, edit->key)) {
            json_remove(text, list.value, one);
            json_drop_if_empty(text, who->place.value, edit->section);
            return;
        }
    }
}

bool edit_remove_name(workspace *ws, const char *list, const char *name)
{
    return edit_selection(ws, list[0] == 't' ? "remove a tag" : "remove a script", false,
                          remove_name, (field_edit){ list, name });
}

void edit_setting(workspace *ws, const char *key, const value *item)
{
    if (!ws->view.readable || ws->view.is_prefab) {
        return;
    }
    workspace_begin(ws, "change the scene");
    if (item) {
        json_put(&ws->shown->text, ws->view.top, key, item);
    } else {
        json_drop(&ws->shown->text, ws->view.top, key);
    }
    workspace_refresh(ws);
}
