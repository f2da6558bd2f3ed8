#include "runtime/gui/field_row.h"

#include <stdlib.h>

#include "engine/core/json.h"
#include "engine/core/maths.h"
#include "engine/ecs/labels.h"
#include "runtime/editing/edits.h"

// More than this is no longer to be edited on one line.
enum { LONGEST_TEXT = 2000 };

typedef struct row_job {
    gui *ui;
    const field_row *row;
    const char *id;
    value *out;
    diag *err;
} row_job;

static row_result give(const row_job *job, value item)
{
    *job->out = item;
    return ROW_CHANGED;
}

static row_result give_text(const row_job *job, const char *text)
{
    return give(job, VALUE_OF_TEXT(gui_format(job->ui, "%s", text)));
}

im_area field_row_name(gui *ui, const char *id, const char *name, color ink)
{
    double height = im_row_height();
    im_area area =
        im_blank(gui_format(ui, "%s:", id), (vec2){ floor(im_room().width * 0.42), height });
    im_draw_text((vec2){ area.place.x, area.place.y + 3 * ui->scale }, area.place.width, ink, name);
    return area;
}

// Angles are shown in degrees.
static bool read_shown(const field_row *row, double *out)
{
    diag ignored;
    bool is_angle = row->f->kind == FIELD_ANGLE;
    bool ok = (is_angle || row->shown.kind == VALUE_NUMBER) &&
              value_read_angle(&row->shown, "", out, &ignored);
    *out = !ok ? 0 : is_angle ? edit_round(*out * 180 / MATHS_PI) : *out;
    return ok;
}

static row_result give_number(const row_job *job, double number, bool clamps)
{
    const field *f = job->row->f;
    double min, max, unit = f->kind == FIELD_ANGLE ? MATHS_PI / 180 : 1;
    field_range(f, &min, &max);
    number *= unit;
    if (number < min || number > max) {
        if (!clamps) {
            value_read_number(&VALUE_OF_NUMBER(number / unit), job->id, f->min / unit, max / unit,
                              &number, job->err);
            if (number == f->min) {
                diag_set(job->err, NOWHERE, "%s must be above %g", job->id, f->min);
            }
            return ROW_REFUSED;
        }
        number = number > max ? max : f->min;
        if (number < min) {
            return ROW_SAME;
        }
    }
    if (f->kind == FIELD_INTEGER && number != floor(number)) {
        diag_set(job->err, NOWHERE, "%s must be a whole number, got %g", job->id, number);
        return ROW_REFUSED;
    }
    return give(job, f->kind == FIELD_ANGLE ? edit_angle(number, &job->ui->space)
                                            : VALUE_OF_NUMBER(number));
}

// Small numbers move in small steps, and Shift makes them smaller.
static double drag_step(const row_job *job, double number)
{
    const field *f = job->row->f;
    bool is_length =
        f->kind != FIELD_NUMBER || strcmp(f->name, "x") == 0 || strcmp(f->name, "y") == 0;
    double step = is_length || fabs(number) >= 10 ? 1 : fabs(number) >= 2 ? 0.1 : 0.01;
    return job->ui->input.shift && f->kind != FIELD_INTEGER ? step / 10 : step;
}

static row_result show_number(const row_job *job, im_area name, double number)
{
    gui *ui = job->ui;
    bool is_angle = job->row->f->kind == FIELD_ANGLE;
    const char *typed =
        im_entry(job->id, gui_format(ui, is_angle ? "%.10g°" : "%.10g", number), "");
    if (name.held && ui->motion.x != 0) {
        return give_number(job, edit_round(number + round(ui->motion.x) * drag_step(job, number)),
                           true);
    }
    if (!typed) {
        return ROW_SAME;
    }
    char *end;
    number = strtod(typed, &end);
    bool has_digits = end != typed;
    end += strspn(end, " ");
    if (!has_digits || !isfinite(number) ||
        (*end && !(is_angle && (strcmp(end, "°") == 0 || strcmp(end, "deg") == 0)))) {
        diag_set(job->err, NOWHERE, "%s must be a number, got '%s'", job->id, typed);
        return ROW_REFUSED;
    }
    return give_number(job, number, false);
}

