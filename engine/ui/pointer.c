// The mouse.
#include "engine/ui/handling.h"

#include "engine/ui/editing.h"
#include "engine/ui/parts.h"

static vec2 point_in(const ui_job *job, const ui_node *node)
{
    const input_frame *frame = &job->input->current;
    return ui_node_point(&job->tree, node, (vec2){ frame->mouse_x, frame->mouse_y });
}

static bool was_pressed(const ui_job *job, mouse_control part)
{
    return input_control_pressed(job->input, (binding){ (int16_t)(CONTROL_FIRST_MOUSE + part), 1 });
}

static bool is_under_mouse(const ui_job *job, const ui_node *node)
{
    return node->own->in_sight && (!job->modal || ui_node_within(node, job->modal)) &&
           rect_holds((rect){ 0, 0, node->own->size.x, node->own->size.y }, point_in(job, node));
}

// The one drawn last of those that stop the mouse. Labels, images and plain groups let it through.
static ui_node *find_target(const ui_job *job)
{
    ui_node *found = NULL;
    for (ui_node *node = job->tree.first; node < job->tree.end; node++) {
        bool solid =
            widget_is_control(node->own) || node->own->type == WIDGET_PANEL || ui_scrolls(node);
        bool in_front = !found || node->z > found->z || (node->z == found->z && node->e > found->e);
        found = solid && in_front && is_under_mouse(job, node) ? node : found;
    }
    return found;
}

// The layout keeps the window within its bounds.
static void turn_wheel(const ui_job *job, const ui_node *node)
{
    while (node && !ui_scrolls(node)) {
        node = node->parent;
    }
    if (node && node->enabled) {
        int notches = was_pressed(job, MOUSE_WHEEL_DOWN) - was_pressed(job, MOUSE_WHEEL_UP);
        node->own->window.first += notches;
        job->input->taken_by_ui |= notches != 0;
    }
}

// The number of the item at a point of a list with several rows, or 0.
static int item_at(const ui_node *node, vec2 point)
{
    double row = floor((point.y - ui_content_box(node).y) / max_of(ui_row_height(node), 1));
    return row >= 0 && row < node->own->window.shown ? node->own->window.first + (int)row + 1 : 0;
}

// What the mouse points at is in sight already, and must not be scrolled from under it.
static void focus_in_place(ui_job *job, ui_node *node, bool audibly)
{
    control_focus(job, node, audibly);
    node->own->had_focus = true;
}

static void take_hold(ui_job *job, ui_node *node)
{
    widget *own = node->own;
    vec2 point = point_in(job, node);
    own->dragging_bar =
        node->enabled && ui_scrolls(node) && point.x >= ui_bar_box(node).x - ui_units(node, 2);
    job->input->taken_by_ui |= own->dragging_bar || control_is_usable(job, node);
    if (own->dragging_bar || !control_is_usable(job, node)) {
        own->pressed = own->dragging_bar;
        return;
    }
    if (node->focusable || own->type == WIDGET_TEXT_FIELD) {
        focus_in_place(job, node, false);
    }
    // A click on a slider's words would otherwise throw it to its least.
    own->pressed = own->type != WIDGET_SLIDER ||
                   point.x >= ui_value_box(node).x - ui_units(node, PART_INSET_X);
    if (own->type == WIDGET_TEXT_FIELD) {
        editing_begin(job->tree.desc->w, own);
    }
}

static void drag(ui_job *job, const ui_node *node, bool moved)
{
    widget *own = node->own;
    vec2 point = point_in(job, node);
    if (own->dragging_bar) {
        rect bar = ui_bar_box(node);
        double along = clamp((point.y - bar.y) / max_of(bar.height, 1), 0, 1);
        own->window.first = (int)round(along * own->window.total - own->window.shown / 2.0);
    } else if (own->type == WIDGET_SLIDER) {
        rect track = ui_value_box(node);
        control_slide(job, node, clamp((point.x - track.x) / max_of(track.width, 1), 0, 1));
    } else if (own->editing && moved) {
        editing_point(node, point.x);
    } else if (own->type == WIDGET_LIST && own->visible_rows > 1 && item_at(node, point)) {
        control_select(job, node, item_at(node, point));
    }
}

// The button came up over the control that it went down on.
static void click(ui_job *job, ui_node *node)
{
    const widget *own = node->own;
    vec2 point = point_in(job, node);
    if (own->type == WIDGET_LIST && own->visible_rows == 1) {
        rect choice = ui_value_box(node);
        bool back = point.x >= choice.x - ui_units(node, PART_INSET_X) &&
                    point.x < choice.x + choice.width / 2;
        control_nudge(job, node, back ? COMMAND_LEFT : COMMAND_RIGHT);
    } else if (own->type == WIDGET_LIST ? item_at(node, point) > 0
                                        : own->type != WIDGET_TEXT_FIELD) {
        control_press(job, node);
    }
}

// Until a window learns where the mouse is, it reports its own top-left corner, which lies at or
// beyond the view's. The jump from there is not the player's doing.
static bool is_located(const input_frame *frame)
{
    return frame->mouse_x > 0 || frame->mouse_y > 0;
}

void pointer_update(ui_job *job)
{
    const input_frame *now = &job->input->current, *before = &job->input->previous;
    bool down = now->levels[CONTROL_FIRST_MOUSE + MOUSE_LEFT];
    bool moved = now->mouse_x != before->mouse_x || now->mouse_y != before->mouse_y;
    bool typing = job->focus && job->focus->own->editing;
    ui_node *target = find_target(job);
    if (was_pressed(job, MOUSE_LEFT) && typing && target != job->focus) {
        editing_end(job->tree.desc->w, job->focus->own, true);
    }
    if (target && was_pressed(job, MOUSE_LEFT)) {
        take_hold(job, target);
    } else if (target && moved && is_located(before) && !down && !typing && target->focusable &&
               control_is_usable(job, target)) {
        focus_in_place(job, target, true);
    }
    turn_wheel(job, target);
    for (ui_node *node = job->tree.first; node < job->tree.end; node++) {
        widget *own = node->own;
        own->hovered = node == target;
        own->pressed &= own->dragging_bar || control_is_usable(job, node);
        if (own->pressed && down) {
            drag(job, node, moved || was_pressed(job, MOUSE_LEFT));
        } else if (own->pressed) {
            // Not if the release came while another scene covered this one.
            bool released = before->levels[CONTROL_FIRST_MOUSE + MOUSE_LEFT];
            job->input->taken_by_ui |= released;
            if (own->hovered && !own->dragging_bar && released) {
                click(job, node);
            }
            own->pressed = own->dragging_bar = false;
        }
    }
}
