// A component in Lua is a small userdata that names its entity and pool. Lua keeps one copy of each
// short string, so a field is found by the address of its name, with no comparing of text.
#include "bindings/bind.h"

#include "engine/core/hash.h"
#include "engine/ecs/labels.h"
#include "engine/scene/fields.h"

typedef struct bound_field {
    const void *name; // The Lua string. NULL in a free entry.
    uint32_t offset;
    bool reads_directly,
        writes_directly; // It is a double in the component, with no hook of its own.
    double min, max;
    const field *f;
} bound_field;

typedef struct bound_type {
    const component_type *type;
    bound_field *fields; // A hash table, at most a quarter full.
    uint32_t mask;
    int metatable, methods;
} bound_type;

// In each component's metatable, to tell it from other userdata.
static const char component_key;

static inline bound_field *probe(const bound_type *bound, const void *name)
{
    for (uint32_t i = hash_address(name);; i++) {
        bound_field *entry = &bound->fields[i & bound->mask];
        if (entry->name == name || !entry->name) {
            return entry;
        }
    }
}

static inline char *locate(component_ref *ref)
{
    if (ref->version != ref->items->version) {
        ref->version = ref->items->version;
        ref->data = pool_get(ref->items, ref->e);
    }
    return ref->data;
}

COLD _Noreturn static void raise_gone(lua_State *L, const component_ref *ref)
{
    char name[LABELS_DESCRIPTION_SIZE];
    bool exists = world_record(ref->home->w, ref->e) != NULL;
    raise_error(L, "this %s no longer exists: %s %s", ref->bound->type->name,
                labels_describe(ref->home->w, ref->e, name),
                exists ? "had it removed" : "was destroyed and removed");
}

static void *data_of(lua_State *L, const component_ref *ref)
{
    void *data = pool_get(ref->items, ref->e);
    if (!data) {
        raise_gone(L, ref);
    }
    return data;
}

COLD _Noreturn static void raise_no_field(lua_State *L, const bound_type *bound)
{
    suggestion search = { .wrong = push_text(L, 2) };
    for (const field *f = bound->type->fields; f->name; f++) {
        suggestion_offer(&search, f->name);
    }
    push_ref(L, bound->methods);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        suggestion_offer(&search, lua_tostring(L, -2));
    }
    diag err;
    diag_set(&err, NOWHERE, "%s has no field '%s'", bound->type->name, search.wrong);
    diag_suggest(&err, &search);
    raise_fault(L, &err);
}

NOINLINE static int read_slowly(lua_State *L, const component_ref *ref, const field *f)
{
    if (!f) {
        push_ref(L, ref->bound->methods);
        lua_pushvalue(L, 2);
        if (lua_rawget(L, -2) == LUA_TNIL) {
            raise_no_field(L, ref->bound);
        }
        return 1;
    }
    scratch *space = &vm_of(L)->g->space;
    scratch_mark mark = scratch_save(space);
    value item = field_read(ref->home->w, ref->e, f, data_of(L, ref), space);
    push_value(L, ref->home, &item, NULL, ENTITY_NONE);
    scratch_rewind(space, mark);
    return 1;
}

// The metatable is hidden from scripts, so the first argument of these two is always a component.
static int read_field(lua_State *L)
{
    component_ref *ref = lua_touserdata(L, 1);
    const char *data = locate(ref);
    const bound_field *entry = probe(ref->bound, lua_topointer(L, 2));
    if (!entry->reads_directly || !data) {
        return read_slowly(L, ref, entry->f);
    }
    push_number(L, *(const double *)(data + entry->offset));
    return 1;
}

NOINLINE static int write_slowly(lua_State *L, const component_ref *ref, const field *f)
{
    if (!f) {
        raise_no_field(L, ref->bound);
    }
    data_of(L, ref);
    scratch *space = &vm_of(L)->g->space;
    scratch_mark mark = scratch_save(space);
    value item = to_value(L, 3, CONVERT_PLAIN);
    diag err;
    if (!field_write(ref->home->w, ref->e, ref->bound->type, f, &item, &err)) {
        raise_fault(L, &err);
    }
    scratch_rewind(space, mark);
    return 0;
}

static int write_field(lua_State *L)
{
    component_ref *ref = lua_touserdata(L, 1);
    char *data = locate(ref);
    const bound_field *entry = probe(ref->bound, lua_topointer(L, 2));
    if (!entry->writes_directly || !data || lua_type(L, 3) != LUA_TNUMBER) {
        return write_slowly(L, ref, entry->f);
    }
    double number = lua_tonumber(L, 3);
    if (!(number >= entry->min && number <= entry->max)) {
        return write_slowly(L, ref, entry->f);
    }
    *(double *)(data + entry->offset) = number;
    const component_type *type = ref->bound->type;
    if (type->changed) {
        type->changed(ref->home->w, ref->e, data, entry->f);
    }
    return 0;
}

