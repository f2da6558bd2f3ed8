#include "engine/input/controls.h"

#include <string.h>
#include <strings.h>

#include "engine/core/array.h"

typedef struct control_name {
    const char *name;
    binding source;
} control_name;

// clang-format off
#define KEY(name, code) { "key:" name, { code, 1 } }
#define MOUSE(name, part) { "mouse:" name, { CONTROL_FIRST_MOUSE + (part), 1 } }
#define PAD(name, part, sign) { "pad:" name, { CONTROL_FIRST_PAD + (part), sign } }

// The names are SDL's, and case does not matter. Other spellings follow the usual one.
static const control_name names[] = {
    KEY("A", 4), KEY("B", 5), KEY("C", 6), KEY("D", 7), KEY("E", 8), KEY("F", 9), KEY("G", 10),
    KEY("H", 11), KEY("I", 12), KEY("J", 13), KEY("K", 14), KEY("L", 15), KEY("M", 16),
    KEY("N", 17), KEY("O", 18), KEY("P", 19), KEY("Q", 20), KEY("R", 21), KEY("S", 22),
    KEY("T", 23), KEY("U", 24), KEY("V", 25), KEY("W", 26), KEY("X", 27), KEY("Y", 28),
    KEY("Z", 29), KEY("1", 30), KEY("2", 31), KEY("3", 32), KEY("4", 33), KEY("5", 34),
    KEY("6", 35), KEY("7", 36), KEY("8", 37), KEY("9", 38), KEY("0", 39),
    KEY("Return", 40), KEY("Enter", 40), KEY("Escape", 41), KEY("Esc", 41), KEY("Backspace", 42),
    KEY("Tab", 43), KEY("Space", 44), KEY("-", 45), KEY("=", 46), KEY("[", 47), KEY("]", 48),
    KEY("\\", 49), KEY("#", 50), KEY(";", 51), KEY("'", 52), KEY("`", 53), KEY(",", 54),
    KEY(".", 55), KEY("/", 56), KEY("CapsLock", 57), KEY("F1", 58), KEY("F2", 59), KEY("F3", 60),
    KEY("F4", 61), KEY("F5", 62), KEY("F6", 63), KEY("F7", 64), KEY("F8", 65), KEY("F9", 66),
    KEY("F10", 67), KEY("F11", 68), KEY("F12", 69), KEY("PrintScreen", 70), KEY("ScrollLock", 71),
    KEY("Pause", 72), KEY("Insert", 73), KEY("Home", 74), KEY("PageUp", 75), KEY("Delete", 76),
    KEY("End", 77), KEY("PageDown", 78), KEY("Right", 79), KEY("Left", 80), KEY("Down", 81),
    KEY("Up", 82), KEY("Numlock", 83), KEY("Keypad /", 84), KEY("Keypad *", 85),
    KEY("Keypad -", 86), KEY("Keypad +", 87), KEY("Keypad Enter", 88), KEY("Keypad 1", 89),
    KEY("Keypad 2", 90), KEY("Keypad 3", 91), KEY("Keypad 4", 92), KEY("Keypad 5", 93),
    KEY("Keypad 6", 94), KEY("Keypad 7", 95), KEY("Keypad 8", 96), KEY("Keypad 9", 97),
    KEY("Keypad 0", 98), KEY("Keypad .", 99), KEY("Application", 101), KEY("Left Ctrl", 224),
    KEY("Left Shift", 225), KEY("Left Alt", 226), KEY("Left GUI", 227), KEY("Right Ctrl", 228),
    KEY("Right Shift", 229), KEY("Right Alt", 230), KEY("Right GUI", 231),

    MOUSE("left", MOUSE_LEFT), MOUSE("middle", MOUSE_MIDDLE), MOUSE("right", MOUSE_RIGHT),
    MOUSE("back", MOUSE_BACK), MOUSE("forward", MOUSE_FORWARD),
    MOUSE("wheel_up", MOUSE_WHEEL_UP), MOUSE("wheel_down", MOUSE_WHEEL_DOWN),

    PAD("a", 0, 1), PAD("b", 1, 1), PAD("x", 2, 1), PAD("y", 3, 1), PAD("back", 4, 1),
    PAD("guide", 5, 1), PAD("start", 6, 1), PAD("leftstick", 7, 1), PAD("rightstick", 8, 1),
    PAD("leftshoulder", 9, 1), PAD("rightshoulder", 10, 1), PAD("dpup", 11, 1),
    PAD("dpdown", 12, 1), PAD("dpleft", 13, 1), PAD("dpright", 14, 1),
    PAD("leftx-", 15, -1), PAD("leftx+", 15, 1), PAD("lefty-", 16, -1), PAD("lefty+", 16, 1),
    PAD("rightx-", 17, -1), PAD("rightx+", 17, 1), PAD("righty-", 18, -1), PAD("righty+", 18, 1),
    PAD("lefttrigger", 19, 1), PAD("lefttrigger+", 19, 1),
    PAD("righttrigger", 20, 1), PAD("righttrigger+", 20, 1),
};
// clang-format on

