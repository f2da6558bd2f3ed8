// What the keys and pads ask of an interface. A game rebinds a command through its action.
#pragma once

#include "engine/input/input.h"

typedef enum ui_command {
    COMMAND_NONE,
    COMMAND_UP, // Those up to COMMAND_ERASE repeat while they are held.
    COMMAND_DOWN,
    COMMAND_LEFT,
    COMMAND_RIGHT,
    COMMAND_NEXT,
    COMMAND_DELETE,
    COMMAND_ERASE, // The pad's Backspace.
    COMMAND_HOME,
    COMMAND_END,
    COMMAND_ACCEPT,
    COMMAND_CANCEL,
    COMMAND_COUNT,
} ui_command;

// While `typing`, only the usual controls count, less those that type: a game's own may be letters.
bool command_down(const input_state *input, ui_command command, bool typing);
bool command_pressed(const input_state *input, ui_command command, bool typing);
