// Works a window as a user would: with the mouse and the keys, finding widgets by their names.
#pragma once

#include "tests/support/test.h"

#include "runtime/gui/gui.h"

typedef struct sighting {
    char name[120];
    rect place;
} sighting;

// Set the first three, and zero the rest.
typedef struct hand {
    void *context;
    void (*step)(void *context, int64_t nanoseconds); // Runs one frame, so much later.
    gui *(*find_gui)(void *context);                  // The one in use, or NULL.
    bool is_real; // It goes through xdotool and the X server, and not just SDL's queue.
    Uint16 modifiers;
    sighting seen[1024];
    int count;
} hand;

// Runs a few frames, for what is new to be laid out.
void hand_settle(hand *h);
bool hand_sees(hand *h, const char *name);
rect hand_find(hand *h, const char *name);
// A point of a widget, as shares of its size.
vec2 hand_on(hand *h, const char *name, double across, double down);

void hand_move(hand *h, vec2 to);
// `button` is SDL's number.
void hand_button(hand *h, int button, bool down);
void hand_click_at(hand *h, vec2 at);
void hand_double_click_at(hand *h, vec2 at);
void hand_click(hand *h, const char *name);
void hand_drag(hand *h, vec2 from, vec2 to);
// Keys have xdotool's names, as in "ctrl+shift+z" and "Return".
void hand_hold(hand *h, const char *key, bool down);
void hand_press(hand *h, const char *keys);
void hand_type(hand *h, const char *text);
// Replaces the text of a widget, and presses Enter.
void hand_enter(hand *h, const char *name, const char *text);
