#include "engine/ui/widget.h"

#include "engine/core/hash.h"
#include "engine/graphics/screen.h"
#include "engine/ui/editing.h"

static const char *const kind_names[] = { "group",  "panel", "label",      "button", "toggle",
                                          "slider", "list",  "text_field", "image",  NULL };
static const char *const layout_names[] = { "column", "row", "free", "grid", NULL };
static const char *const align_names[] = { "left", "center", "right", "auto", NULL };

double widget_fraction(const widget *own)
{
    return own->max > own->min ? clamp((own->value - own->min) / (own->max - own->min), 0, 1) : 0;
}

void widget_focus(world *w, entity e)
{
    const pool *widgets = world_pool(w, &widget_type);
    for (int i = 0; i < widgets->count; i++) {
        ((widget *)pool_at(widgets, i))->focused = widgets->entities[i] == e;
    }
}

entity widget_find_focus(const world *w)
{
    const pool *widgets = world_pool(w, &widget_type);
    for (int i = 0; i < widgets->count; i++) {
        if (((const widget *)pool_at(widgets, i))->focused &&
            world_is_alive(w, widgets->entities[i])) {
            return widgets->entities[i];
        }
    }
    return ENTITY_NONE;
}

static bool set_items(world *w, entity e UNUSED, void *data, const value *list, diag *err)
{
    widget *own = data;
    const char *text;
    bool ok = value_expect_list(list, "widget.items", err);
    for (int i = 0; ok && i < list->count; i++) {
        ok = value_read_text(&list->items[i], "each of widget.items", &text, err);
    }
    if (ok) {
        value *copy = list->count > 0 ? value_copy(w->memory, list) : NULL;
        value_free(w->memory, own->items);
        own->items = copy;
    }
    return ok;
}

static bool validate(world *w UNUSED, entity e UNUSED, const void *data, diag *err)
{
    const widget *own = data;
    bool presses =
        own->type == WIDGET_BUTTON || own->type == WIDGET_LIST || own->type == WIDGET_TEXT_FIELD;
    bool changes = widget_is_control(own) && own->type != WIDGET_BUTTON;
    if (own->on_press && *own->on_press && !presses) {
        return diag_fail(err, NOWHERE, "a %s never emits on_press%s", kind_names[own->type],
                         changes ? " (did you mean on_change?)" : "");
    }
    if (own->on_change && *own->on_change && !changes) {
        return diag_fail(err, NOWHERE, "a %s never emits on_change%s", kind_names[own->type],
                         presses ? " (did you mean on_press?)" : "");
    }
    return own->min <= own->max ||
           diag_fail(err, NOWHERE, "widget.min is %g, which is above widget.max, %g", own->min,
                     own->max);
}

static void changed(world *w, entity e, void *data, const field *written)
{
    widget *own = data;
    if (own->focused && (!written || written->offset == offsetof(widget, focused))) {
        widget_focus(w, e);
    }
    if (written && written->offset == offsetof(widget, text)) {
        own->caret = (int)strlen(widget_text(own));
        own->first_byte = 0;
    }
    if (written && written->offset == offsetof(widget, type) && own->editing) {
        editing_end(w, own, true);
    }
}

static void release(world *w, entity e UNUSED, void *data)
{
    arena_free_text(w->memory, ((widget *)data)->before_edit);
}

static uint64_t hash_handling(uint64_t hash, const void *data)
{
    const widget *own = data;
    const int parts[] = { own->window.first, own->dragging_bar, own->awaits_focus,
                          own->heading,      own->held_ticks,   own->caret };
    for (int i = 0; i < COUNT_OF(parts); i++) {
        hash = hash_integer(hash, (uint64_t)parts[i]);
    }
    return hash_text(hash, own->before_edit ? own->before_edit : "");
}

