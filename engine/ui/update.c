// A tick of the interface: the mouse, and then the keys and pads.
#include "engine/ui/handling.h"

#include "engine/ui/editing.h"

// In seconds.
#define REPEAT_DELAY 0.4
#define REPEAT_INTERVAL 0.07

static const ui_node *find_modal(const ui_tree *tree)
{
    const ui_node *found = NULL;
    for (const ui_node *node = tree->first; node < tree->end; node++) {
        found = node->own->modal && node->visible && (!found || node->z >= found->z) ? node : found;
    }
    return found;
}

// Only a press that the interface saw goes on to repeat, not a key that was held as it opened.
static bool repeats(const ui_job *job, widget *own)
{
    if (!command_down(job->input, (ui_command)own->heading, own->editing)) {
        own->heading = own->held_ticks = 0;
        return false;
    }
    int rate = job->tree.desc->tick_rate;
    int delay = (int)ceil(REPEAT_DELAY * rate),
        interval = (int)max_of(round(REPEAT_INTERVAL * rate), 1);
    own->held_ticks = own->held_ticks + 1 < delay + interval ? own->held_ticks + 1 : delay;
    return own->held_ticks == delay;
}

static bool keyboard_is_steering(const input_frame *frame)
{
    return frame->levels[HID_UP] || frame->levels[HID_DOWN] || frame->levels[HID_RIGHT];
}

static void obey(ui_job *job, ui_command command)
{
    ui_node *node = job->focus;
    world *w = job->tree.desc->w;
    const input_frame *frame = &job->input->current;
    bool changed = false;
    if (command == COMMAND_ACCEPT) {
        control_press(job, node);
    } else if (command == COMMAND_NEXT) {
        focus_cycle(job, frame->levels[HID_LEFT_SHIFT] || frame->levels[HID_RIGHT_SHIFT] ? -1 : 1);
    } else if (node->own->editing && command == COMMAND_CANCEL) {
        node->own->took_cancel = true;
        changed = editing_end(w, node->own, false);
    } else if (node->own->editing) {
        changed = editing_command(w, node->own, command, !keyboard_is_steering(frame));
    } else if (command <= COMMAND_RIGHT && !control_nudge(job, node, command)) {
        focus_move(job, command);
    }
    if (changed) {
        control_report_change(job, node);
    }
}

// Other than while typing, when every key is the field's.
static bool has_use_for(const widget *own, ui_command command)
{
    return command <= COMMAND_NEXT || (command == COMMAND_ACCEPT && own->type != WIDGET_SLIDER);
}

static void handle_keys(ui_job *job)
{
    widget *own = job->focus->own;
    bool typing = own->editing;
    if (typing && editing_type(job->tree.desc->w, own, job->input->current.typed)) {
        control_report_change(job, job->focus);
    }
    job->input->taken_by_ui |= typing;
    bool fresh = false;
    for (ui_command command = COMMAND_UP; command < COMMAND_COUNT; command++) {
        if (command_pressed(job->input, command, typing)) {
            fresh = true;
            job->input->taken_by_ui |= has_use_for(job->focus->own, command);
            job->focus->own->heading = command <= COMMAND_ERASE ? (int)command : COMMAND_NONE;
            job->focus->own->held_ticks = 0;
            obey(job, command);
        }
    }
    if (!fresh && repeats(job, own)) {
        obey(job, (ui_command)own->heading);
    }
    job->input->wants_text |= job->focus->own->editing;
}

ui_job ui_job_begin(const ui_desc *desc, input_state *input)
{
    ui_job job = { ui_tree_build(desc), input };
    job.modal = find_modal(&job.tree);
    for (const ui_node *node = job.tree.first; node < job.tree.end; node++) {
        if (node->own->editing && !node->own->focused) {
            editing_end(desc->w, node->own, true);
        }
    }
    focus_settle(&job);
    ui_tree_arrange(&job.tree);
    return job;
}

const ui_event *ui_update(const ui_desc *desc, input_state *input)
{
    ui_job job = ui_job_begin(desc, input);
    for (const ui_node *node = job.tree.first; node < job.tree.end; node++) {
        node->own->took_cancel = false;
    }
    pointer_update(&job);
    if (job.focus) {
        handle_keys(&job);
    }
    return job.first_event;
}

bool ui_cancelled(const world *w, const input_state *input)
{
    const pool *widgets = world_pool(w, &widget_type);
    for (int i = 0; i < widgets->count; i++) {
        const widget *own = pool_at(widgets, i);
        if (own->editing || own->took_cancel) {
            return false;
        }
    }
    return command_pressed(input, COMMAND_CANCEL, false);
}
