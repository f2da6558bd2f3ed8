// Typing in a text field.
#pragma once

#include "engine/ui/commands.h"
#include "engine/ui/tree.h"

void editing_begin(world *w, widget *own);
// Returns whether not `keeping` the text changed it.
bool editing_end(world *w, widget *own, bool keeping);
// These two return whether the text changed. `typed` is as in an input_frame.
bool editing_type(world *w, widget *own, const char *typed);
// With up and down a pad picks the letter before the caret, and with right it adds another.
bool editing_command(world *w, widget *own, ui_command command, bool from_pad);

// Puts the caret at the gap nearest to `x`, in the field's own space.
void editing_point(const ui_node *node, double x);
// Scrolls the text so that the caret is in sight, and returns its `x` from the first byte shown.
double editing_reveal_caret(const ui_node *node);
