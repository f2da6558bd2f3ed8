// Between Lua's values and the engine's.
#include "bindings/bind.h"

#include <string.h>

#include "engine/core/sort.h"

// In an opaque value's handle, above the reference: it is a table that each user copies.
#define COPIED (UINT64_C(1) << 32)

enum { FEW_KEYS = 16 }; // A power of two.

static value opaque(lua_State *L, int index, int reference)
{
    uint64_t kind = lua_istable(L, index)      ? OPAQUE_TABLE
                    : lua_isfunction(L, index) ? OPAQUE_FUNCTION
                    : lua_isthread(L, index)   ? OPAQUE_COROUTINE
                                               : OPAQUE_HANDLE;
    return (value){ .kind = VALUE_OPAQUE,
                    .handle = kind << OPAQUE_KIND_SHIFT | (uint32_t)reference };
}

// One that gives back this very value.
static value to_opaque(lua_State *L, int index)
{
    vm *v = vm_of(L);
    if (lua_isnil(L, index)) {
        return VALUE_OF_NULL;
    }
    lua_pushvalue(L, index);
    int reference = take_ref(L);
    array_push(v->g->memory, &v->borrowed, reference);
    return opaque(L, index, reference);
}

value to_arguments(lua_State *L, int first)
{
    value list = value_list(&vm_of(L)->g->space, max_of(lua_gettop(L) - first + 1, 0));
    for (int i = 0; i < list.count; i++) {
        list.items[i] = to_opaque(L, first + i);
    }
    return list;
}

int push_arguments(lua_State *L, const value *list)
{
    int count = list ? list->count : 0;
    luaL_checkstack(L, count + 1, NULL);
    for (int i = 0; i < count; i++) {
        push_value(L, NULL, &list->items[i], NULL, ENTITY_NONE);
    }
    return count;
}

void release_borrowed(vm *v, int mark)
{
    while (v->borrowed.count > mark) {
        drop_ref(v->running, &v->borrowed.items[--v->borrowed.count]);
    }
}

void release_opaque(vm *v, const value *item)
{
    int reference = item->kind == VALUE_OPAQUE ? (int)(item->handle & (COPIED - 1)) : 0;
    drop_ref(v->running, &reference);
    for (int i = 0; i < item->count; i++) {
        release_opaque(v, value_part(item, i));
    }
}

typedef struct converter {
    lua_State *L;
    conversion how;
    int argument; // Or 0.
    bool lenient; // Whether a table is opaque if it is too deep or has a metatable.
    int depth;
    int tables; // So far. One that holds itself twice over would otherwise take for ever.
} converter;

static value convert(converter *c, int index, bool properties);

// A property keeps its Lua value, with its metatable, its functions and its kind of number.
static value convert_property(converter *c, int index)
{
    lua_State *L = c->L;
    if (lua_istable(L, index) && !to_entity(L, index)) {
        lua_pushliteral(L, "$entity");
        bool reference = lua_rawget(L, index) != LUA_TNIL;
        lua_pop(L, 1);
        if (reference) {
            return convert(c, index, false);
        }
    }
    value kept = to_opaque(L, index);
    kept.handle |= c->how == CONVERT_TEMPLATE ? COPIED : 0;
    return kept;
}

static value convert_other(converter *c, int index)
{
    return c->how == CONVERT_PLAIN ? opaque(c->L, index, 0) : to_opaque(c->L, index);
}

// Of the value on top of the stack.
static value convert_member(converter *c, const char *key, bool properties)
{
    int top = lua_gettop(c->L);
    if (properties) {
        return convert_property(c, top);
    }
    if (c->how == CONVERT_PLAIN || lua_type(c->L, top) == LUA_TNUMBER) {
        return convert(c, top, false);
    }
    conversion how = c->how;
    // The asset cache keeps a tileset for longer than any opaque value lasts.
    c->how = strcmp(key, "tileset") == 0 ? CONVERT_PLAIN : how;
    value item = convert(c, top, strcmp(key, "properties") == 0);
    c->how = how;
    return item;
}

// Its first key, a string, and that key's value are on top of the stack.
static value convert_object(converter *c, int index, bool properties)
{
    lua_State *L = c->L;
    scratch *space = &vm_of(L)->g->space;
    const char *few[FEW_KEYS], **keys = few;
    int count = 0;
    do {
        if (lua_type(L, -2) != LUA_TSTRING) {
            lua_pop(L, 2);
            return convert_other(c, index);
        }
        if (count >= FEW_KEYS && (count & (count - 1)) == 0) {
            keys = memcpy(scratch_new(space, const char *, 2 * count), keys,
                          sizeof(const char *) * (size_t)count);
        }
        keys[count++] = lua_tostring(L, -2);
        lua_pop(L, 1);
    } while (lua_next(L, index));
    text_sort(keys, count); // Lua's own order differs from run to run.
    value object = value_object(space, count);
    for (int i = 0; i < count; i++) {
        lua_pushstring(L, keys[i]);
        lua_rawget(L, index);
        value_put(&object, keys[i], convert_member(c, keys[i], properties));
        lua_pop(L, 1);
    }
    return object;
}

