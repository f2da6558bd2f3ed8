#include "engine/ui/tree.h"

#include "engine/core/bounds.h"
#include "engine/core/sort.h"
#include "engine/ecs/hierarchy.h"
#include "engine/ecs/transform.h"
#include "engine/graphics/screen.h"

// The component of the nearest entity at or above `e` that has one.
static const void *inherited(const world *w, entity e, const component_type *type)
{
    const pool *items = world_pool(w, type);
    while (e && !pool_get(items, e)) {
        e = hierarchy_parent(w, e);
    }
    return pool_get(items, e);
}

static text_style style_of(const ui_node *node, const assets *cache)
{
    const ui_theme *theme = node->theme;
    double scale = node->unit * node->own->text_scale;
    text_style style = { node->own->color.a ? node->own->color : theme->text_color,
                         theme->outline_color, .font = assets_font(cache, theme->font) };
    style.scale = style.font ? 1 : scale;
    style.size = max_of(round(theme->font_size * scale), 1);
    style.outline_width = node->unit;
    if (node->own->type == WIDGET_LABEL) {
        text_style_reveal(&style, node->own->visible_characters);
    }
    return style;
}

static void add_family(ui_tree *tree, const pool *widgets, entity e, ui_node *parent)
{
    const world *w = tree->desc->w;
    const ui_theme *theme = inherited(w, e, &ui_theme_type);
    widget *own = pool_get(widgets, e);
    ui_node *node = tree->end++;
    *node = (ui_node){ e,
                       own,
                       parent,
                       .theme = theme ? theme : ui_theme_type.defaults,
                       .z = own->z + (parent ? parent->z : 0),
                       .visible = own->visible && (!parent || parent->visible),
                       .enabled = own->enabled && (!parent || parent->enabled),
                       .focusable = own->focusable && (!parent || parent->focusable) };
    double suited = max_of(floor((tree->desc->view_size.y + 180) / 270), 1);
    node->unit = node->theme->scale > 0 ? node->theme->scale : suited;
    node->style = style_of(node, w->context->assets);
    world_each_child (w, e, child) {
        if (pool_get(widgets, child) && world_is_alive(w, child)) {
            add_family(tree, widgets, child, node);
        }
    }
    node->end = tree->end;
}

ui_tree ui_tree_build(const ui_desc *desc)
{
    const pool *widgets = world_pool(desc->w, &widget_type);
    entity *roots = scratch_new(desc->space, entity, widgets->count);
    int count = 0;
    for (int i = 0; i < widgets->count; i++) {
        entity e = widgets->entities[i];
        if (world_is_alive(desc->w, e) && !pool_get(widgets, hierarchy_parent(desc->w, e))) {
            roots[count++] = e;
        }
    }
    sort_integers(roots, count);
    ui_tree tree = { desc, scratch_new(desc->space, ui_node, widgets->count) };
    tree.end = tree.first;
    for (int i = 0; i < count; i++) {
        add_family(&tree, widgets, roots[i], NULL);
    }
    return tree;
}

static pose pose_in_view(const ui_desc *desc, entity e)
{
    const screen *fixed = inherited(desc->w, e, &screen_type);
    pose at = *transform_world(desc->w, e);
    at.x += fixed ? fixed->anchor_x * desc->view_size.x : 0;
    at.y += fixed ? fixed->anchor_y * desc->view_size.y : 0;
    return at;
}

vec2 ui_node_point(const ui_tree *tree, const ui_node *node, vec2 point)
{
    pose at = pose_in_view(tree->desc, node->e);
    bool collapsed = at.scale_x == 0 || at.scale_y == 0;
    return collapsed ? (vec2){ -1, -1 } : pose_to_local(&at, point);
}

rect ui_bounds(const ui_desc *desc, entity e)
{
    vec2 size = ((const widget *)world_get(desc->w, e, &widget_type))->size;
    pose at = pose_in_view(desc, e);
    bounds box = { { at.x, at.y }, { at.x, at.y } };
    for (int i = 1; i < 4; i++) {
        vec2 corner = pose_to_world(&at, (vec2){ i & 1 ? size.x : 0, i & 2 ? size.y : 0 });
        box = bounds_include(box, corner);
    }
    return rect_of_bounds(box);
}