static row_result show_color(const row_job *job, color shade)
{
    bool picked = false;
    if (im_swatch(gui_format(job->ui, "%s swatch", job->id), shade)) {
        im_open_popup(job->id);
    }
    if (im_begin_popup(job->id)) {
        picked = im_color_picker(&shade);
        im_end_popup();
    }
    im_same_line();
    im_width(-max_of(job->row->margin, 1));
    const char *typed = im_entry(job->id, job->row->shown.text, "");
    if (typed && !value_read_color(&VALUE_OF_TEXT(typed), job->id, &shade, job->err)) {
        return ROW_REFUSED;
    }
    char text[COLOR_TEXT_SIZE];
    color_format(shade, text);
    return typed || picked ? give_text(job, text) : ROW_SAME;
}

static row_result show_names(const row_job *job, const char *const *names)
{
    row_result result = ROW_SAME;
    if (im_begin_choice(job->id, job->row->shown.text)) {
        for (; *names; names++) {
            result = im_option(*names, strcmp(*names, job->row->shown.text) == 0)
                         ? give_text(job, *names)
                         : result;
        }
        im_end_choice();
    }
    return result;
}

static row_result show_layers(const row_job *job, uint32_t mask)
{
    const char *const *names = job->row->w->context->layers->names, *summary = "";
    uint32_t before = mask;
    for (int i = 0; names[i]; i++) {
        summary = mask >> i & 1
                      ? gui_format(job->ui, "%s%s%s", summary, *summary ? ", " : "", names[i])
                      : summary;
    }
    if (im_begin_choice(job->id, *summary ? summary : "none")) {
        for (int i = 0; names[i]; i++) {
            bool ticked = mask >> i & 1;
            mask ^= (uint32_t)im_tick_box(names[i], names[i], &ticked) << i;
        }
        im_end_choice();
    }
    value list = value_list(&job->ui->space, __builtin_popcount(mask));
    for (int i = 0, count = 0; names[i]; i++) {
        if (mask >> i & 1) {
            list.items[count++] = VALUE_OF_TEXT(names[i]);
        }
    }
    return mask != before ? give(job, list) : ROW_SAME;
}

static row_result show_asset(const row_job *job)
{
    const char *shown = job->row->shown.kind == VALUE_TEXT ? job->row->shown.text : "";
    const char *slash = strrchr(shown, '/');
    if (!im_begin_choice(job->id, slash ? slash + 1 : *shown ? shown : "none")) {
        im_tip(*shown ? shown : NULL);
        return ROW_SAME;
    }
    im_width(280 * job->ui->scale);
    const char *chosen = im_entry("path", shown, "A path");
    if (chosen) {
        im_close_popup();
    }
    chosen = im_option("none", !*shown) ? "" : chosen;
    file_menu *menu = &job->ui->files;
    if (im_is_new()) {
        file_menu_fill(menu, job->row->source, job->row->section, job->row->f);
    }
    for (int i = 0; i < menu->count; i++) {
        if (im_option(menu->paths[i], strcmp(menu->paths[i], shown) == 0)) {
            chosen = menu->paths[i];
        }
    }
    im_end_choice();
    return !chosen ? ROW_SAME : *chosen ? give_text(job, chosen) : give(job, VALUE_OF_NULL);
}

static row_result show_entity(const row_job *job, const char *name)
{
    const char *typed = im_entry(job->id, name, "an entity's name");
    if (!typed || !*typed) {
        return typed ? give(job, VALUE_OF_NULL) : ROW_SAME;
    }
    value reference = value_object(&job->ui->space, 1);
    value_put(&reference, "$entity", VALUE_OF_TEXT(gui_format(job->ui, "%s", typed)));
    return give(job, reference);
}

// NULL unless it is a reference that can be shown as a name.
static const char *name_in(const row_job *job)
{
    const value *shown = &job->row->shown, *name = value_get(shown, "$entity");
    if (shown->kind != VALUE_ENTITY) {
        return shown->kind == VALUE_NULL          ? ""
               : name && name->kind == VALUE_TEXT ? name->text
                                                  : NULL;
    }
    const world *w = job->row->w;
    const char *own = world_record(w, shown->handle) ? labels_name(w, shown->handle) : NULL;
    return own ? own
               : gui_format(job->ui, "entity %llu", (unsigned long long)entity_id(shown->handle));
}

