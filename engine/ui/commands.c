#include "engine/ui/commands.h"

enum { PAD_X = CONTROL_FIRST_PAD + 2 };

// Each is an action, or else one fixed control.
static const struct {
    bool is_action;
    int16_t control;
    ui_action action;
} commands[COMMAND_COUNT] = {
    [COMMAND_UP] = { true, .action = UI_ACTION_UP },
    [COMMAND_DOWN] = { true, .action = UI_ACTION_DOWN },
    [COMMAND_LEFT] = { true, .action = UI_ACTION_LEFT },
    [COMMAND_RIGHT] = { true, .action = UI_ACTION_RIGHT },
    [COMMAND_NEXT] = { .control = HID_TAB },
    [COMMAND_DELETE] = { .control = HID_DELETE },
    [COMMAND_ERASE] = { .control = PAD_X },
    [COMMAND_HOME] = { .control = HID_HOME },
    [COMMAND_END] = { .control = HID_END },
    [COMMAND_ACCEPT] = { true, .action = UI_ACTION_ACCEPT },
    [COMMAND_CANCEL] = { true, .action = UI_ACTION_CANCEL },
};

static bool ask_control(const input_state *input, binding source, bool newly)
{
    return newly ? input_control_pressed(input, source)
                 : input_control_down(&input->current, source);
}

static bool ask(const input_state *input, ui_command command, bool typing, bool newly)
{
    if (!commands[command].is_action) {
        return command != COMMAND_NONE &&
               ask_control(input, (binding){ commands[command].control, 1 }, newly);
    }
    ui_action which = commands[command].action;
    int action = input_ui_action_number(input, which);
    if (!typing && !input_ui_action_is_usual(input, which)) {
        return action >= 0 && (newly ? input_pressed : input_down)(input, action, ANY_PLAYER);
    }
    // These are the same for every player, so they are asked once and not for each.
    const binding_list *usual = &ui_actions[which].usual;
    for (int i = 0; i < usual->count; i++) {
        if (!(typing && usual->items[i].control == HID_SPACE) &&
            ask_control(input, usual->items[i], newly)) {
            return true;
        }
    }
    return action >= 0 && input_is_forced(&input->current, action) &&
           !(newly && input_is_forced(&input->previous, action));
}

bool command_down(const input_state *input, ui_command command, bool typing)
{
    return ask(input, command, typing, false);
}

bool command_pressed(const input_state *input, ui_command command, bool typing)
{
    return ask(input, command, typing, true);
}
