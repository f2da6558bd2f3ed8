// Drags that move, turn and scale the selection. Each frame poses it afresh from how it started.
#include "runtime/editor/editor.h"

#include "engine/core/maths.h"
#include "engine/ecs/hierarchy.h"

enum { HANDLE_MIDDLE, HANDLE_X, HANDLE_Y, HANDLE_COUNT };
enum { GIZMO_SIZE = 48 };

#define TURN_STEP (MATHS_PI / 12)
#define SCALE_STEP 0.25

// As it is shown.
static pose pose_of(const editor *ed, spot id)
{
    pose at = transform_of(ed->ws->view.w, preview_entity(&ed->ws->view, id))->world;
    vec2 anchor = edit_anchor_of(ed->ws, id);
    return (pose){ at.x + anchor.x, at.y + anchor.y, at.rotation, at.scale_x, at.scale_y };
}

// The middle of the selection's positions.
static vec2 find_pivot(const editor *ed)
{
    const spot_list *all = &ed->ws->selection;
    bounds box = { 0 };
    for (int i = 0; i < all->count; i++) {
        pose at = pose_of(ed, all->items[i]);
        box = i ? bounds_include(box, (vec2){ at.x, at.y })
                : bounds_around((vec2){ at.x, at.y }, (vec2){ 0 });
    }
    return vec2_scale(vec2_add(box.low, box.high), 0.5);
}

// The first one's own axes, since a transform cannot be stretched along any other.
static vec2 axis_of(const editor *ed, int handle)
{
    vec2 across = vec2_from_angle(pose_of(ed, editor_first(ed)).rotation);
    return handle == HANDLE_X   ? across
           : handle == HANDLE_Y ? vec2_scale(vec2_perp(across), -1)
                                : (vec2){ 0 };
}

static vec2 handle_place(const editor *ed, const sight *seen, int handle)
{
    vec2 pivot =
        ed->drag.kind == GESTURE_POSE && ed->tool != TOOL_SELECT ? ed->drag.pivot : find_pivot(ed);
    return vec2_along(sight_to_window(seen, pivot), axis_of(ed, handle), GIZMO_SIZE * ed->ui.scale);
}

static int handle_count(const editor *ed)
{
    return !editor_first(ed) || ed->tool == TOOL_COLLIDER ? 0
           : ed->tool == TOOL_SCALE                       ? HANDLE_COUNT
                                                          : 1;
}

bool pose_tool_is_near(editor *ed)
{
    sight seen = viewport_sight(ed);
    ed->drag.handle = HANDLE_MIDDLE;
    for (int handle = 0; handle < handle_count(ed); handle++) {
        if (viewport_is_near(ed, handle_place(ed, &seen, handle))) {
            ed->drag.handle = handle;
            return true;
        }
    }
    return false;
}

// What a map's tiles stand for goes along with it, if only for the look of it.
static void hold(editor *ed, spot id)
{
    const preview *view = &ed->ws->view;
    const entity_list *parts = &view->roots.items[spot_root(id)].parts;
    array_push(ed->ws->memory, &ed->drag.held, (held_entity){ id, pose_of(ed, id) });
    for (int i = 1; spot_part(id) == 0 && i < parts->count; i++) {
        spot part = entity_id(parts->items[i]);
        if (preview_entity(view, part) && !hierarchy_parent(view->w, parts->items[i])) {
            array_push(ed->ws->memory, &ed->drag.held, (held_entity){ part, pose_of(ed, part) });
        }
    }
}

void pose_tool_begin(editor *ed)
{
    workspace *ws = ed->ws;
    gesture *drag = &ed->drag;
    scratch_mark mark = scratch_save(&ws->space);
    int count;
    const spot *tops = selection_tops(ws, &count);
    workspace_begin(ws, ed->tool == TOOL_ROTATE  ? "rotate"
                        : ed->tool == TOOL_SCALE ? "scale"
                                                 : "move");
    drag->held.count = 0;
    for (int i = 0; i < count; i++) {
        const subject *who = spot_part(tops[i]) ? subject_of(&ws->view, tops[i]) : NULL;
        if (!who || subject_is_editable(who) ||
            (who->kind == SUBJECT_TILE && ed->tool == TOOL_SELECT)) {
            hold(ed, tops[i]);
        } else {
            edit_excuse(ws, tops[i]);
        }
    }
    scratch_rewind(&ws->space, mark);
    drag->kind = drag->held.count > 0 ? GESTURE_POSE : GESTURE_NONE;
    drag->pivot = find_pivot(ed);
    if (ed->tool == TOOL_SELECT && drag->grabbed) { // That is the one to land on the grid.
        drag->pivot = (vec2){ pose_of(ed, drag->grabbed).x, pose_of(ed, drag->grabbed).y };
    }
}

