#include "bindings/inspect.h"

#include <stdarg.h>
#include <string.h>

#include "bindings/bind.h"
#include "bindings/libraries.h"
#include "engine/core/sort.h"
#include "engine/ecs/labels.h"

// A description goes no deeper than this, which the stack that Lua always keeps free can hold.
enum { DEEPEST = 3, TEXT_SIZE = 600, MOST_KEYS = 40 };

typedef struct description {
    char text[TEXT_SIZE];
    int length;
} description;

typedef struct errand {
    entity e;
    const char *text;
    const value *item;
    scratch *space;
    value *out;
} errand;

PRINTF_LIKE(2) static void add(description *d, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    d->length += vsnprintf(d->text + d->length, (size_t)(TEXT_SIZE - d->length), format, arguments);
    va_end(arguments);
    if (d->length >= TEXT_SIZE - 1) {
        d->length = TEXT_SIZE - 1;
        memcpy(d->text + TEXT_SIZE - 4, "...", 4);
    }
}

static void describe(lua_State *L, int index, int depth, description *d);

// Its list, and then the other keys in Lua's own order.
static void describe_table(lua_State *L, int index, int depth, description *d)
{
    int listed = 0, shown = 0;
    add(d, "{");
    for (; listed < MOST_KEYS && lua_rawgeti(L, index, listed + 1) != LUA_TNIL; lua_pop(L, 1)) {
        add(d, listed++ ? ", " : " ");
        describe(L, lua_gettop(L), depth, d);
    }
    lua_pop(L, listed < MOST_KEYS);
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        lua_Integer position = lua_isinteger(L, -2) ? lua_tointeger(L, -2) : 0;
        if (position >= 1 && position <= listed) {
            continue;
        }
        add(d, listed + shown ? ", " : " ");
        if (listed + shown++ >= MOST_KEYS) {
            add(d, "...");
            lua_pop(L, 2);
            break;
        }
        if (lua_type(L, -2) == LUA_TSTRING) {
            add(d, "%s = ", lua_tostring(L, -2));
        } else {
            add(d, "[");
            describe(L, lua_gettop(L) - 1, DEEPEST, d);
            add(d, "] = ");
        }
        describe(L, lua_gettop(L), depth, d);
    }
    add(d, listed + shown ? " }" : "}");
}

static void describe(lua_State *L, int index, int depth, description *d)
{
    const entity_ref *ref = to_entity(L, index);
    char name[LABELS_DESCRIPTION_SIZE];
    int type = lua_type(L, index);
    if (ref) {
        add(d, "%s", labels_describe(ref->home->w, ref->e, name));
    } else if (type == LUA_TTABLE && depth < DEEPEST && d->length < TEXT_SIZE - 1) {
        describe_table(L, index, depth + 1, d);
    } else if (to_component(L, index)) {
        add(d, "a %s", to_component(L, index)->items->type->name);
    } else if (type == LUA_TNUMBER) {
        add(d, "%.14g", lua_tonumber(L, index));
    } else if (type == LUA_TSTRING) {
        add(d, "\"%s\"", lua_tostring(L, index));
    } else if (type == LUA_TBOOLEAN) {
        add(d, lua_toboolean(L, index) ? "true" : "false");
    } else {
        add(d, "%s", type == LUA_TTABLE ? "{...}" : lua_typename(L, type));
    }
}

value inspect_scripts(const stage *home, entity e, scratch *space)
{
    const behaviour *kind = home->scripts ? behaviour_of(home, e) : NULL;
    value paths = value_list(space, kind ? kind->count : 0);
    for (int i = 0; kind && i < kind->count; i++) {
        paths.items[i] = VALUE_OF_TEXT(kind->scripts[i]->path);
    }
    return paths;
}

// Of the key and the value on top of the stack.
static script_field read_field(lua_State *L, scratch *space)
{
    description d = { "" };
    describe(L, lua_gettop(L), 0, &d);
    const char *name = lua_tostring(L, -2);
    const entity_ref *ref = to_entity(L, -1);
    value plain = VALUE_OF_NULL;
    if (lua_type(L, -1) == LUA_TSTRING) {
        plain = VALUE_OF_TEXT(scratch_copy_text(space, lua_tostring(L, -1), lua_rawlen(L, -1)));
    } else if (lua_type(L, -1) == LUA_TNUMBER && isfinite(lua_tonumber(L, -1))) {
        plain = VALUE_OF_NUMBER(lua_tonumber(L, -1));
    } else if (ref || lua_isboolean(L, -1)) {
        plain = ref ? VALUE_OF_ENTITY(ref->e) : VALUE_OF_BOOL(lua_toboolean(L, -1));
    }
    return (script_field){ scratch_copy_text(space, name, strlen(name)), plain,
                           scratch_copy_text(space, d.text, (size_t)d.length) };
}

