#include "engine/ui/parts.h"

#include "engine/graphics/shape.h"

double ui_line_height(const ui_node *node)
{
    return ceil(text_style_heights(&node->style).height * node->style.scale);
}

double ui_row_height(const ui_node *node)
{
    return ui_line_height(node) + 2 * ui_units(node, PART_INSET_Y);
}

double ui_text_width(const ui_node *node, const char *text)
{
    return ceil(text_measure(text, &node->style).x);
}

vec2 ui_image_size(const ui_node *node, const assets *cache)
{
    if (!node->own->image) {
        return (vec2){ 0 };
    }
    sprite look = { .image = node->own->image, .source = node->own->source };
    vec2 size = shape_sprite_size(&look, sprite_image_size(&look, cache));
    return (vec2){ max_of(ui_units(node, size.x), 0), max_of(ui_units(node, size.y), 0) };
}

vec2 ui_padding(const ui_node *node)
{
    const widget *own = node->own;
    if (widget_is_control(own)) {
        // A square picture with no words makes a square button.
        bool is_icon = own->image && own->type == WIDGET_BUTTON && !widget_text(own)[0];
        return (vec2){ ui_units(node, is_icon ? PART_INSET_Y : PART_INSET_X),
                       ui_units(node, PART_INSET_Y) };
    }
    double padding = own->type == WIDGET_PANEL ? ui_units(node, node->theme->padding) : 0;
    return (vec2){ padding, padding };
}

rect ui_content_box(const ui_node *node)
{
    vec2 padding = ui_padding(node), size = node->own->size;
    return (rect){ padding.x, padding.y, max_of(size.x - 2 * padding.x, 0),
                   max_of(size.y - 2 * padding.y, 0) };
}

rect ui_value_box(const ui_node *node)
{
    rect box = ui_content_box(node);
    double width = box.width;
    if (node->own->type == WIDGET_TOGGLE) {
        width = min_of(ui_units(node, PART_SWITCH_WIDTH), width);
    } else if (widget_text(node->own)[0]) { // Half, so that those of a column line up.
        width = floor(width / 2);
    }
    return (rect){ box.x + box.width - width, box.y, width, box.height };
}

rect ui_bar_box(const ui_node *node)
{
    rect box = ui_content_box(node);
    double width = ui_units(node, PART_BAR_WIDTH / 2.0);
    double right = node->own->type == WIDGET_LIST ? node->own->size.x - width : box.x + box.width;
    return (rect){ right - width, box.y, width, box.height };
}