static double snapped(const editor *ed, double number, double step, double fine_step)
{
    step = viewport_snaps(ed) ? step : fine_step;
    return round(number / step) * step;
}

// Shift keeps it to one axis.
static pose moved(const editor *ed, pose at, vec2 to)
{
    vec2 way = vec2_sub(to, ed->drag.from), pivot = ed->drag.pivot;
    vec2 step = vec2_sub(viewport_snap(ed, vec2_add(pivot, way)), pivot);
    bool level = fabs(way.x) >= fabs(way.y);
    at.x += ed->ui.input.shift && !level ? 0 : step.x;
    at.y += ed->ui.input.shift && level ? 0 : step.y;
    return at;
}

static pose turned(const editor *ed, pose at, vec2 to)
{
    vec2 pivot = ed->drag.pivot, a = vec2_sub(ed->drag.from, pivot), b = vec2_sub(to, pivot);
    double angle = snapped(ed, atan2(vec2_cross(a, b), vec2_dot(a, b)), TURN_STEP, MATHS_PI / 180);
    vec2 place =
        vec2_add(pivot, vec2_rotate(vec2_sub((vec2){ at.x, at.y }, pivot), vec2_from_angle(angle)));
    return (pose){ place.x, place.y, at.rotation + angle, at.scale_x, at.scale_y };
}

// Going one gizmo's length outwards doubles it.
static pose scaled(const editor *ed, pose at, vec2 to)
{
    const gesture *drag = &ed->drag;
    vec2 out = vec2_sub(drag->from, drag->pivot), axis = axis_of(ed, drag->handle);
    double reach = max_of(vec2_length(out), GIZMO_SIZE * ed->ui.scale / ed->zoom);
    vec2 way = drag->handle != HANDLE_MIDDLE     ? axis
               : vec2_length(out) * ed->zoom < 8 ? (vec2){ 1, 0 }
                                                 : vec2_scale(out, 1 / vec2_length(out));
    double factor =
        snapped(ed, 1 + vec2_dot(vec2_sub(to, drag->from), way) / reach, SCALE_STEP, 0.01);
    factor = max_of(factor, viewport_snaps(ed) ? SCALE_STEP : 0.01);
    vec2 own = { at.x, at.y }, away = vec2_sub(own, drag->pivot);
    vec2 place = vec2_along(
        own, drag->handle == HANDLE_MIDDLE ? away : vec2_scale(axis, vec2_dot(away, axis)),
        factor - 1);
    return (pose){ place.x, place.y, at.rotation,
                   at.scale_x * (drag->handle == HANDLE_Y ? 1 : factor),
                   at.scale_y * (drag->handle == HANDLE_X ? 1 : factor) };
}

void pose_tool_step(editor *ed)
{
    vec2 to = viewport_pointer(ed);
    for (int i = 0; i < ed->drag.held.count; i++) {
        const held_entity *one = &ed->drag.held.items[i];
        pose at = (ed->tool == TOOL_ROTATE  ? turned
                   : ed->tool == TOOL_SCALE ? scaled
                                            : moved)(ed, one->start, to);
        vec2 anchor = edit_anchor_of(ed->ws, one->id);
        at.x -= anchor.x;
        at.y -= anchor.y;
        edit_pose(ed->ws, one->id, at);
    }
    game_settle(ed->ws->view.g);
    if (ed->ui.released[GUI_LEFT]) {
        edit_store_poses(ed->ws);
    }
}

void pose_tool_draw(editor *ed, const sight *seen, pen *brush)
{
    const color inks[] = { ACCENT, { 255, 100, 90, 255 }, { 110, 225, 110, 255 } };
    for (int handle = handle_count(ed) - 1; handle >= 0; handle--) {
        vec2 middle = handle_place(ed, seen, HANDLE_MIDDLE), end = handle_place(ed, seen, handle);
        brush->color = inks[handle];
        pen_line(brush, (vec2[]){ middle, end }, 2);
        if (ed->tool == TOOL_ROTATE) {
            pen_circle(brush, middle, GIZMO_SIZE * ed->ui.scale, false);
            pen_line(brush, (vec2[]){ middle, handle_place(ed, seen, HANDLE_X) }, 2);
        }
        viewport_draw_handle(ed, brush, end, viewport_is_near(ed, end));
    }
}
