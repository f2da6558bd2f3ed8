// The chosen entity: its components, from their field tables, and what its scripts have set in it.
#include "runtime/inspector/panels.h"

#include "bindings/inspect.h"
#include "engine/ecs/labels.h"
#include "engine/scene/fields.h"
#include "runtime/gui/field_row.h"

typedef struct field_change {
    inspector *in;
    const component_type *type; // NULL for a script's field.
    const field *f;
    value item;
} field_change;

static bool apply(void *context, diag *err)
{
    field_change *change = context;
    inspector *in = change->in;
    world *w = inspected_stage(in)->w;
    if (spawn_is_reference(&change->item)) {
        spawn_batch batch = { w, &in->ui.space };
        change->item = VALUE_OF_ENTITY(spawn_resolve(&batch, in->chosen, &change->item, err));
        if (!change->item.handle) {
            return false;
        }
    }
    return change->type
               ? field_write(w, in->chosen, change->type, change->f, &change->item, err)
               : inspect_set(in->p->dog.scripts, in->chosen, change->f->name, &change->item, err);
}

static void show_row(inspector *in, const component_type *type, const field *f, value shown)
{
    bool locked = f->flags & (FIELD_READ_ONLY | FIELD_LOAD_ONLY);
    field_row row = { in->p->source,
                      inspected_stage(in)->w,
                      type ? type->name : "self",
                      f,
                      shown,
                      locked ? FAINT_INK : INK,
                      locked };
    field_change change = { in, type, f };
    diag err;
    row_result result = field_row_show(&in->ui, &row, &change.item, &err);
    if (result != ROW_SAME) {
        bool ok = result == ROW_CHANGED && inspector_alter(in, apply, &change, &err);
        snprintf(in->refusal, sizeof in->refusal, "%s", ok ? "" : err.message);
    }
}

static void show_component(inspector *in, const component_type *type)
{
    world *w = inspected_stage(in)->w;
    for (const field *f = type->fields; f->name; f++) {
        const void *data = world_get(w, in->chosen, type); // An edit may have moved it.
        if (data && !(f->flags & FIELD_FOR_DUMPS)) {
            value shown = field_read(w, in->chosen, f, data, &in->ui.space);
            show_row(in, type, f, value_copy_to(&in->ui.space, &shown));
        }
    }
}

static void show_scripts(inspector *in)
{
    gui *ui = &in->ui;
    int count;
    value paths = inspect_scripts(inspected_stage(in), in->chosen, &ui->space);
    const script_field *fields =
        inspect_fields(in->p->dog.scripts, inspected_stage(in), in->chosen, &ui->space, &count);
    if (paths.count + count == 0 || !im_heading("scripts", NULL)) {
        return;
    }
    for (int i = 0; i < paths.count; i++) {
        im_text(INHERITED_INK, paths.items[i].text);
    }
    for (const script_field *one = fields; one && one < fields + count; one++) {
        if (one->plain.kind != VALUE_NULL) {
            field guessed = field_row_guess(one->name, &one->plain);
            show_row(in, NULL, &guessed, one->plain);
        } else {
            field_row_name(ui, gui_format(ui, "self.%s", one->name), one->name, FAINT_INK);
            im_tip(one->text);
            im_same_line();
            im_text(FAINT_INK, one->text);
        }
    }
}

void entity_panel_show(inspector *in)
{
    gui *ui = &in->ui;
    const world *w = inspected_stage(in)->w;
    if (!world_is_alive(w, in->chosen)) {
        im_paragraph(FAINT_INK, in->chosen ? "That entity is gone. Rewind to see it again."
                                           : "Click an entity, in the game or in the list.");
        return;
    }
    char label[ENTITY_LABEL_SIZE];
    im_text(ACCENT, entity_label(w, in->chosen, NULL, label));
    im_same_line();
    im_text(FAINT_INK, gui_format(ui, "id %llu", (unsigned long long)entity_id(in->chosen)));
    value tags = labels_tags(w, in->chosen, &ui->space);
    for (int i = 0; i < tags.count; i++) {
        im_same_line();
        im_text(INHERITED_INK, tags.items[i].text);
    }
    if (in->refusal[0]) {
        im_paragraph(ALARM, in->refusal);
    }
    im_begin_scroller("fields", 0);
    im_push_number((int)(entity_id(in->chosen) % INT32_MAX));
    for (int i = 0; i < w->pool_count; i++) {
        const component_type *type = w->pools[i].type;
        if (!type->internal && pool_get(&w->pools[i], in->chosen) && im_heading(type->name, NULL)) {
            show_component(in, type);
        }
        if (i == 0) {
            show_scripts(in);
        }
    }
    im_pop_id();
    im_end_scroller();
}
