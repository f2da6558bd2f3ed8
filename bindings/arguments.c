#include "bindings/bind.h"

#include <string.h>

#include "engine/ecs/transform.h"

// The declaration of the running function.
typedef struct callee {
    const api_function *declared; // NULL if it has none.
    bool is_method;
} callee;

static void search(const api_module *module, bool methods, lua_CFunction running, callee *out)
{
    const api_function *f = api_find_call(module, running);
    if (f) {
        *out = (callee){ f, methods };
    }
}

static callee find_callee(lua_State *L, lua_Debug *frame)
{
    callee found = { 0 };
    luaL_checkstack(L, 1, NULL);
    if (!lua_getstack(L, 0, frame) || !lua_getinfo(L, "nf", frame)) {
        return found;
    }
    lua_CFunction running = lua_tocfunction(L, -1);
    lua_pop(L, 1);
    for (const api_module *const *module = global_modules; *module; module++) {
        search(*module, false, running, &found);
    }
    for (const api_module *const *module = component_modules; *module; module++) {
        search(*module, true, running, &found);
    }
    for (const api_module *const *module = record_modules; *module; module++) {
        search(*module, true, running, &found);
    }
    search(&sandbox_module, false, running, &found);
    search(&test_module, false, running, &found);
    search(&test_file_module, false, running, &found);
    search(&entity_module, true, running, &found);
    search(&task_module, true, running, &found);
    search(&voice_module, true, running, &found);
    return found;
}

// Where its name starts in the signature. NULL if `...` stands for it.
static const char *find_parameter(const api_function *f, int number)
{
    const char *name = api_first_parameter(f);
    for (; number > 1 && *name != ')'; number--) {
        name = api_next_item(name);
    }
    return number == 1 && *name != '.' && *name != ')' ? name : NULL;
}

_Noreturn void refuse_argument(lua_State *L, int index, const diag *err)
{
    lua_Debug frame = { 0 };
    callee called = find_callee(L, &frame);
    bool sets_field = !called.declared && frame.name && strcmp(frame.namewhat, "metamethod") == 0 &&
                      lua_type(L, 2) == LUA_TSTRING;
    if (sets_field) {
        raise_error(L, "%s%s", lua_tostring(L, 2), err->message);
    }
    int number = index - (called.declared ? called.is_method
                                          : frame.name && strcmp(frame.namewhat, "method") == 0);
    const char *name = called.declared ? called.declared->signature
                       : frame.name    ? frame.name
                                       : "this function";
    if (number == 0) {
        raise_error(L, "%.*s is a method: call it with ':', not '.'", (int)strcspn(name, "("),
                    name);
    }
    const char *parameter = called.declared ? find_parameter(called.declared, number) : NULL;
    diag fault;
    diag_set(&fault, NOWHERE, "argument %d of %.*s", number, (int)strcspn(name, "("), name);
    if (parameter) {
        diag_append(&fault, " (%.*s)", (int)strcspn(parameter, "?:"), parameter);
    }
    diag_append(&fault, "%s", err->message);
    raise_fault(L, &fault);
}

void check_kind(lua_State *L, int index, bool fits, const char *wanted)
{
    if (!fits) {
        value item = to_value(L, index, CONVERT_PLAIN);
        diag err;
        value_mismatch(&item, "", wanted, &err);
        refuse_argument(L, index, &err);
    }
}

void check_self(lua_State *L, bool fits, const char *wanted)
{
    if (!fits) {
        raise_error(L, "this is a method of %s: call it with ':', not '.'", wanted);
    }
}

void check_function(lua_State *L, int index)
{
    check_kind(L, index, lua_isfunction(L, index), "a function");
}

const char *check_words(lua_State *L, int index)
{
    check_kind(L, index, lua_isstring(L, index), "a string or a number");
    return lua_tostring(L, index);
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
    check_kind(L, index, is_path || lua_istable(L, index), expected);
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
