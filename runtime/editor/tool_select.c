// Clicks and boxes. A drag that begins on the selection is handed on to tool_pose.c.
#include "runtime/editor/editor.h"

#include "engine/ecs/hierarchy.h"
#include "engine/graphics/text.h"

// A map or a backdrop is under every click, so only a double click takes it.
static bool is_scenery(const editor *ed, const sight *seen, entity e)
{
    bounds box = sight_bounds(seen, e);
    vec2 size = vec2_scale(vec2_sub(box.high, box.low), 1 / ed->zoom);
    bounds own;
    return world_get(seen->w, e, &tilemap_type) ||
           (entity_extent(seen->w, e, &own) &&
            (size.x >= ed->flat_view.x * 0.75 || size.y >= ed->flat_view.y * 0.75));
}

// A part of a prefab stands for the whole.
static spot whole_of(editor *ed, entity e)
{
    preview *view = &ed->ws->view;
    for (entity parent; (parent = hierarchy_parent(view->w, e)) &&
                        subject_of(view, entity_id(e))->kind != SUBJECT_OWN;) {
        e = parent;
    }
    return entity_id(e);
}

// The smallest thing under the pointer; but one that is selected comes before any other.
static spot find_grabbed(editor *ed)
{
    sight seen = viewport_sight(ed);
    int count;
    const entity *under = sight_pick(&seen, ed->ui.input.pointer, false, &ed->ui.space, &count);
    spot found = 0;
    for (int i = 0; i < count; i++) {
        if (is_scenery(ed, &seen, under[i])) {
            continue;
        }
        spot whole = whole_of(ed, under[i]);
        if (selection_has(ed->ws, entity_id(under[i])) || selection_has(ed->ws, whole)) {
            return selection_has(ed->ws, entity_id(under[i])) ? entity_id(under[i]) : whole;
        }
        found = found ? found : whole;
    }
    return found;
}

static void select_next_below(editor *ed)
{
    sight seen = viewport_sight(ed);
    int count, next = 0;
    const entity *under = sight_pick(&seen, ed->ui.input.pointer, false, &ed->ui.space, &count);
    for (int i = 0; i < count; i++) {
        next = entity_id(under[i]) == ed->drag.grabbed ? (i + 1) % count : next;
    }
    ed->drag.grabbed = count > 0 ? entity_id(under[next]) : 0;
    selection_set(ed->ws, &ed->drag.grabbed, 1);
}

static void press(editor *ed)
{
    workspace *ws = ed->ws;
    gesture *drag = &ed->drag;
    if (im_clicks() > 1 && !ed->ui.input.shift) {
        select_next_below(ed);
        drag->kind = GESTURE_PRESS;
        return;
    }
    bool on_gizmo = pose_tool_is_near(ed) && !ed->ui.input.shift;
    drag->grabbed = on_gizmo ? editor_first(ed) : find_grabbed(ed);
    // The other tools turn or scale the selection from anywhere.
    bool poses =
        drag->grabbed || (ed->tool != TOOL_SELECT && ed->tool != TOOL_COLLIDER && editor_first(ed));
    drag->kind = poses && !ed->ui.input.shift ? GESTURE_PRESS : GESTURE_BOX;
    if (drag->kind == GESTURE_PRESS && drag->grabbed && !selection_has(ws, drag->grabbed)) {
        selection_set(ws, &drag->grabbed, 1);
    }
}

static bounds box_of(editor *ed, const sight *seen)
{
    vec2 from = sight_to_window(seen, ed->drag.from);
    return bounds_include((bounds){ from, from }, ed->ui.input.pointer);
}

static void finish_box(editor *ed)
{
    workspace *ws = ed->ws;
    sight seen = viewport_sight(ed);
    bounds box = box_of(ed, &seen);
    ws->selection.count = ed->ui.input.shift ? ws->selection.count : 0;
    if (bounds_side(box) < 4 * ed->ui.scale) {
        selection_toggle(ws, ed->drag.grabbed);
        return;
    }
    for (int slot = 1; slot < seen.w->records.count; slot++) {
        entity e = seen.w->records.items[slot].handle;
        if (!world_is_alive(seen.w, e)) {
            continue;
        }
        bounds own = sight_bounds(&seen, e);
        if (bounds_meet(box, own) && sight_space(&seen, e).alpha > 0 &&
            (bounds_hold(box, own) || !is_scenery(ed, &seen, e))) {
            array_push(ws->memory, &ws->selection, whole_of(ed, e));
        }
    }
    selection_tidy(ws);
}

void select_tool_step(editor *ed)
{
    const gui *ui = &ed->ui;
    gesture *drag = &ed->drag;
    if (ui->pressed[GUI_LEFT]) {
        press(ed);
    }
    if (drag->kind == GESTURE_PRESS && gui_is_dragging(ui) && ed->tool != TOOL_COLLIDER) {
        pose_tool_begin(ed);
    }
    if (drag->kind == GESTURE_POSE) {
        pose_tool_step(ed);
    } else if (drag->kind == GESTURE_BOX && ui->released[GUI_LEFT]) {
        finish_box(ed);
    } else if (drag->kind == GESTURE_PRESS && ui->released[GUI_LEFT]) {
        selection_set(ed->ws, &drag->grabbed, 1);
    }
}

// An entity with nothing to show would otherwise be lost.
static void draw_markers(const sight *seen, pen *brush)
{
    const world *w = seen->w;
    const pool *sprites = world_pool(w, &sprite_type);
    for (int slot = 1; slot < w->records.count; slot++) {
        entity e = w->records.items[slot].handle;
        if (!world_is_alive(w, e) || pool_get(sprites, e) || hierarchy_parent(w, e) ||
            world_get(w, e, &tilemap_type) || world_get(w, e, &text_type)) {
            continue;
        }
        brush->color = (color){ 235, 110, 235, 230 };
        sight_outline(seen, brush, e);
    }
}

void select_tool_draw(editor *ed, const sight *seen, pen *brush)
{
    const workspace *ws = ed->ws;
    draw_markers(seen, brush);
    pen shadow = *brush; // For a bright background. In a crowd it would hide too much.
    shadow.color = (color){ 0, 0, 0, 150 };
    shadow.line_width *= 3;
    brush->color = ACCENT;
    for (int i = 0; i < ws->selection.count; i++) {
        if (ws->selection.count <= 100) {
            sight_outline(seen, &shadow, preview_entity(&ws->view, ws->selection.items[i]));
        }
        sight_outline(seen, brush, preview_entity(&ws->view, ws->selection.items[i]));
    }
    if (ed->drag.kind == GESTURE_BOX) {
        pen_rect(brush, rect_of_bounds(box_of(ed, seen)), false);
        brush->color.a = 36;
        pen_rect(brush, rect_of_bounds(box_of(ed, seen)), true);
    }
}
