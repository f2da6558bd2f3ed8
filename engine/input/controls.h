// Every key, button and axis is a numbered control with a level, and one tick's input is the level
// of them all. Nothing here knows of a window system.
#pragma once

#include "engine/core/value.h"

enum { PLAYER_LIMIT = 8, PAD_LIMIT = 8, ACTION_LIMIT = 256 };

// A level runs from 0 to this, and on a stick from minus this. From half of it, a control is down.
enum { CONTROL_FULL = 32767, CONTROL_HALF = 16384 };

typedef enum mouse_control {
    MOUSE_LEFT,
    MOUSE_MIDDLE,
    MOUSE_RIGHT,
    MOUSE_BACK,
    MOUSE_FORWARD,
    MOUSE_WHEEL_UP, // A notch of the wheel is a tap.
    MOUSE_WHEEL_DOWN,
    MOUSE_CONTROL_COUNT,
} mouse_control;

// A pad's buttons come first and then its axes, both in SDL's order.
enum { PAD_BUTTON_COUNT = 15, PAD_AXIS_COUNT = 6, PAD_CONNECTED = 21, PAD_CONTROL_COUNT = 22 };

// Keys are USB HID usage codes, which name a position and not a letter.
enum {
    CONTROL_FIRST_KEY = 0,
    CONTROL_FIRST_MOUSE = 256,
    CONTROL_FIRST_PAD = CONTROL_FIRST_MOUSE + MOUSE_CONTROL_COUNT,
    CONTROL_FIRST_FORCED = CONTROL_FIRST_PAD + PAD_LIMIT * PAD_CONTROL_COUNT,
    CONTROL_COUNT = CONTROL_FIRST_FORCED + PLAYER_LIMIT * ACTION_LIMIT,
};

// Pads and players count from 0 in C.
static inline int control_of_pad(int pad, int part)
{
    return CONTROL_FIRST_PAD + pad * PAD_CONTROL_COUNT + part;
}

// The control that holds an action directly, with no device: tests press these.
static inline int control_of_action(int player, int action)
{
    return CONTROL_FIRST_FORCED + player * ACTION_LIMIT + action;
}

typedef struct input_frame {
    int16_t levels[CONTROL_COUNT];
    float mouse_x, mouse_y; // In the view.
} input_frame;

// What "key:Space" or "pad:leftx-" means. A pad's control is given as on the first pad.
typedef struct binding {
    int16_t control;
    int16_t sign;
} binding;

bool binding_read(const value *item, binding *out, diag *err);
// The text that binding_read made it from, in its usual spelling.
const char *binding_name(binding source);
// Every text that binding_read takes, counting from 0. NULL past the last.
const char *binding_spelling(int index);