static int to_text(lua_State *L)
{
    const component_ref *ref = lua_touserdata(L, 1);
    char name[LABELS_DESCRIPTION_SIZE];
    lua_pushfstring(L, "%s of %s", ref->bound->type->name,
                    labels_describe(ref->home->w, ref->e, name));
    return 1;
}

// The table on top of the stack keeps the names alive.
static void bind_fields(lua_State *L, bound_type *bound)
{
    uint32_t size = 4;
    for (const field *f = bound->type->fields; f->name; f++) {
        size *= size < 4 * (uint32_t)(f - bound->type->fields + 1) ? 2 : 1;
    }
    bound->mask = size - 1;
    bound->fields = arena_alloc(vm_of(L)->g->memory, sizeof(bound_field) * size);
    for (const field *f = bound->type->fields; f->name; f++) {
        lua_pushstring(L, f->name);
        bound_field *entry = probe(bound, lua_topointer(L, -1));
        bool plain = (f->kind == FIELD_NUMBER || f->kind == FIELD_ANGLE) && !f->get;
        bool guarded = f->set || f->flags & (FIELD_READ_ONLY | FIELD_LOAD_ONLY | FIELD_TRACKED);
        *entry = (bound_field){ lua_topointer(L, -1), (uint32_t)f->offset, plain, plain && !guarded,
                                .f = f };
        field_range(f, &entry->min, &entry->max);
        lua_rawseti(L, -2, f - bound->type->fields + 1);
    }
}

static void bind_type(lua_State *L, bound_type *bound)
{
    static const luaL_Reg events[] = {
        { "__index", read_field }, { "__newindex", write_field }, { "__tostring", to_text }, { 0 }
    };
    lua_newtable(L);
    const api_module *methods = api_find_module(component_modules, bound->type->name);
    if (methods) {
        api_register(L, methods->functions);
    }
    bound->methods = take_ref(L);
    lua_createtable(L, 0, 16); // Roomy, so that `__index` is seldom behind another key.
    luaL_setfuncs(L, events, 0);
    api_seal(L, bound->type->name);
    lua_newtable(L);
    bind_fields(L, bound);
    lua_rawsetp(L, -2, &component_key);
    bound->metatable = take_ref(L);
}

void component_open(lua_State *L)
{
    vm *v = vm_of(L);
    const world *w = game_top(v->g)->w;
    v->bound_types = arena_alloc(v->g->memory, sizeof(bound_type) * (size_t)w->pool_count);
    for (int i = 0; i < w->pool_count; i++) {
        v->bound_types[i].type = w->pools[i].type;
        bind_type(L, &v->bound_types[i]);
    }
}

void push_component(lua_State *L, stage *home, entity e, int type_index)
{
    const bound_type *bound = &vm_of(L)->bound_types[type_index];
    component_ref *ref = handle_create(L, sizeof *ref, HANDLE_ENTITY);
    *ref = (component_ref){ e, &home->w->pools[type_index], bound, home };
    push_ref(L, bound->metatable);
    lua_setmetatable(L, -2);
}

component_ref *to_component(lua_State *L, int index)
{
    if (lua_type(L, index) != LUA_TUSERDATA || !lua_getmetatable(L, index)) {
        return NULL;
    }
    bool marked = lua_rawgetp(L, -1, &component_key) != LUA_TNIL;
    lua_pop(L, 2);
    return marked ? lua_touserdata(L, index) : NULL;
}

component_ref *check_component(lua_State *L, const component_type *type, void **data)
{
    component_ref *ref = to_component(L, 1);
    if (!ref || ref->items->type != type) {
        raise_error(L, "this is a method of the %s component: call it with ':', not '.'",
                    type->name);
    }
    void *found = data_of(L, ref);
    if (data) {
        *data = found;
    }
    return ref;
}

int check_component_name(lua_State *L, int index)
{
    const world_context *context = &vm_of(L)->g->context;
    const char *name = check_text(L, index);
    int found = blueprint_find_type(context, name);
    if (found < 0) {
        suggestion search = { .wrong = name };
        diag err;
        blueprint_offer_types(context, &search);
        diag_set(&err, NOWHERE, "there is no component '%s'", name);
        diag_suggest(&err, &search);
        raise_fault(L, &err);
    }
    return found;
}
