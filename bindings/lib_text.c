// Values as text. Where Lua shows an object's address, this shows a number that the object gets
// when it is first shown.
#include "bindings/libraries.h"

#include <lualib.h>
#include <string.h>

#include "bindings/bind.h"

// In the registry: a weak table from objects to their numbers.
static const char numbers_key;

static bool is_object(lua_State *L, int index)
{
    return lua_type(L, index) >= LUA_TTABLE;
}

static const char *push_address(lua_State *L, int index)
{
    luaL_checkstack(L, 4, NULL);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &numbers_key);
    lua_pushvalue(L, index);
    if (lua_rawget(L, -2) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_pushinteger(L, ++vm_of(L)->objects_shown);
        lua_pushvalue(L, index);
        lua_pushvalue(L, -2);
        lua_rawset(L, -4);
    }
    char digits[24];
    snprintf(digits, sizeof digits, "0x%08llx", (unsigned long long)lua_tointeger(L, -1));
    lua_pop(L, 2);
    return lua_pushstring(L, digits);
}

const char *push_text(lua_State *L, int index)
{
    index = lua_absindex(L, index);
    int top = lua_gettop(L);
    if (!is_object(L, index) || luaL_getmetafield(L, index, "__tostring") != LUA_TNIL) {
        lua_settop(L, top);
        return luaL_tolstring(L, index, NULL);
    }
    if (luaL_getmetafield(L, index, "__name") != LUA_TSTRING) {
        lua_settop(L, top);
        lua_pushstring(L, luaL_typename(L, index));
    }
    lua_pushliteral(L, ": ");
    push_address(L, index);
    lua_concat(L, 3);
    return lua_tostring(L, -1);
}

int text_tostring(lua_State *L)
{
    luaL_checkany(L, 1);
    push_text(L, 1);
    return 1;
}

static void emit(const vm_watch *watch, const char *text, size_t size)
{
    fwrite(text, 1, size, stdout);
    if (watch->echo) {
        watch->echo(watch->echo_context, text, size);
    }
}

int text_print(lua_State *L)
{
    const vm *v = vm_of(L);
    int count = lua_gettop(L);
    for (int i = 1; i <= count; i++) {
        push_text(L, i);
        lua_replace(L, i);
    }
    if (v->g->repeating) {
        return 0;
    }
    v->watch->sheltered = true;
    for (int i = 1; i <= count; i++) {
        size_t size;
        const char *text = lua_tolstring(L, i, &size);
        emit(v->watch, "\t", i > 1);
        emit(v->watch, text, size);
    }
    emit(v->watch, "\n", 1);
    fflush(stdout);
    v->watch->sheltered = false;
    return 0;
}

// Pops a text into an argument, and makes its conversion, from `start` to `last`, an "s".
static const char *replace_conversion(lua_State *L, size_t start, size_t last, int argument,
                                      size_t *size)
{
    lua_replace(L, argument);
    const char *text = lua_tostring(L, 1);
    lua_pushlstring(L, text, start);
    lua_pushliteral(L, "s");
    lua_pushlstring(L, text + last + 1, *size - last - 1);
    lua_concat(L, 3);
    lua_replace(L, 1);
    return lua_tolstring(L, 1, size);
}

static void push_pointer(lua_State *L, int argument)
{
    if (is_object(L, argument) || lua_type(L, argument) == LUA_TSTRING) {
        push_address(L, argument);
    } else {
        lua_pushliteral(L, "(null)");
    }
}

static bool is_shown_in_hex(lua_State *L, char letter, int argument)
{
    return letter == 'q' ? lua_type(L, argument) == LUA_TNUMBER && !lua_isinteger(L, argument)
                         : (letter == 'a' || letter == 'A') && lua_isnumber(L, argument);
}

static int format(lua_State *L)
{
    size_t size;
    const char *text = luaL_checklstring(L, 1, &size);
    int count = lua_gettop(L);
    int argument = 1;
    for (size_t i = 0; i < size && argument < count; i++) {
        if (text[i] != '%' || text[++i] == '%') {
            continue;
        }
        size_t start = i;
        while (text[i] >= ' ' && text[i] <= '9') { // Flags, a width and a precision.
            i++;
        }
        argument++;
        if (text[i] == 's' && is_object(L, argument)) {
            push_text(L, argument);
            lua_replace(L, argument);
        } else if (text[i] == 'p') {
            push_pointer(L, argument);
            text = replace_conversion(L, i, i, argument, &size);
        } else if (is_shown_in_hex(L, text[i], argument) &&
                   portable_push_hex(L, lua_tonumber(L, argument), text + start)) {
            text = replace_conversion(L, start, i, argument, &size);
            i = start;
        }
    }
    return library_call_original(L);
}

int string_open(lua_State *L)
{
    push_weak_table(L, "k");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &numbers_key);
    luaopen_string(L);
    library_wrap(L, "format", format);
    portable_wrap_packing(L);
    lua_pushnil(L);
    lua_setfield(L, -2, "dump");
    return 1;
}
