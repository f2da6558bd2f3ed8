#include "bindings/bind.h"

static input_state *input_of(lua_State *L)
{
    return &vm_of(L)->g->input;
}

int check_action(lua_State *L, int index)
{
    diag err;
    int action = input_find_action(input_of(L), check_text(L, index), &err);
    if (action < 0) {
        raise_fault(L, &err);
    }
    return action;
}

static int ask(lua_State *L, bool (*question)(const input_state *, int, int))
{
    int action = check_action(L, 1);
    lua_pushboolean(L, question(input_of(L), action, check_player(L, 2)));
    return 1;
}

static int down(lua_State *L)
{
    return ask(L, input_down);
}

static int pressed(lua_State *L)
{
    return ask(L, input_pressed);
}

static int released(lua_State *L)
{
    return ask(L, input_released);
}

static int strength(lua_State *L)
{
    int action = check_action(L, 1);
    push_number(L, input_value(input_of(L), action, check_player(L, 2)));
    return 1;
}

static int axis(lua_State *L)
{
    int negative = check_action(L, 1);
    int positive = check_action(L, 2);
    int player = check_player(L, 3);
    push_number(L, input_value(input_of(L), positive, player) -
                       input_value(input_of(L), negative, player));
    return 1;
}

static vec2 mouse_position(lua_State *L)
{
    return (vec2){ input_of(L)->current.mouse_x, input_of(L)->current.mouse_y };
}

static int mouse(lua_State *L)
{
    return push_point(L, camera_view_to_world(&vm_stage(vm_of(L))->camera, mouse_position(L)));
}

static int mouse_in_view(lua_State *L)
{
    return push_point(L, mouse_position(L));
}

static int wheel(lua_State *L)
{
    lua_pushinteger(L, input_of(L)->current.levels[CONTROL_WHEEL_NOTCHES]);
    return 1;
}

static int bind(lua_State *L)
{
    const char *name = check_text(L, 1);
    if (lua_isnil(L, 2)) {
        int action = check_action(L, 1);
        input_unbind(input_of(L), action, check_player(L, 3));
        return 0;
    }
    value list = to_value(L, 2, CONVERT_PLAIN);
    diag err;
    if (!value_expect_list(&list, "", &err)) {
        refuse_argument(L, 2, &err);
    }
    if (!input_bind(input_of(L), name, &list, check_player(L, 3), &err)) {
        raise_fault(L, &err);
    }
    return 0;
}

static int bindings(lua_State *L)
{
    int action = check_action(L, 1);
    int player = check_player(L, 2);
    const binding_list *list =
        input_bindings(input_of(L), action, player == ANY_PLAYER ? 0 : player);
    lua_newtable(L);
    for (int i = 0; list && i < list->count; i++) {
        lua_pushstring(L, binding_name(list->items[i]));
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int actions(lua_State *L)
{
    const input_state *input = input_of(L);
    int player = check_player(L, 1);
    lua_Integer count = 0;
    lua_newtable(L);
    for (int i = 0; i < input->names.count; i++) {
        const char *name = input->names.items[i];
        if (player == ANY_PLAYER ? input_action_number(input, name) >= 0
                                 : input_bindings(input, i, player) != NULL) {
            lua_pushstring(L, name);
            lua_rawseti(L, -2, ++count);
        }
    }
    return 1;
}

static int any_pressed(lua_State *L)
{
    binding source;
    bool found = input_find_pressed(input_of(L), check_player(L, 1), &source);
    lua_pushstring(L, found ? binding_name(source) : NULL);
    return 1;
}

static int typed(lua_State *L)
{
    input_of(L)->wants_text = true;
    lua_pushstring(L, input_of(L)->current.typed);
    return 1;
}

static int pad_connected(lua_State *L)
{
    int pad = check_int(L, 1, 1, PAD_LIMIT) - 1;
    lua_pushboolean(L, input_of(L)->current.levels[control_of_pad(pad, PAD_CONNECTED)]);
    return 1;
}

const api_module input_module = {
    "input",
    "Actions are named in game.json or in a scene. With no `player`, a call means any player. Each "
    "press and release is seen in exactly one tick, however short the tap.",
    (const api_function[]){
        { "down(action: string, player?: integer): boolean", down,
          "Whether it is held; a stick counts from half tilt." },
        { "pressed(action: string, player?: integer): boolean", pressed,
          "Whether it went down in this tick." },
        { "released(action: string, player?: integer): boolean", released,
          "Whether it came up in this tick." },
        { "value(action: string, player?: integer): number", strength,
          "From 0 to 1. A stick rises evenly from the edge of its dead zone." },
        { "axis(negative: string, positive: string, player?: integer): number", axis,
          "The second action's value less the first's." },
        { "mouse(): number, number", mouse,
          "Where the mouse points in the world. In the tick of a click, that is where the click "
          "was." },
        { "mouse_in_view(): number, number", mouse_in_view, "Where it points in the view." },
        { "wheel(): integer", wheel,
          "The notches that its wheel turned in this tick: up is positive." },
        { "bind(action: string, bindings: string[]|nil, player?: integer)", bind,
          "Replaces the bindings of an action, or makes a new one, for every scene. Nil brings "
          "back those of the game's files." },
        { "bindings(action: string, player?: integer): string[]", bindings,
          "Its present bindings." },
        { "actions(player?: integer): string[]", actions,
          "The names of those that the scene has, in the order that they were declared." },
        { "any_pressed(player?: integer): string?", any_pressed,
          "A key, button or axis that went down in this tick, such as `\"key:Space\"`." },
        { "typed(): string", typed,
          "The text typed since the last tick, with a `\"\\b\"` for each Backspace. A window takes "
          "text only while this is called in every tick." },
        { "pad_connected(pad: integer): boolean", pad_connected, "Pads count from 1." },
        { 0 },
    },
};
