// Runs the widgets of one world. All of their state is in their components, and a world that has
// none costs nothing.
#pragma once

#include "engine/input/input.h"
#include "engine/ui/theme.h"
#include "engine/ui/widget.h"

// What each step works on.
typedef struct ui_desc {
    world *w;
    vec2 view_size;
    int tick_rate;
    scratch *space;
} ui_desc;

// Something that the player did to a widget. Its texts are copies, in the scratch space.
typedef struct ui_event {
    entity source;
    const char *name; // Of the event to emit, or NULL.
    value payload;
    asset_id sound; // To play, or 0.
    struct ui_event *next;
} ui_event;

// Works out every widget's size and sets its transform.
void ui_layout(const ui_desc *desc);
// Acts on this tick's input, and returns the first of the events.
const ui_event *ui_update(const ui_desc *desc, input_state *input);
// Lays the widgets out and draws them, on canvases that were just cleared.
void ui_paint(const ui_desc *desc);

// Where a widget is in the view, as of the last layout.
rect ui_bounds(const ui_desc *desc, entity e);
// Whether the player asked to go back in this tick, and no text field took that for itself.
bool ui_cancelled(const world *w, const input_state *input);
