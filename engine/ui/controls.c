// What the player can do to each kind of control, whichever device does it.
#include "engine/ui/handling.h"

#include <string.h>

#include "engine/ui/editing.h"

enum { KEY_STEPS = 20 }; // Along a slider with no step of its own.

static const char *copy_text(const ui_job *job, const char *text)
{
    return scratch_copy_text(job->tree.desc->space, text, strlen(text));
}

static value payload_of(const ui_job *job, const widget *own)
{
    switch (own->type) {
    case WIDGET_TOGGLE:
        return VALUE_OF_BOOL(own->checked);
    case WIDGET_SLIDER:
        return VALUE_OF_NUMBER(own->value);
    case WIDGET_LIST:
        return VALUE_OF_NUMBER(own->selected);
    default:
        return VALUE_OF_TEXT(copy_text(job, widget_text(own)));
    }
}

static void report(ui_job *job, const ui_node *node, const char *name, asset_id sound)
{
    ui_event *event = scratch_new(job->tree.desc->space, ui_event, 1);
    *event = (ui_event){ node->e, name && name[0] ? copy_text(job, name) : NULL,
                         payload_of(job, node->own), sound };
    *(job->last_event ? &job->last_event->next : &job->first_event) = event;
    job->last_event = event;
}

void control_report_change(ui_job *job, const ui_node *node)
{
    const widget *own = node->own;
    bool sweeps = own->type == WIDGET_SLIDER && own->pressed && own->step == 0;
    report(job, node, own->on_change,
           own->type == WIDGET_TOGGLE                 ? node->theme->press_sound
           : sweeps || own->type == WIDGET_TEXT_FIELD ? 0
                                                      : node->theme->move_sound);
}

bool control_is_usable(const ui_job *job, const ui_node *node)
{
    return widget_is_control(node->own) && node->visible && node->enabled &&
           (!job->modal || ui_node_within(node, job->modal));
}

void control_focus(ui_job *job, ui_node *node, bool audibly)
{
    if (node == job->focus) {
        return;
    }
    if (job->focus) {
        widget *old = job->focus->own;
        if (node) { // A direction that is held goes on repeating.
            node->own->heading = old->heading;
            node->own->held_ticks = old->held_ticks;
        }
        old->heading = old->held_ticks = 0;
        if (old->editing) {
            editing_end(job->tree.desc->w, old, true);
        }
    }
    job->focus = node;
    widget_focus(job->tree.desc->w, node ? node->e : ENTITY_NONE);
    if (node && audibly) {
        report(job, node, NULL, node->theme->move_sound);
    }
}

void control_press(ui_job *job, ui_node *node)
{
    widget *own = node->own;
    if (job->has_pressed) {
        return;
    }
    job->has_pressed = true;
    if (own->type == WIDGET_TOGGLE) {
        own->checked = !own->checked;
        control_report_change(job, node);
    } else if (own->type == WIDGET_TEXT_FIELD && !own->editing) {
        control_focus(job, node, false);
        editing_begin(job->tree.desc->w, own);
    } else if (own->type == WIDGET_TEXT_FIELD) {
        editing_end(job->tree.desc->w, own, true);
        report(job, node, own->on_press, node->theme->press_sound);
    } else if (own->type == WIDGET_BUTTON ||
               (own->type == WIDGET_LIST && own->selected > 0 && widget_item_count(own) > 0)) {
        report(job, node, own->on_press, node->theme->press_sound);
    }
}

static void set_value(ui_job *job, const ui_node *node, double number)
{
    widget *own = node->own;
    if (own->step > 0 && number < own->max) {
        number = own->min + round((number - own->min) / own->step) * own->step;
    }
    // Three steps of 0.1 should read as 0.3.
    number = clamp(fabs(number) < 1e6 ? round(number * 1e9) / 1e9 : number, own->min, own->max);
    if (number != own->value) {
        own->value = number;
        control_report_change(job, node);
    }
}

void control_slide(ui_job *job, const ui_node *node, double fraction)
{
    set_value(job, node, lerp(node->own->min, node->own->max, fraction));
}

void control_select(ui_job *job, const ui_node *node, int number)
{
    if (number != node->own->selected) {
        node->own->selected = number;
        control_report_change(job, node);
    }
}

bool control_nudge(ui_job *job, const ui_node *node, ui_command direction)
{
    const widget *own = node->own;
    bool across = direction >= COMMAND_LEFT;
    int by = direction == COMMAND_UP || direction == COMMAND_LEFT ? -1 : 1;
    int count = widget_item_count(own), next = own->selected + by;
    if (own->type == WIDGET_SLIDER && across) {
        double step = own->step > 0 ? own->step : (own->max - own->min) / KEY_STEPS;
        set_value(job, node, own->value + by * step);
        return true;
    }
    if (own->type != WIDGET_LIST || count == 0 || across != (own->visible_rows == 1)) {
        return false;
    }
    if (!across && (next < 1 || next > count)) {
        return false;
    }
    control_select(job, node, next < 1 ? count : next > count ? 1 : next);
    return true;
}