static value convert_table(converter *c, int index, bool properties)
{
    lua_State *L = c->L;
    int count = 0;
    lua_Integer last = 0;
    luaL_checkstack(L, 8, NULL);
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1), count++) {
        if (count == 0 && lua_type(L, -2) == LUA_TSTRING) {
            return convert_object(c, index, properties);
        }
        lua_Integer position = lua_isinteger(L, -2) ? lua_tointeger(L, -2) : 0;
        position = position > 0 ? position : LUA_MAXINTEGER;
        last = position > last ? position : last;
    }
    if (last != count) {
        return convert_other(c, index);
    }
    value list = value_list(&vm_of(L)->g->space, count);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, index, i + 1);
        list.items[i] = convert(c, lua_gettop(L), false);
        lua_pop(L, 1);
    }
    return list;
}

_Noreturn static void refuse_depth(const converter *c)
{
    diag err;
    diag_set(&err, NOWHERE, " holds itself, or is nested deeper than the limit of %d",
             VALUE_MAX_DEPTH);
    if (c->argument) {
        refuse_argument(c->L, c->argument, &err);
    }
    raise_error(c->L, "a table%s", err.message);
}

static value convert(converter *c, int index, bool properties)
{
    lua_State *L = c->L;
    switch (lua_type(L, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
        return VALUE_OF_NULL;
    case LUA_TBOOLEAN:
        return VALUE_OF_BOOL(lua_toboolean(L, index));
    case LUA_TNUMBER:
        return VALUE_OF_NUMBER(lua_tonumber(L, index));
    case LUA_TSTRING:
        return VALUE_OF_TEXT(lua_tostring(L, index));
    case LUA_TTABLE:
        break;
    default:
        return convert_other(c, index);
    }
    const entity_ref *ref = to_entity(L, index);
    if (ref) {
        return VALUE_OF_ENTITY(ref->e);
    }
    if (lua_getmetatable(L, index)) {
        const api_module *module = api_module_of(L);
        lua_pop(L, 1);
        if (c->lenient) {
            return (value){ .kind = VALUE_OPAQUE };
        }
        if (module && index == 1) {
            raise_error(L, "call the functions of %s with '.', not ':'", module->name);
        }
    }
    if (++c->depth > VALUE_MAX_DEPTH || ++c->tables > 4 * ENTITY_LIMIT) {
        if (c->lenient) {
            c->depth--;
            c->tables = 4 * ENTITY_LIMIT;
            return (value){ .kind = VALUE_OPAQUE };
        }
        refuse_depth(c);
    }
    value table = convert_table(c, index, properties);
    c->depth--;
    return table;
}

value to_value(lua_State *L, int index, conversion how)
{
    return convert(&(converter){ L, how, max_of(index, 0) }, lua_absindex(L, index), false);
}

static bool holds_opaque(const value *item)
{
    bool found =
        item->kind == VALUE_OPAQUE || (item->kind == VALUE_NUMBER && !isfinite(item->number));
    for (int i = 0; i < item->count && !found; i++) {
        found = holds_opaque(value_part(item, i));
    }
    return found;
}

bool to_plain_value(lua_State *L, int index, value *out)
{
    *out =
        convert(&(converter){ L, CONVERT_PLAIN, .lenient = true }, lua_absindex(L, index), false);
    return !holds_opaque(out);
}

static void push_opaque(lua_State *L, const value *item)
{
    push_ref(L, (int)(item->handle & (COPIED - 1)));
    if (item->handle & COPIED) {
        push_copy(L, -1);
        lua_remove(L, -2);
    }
}

static void push_table(lua_State *L, stage *home, const value *item, const spawn_batch *batch,
                       entity holder)
{
    bool list = item->kind == VALUE_LIST;
    luaL_checkstack(L, 8, NULL);
    lua_createtable(L, list ? item->count : 0, list ? 0 : item->count);
    for (int i = 0; i < item->count; i++) {
        push_value(L, home, value_part(item, i), batch, holder);
        if (list) {
            lua_rawseti(L, -2, i + 1);
        } else {
            lua_setfield(L, -2, item->members[i].key);
        }
    }
}

void push_value(lua_State *L, stage *home, const value *item, const spawn_batch *batch,
                entity holder)
{
    if (batch && spawn_is_object_reference(item)) {
        push_entity(L, home, spawn_resolve_object(home->w, holder, item));
    } else if (batch && spawn_is_reference(item)) {
        diag err;
        entity found = spawn_resolve(batch, holder, item, &err);
        if (!found) {
            raise_fault(L, &err);
        }
        push_entity(L, home, found);
    } else if (item->kind == VALUE_BOOL) {
        lua_pushboolean(L, item->flag);
    } else if (item->kind == VALUE_NUMBER) {
        push_number(L, item->number);
    } else if (item->kind == VALUE_TEXT) {
        lua_pushstring(L, item->text);
    } else if (item->kind == VALUE_ENTITY) {
        push_entity(L, home, item->handle);
    } else if (item->kind == VALUE_OPAQUE) {
        push_opaque(L, item);
    } else if (item->kind == VALUE_NULL) {
        lua_pushnil(L);
    } else {
        push_table(L, home, item, batch, holder);
    }
}