static row_result show_json(const row_job *job)
{
    gui *ui = job->ui;
    const value *shown = &job->row->shown;
    if (shown->kind == VALUE_BOOL) { // Something that takes any value, and is usually a switch.
        bool ticked = shown->flag;
        if (im_tick_box(gui_format(ui, "%s switch", job->id), "", &ticked)) {
            return give(job, VALUE_OF_BOOL(ticked));
        }
        im_same_line();
        im_width(-max_of(job->row->margin, 1));
    }
    const char *text =
        json_format(shown, &(json_style){ "\n", .spaced = true, .flat = true }, &ui->space);
    if (strlen(text) > LONGEST_TEXT) {
        im_text(FAINT_INK, gui_format(ui, "%d item%s", shown->count, shown->count == 1 ? "" : "s"));
        return ROW_SAME;
    }
    const char *typed =
        im_entry(job->id, shown->kind == VALUE_NULL ? "" : text,
                 job->row->f->kind == FIELD_RECT ? "[x, y, width, height]" : "JSON");
    if (!typed || !*typed) {
        return typed ? give(job, job->row->f->kind == FIELD_LIST && shown->kind == VALUE_LIST
                                     ? value_list(&ui->space, 0)
                                     : VALUE_OF_NULL)
                     : ROW_SAME;
    }
    const value *parsed = json_parse(typed, strlen(typed), job->id, &ui->space, job->err);
    return parsed ? give(job, *parsed) : ROW_REFUSED;
}

// A value that does not suit its field is shown as JSON, so that it can be seen and mended.
static row_result show_widget(const row_job *job, im_area name)
{
    const field *f = job->row->f;
    const value *shown = &job->row->shown;
    const layer_table *layers = job->row->w->context->layers;
    bool is_text = shown->kind == VALUE_TEXT && !strpbrk(shown->text, "\n\r\t");
    double number;
    color shade;
    uint32_t mask;
    diag ignored;
    if (f->kind == FIELD_BOOL && shown->kind == VALUE_BOOL) {
        bool ticked = shown->flag;
        return im_tick_box(job->id, "", &ticked) ? give(job, VALUE_OF_BOOL(ticked)) : ROW_SAME;
    }
    if (f->kind >= FIELD_INTEGER && f->kind <= FIELD_ANGLE && read_shown(job->row, &number)) {
        return show_number(job, name, number);
    }
    if (f->kind == FIELD_COLOR && is_text && color_parse(shown->text, &shade)) {
        return show_color(job, shade);
    }
    if ((f->kind == FIELD_ENUM || f->kind == FIELD_LAYER) && is_text) {
        return show_names(job, f->kind == FIELD_ENUM ? f->names : layers->names);
    }
    if (f->kind == FIELD_LAYERS && layers_read_mask(layers, shown, "", &mask, &ignored)) {
        return show_layers(job, mask);
    }
    if (f->kind == FIELD_STRING && is_text) {
        const char *typed = im_entry(job->id, shown->text, "");
        return typed ? give_text(job, typed) : ROW_SAME;
    }
    if (f->kind == FIELD_ASSET && (is_text || shown->kind == VALUE_NULL)) {
        return show_asset(job);
    }
    const char *entity_name = f->kind == FIELD_ENTITY ? name_in(job) : NULL;
    return entity_name ? show_entity(job, entity_name) : show_json(job);
}

row_result field_row_show(gui *ui, const field_row *row, value *out, diag *err)
{
    row_job job = { ui, row, gui_format(ui, "%s.%s", row->section, row->f->name), out, err };
    im_area name = field_row_name(ui, job.id, row->f->name, row->ink);
    im_tip(row->f->doc ? gui_format(ui, "%s: %s", row->f->name, row->f->doc) : row->f->name);
    im_same_line();
    im_width(-max_of(row->margin, 1));
    im_begin_disabled(row->locked);
    row_result result = show_widget(&job, name);
    if (row->is_shared && result == ROW_SAME && im_was_entered()) {
        result = give(&job, row->shown);
    }
    im_end_disabled();
    bool is_same = result == ROW_CHANGED && !row->is_shared && value_equal(out, &row->shown);
    return row->locked || is_same ? ROW_SAME : result;
}

field field_row_guess(const char *name, const value *item)
{
    color ignored;
    field_kind kind = item->kind == VALUE_BOOL                                   ? FIELD_BOOL
                      : item->kind == VALUE_NUMBER                               ? FIELD_NUMBER
                      : item->kind == VALUE_ENTITY || value_get(item, "$entity") ? FIELD_ENTITY
                      : item->kind != VALUE_TEXT                                 ? FIELD_LIST
                      : color_parse(item->text, &ignored)                        ? FIELD_COLOR
                                                                                 : FIELD_STRING;
    return (field){ name, .kind = kind };
}