static bool precedes(void *context, uint32_t a, uint32_t b)
{
    const script_field *fields = context;
    return strcmp(fields[a].name, fields[b].name) < 0;
}

script_field *inspect_fields(vm *scripts, const stage *home, entity e, scratch *space, int *count)
{
    enum { MOST_FIELDS = 500 };
    lua_State *L = scripts->main;
    const stage_scripts *own = home->scripts;
    int top = lua_gettop(L), slot = (int)entity_slot(e);
    *count = 0;
    if (!own || slot >= own->entities.count || !own->entities.items[slot].self) {
        return NULL;
    }
    script_field *found = scratch_new(space, script_field, 2 * MOST_FIELDS),
                 *sorted = found + MOST_FIELDS;
    push_ref(L, own->entities.items[slot].self);
    for (lua_pushnil(L); *count < MOST_FIELDS && lua_next(L, top + 1); lua_pop(L, 1)) {
        if (lua_type(L, -2) == LUA_TSTRING) {
            found[(*count)++] = read_field(L, space);
        }
    }
    lua_settop(L, top);
    uint32_t *order = scratch_new(space, uint32_t, 2 * *count);
    sort_stably(order, order + *count, *count, precedes, found);
    for (int i = 0; i < *count; i++) {
        sorted[i] = found[order[i]];
    }
    return sorted;
}

static int read_declared(lua_State *L)
{
    const errand *job = lua_touserdata(L, 1);
    const behaviour *kind = behaviour_find(L, job->item);
    const char **names = scratch_new(job->space, const char *, kind->property_count);
    int count = 0;
    push_ref(L, kind->defaults);
    for (lua_pushnil(L); lua_next(L, 2); lua_pop(L, 1)) {
        names[count++] = scratch_copy_text(job->space, lua_tostring(L, -2), lua_rawlen(L, -2));
    }
    text_sort(names, count);
    *job->out = value_object(job->space, count);
    for (int i = 0; i < count; i++, lua_settop(L, 2)) {
        value plain;
        lua_getfield(L, 2, names[i]);
        if (to_plain_value(L, 3, &plain)) { // No file could give any other.
            value_put(job->out, names[i], value_copy_to(job->space, &plain));
        }
    }
    return 0;
}

bool inspect_declared(vm *scripts, const value *paths, scratch *space, value *out, diag *err)
{
    return vm_protect(scripts, game_top(scripts->g), read_declared,
                      &(errand){ .item = paths, .space = space, .out = out }, err);
}

static int set_field(lua_State *L)
{
    const errand *job = lua_touserdata(L, 1);
    stage *home = vm_stage(vm_of(L));
    push_entity(L, home, job->e);
    push_value(L, home, job->item, NULL, job->e);
    lua_setfield(L, -2, job->text);
    return 0;
}

bool inspect_set(vm *scripts, entity e, const char *name, const value *item, diag *err)
{
    return vm_protect(scripts, game_top(scripts->g), set_field, &(errand){ e, name, item }, err);
}

static bool load_line(lua_State *L, const char *start, const char *code)
{
    const char *whole = lua_pushfstring(L, "local self = ...; %s%s", start, code);
    return luaL_loadbufferx(L, whole, strlen(whole), "=console", "t") == LUA_OK;
}

// A component's fields are shown as those of a table would be.
static void describe_component(lua_State *L, int index, const component_type *type, description *d)
{
    add(d, "%s {", type->name);
    for (const field *f = type->fields; f->name; f++) {
        add(d, "%s %s = ", f == type->fields ? "" : ",", f->name);
        lua_getfield(L, index, f->name);
        describe(L, lua_gettop(L), DEEPEST - 1, d);
        lua_pop(L, 1);
    }
    add(d, " }");
}

static int run_line(lua_State *L)
{
    const errand *job = lua_touserdata(L, 1);
    if (!load_line(L, "return ", job->text) && !load_line(L, "", job->text)) {
        return lua_error(L);
    }
    lua_pushcfunction(L, text_print);
    int print = lua_gettop(L);
    lua_pushvalue(L, -2);
    push_entity(L, vm_stage(vm_of(L)), job->e);
    lua_call(L, 1, LUA_MULTRET);
    int last = lua_gettop(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    for (int i = print + 1; i <= last; i++) {
        description d = { "" };
        const component_ref *part = to_component(L, i);
        if (part) {
            describe_component(L, i, part->items->type, &d);
        } else {
            describe(L, i, 0, &d);
        }
        lua_pushstring(L, d.text);
        lua_replace(L, i);
    }
    if (last > print) {
        lua_call(L, last - print, 0);
    }
    return 0;
}

bool inspect_run(vm *scripts, entity e, const char *code, diag *err)
{
    return vm_protect(scripts, game_top(scripts->g), run_line, &(errand){ e, code }, err);
}
