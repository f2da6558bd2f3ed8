// Actions: the names by which a game asks about controls. Presses and releases are worked out from
// two frames and nothing else, so changing scenes or bindings cannot repeat or lose one.
//
// An action's bindings come from the first of these to have it: input_bind, the scene, the player's
// entry in game.json, and the game's own list.
#pragma once

#include "engine/core/array.h"
#include "engine/core/map.h"
#include "engine/input/controls.h"

enum { BINDING_LIMIT = 15, ANY_PLAYER = -1 };

typedef struct binding_list {
    bool defined;
    int count;
    binding items[BINDING_LIMIT];
} binding_list;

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
    ARRAY(char *) names;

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
// The same, with no fault.
int input_action_number(const input_state *input, const char *name);
// NULL if the action means nothing to this player.
const binding_list *input_bindings(const input_state *input, int action, int player);

// Each of these takes ANY_PLAYER too.
bool input_down(const input_state *input, int action, int player);
bool input_pressed(const input_state *input, int action, int player);
bool input_released(const input_state *input, int action, int player);
// From 0 to 1. An axis is 0 inside the dead zone, and rises evenly from its edge.
double input_value(const input_state *input, int action, int player);

// Whether a control is down in `frame`, on any pad if it is a pad's.
bool input_control_down(const input_frame *frame, binding source);
// Whether it went down in this tick.
bool input_control_pressed(const input_state *input, binding source);
// Finds a control that went down in this tick on one of the player's devices.
bool input_find_pressed(const input_state *input, int player, binding *out);
