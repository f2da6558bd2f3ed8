#include "bindings/api.h"

#include <string.h>

#include "bindings/bind.h"

const api_module *api_find_module(const api_module *const *modules, const char *name)
{
    while (*modules && strcmp((*modules)->name, name) != 0) {
        modules++;
    }
    return *modules;
}

const api_function *api_find_function(const api_module *module, const char *name)
{
    for (const api_function *f = module ? module->functions : NULL; f && f->signature; f++) {
        size_t length = (size_t)api_name_length(f);
        if (length == strlen(name) && strncmp(f->signature, name, length) == 0) {
            return f;
        }
    }
    return NULL;
}

const api_function *api_find_call(const api_module *module, lua_CFunction call)
{
    for (const api_function *f = module ? module->functions : NULL; f && f->signature; f++) {
        if (call && f->call == call) {
            return f;
        }
    }
    return NULL;
}

int api_name_length(const api_function *f)
{
    return (int)strcspn(f->signature, "(:");
}

bool api_is_callable(const api_function *f)
{
    return f->signature[api_name_length(f)] == '(';
}

const char *api_first_parameter(const api_function *f)
{
    return f->signature + api_name_length(f) + 1;
}

// Its type may hold commas inside brackets.
int api_item_length(const char *item)
{
    int length = 0;
    for (int depth = 0; item[length] && (depth > 0 || !strchr(",)", item[length])); length++) {
        depth += (strchr("([{<", item[length]) != NULL) - (strchr(")]}>", item[length]) != NULL);
    }
    return length;
}

const char *api_next_item(const char *item)
{
    item += api_item_length(item);
    return item + strspn(item, ", ");
}

static const char *push_name(lua_State *L, const api_function *function)
{
    return lua_pushlstring(L, function->signature, (size_t)api_name_length(function));
}

void api_register(lua_State *L, const api_function *functions)
{
    for (const api_function *f = functions; f->signature; f++) {
        if (f->call) {
            push_name(L, f);
            lua_pushcfunction(L, f->call);
            heap_number_function(L);
            lua_rawset(L, -3);
        }
    }
}

void api_seal(lua_State *L, const char *name)
{
    lua_pushstring(L, name);
    lua_setfield(L, -2, "__name");
    lua_pushstring(L, name);
    lua_setfield(L, -2, "__metatable");
}

int api_no_such_member(lua_State *L, const api_module *module, int index)
{
    suggestion search = { .wrong = push_text(L, index) };
    for (const api_function *f = module->functions; f->signature; f++) {
        luaL_checkstack(L, 1, NULL);
        suggestion_offer(&search, push_name(L, f));
    }
    diag err;
    diag_set(&err, NOWHERE, "%s has no '%s'", module->name, search.wrong);
    diag_suggest(&err, &search);
    raise_fault(L, &err);
}

static int index_module(lua_State *L)
{
    return api_no_such_member(L, lua_touserdata(L, lua_upvalueindex(1)), 2);
}

void api_push_module(lua_State *L, const api_module *module)
{
    lua_newtable(L);
    api_register(L, module->functions);
    lua_newtable(L);
    lua_pushlightuserdata(L, (void *)module);
    lua_rawsetp(L, -2, global_modules);
    lua_pushlightuserdata(L, (void *)module);
    lua_pushcclosure(L, index_module, 1);
    lua_setfield(L, -2, "__index");
    api_seal(L, module->name);
    lua_setmetatable(L, -2);
}

const api_module *api_module_of(lua_State *L)
{
    lua_rawgetp(L, -1, global_modules);
    const api_module *module = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return module;
}

void api_register_class(lua_State *L, const char *name, const api_module *module)
{
    luaL_newmetatable(L, name);
    api_seal(L, name);
    api_push_module(L, module);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
}
