// Sizes go up the tree, and then places come down it.
#include "engine/ui/parts.h"

#include "engine/ecs/transform.h"

static double gap_of(const ui_node *node)
{
    return ui_units(node, node->theme->gap);
}

static bool is_container(const ui_node *node)
{
    return node->own->type <= WIDGET_PANEL;
}

// The children of any other widget lie on top of it.
static widget_layout layout_of(const ui_node *node)
{
    return is_container(node) ? (widget_layout)node->own->layout : LAYOUT_FREE;
}

static double widest_item(const ui_node *node)
{
    double widest = 0;
    for (int i = 0; i < widget_item_count(node->own); i++) {
        widest = max_of(widest, ui_text_width(node, widget_item(node->own, i)));
    }
    return widest;
}

// With words, the value has half of the width.
static double beside_words(const ui_node *node, double value_width)
{
    double words = ui_text_width(node, widget_text(node->own));
    return words > 0 ? 2 * max_of(words + ui_units(node, PART_INSET_X), value_width) : value_width;
}

static vec2 measure_control(const ui_node *node, const assets *cache)
{
    const widget *own = node->own;
    vec2 words = text_measure(own->text, &node->style);
    vec2 size = { ceil(words.x), ui_line_height(node) };
    if (own->type == WIDGET_BUTTON && own->image) {
        vec2 icon = ui_image_size(node, cache);
        size.x += icon.x + (size.x > 0) * ui_units(node, PART_ICON_GAP);
        size.y = max_of(icon.y, ceil(words.y));
    } else if (own->type == WIDGET_BUTTON) {
        size.y = max_of(size.y, ceil(words.y));
    } else if (own->type == WIDGET_TOGGLE) {
        size.x += ui_units(node, PART_SWITCH_WIDTH) + (size.x > 0) * ui_units(node, PART_INSET_X);
    } else if (own->type == WIDGET_SLIDER) {
        size.x = beside_words(node, ui_units(node, PART_TRACK_WIDTH));
    } else if (own->type == WIDGET_TEXT_FIELD) {
        size.x = max_of(ui_units(node, PART_TRACK_WIDTH), ui_text_width(node, own->placeholder));
    } else if (own->visible_rows == 1) {
        size.x = beside_words(node, widest_item(node) + 2 * ui_units(node, PART_ARROW_WIDTH));
    } else { // Measuring every item is slow for a long list, which can be given a width.
        size = (vec2){ own->width > 0 ? 0 : widest_item(node),
                       own->visible_rows * ui_row_height(node) };
    }
    return size;
}

// Given one side, the other keeps the picture's shape.
static vec2 measure_image(const ui_node *node, const assets *cache)
{
    const widget *own = node->own;
    vec2 size = ui_image_size(node, cache);
    if (size.x == 0 || size.y == 0) {
        return (vec2){ 0 };
    }
    return (vec2){ own->height > 0 ? size.x * own->height / size.y : size.x,
                   own->width > 0 ? size.y * own->width / size.x : size.y };
}

typedef struct grid_plan {
    vec2 cell; // The least that holds any child.
    int rows;
} grid_plan;

static grid_plan plan_grid(const ui_node *node)
{
    vec2 cell = { 0 };
    int count = 0;
    ui_each_child (node, child) {
        if (child->own->visible) {
            cell = (vec2){ max_of(cell.x, child->wanted.x), max_of(cell.y, child->wanted.y) };
            count++;
        }
    }
    return (grid_plan){ cell, (count + node->own->columns - 1) / node->own->columns };
}

static vec2 measure_grid(const ui_node *node)
{
    grid_plan plan = plan_grid(node);
    double gap = gap_of(node);
    return plan.rows == 0 ? (vec2){ 0 }
                          : (vec2){ node->own->columns * (plan.cell.x + gap) - gap,
                                    plan.rows * (plan.cell.y + gap) - gap };
}

// Of each cell, in a grid that has this much room inside it.
static double cell_width(const ui_node *node, double inside)
{
    return max_of((inside + gap_of(node)) / node->own->columns - gap_of(node), 0);
}

static vec2 measure_children(const ui_node *node)
{
    widget_layout layout = layout_of(node);
    if (layout == LAYOUT_GRID) {
        return measure_grid(node);
    }
    vec2 size = { 0 };
    double gap = 0;
    ui_each_child (node, child) {
        if (child->own->visible) {
            vec2 own = child->wanted;
            size.x = layout == LAYOUT_ROW ? size.x + gap + own.x : max_of(size.x, own.x);
            size.y = layout == LAYOUT_COLUMN ? size.y + gap + own.y : max_of(size.y, own.y);
            gap = gap_of(node);
        }
    }
    return size;
}

