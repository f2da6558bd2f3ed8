#include "engine/ui/commands.h"

enum { MOST_CONTROLS = 4 };
enum {
    PAD_A = CONTROL_FIRST_PAD,
    PAD_B,
    PAD_X,
    PAD_UP = PAD_A + 11,
    PAD_DOWN,
    PAD_LEFT,
    PAD_RIGHT,
    STICK_X,
    STICK_Y
};

static const struct {
    const char *action;
    binding usual[MOST_CONTROLS]; // A sign of 0 is none.
} commands[COMMAND_COUNT] = {
    [COMMAND_UP] = { "ui_up", { { HID_UP, 1 }, { PAD_UP, 1 }, { STICK_Y, -1 } } },
    [COMMAND_DOWN] = { "ui_down", { { HID_DOWN, 1 }, { PAD_DOWN, 1 }, { STICK_Y, 1 } } },
    [COMMAND_LEFT] = { "ui_left", { { HID_LEFT, 1 }, { PAD_LEFT, 1 }, { STICK_X, -1 } } },
    [COMMAND_RIGHT] = { "ui_right", { { HID_RIGHT, 1 }, { PAD_RIGHT, 1 }, { STICK_X, 1 } } },
    [COMMAND_NEXT] = { NULL, { { HID_TAB, 1 } } },
    [COMMAND_DELETE] = { NULL, { { HID_DELETE, 1 } } },
    [COMMAND_ERASE] = { NULL, { { PAD_X, 1 } } },
    [COMMAND_HOME] = { NULL, { { HID_HOME, 1 } } },
    [COMMAND_END] = { NULL, { { HID_END, 1 } } },
    [COMMAND_ACCEPT] = { "ui_accept",
                         { { HID_RETURN, 1 },
                           { HID_KEYPAD_ENTER, 1 },
                           { HID_SPACE, 1 },
                           { PAD_A, 1 } } },
    [COMMAND_CANCEL] = { "ui_cancel", { { HID_ESCAPE, 1 }, { PAD_B, 1 } } },
};

static bool ask(const input_state *input, ui_command command, bool typing, bool newly)
{
    const char *name = typing ? NULL : commands[command].action;
    int action = name ? input_action_number(input, name) : -1;
    if (action >= 0) {
        return (newly ? input_pressed : input_down)(input, action, ANY_PLAYER);
    }
    for (int i = 0; i < MOST_CONTROLS; i++) {
        binding source = commands[command].usual[i];
        if (source.sign && !(typing && source.control == HID_SPACE) &&
            (newly ? input_control_pressed(input, source)
                   : input_control_down(&input->current, source))) {
            return true;
        }
    }
    return false;
}

bool command_down(const input_state *input, ui_command command, bool typing)
{
    return ask(input, command, typing, false);
}

bool command_pressed(const input_state *input, ui_command command, bool typing)
{
    return ask(input, command, typing, true);
}
