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

// No keyboard has these two codes. A tap of one tells that the window entered or left full screen.
enum { CONTROL_ENTERED_FULLSCREEN = 254, CONTROL_LEFT_FULLSCREEN = 255 };
// Nor this one. Its level counts the wheel's notches in the tick, and is too low to be down.
enum { CONTROL_WHEEL_NOTCHES = 253 };

// The keys that the engine itself listens to.
enum {
    HID_RETURN = 40,
    HID_ESCAPE,
    HID_BACKSPACE,
    HID_TAB,
    HID_SPACE,
    HID_HOME = 74,
    HID_DELETE = 76,
    HID_END,
    HID_RIGHT = 79,
    HID_LEFT,
    HID_DOWN,
    HID_UP,
    HID_KEYPAD_ENTER = 88,
    HID_LEFT_SHIFT = 225,
    HID_RIGHT_SHIFT = 229,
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

enum { INPUT_TYPED_SIZE = 64 };

typedef struct input_frame {
    int16_t levels[CONTROL_COUNT];
    float mouse_x, mouse_y;       // In the view.
    char typed[INPUT_TYPED_SIZE]; // UTF-8 since the last frame, with a '\b' for each Backspace.
} input_frame;

// What "key:Space" or "pad:leftx-" means. A pad's control is given as on the first pad.
typedef struct binding {
    int16_t control;
    int16_t sign;
} binding;

bool binding_read(const value *item, binding *out, diag *err);
// The text that binding_read made it from, in its usual spelling.
const char *binding_name(binding source);
// As a player would call it.
const char *binding_label(binding source);
// The bindings that there are, counting from 0, some more than once. False past the last.
bool binding_at(int index, binding *out);
// Every text that binding_read takes, counting from 0. NULL past the last.
const char *binding_spelling(int index);