// `room` is the width that it will be given, or 0 if that is not known yet.
static void measure(ui_node *node, double room, const assets *cache)
{
    const widget *own = node->own;
    vec2 padding = ui_padding(node);
    double width = own->width > 0 && !(own->fill_x && room > 0) ? own->width : room;
    double inside = width > 0 ? max_of(width - 2 * padding.x, 1) : 0;
    ui_each_child (node, child) {
        widget_layout layout = layout_of(node);
        bool spans = layout == LAYOUT_COLUMN || (layout == LAYOUT_FREE && child->own->fill_x);
        measure(child,
                spans                   ? inside
                : layout == LAYOUT_GRID ? floor(cell_width(node, inside))
                                        : 0,
                cache);
    }
    node->style.wrap = own->type == WIDGET_LABEL ? inside : 0;
    vec2 size = is_container(node)          ? measure_children(node)
                : widget_is_control(own)    ? measure_control(node, cache)
                : own->type == WIDGET_IMAGE ? measure_image(node, cache)
                                            : text_measure(own->text, &node->style);
    size.y = own->type == WIDGET_LABEL ? max_of(size.y, ui_line_height(node)) : size.y;
    size = (vec2){ ceil(size.x) + 2 * padding.x, ceil(size.y) + 2 * padding.y };
    if (own->max_height > 0 && size.y > own->max_height) {
        size.x += is_container(node) ? ui_units(node, PART_BAR_WIDTH) : 0;
        size.y = own->max_height;
    }
    node->wanted =
        (vec2){ own->width > 0 ? own->width : size.x, own->height > 0 ? own->height : size.y };
}

static void arrange(const ui_tree *tree, ui_node *node, rect room, bool in_sight);

// Moves a window as little as will bring an index into it.
static void reveal(widget_window *window, int index)
{
    window->first = (int)clamp(window->first, index - window->shown + 1, index);
}

static void arrange_list(const ui_node *node)
{
    widget *own = node->own;
    widget_window *window = &own->window;
    window->total = widget_item_count(own);
    own->selected = (int)min_of(own->selected, max_of(window->total, 1));
    double rows = floor(ui_content_box(node).height / max_of(ui_row_height(node), 1));
    window->shown = own->visible_rows == 1 ? window->total : (int)clamp(rows, 1, window->total);
    if (own->selected != own->last_selected && own->selected > 0) {
        reveal(window, own->selected - 1);
    }
    own->last_selected = own->selected;
    window->first = (int)clamp(window->first, 0, window->total - window->shown);
}

static bool gained_focus(const ui_node *top)
{
    for (const ui_node *node = top; node < top->end; node++) {
        if (node->own->focused && !node->own->had_focus) {
            return true;
        }
    }
    return false;
}

// How many of the rows from `start` fit in `height`, going by `step`. Never none.
static int count_fitting(ui_node *const *rows, int count, int start, int step, double height)
{
    int fitting = 0;
    for (int i = start; i >= 0 && i < count && rows[i]->wanted.y <= height; i += step, fitting++) {
        height -= rows[i]->wanted.y + gap_of(rows[i]->parent);
    }
    return fitting > 0 ? fitting : 1;
}

// A column scrolls by whole children, so nothing ever has to be cut off.
static void scroll_column(const ui_node *node, ui_node *const *rows, int count, double height)
{
    widget_window *window = &node->own->window;
    for (int i = 0; i < count; i++) {
        if (gained_focus(rows[i])) {
            window->shown = count_fitting(rows, count, i, -1, height);
            // The heading of a row comes into sight along with it.
            if (i > 0 && rows[i - 1]->own->type == WIDGET_LABEL) {
                reveal(window, i - 1);
            }
            reveal(window, i);
        }
    }
    window->first =
        (int)clamp(window->first, 0, count - count_fitting(rows, count, count - 1, -1, height));
    window->shown = count_fitting(rows, count, window->first, 1, height);
}

static bool fills(const ui_node *child, bool across)
{
    return across ? child->own->fill_x : child->own->fill_y;
}

static double length_of(const ui_node *child, bool across)
{
    return across ? child->wanted.x : child->wanted.y;
}

// Those that fill share equally what the others leave.
static double share_of(ui_node *const *line, int count, bool across, double length, double gap)
{
    int filling = 0;
    for (int i = 0; i < count; i++) {
        filling += fills(line[i], across);
        length -= (i > 0 ? gap : 0) + (fills(line[i], across) ? 0 : length_of(line[i], across));
    }
    return max_of(length, 0) / max_of(filling, 1);
}

// Whether a column has a child that gives way, by scrolling itself, so that it need not.
static bool gives_way(ui_node *const *rows, int count, double height)
{
    bool found = false;
    for (int i = 0; i < count; i++) {
        found |= rows[i]->own->fill_y;
    }
    return found && share_of(rows, count, false, height, gap_of(rows[0]->parent)) > 0;
}

