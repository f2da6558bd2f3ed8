// One part of an interface. A tree of them is laid out in the view, each with its entity at its
// top-left corner.
#pragma once

#include "engine/assets/assets.h"
#include "engine/ecs/world.h"
#include "engine/graphics/text_layout.h"

typedef enum widget_kind {
    WIDGET_GROUP,
    WIDGET_PANEL,
    WIDGET_LABEL,
    WIDGET_BUTTON, // From this to the text field, they are controls.
    WIDGET_TOGGLE,
    WIDGET_SLIDER,
    WIDGET_LIST,
    WIDGET_TEXT_FIELD,
    WIDGET_IMAGE,
} widget_kind;

typedef enum widget_layout { LAYOUT_COLUMN, LAYOUT_ROW, LAYOUT_FREE, LAYOUT_GRID } widget_layout;

// One of widget.align's choices, besides those of text_align.
enum { ALIGN_AUTOMATIC = TEXT_RIGHT + 1 };
enum { WIDGET_LONGEST_TEXT = 1000 }; // In characters, for a text field.

// Which rows of a list or a grid, or children of a column, are in sight.
typedef struct widget_window {
    int first, shown, total;
} widget_window;

typedef struct widget {
    int type; // A widget_kind.
    char *text, *placeholder, *on_press, *on_change;
    color color;
    int align;
    double text_scale, visible_characters;
    asset_id image;
    rect source;

    int layout; // A widget_layout.
    int columns;
    double width, height, max_height;
    double anchor_x, anchor_y, offset_x, offset_y;
    bool fill_x, fill_y;

    bool checked;
    double value, min, max, step;
    value *items;
    int selected, visible_rows, max_characters;

    double alpha, z;
    bool visible, enabled, focusable, focused, modal;
    bool hovered, pressed, editing;

    // From the last layout.
    vec2 size;
    widget_window window;
    bool in_sight; // Neither it nor anything above it is hidden or scrolled away.

    // The rest is the state of its handling.
    bool had_focus;     // So that gaining it scrolls it into sight, once.
    bool awaits_focus;  // A modal widget took it away.
    int last_selected;  // So that a change scrolls a list, once.
    bool dragging_bar;  // The mouse took hold of its scroll bar.
    bool took_cancel;   // In this tick.
    int heading;        // The direction that has been held,
    int held_ticks;     // and for how long.
    int caret;          // In bytes.
    int first_byte;     // Of the part of a long text that is in sight.
    char *before_edit;  // Owned. What Escape brings back.
    uint32_t edited_at; // The world's tick, from which the caret blinks.
} widget;

extern const component_type widget_type;

static inline bool widget_is_control(const widget *own)
{
    return own->type >= WIDGET_BUTTON && own->type <= WIDGET_TEXT_FIELD;
}

static inline const char *widget_text(const widget *own)
{
    return own->text ? own->text : "";
}

static inline int widget_item_count(const widget *own)
{
    return own->items ? own->items->count : 0;
}

// `index` counts from 0.
static inline const char *widget_item(const widget *own, int index)
{
    return index >= 0 && index < widget_item_count(own) ? own->items->items[index].text : "";
}

// How far along a slider is, from 0 to 1.
double widget_fraction(const widget *own);
// Takes the focus from every other widget. ENTITY_NONE leaves none with it.
void widget_focus(world *w, entity e);
// ENTITY_NONE if no living widget has it.
entity widget_find_focus(const world *w);
