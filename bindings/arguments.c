#include "bindings/bind.h"

#include <string.h>

#include "engine/ecs/transform.h"

_Noreturn void refuse_argument(lua_State *L, int index, const diag *err)
{
    lua_Debug frame = { 0 };
    if (lua_getstack(L, 0, &frame)) {
        lua_getinfo(L, "n", &frame);
    }
    if (frame.name && strcmp(frame.namewhat, "metamethod") == 0 && lua_type(L, 2) == LUA_TSTRING) {
        raise_error(L, "%s%s", lua_tostring(L, 2),
                    err->message); // It is a field that is being set.
    }
    // A tail call leaves no record of how it was written.
    bool method =
        frame.name ? strcmp(frame.namewhat, "method") == 0 : to_entity(L, 1) || to_component(L, 1);
    index -= method && index > 1;
    raise_error(L, "argument %d of %s%s", index, frame.name ? frame.name : "this function",
                err->message);
}

double check_number(lua_State *L, int index, double min, double max)
{
    double number = lua_tonumber(L, index);
    if (lua_type(L, index) != LUA_TNUMBER || !(number >= min && number <= max)) {
        value item = to_value(L, index, CONVERT_PLAIN);
        diag err;
        value_read_number(&item, "", min, max, &number, &err);
        refuse_argument(L, index, &err);
    }
    return number;
}

double check_coordinate(lua_State *L, int index)
{
    return check_number(L, index, -TRANSFORM_MAX_COORDINATE, TRANSFORM_MAX_COORDINATE);
}

vec2 check_point(lua_State *L, int index)
{
    double x = check_coordinate(L, index);
    return (vec2){ x, check_coordinate(L, index + 1) };
}

int check_int(lua_State *L, int index, int min, int max)
{
    value item = to_value(L, index, CONVERT_PLAIN);
    int number;
    diag err;
    if (!value_read_int(&item, "", min, max, &number, &err)) {
        refuse_argument(L, index, &err);
    }
    return number;
}

const char *check_text(lua_State *L, int index)
{
    value item = to_value(L, index, CONVERT_PLAIN);
    const char *text;
    diag err;
    if (!value_read_text(&item, "", &text, &err)) {
        refuse_argument(L, index, &err);
    }
    return text;
}

value check_object(lua_State *L, int index, conversion how)
{
    if (lua_isnoneornil(L, index)) {
        return (value){ .kind = VALUE_OBJECT };
    }
    value item = to_value(L, index, how);
    diag err;
    if (!value_expect_object(&item, "", &err)) {
        refuse_argument(L, index, &err);
    }
    return item;
}

value check_path_or_object(lua_State *L, int index, const char *expected)
{
    bool is_path = lua_type(L, index) == LUA_TSTRING;
    luaL_argexpected(L, is_path || lua_istable(L, index), index, expected);
    return is_path ? VALUE_OF_TEXT(lua_tostring(L, index))
                   : check_object(L, index, CONVERT_TEMPLATE);
}

value check_options(lua_State *L, int index, const char *what, const char *const *keys)
{
    value options = check_object(L, index, CONVERT_PLAIN);
    diag err;
    if (!value_expect_keys(&options, what, keys, &err)) {
        raise_fault(L, &err);
    }
    return options;
}

int check_player(lua_State *L, int index)
{
    return lua_isnoneornil(L, index) ? ANY_PLAYER
                                     : check_int(L, index, 1, vm_of(L)->g->input.player_count) - 1;
}

void set_number_field(lua_State *L, const char *key, double number)
{
    push_number(L, number);
    lua_setfield(L, -2, key);
}

int push_point(lua_State *L, vec2 point)
{
    push_number(L, point.x);
    push_number(L, point.y);
    return 2;
}