static void arrange_line(const ui_tree *tree, const ui_node *node, rect box)
{
    ui_node **line = scratch_new(tree->desc->space, ui_node *, node->end - node);
    bool across = layout_of(node) == LAYOUT_ROW;
    widget_window *window = &node->own->window;
    int count = 0;
    ui_each_child (node, child) {
        if (child->own->visible) {
            line[count++] = child;
        } else {
            arrange(tree, child, box, false);
        }
    }
    bool may_scroll = !across && count > 0 && !gives_way(line, count, box.height);
    *window = (widget_window){ may_scroll ? window->first : 0, count, count };
    if (may_scroll) {
        scroll_column(node, line, count, box.height);
        box.width = max_of(box.width - ui_scrolls(node) * ui_units(node, PART_BAR_WIDTH), 0);
    }
    double share = share_of(line, count, across, across ? box.width : box.height, gap_of(node));
    double at = 0;
    for (int i = 0; i < window->first; i++) {
        at -= line[i]->wanted.y + gap_of(node);
    }
    for (int i = 0; i < count; i++) {
        bool in_window = i >= window->first && i < window->first + window->shown;
        double length =
            fills(line[i], across) && !ui_scrolls(node) ? share : length_of(line[i], across);
        double from = round(at), span = round(at + length) - from;
        arrange(tree, line[i],
                across ? (rect){ box.x + from, box.y, span, box.height }
                       : (rect){ box.x, box.y + from, box.width, span },
                in_window && node->own->in_sight);
        at += length + gap_of(node);
    }
}

// A grid scrolls by whole rows.
static void scroll_grid(const ui_node *node, grid_plan plan, double height)
{
    widget_window *window = &node->own->window;
    double gap = gap_of(node);
    // The slack is for a height that is just that of its rows, whatever rounding did to it.
    double fitting =
        plan.cell.y + gap > 0 ? floor((height + gap) / (plan.cell.y + gap) + 1e-6) : plan.rows;
    window->total = plan.rows;
    window->shown = (int)min_of(max_of(fitting, 1), plan.rows);
    int index = 0;
    ui_each_child (node, child) {
        if (child->own->visible && gained_focus(child)) {
            reveal(window, index / node->own->columns);
        }
        index += child->own->visible;
    }
    window->first = (int)clamp(window->first, 0, window->total - window->shown);
}

static void arrange_grid(const ui_tree *tree, const ui_node *node, rect box)
{
    const widget *own = node->own;
    grid_plan plan = plan_grid(node);
    scroll_grid(node, plan, box.height);
    double gap = gap_of(node);
    double width = cell_width(node, box.width - ui_scrolls(node) * ui_units(node, PART_BAR_WIDTH));
    int index = 0;
    ui_each_child (node, child) {
        int row = index / own->columns - own->window.first;
        double at = index % own->columns * (width + gap), from = round(at);
        rect cell = { box.x + from, box.y + row * (plan.cell.y + gap), round(at + width) - from,
                      plan.cell.y };
        arrange(tree, child, cell, own->in_sight && row >= 0 && row < own->window.shown);
        index += child->own->visible;
    }
}

static void place(world *w, const ui_node *node, rect room)
{
    widget *own = node->own;
    widget_layout around = node->parent ? layout_of(node->parent) : LAYOUT_FREE;
    bool in_cell = around == LAYOUT_GRID;
    bool wide = own->fill_x || ((around == LAYOUT_COLUMN || in_cell) && own->width == 0);
    bool tall = own->fill_y || ((around == LAYOUT_ROW || in_cell) && own->height == 0);
    own->size = (vec2){ wide ? room.width : node->wanted.x, tall ? room.height : node->wanted.y };
    own->size.y = own->max_height > 0 ? min_of(own->size.y, own->max_height) : own->size.y;
    double x = room.x + floor((room.width - own->size.x) * own->anchor_x) + own->offset_x;
    double y = room.y + floor((room.height - own->size.y) * own->anchor_y) + own->offset_y;
    transform *t = transform_of(w, node->e);
    if (t->x != x || t->y != y) {
        t->x = x;
        t->y = y;
        transform_touch(w, node->e, t);
    }
}

static void arrange(const ui_tree *tree, ui_node *node, rect room, bool in_sight)
{
    place(tree->desc->w, node, room);
    node->own->in_sight = in_sight && node->own->visible;
    if (node->own->type == WIDGET_LIST) {
        arrange_list(node);
    } else if (node->own->type == WIDGET_SLIDER) {
        node->own->value = clamp(node->own->value, node->own->min, node->own->max);
    }
    if (layout_of(node) == LAYOUT_GRID) {
        arrange_grid(tree, node, ui_content_box(node));
    } else if (layout_of(node) != LAYOUT_FREE) {
        arrange_line(tree, node, ui_content_box(node));
    } else {
        node->own->window =
            node->own->type == WIDGET_LIST ? node->own->window : (widget_window){ 0 };
        ui_each_child (node, child) {
            arrange(tree, child, ui_content_box(node), node->own->in_sight);
        }
    }
    node->own->had_focus = node->own->focused;
}

void ui_tree_arrange(const ui_tree *tree)
{
    vec2 view = tree->desc->view_size;
    for (ui_node *root = tree->first; root < tree->end; root = root->end) {
        measure(root, root->own->fill_x ? view.x : 0, tree->desc->w->context->assets);
        arrange(tree, root, (rect){ 0, 0, view.x, view.y }, true);
    }
}

void ui_layout(const ui_desc *desc)
{
    scratch_mark mark = scratch_save(desc->space);
    ui_tree tree = ui_tree_build(desc);
    ui_tree_arrange(&tree);
    scratch_rewind(desc->space, mark);
}