static const field fields[] = {
    FIELD(ENUM, widget, type, .names = kind_names,
          .doc = "A group is a panel with no background or padding."),
    FIELD(STRING, widget, text, .doc = "Its words, or what a text field holds."),
    FIELD(COLOR, widget, color,
          .doc = "Of its text; clear takes the theme's. It tints a widget of type `image`."),
    FIELD(ENUM, widget, align, .names = align_names,
          .doc = "Of what a label, button, list or image shows. `auto` centres in a button or an "
                 "image."),
    FIELD(NUMBER, widget, text_scale, POSITIVE(100), .doc = "Multiplies the size of its text."),
    FIELD(NUMBER, widget, visible_characters, .min = TEXT_ALL_VISIBLE, .max = 1e9,
          .flags = FIELD_SPECIAL_MIN,
          .doc = "How many of a label's characters are drawn, each where the whole text has it; -1 "
                 "is all."),
    FIELD(ASSET, widget, image, .asset = ASSET_IMAGE,
          .doc = "The path of the picture that an image shows, or a button left of its text."),
    FIELD(RECT, widget, source, .doc = "The part of the image to draw; by default all."),
    FIELD(STRING, widget, on_press,
          .doc = "An event to emit when a button is pressed, a list's item is chosen or a text "
                 "field is confirmed."),
    FIELD(STRING, widget, on_change,
          .doc = "An event to emit when the player changes a toggle, slider, list or text field."),
    FIELD(ENUM, widget, layout, .names = layout_names,
          .doc = "How a group or panel arranges its children."),
    FIELD(INTEGER, widget, columns, .min = 1, .max = 1000,
          .doc = "How many cells each row of a grid has."),
    FIELD(NUMBER, widget, width, .max = 1e6, .flags = FIELD_SPECIAL_MIN,
          .doc = "0 fits what it holds, or fills a column."),
    FIELD(NUMBER, widget, height, .max = 1e6, .flags = FIELD_SPECIAL_MIN,
          .doc = "0 fits what it holds, or fills a row."),
    FIELD(NUMBER, widget, max_height, .max = 1e6, .flags = FIELD_SPECIAL_MIN,
          .doc = "0 is no limit. A column or a grid that is too short for its children scrolls."),
    FIELD(BOOL, widget, fill_x,
          .doc = "Takes the width that its parent, or the view, has to spare."),
    FIELD(BOOL, widget, fill_y, .doc = "The same for the height."),
    FIELD(NUMBER, widget, anchor_x, .max = 1,
          .doc = "Where it lies in the room that it has: 0 at the left, 1 at the right."),
    FIELD(NUMBER, widget, anchor_y, .max = 1, .doc = "0 at the top, 1 at the bottom."),
    FIELD(NUMBER, widget, offset_x, WITHIN(1e6), .doc = "Moves it from there, in pixels."),
    FIELD(NUMBER, widget, offset_y, WITHIN(1e6), .doc = "Moves it from there, in pixels."),
    FIELD(BOOL, widget, checked, .doc = "Of a toggle."),
    FIELD(NUMBER, widget, value, WITHIN(1e12),
          .doc = "Of a slider. Each tick brings it within `min` and `max`."),
    FIELD(NUMBER, widget, min, WITHIN(1e12), .doc = "Of a slider."),
    FIELD(NUMBER, widget, max, WITHIN(1e12), .doc = "Of a slider."),
    FIELD(
        NUMBER, widget, step, .max = 1e12,
        .doc =
            "Between a slider's values. With 0 the mouse sets any, and keys move by a twentieth."),
    FIELD(LIST, widget, items, .set = set_items, .doc = "The strings of a list."),
    FIELD(INTEGER, widget, selected, .max = 1e9,
          .doc = "The number of a list's item, from 1; 0 is none."),
    FIELD(INTEGER, widget, visible_rows, .min = 1, .max = 1000,
          .doc = "How many items a list shows. With 1, left and right choose."),
    FIELD(STRING, widget, placeholder, .doc = "Shown in an empty text field."),
    FIELD(INTEGER, widget, max_characters, .min = 1, .max = WIDGET_LONGEST_TEXT,
          .doc = "The most characters that can be typed into a text field."),
    FIELD(BOOL, widget, enabled,
          .doc = "False dims it and its children, and they ignore the player."),
    FIELD(BOOL, widget, focusable, .doc = "False leaves it and its children to the mouse."),
    FIELD(BOOL, widget, focused,
          .doc = "Whether keys and pads work it. One widget in a scene has the focus."),
    FIELD(BOOL, widget, modal, .doc = "While it is visible, nothing outside it can be used."),
    FIELD(NUMBER, widget, alpha, .max = 1, .doc = "Opacity. Children inherit it."),
    FIELD(NUMBER, widget, z, WITHIN(1e12), .doc = "Lower draws first. Children add to it."),
    FIELD(BOOL, widget, visible, .doc = "False hides it and its children, and it takes no room."),
    FIELD(BOOL, widget, hovered, .flags = FIELD_READ_ONLY, .doc = "Whether the mouse is over it."),
    FIELD(BOOL, widget, pressed, .flags = FIELD_READ_ONLY,
          .doc = "Whether the mouse is holding it."),
    FIELD(BOOL, widget, editing, .flags = FIELD_READ_ONLY,
          .doc = "Whether a text field is being typed in."),
    { 0 },
};

const component_type widget_type = {
    .name = "widget",
    .doc = "A part of an [interface](ui.md), fixed to the view. Its layout sets the entity's `x` "
           "and `y`.",
    .size = sizeof(widget),
    .defaults = &(const widget){ .align = ALIGN_AUTOMATIC,
                                 .text_scale = 1,
                                 .visible_characters = TEXT_ALL_VISIBLE,
                                 .columns = 4,
                                 .anchor_x = 0.5,
                                 .anchor_y = 0.5,
                                 .max = 1,
                                 .selected = 1,
                                 .visible_rows = 5,
                                 .max_characters = 32,
                                 .alpha = 1,
                                 .visible = true,
                                 .enabled = true,
                                 .focusable = true },
    .fields = fields,
    .needs = &screen_type,
    .validate = validate,
    .changed = changed,
    .release = release,
    .hash = hash_handling,
};
