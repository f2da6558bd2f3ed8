// The checks that a game's tests make.
#include "bindings/bind.h"

#include <float.h>
#include <string.h>

#include "bindings/order.h"

// Pushes a value as a message shows it.
static const char *show(lua_State *L, int index)
{
    if (lua_type(L, index) == LUA_TSTRING) {
        return lua_pushfstring(L, "\"%s\"", lua_tostring(L, index));
    }
    if (lua_type(L, index) == LUA_TNUMBER && !lua_isinteger(L, index)) {
        char digits[32]; // All of them, or two numbers that differ could look alike.
        snprintf(digits, sizeof digits, "%.17g", lua_tonumber(L, index));
        return lua_pushstring(L, digits);
    }
    bool bare_table = lua_istable(L, index) && !to_entity(L, index);
    return bare_table ? lua_pushliteral(L, "a table") : push_text(L, index);
}

_Noreturn static void fail(lua_State *L, int note, const char *why)
{
    const char *text = lua_isstring(L, note) ? lua_tostring(L, note) : NULL;
    raise_error(L, "%s%s%s", text ? text : "", text ? ": " : "", why);
}

static bool is_plain_table(lua_State *L, int index)
{
    return lua_istable(L, index) && !to_entity(L, index);
}

// Fails at the first place where the top two values, the actual and the expected, differ.
static void compare(lua_State *L, const char *place, int depth)
{
    int actual = lua_gettop(L) - 1;
    int expected = actual + 1;
    luaL_checkstack(L, 10, NULL);
    if (lua_compare(L, actual, expected, LUA_OPEQ)) {
        return;
    }
    if (!is_plain_table(L, actual) || !is_plain_table(L, expected) || depth > VALUE_MAX_DEPTH) {
        const char *wanted = show(L, expected);
        const char *got = show(L, actual);
        fail(L, 3,
             lua_pushfstring(L, "expected %s%s%s, got %s", wanted, *place ? " at " : "", place,
                             got));
    }
    for (int side = expected; side >= actual; side--) {
        for (lua_pushnil(L); order_step(L, side); lua_settop(L, expected + 1)) {
            const char *key = show(L, expected + 1);
            const char *inner = lua_pushfstring(L, "%s[%s]", place, key);
            lua_pushvalue(L, expected + 1);
            lua_rawget(L, actual);
            lua_pushvalue(L, expected + 1);
            lua_rawget(L, expected);
            if (side == expected || lua_isnil(L, -1)) {
                compare(L, inner, depth + 1);
            }
        }
    }
}

int expect_equal(lua_State *L)
{
    lua_settop(L, 3);
    lua_pushvalue(L, 1);
    lua_pushvalue(L, 2);
    compare(L, "", 0);
    return 0;
}

int expect_near(lua_State *L)
{
    double expected = check_number(L, 2, -DBL_MAX, DBL_MAX);
    double tolerance = lua_isnoneornil(L, 3) ? 1e-6 : check_number(L, 3, 0, DBL_MAX);
    lua_settop(L, 4);
    if (lua_type(L, 1) != LUA_TNUMBER || !(fabs(lua_tonumber(L, 1) - expected) <= tolerance)) {
        const char *got = push_text(L, 1);
        fail(L, 4,
             lua_pushfstring(L, "expected %s give or take %f, got %s", lua_tostring(L, 2),
                             tolerance, got));
    }
    return 0;
}

int expect_ok(lua_State *L)
{
    lua_settop(L, 2);
    if (!lua_toboolean(L, 1)) {
        fail(L, 2, lua_pushfstring(L, "expected a true value, got %s", show(L, 1)));
    }
    return 0;
}

int expect_fails(lua_State *L)
{
    check_function(L, 1);
    const char *part = lua_isnoneornil(L, 2) ? "" : check_text(L, 2);
    lua_pushvalue(L, 1);
    if (lua_pcall(L, 0, 0, 0) == LUA_OK) {
        raise_error(L, "expected an error, and there was none");
    }
    vm_of(L)->culprit = ENTITY_NONE;
    const char *message = push_text(L, -1);
    if (!strstr(message, part)) {
        raise_error(L, "expected an error that holds \"%s\", got: %s", part, message);
    }
    return 0;
}
