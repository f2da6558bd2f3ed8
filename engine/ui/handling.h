// One tick's handling of input, shared by the keys, the mouse and what they do to controls.
#pragma once

#include "engine/ui/commands.h"
#include "engine/ui/tree.h"

typedef struct ui_job {
    ui_tree tree;
    input_state *input;
    const ui_node *modal; // The one in front, if any is visible.
    ui_node *focus;
    ui_event *first_event, *last_event;
    bool
        has_pressed; // One control a tick, or a click and Return together would leave a menu twice.
} ui_job;

// Catches up with what scripts have done: settles the focus, and lays the widgets out. It is in
// update.c. `input` is NULL if none is to be handled.
ui_job ui_job_begin(const ui_desc *desc, input_state *input);

// In controls.c.

// Whether it is a control that the player can work, though it may be scrolled out of sight.
bool control_is_usable(const ui_job *job, const ui_node *node);
// Ends any typing elsewhere. `node` may be NULL.
void control_focus(ui_job *job, ui_node *node, bool audibly);
// What accepting or clicking does.
void control_press(ui_job *job, ui_node *node);
// What a direction does. False if the control has no use for it, and the focus should move.
bool control_nudge(ui_job *job, const ui_node *node, ui_command direction);
// `fraction` is from 0 to 1.
void control_slide(ui_job *job, const ui_node *node, double fraction);
// `number` counts from 1.
void control_select(ui_job *job, const ui_node *node, int number);
void control_report_change(ui_job *job, const ui_node *node);

// In pointer.c.
void pointer_update(ui_job *job);

// In focus.c.

// Unless a control that can take the focus has it, gives it to the first such, or back to the one
// that a modal widget took it from.
void focus_settle(ui_job *job);
// To the nearest control that way. Past the last it goes round to the other side.
void focus_move(ui_job *job, ui_command direction);
// To the next control in the tree's order, or with a `step` of -1 the one before.
void focus_cycle(ui_job *job, int step);
