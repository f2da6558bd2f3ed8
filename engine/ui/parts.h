// Where the parts of a widget are, in its own space. Layout, painting and the mouse all ask here.
#pragma once

#include "engine/ui/tree.h"

// In the theme's units.
enum {
    PART_INSET_X = 5, // Between a control's edge and what it holds.
    PART_INSET_Y = 2,
    PART_SWITCH_WIDTH = 16,
    PART_TRACK_WIDTH = 64, // The least that a slider's track or a text field asks for.
    PART_ARROW_WIDTH = 8,
    PART_ICON_GAP = 3,  // Between a button's image and its words.
    PART_BAR_WIDTH = 4, // A scroll bar, with the gap before it.
};

static inline double ui_units(const ui_node *node, double count)
{
    return round(count * node->unit);
}

static inline bool rect_holds(rect box, vec2 point)
{
    return point.x >= box.x && point.y >= box.y && point.x < box.x + box.width &&
           point.y < box.y + box.height;
}

// Of one line of its text.
double ui_line_height(const ui_node *node);
// Of a control with one line, and of each row of a list.
double ui_row_height(const ui_node *node);
double ui_text_width(const ui_node *node, const char *text);
// Of its image, enlarged by the theme's scale as skins are. With none it is 0.
vec2 ui_image_size(const ui_node *node, const assets *cache);
// Between its edge and what it holds, across and down.
vec2 ui_padding(const ui_node *node);
rect ui_content_box(const ui_node *node);
// A toggle's switch, a slider's track or the choice of a list with one row: right of its words.
rect ui_value_box(const ui_node *node);

static inline bool ui_is_grid(const ui_node *node)
{
    return node->own->layout == LAYOUT_GRID && node->own->type <= WIDGET_PANEL;
}

static inline bool ui_scrolls(const ui_node *node)
{
    return node->own->window.shown < node->own->window.total;
}

// The whole length of its scroll bar.
rect ui_bar_box(const ui_node *node);
