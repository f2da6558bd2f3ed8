// The widgets of a world as one list, with all that each inherits. It is made anew for each step,
// since scripts may have changed anything.
#pragma once

#include "engine/ui/ui.h"

typedef struct ui_node {
    entity e;
    widget *own;
    struct ui_node *parent; // NULL unless the entity's own parent is a widget.
    struct ui_node *end;    // Its descendants follow it, up to here.
    const ui_theme *theme;
    double unit; // The theme's scale, in pixels.
    text_style style;
    double z;
    bool visible, enabled, focusable;
    vec2 wanted; // The size that it asks for.
} ui_node;

typedef struct ui_tree {
    const ui_desc *desc;
    ui_node *first, *end; // Parents before children, and otherwise in id order.
} ui_tree;

// NOLINTBEGIN(bugprone-macro-parentheses): `child` is a name to declare.
#define ui_each_child(node, child) \
    for (ui_node *child = (ui_node *)(node) + 1; child < (node)->end; child = child->end)
// NOLINTEND(bugprone-macro-parentheses)

// In the scratch space. No widget may be added or removed while it is in use.
ui_tree ui_tree_build(const ui_desc *desc);
// In layout.c.
void ui_tree_arrange(const ui_tree *tree);
// Whether `node` is `top` or lies below it.
static inline bool ui_node_within(const ui_node *node, const ui_node *top)
{
    return node >= top && node < top->end;
}

// From the view to the node's own space.
vec2 ui_node_point(const ui_tree *tree, const ui_node *node, vec2 point);