static const char *without_device(const char *name)
{
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

// The device in front would make every name seem near, so only what follows it is compared.
static bool suggest_binding(const char *text, diag *err)
{
    size_t prefix = (size_t)(without_device(text) - text);
    suggestion search = { .wrong = text + prefix };
    const char *best = NULL;
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (strncasecmp(names[i].name, text, prefix) == 0) {
            suggestion_offer(&search, without_device(names[i].name));
            best = search.best == without_device(names[i].name) ? names[i].name : best;
        }
    }
    if (best) {
        diag_append(err, " (did you mean '%s'?)", best);
    } else {
        diag_append(err, " (write one as 'key:Space', 'mouse:left', 'pad:a' or 'pad:leftx-')");
    }
    return false;
}

bool binding_read(const value *item, binding *out, diag *err)
{
    const char *text;
    if (!value_read_text(item, "a binding", &text, err)) {
        return false;
    }
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (strcasecmp(names[i].name, text) == 0) {
            *out = names[i].source;
            return true;
        }
    }
    diag_set(err, item->at, "there is no key, button or axis '%s'", text);
    return suggest_binding(text, err);
}

const char *binding_name(binding source)
{
    int i = 0;
    while (names[i].source.control != source.control || names[i].source.sign != source.sign) {
        i++;
    }
    return names[i].name;
}

const char *binding_label(binding source)
{
    static const char *const mouse[] = { "Left click", "Middle click", "Right click", "Mouse 4",
                                         "Mouse 5",    "Wheel up",     "Wheel down" };
    static const char *const buttons[] = { "A",          "B",          "X",          "Y",
                                           "Back",       "Guide",      "Start",      "L stick",
                                           "R stick",    "LB",         "RB",         "D-pad up",
                                           "D-pad down", "D-pad left", "D-pad right" };
    static const char *const axes[][2] = { { "L stick left", "L stick right" },
                                           { "L stick up", "L stick down" },
                                           { "R stick left", "R stick right" },
                                           { "R stick up", "R stick down" },
                                           { "LT", "LT" },
                                           { "RT", "RT" } };
    int part = source.control - CONTROL_FIRST_PAD;
    return source.control < CONTROL_FIRST_MOUSE ? without_device(binding_name(source))
           : part < 0                           ? mouse[source.control - CONTROL_FIRST_MOUSE]
           : part < PAD_BUTTON_COUNT            ? buttons[part]
                                                : axes[part - PAD_BUTTON_COUNT][source.sign > 0];
}

bool binding_at(int index, binding *out)
{
    if (index < COUNT_OF(names)) {
        *out = names[index].source;
    }
    return index < COUNT_OF(names);
}

const char *binding_spelling(int index)
{
    return index < COUNT_OF(names) ? names[index].name : NULL;
}
