// Actions: the names by which a game asks about controls. Presses and releases are worked out from
// two frames and nothing else, so changing scenes or bindings cannot repeat or lose one.
//
// An action's bindings come from the first of these to have it: input_bind, the scene, the player's
// entry in game.json, the game's own list, and for the interface's actions their usual bindings.
#pragma once

#include "engine/core/array.h"
#include "engine/core/map.h"
#include "engine/input/controls.h"

enum { BINDING_LIMIT = 15, ANY_PLAYER = -1 };

// The actions that work widgets, which a game has without declaring them. They borrow the last
// numbers, so they move none of the game's own, which replays hold. A game that needs those numbers
// too has only the ones that it declares.
typedef enum ui_action {
    UI_ACTION_UP,
    UI_ACTION_DOWN,
    UI_ACTION_LEFT,
    UI_ACTION_RIGHT,
    UI_ACTION_ACCEPT,
    UI_ACTION_CANCEL,
    UI_ACTION_COUNT,
} ui_action;

typedef struct binding_list {
    bool defined;
    int count;
    binding items[BINDING_LIMIT];
} binding_list;

typedef struct ui_action_desc {
    const char *name;
    binding_list usual;
} ui_action_desc;

extern const ui_action_desc ui_actions[UI_ACTION_COUNT];

// By action number. A zeroed one is empty.
typedef ARRAY(binding_list) action_set;

typedef struct input_player {
    bool keyboard, mouse;
    uint8_t pads; // A bit for each.
    action_set actions, rebound;
} input_player;

typedef struct input_state {
    arena *memory;
    input_frame current, previous;
    double dead_zone;
    input_player players[PLAYER_LIMIT];
    int player_count;
    bool lists_players; // Whether game.json does.
    action_set actions;
    const action_set *scene_actions; // May be NULL.
    map numbers;
    ARRAY(char *) names; // Of the actions that the game has declared or made, by number.

    int ui_declared[UI_ACTION_COUNT]; // One more than the place of each among `names`, or 0.
    binding_list ui_rebound[PLAYER_LIMIT][UI_ACTION_COUNT];
    // The first player's devices and those that are no player's, so that any device works a menu.
    input_player ui_devices;
    bool taken_by_ui; // Whether a widget acted on this tick's input.

    // What the game asks of its window.
    bool wants_text; // In this tick.
    bool fullscreen;
} input_state;

// Reads "actions", "players" and "dead_zone" from game.json into a zeroed state.
bool input_configure(input_state *input, arena *memory, const value *settings, diag *err);
// Reads an "actions" object into `set`.
bool input_read_actions(input_state *input, const value *source, action_set *set, diag *err);
// Gives an action, which may be new, this list of bindings from now on.
bool input_bind(input_state *input, const char *name, const value *bindings, int player, diag *err);
// Undoes that.
void input_unbind(input_state *input, int action, int player);

void input_advance(input_state *input, const input_frame *frame);

// The number of an action that the current scene has, or -1. The fault has no place.
int input_find_action(const input_state *input, const char *name, diag *err);
// The place among `names` of an action that the game itself gives the current scene, or -1.
int input_action_number(const input_state *input, const char *name);
// As input_find_action, with no fault.
int input_ui_action_number(const input_state *input, ui_action which);
// Whether the game has neither declared it for the current scene nor bound it.
bool input_ui_action_is_usual(const input_state *input, ui_action which);
// NULL if the action means nothing to this player.
const binding_list *input_bindings(const input_state *input, int action, int player);

// Each of these takes ANY_PLAYER too.
bool input_down(const input_state *input, int action, int player);
bool input_pressed(const input_state *input, int action, int player);
bool input_released(const input_state *input, int action, int player);
// From 0 to 1. An axis is 0 inside the dead zone, and rises evenly from its edge.
double input_value(const input_state *input, int action, int player);

// Whether a test, with no device, holds the action for some player in `frame`.
bool input_is_forced(const input_frame *frame, int action);

// Whether a control is down in `frame`, on any pad if it is a pad's.
bool input_control_down(const input_frame *frame, binding source);
// Whether it went down in this tick.
bool input_control_pressed(const input_state *input, binding source);
// Finds a control that went down in this tick on one of the player's devices.
bool input_find_pressed(const input_state *input, int player, binding *out);
