// Gives entities their scripts, and calls their callbacks.
#include "bindings/bind.h"

#include "bindings/machines.h"
#include "engine/ecs/transform.h"

enum { PREFETCH_AHEAD = 3 };

// In the order of `callback`.
const api_module callbacks_module = {
    "Callbacks",
    "A script returns a table. Its functions are methods of the entity, and the engine calls those "
    "below. Its other values are properties, which scenes and prefabs may override.",
    (const api_function[]){
        { "update(dt: number)", NULL,
          "In every tick after the one that spawned it, before physics." },
        { "late_update(dt: number)", NULL, "The same, after physics and animation." },
        { "draw()", NULL, "At the end of every tick: the only place for the `draw` module." },
        { "on_unload()", NULL, "Its scene is being left." },
        { "on_resume(...: any)", NULL, "The scene above was popped, with these values." },
        { "on_collision_enter(other: Entity, contact: Contact)", NULL,
          "Two solid shapes began to touch; one is a dynamic body's or a character's. `contact` "
          "has `x`, `y`; `normal_x`, `normal_y`, pointing at `self`; `vx`, `vy`, the velocity of "
          "`self` relative to `other` before the impact; `impulse`, the momentum that a dynamic "
          "body took; and for a tile `col`, `row` and `tile`." },
        { "on_collision_exit(other: Entity)", NULL, "They parted, or `other` was destroyed." },
        { "on_trigger_enter(other: Entity, contact: Contact)", NULL,
          "Two shapes began to overlap; one is a trigger, and they are not both static." },
        { "on_trigger_exit(other: Entity)", NULL, "They parted, or `other` was destroyed." },
        { "on_joint_break(force: number)", NULL,
          "Its joint bore more than its `break_force`, and is now `broken`." },
        { "on_crushed(other: Entity)", NULL,
          "The kinematic body `other` began to press its character against something." },
        { "start()", NULL, "Once it and all that is spawned with it exist. Children start first." },
        { "on_animation_end(clip: string)", NULL, "A clip that does not loop has finished." },
        { "on_destroy()", NULL,
          "Late in the tick that destroyed it. Its components are still there." },
        { 0 },
    },
};

const char *const callback_names[CALLBACK_COUNT] = {
    "update",
    "late_update",
    "draw",
    "on_unload",
    "on_resume",
    "on_collision_enter",
    "on_collision_exit",
    "on_trigger_enter",
    "on_trigger_exit",
    "on_joint_break",
    "on_crushed",

    "start",
    "on_animation_end",
    "on_destroy",
};

int callback_named(const char *name)
{
    int which = CALLBACK_COUNT - 1;
    while (which >= 0 && strcmp(callback_names[which], name) != 0) {
        which--;
    }
    return which;
}

const behaviour *behaviour_of(const stage *home, entity e)
{
    const stage_scripts *own = home->scripts;
    return (int)entity_slot(e) < own->entities.count ? own->entities.items[entity_slot(e)].kind
                                                     : NULL;
}

void behaviour_no_property(lua_State *L, const behaviour *kind, const member *entry)
{
    suggestion search = { .wrong = entry->key };
    diag err;
    if (!kind) {
        diag_set(&err, entry->at, "this entity has no script, and so no property '%s'", entry->key);
        raise_fault(L, &err);
    }
    diag_set(&err, entry->at, "%s", kind->scripts[0]->path);
    for (int i = 1; i < kind->count; i++) {
        diag_append(&err, "%s%s", i + 1 < kind->count ? ", " : " and ", kind->scripts[i]->path);
    }
    diag_append(&err, " %s no property '%s'", kind->count > 1 ? "have" : "has", entry->key);
    push_ref(L, kind->defaults);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        suggestion_offer(&search, lua_tostring(L, -2));
    }
    diag_suggest(&err, &search);
    raise_fault(L, &err);
}

void behaviour_override(lua_State *L, stage *home, const spawn_batch *batch, entity e,
                        const member *entry)
{
    int wanted = lua_getfield(L, -1, entry->key);
    bool takes_anything = wanted == LUA_TBOOLEAN && !lua_toboolean(L, -1);
    if (wanted == LUA_TNIL) {
        behaviour_no_property(L, behaviour_of(home, e), entry);
    }
    lua_pop(L, 1);
    lua_pushstring(L, entry->key);
    push_value(L, home, &entry->value, batch, e);
    if (!takes_anything && lua_type(L, -1) != wanted) {
        diag err;
        diag_set(&err, entry->value.at,
                 "the property '%s' must be a %s, as its default is, got %s%s", entry->key,
                 lua_typename(L, wanted), lua_isnil(L, -1) ? "" : "a ",
                 lua_isnil(L, -1) ? "null" : luaL_typename(L, -1));
        raise_fault(L, &err);
    }
    lua_rawset(L, -4);
}

static void set_properties(lua_State *L, stage *home, const spawn_batch *batch, const spawned *made)
{
    const behaviour *kind = behaviour_of(home, made->e);
    const value *overrides = &made->plan->properties;
    if (!kind) {
        behaviour_no_property(L, NULL, overrides->members);
    }
    push_entity(L, home, made->e);
    to_entity(L, -1)->methods = kind->methods;
    push_ref(L, kind->defaults);
    copy_fields(L, -1, -2);
    for (int i = 0; i < overrides->count; i++) {
        behaviour_override(L, home, batch, made->e, &overrides->members[i]);
    }
    lua_pop(L, 2);
}

bool behaviour_declares(lua_State *L, const behaviour *kind, const char *name)
{
    int top = lua_gettop(L);
    bool found = kind && (push_ref(L, kind->defaults), lua_getfield(L, -1, name) != LUA_TNIL);
    lua_settop(L, top);
    return found;
}

static bool is_taken(lua_State *L, const behaviour *kind, const char *name)
{
    int top = lua_gettop(L);
    push_ref(L, vm_of(L)->reserved);
    bool taken = lua_getfield(L, -1, name) != LUA_TNIL ||
                 (kind && (push_ref(L, kind->methods), lua_getfield(L, -1, name) != LUA_TNIL));
    lua_settop(L, top);
    return taken;
}

void behaviour_set_extra(lua_State *L, stage *home, const spawn_batch *batch, entity e,
                         const member *entry)
{
    const behaviour *kind = behaviour_of(home, e);
    int top = lua_gettop(L);
    push_entity(L, home, e);
    if (behaviour_declares(L, kind, entry->key)) {
        push_ref(L, kind->defaults);
        behaviour_override(L, home, batch, e, entry);
    } else if (!is_taken(L, kind, entry->key)) {
        lua_pushstring(L, entry->key);
        push_value(L, home, &entry->value, batch, e);
        lua_rawset(L, -3);
    }
    lua_settop(L, top);
}

static void attach_all(lua_State *L, stage *home, const spawn_batch *batch)
{
    stage_scripts *own = home->scripts;
    array_resize(home->w->memory, &own->serials, home->w->records.count);
    for (const spawned *made = batch->first; made; made = made->next) {
        own->serials.items[entity_slot(made->e)] = ++vm_of(L)->heap.last_serial;
    }
    for (const spawned *made = batch->first; made; made = made->next) {
        if (made->plan->scripts.count > 0) {
            const behaviour *kind = behaviour_find(L, &made->plan->scripts);
            array_resize(home->w->memory, &own->entities, home->w->records.count);
            own->entities.items[entity_slot(made->e)].kind = kind;
        }
        if (made->plan->scripts.count > 0 || made->plan->properties.count > 0) {
            set_properties(L, home, batch, made);
        }
        for (int i = 0; i < made->plan->extras.count; i++) {
            behaviour_set_extra(L, home, batch, made->e, &made->plan->extras.members[i]);
        }
    }
}

void behaviour_enlist(stage *home, entity e)
{
    stage_scripts *own = home->scripts;
    const behaviour *kind = behaviour_of(home, e);
    for (int i = 0; kind && i < kind->count; i++) {
        for (int which = 0; which < BROADCAST_COUNT; which++) {
            runner added = { e, own->entities.items[entity_slot(e)].self,
                             kind->scripts[i]->callbacks[which], home->w->tick };
            if (added.function) {
                array_push(home->w->memory, &own->runners[which], added);
            }
        }
    }
    world_record(home->w, e)->listens = kind && kind->listens;
}

static int populate_protected(lua_State *L)
{
    stage *home = lua_touserdata(L, 1);
    const spawn_batch *batch = lua_touserdata(L, 2);
    attach_all(L, home, batch);
    for (const spawned *made = batch->first; made; made = made->next) {
        behaviour_enlist(home, made->e);
        machine_prepare(L, home, made);
    }
    for (const spawned *made = batch->first_to_start; made; made = made->next_to_start) {
        if (world_is_alive(home->w, made->e)) {
            behaviour_call(L, home, made->e, CALLBACK_START, 0);
            machine_start(L, home, made->e);
        }
    }
    return 0;
}

// A script may catch an error from here, and must not then be left with entities that are half
// made.
void behaviour_populate(lua_State *L, stage *home, spawn_batch *batch)
{
    vm *v = vm_of(L);
    entity outer = v->culprit;
    const char *outer_doing = v->doing;
    luaL_checkstack(L, 4, NULL);
    lua_pushcfunction(L, fault_handler);
    lua_pushcfunction(L, populate_protected);
    lua_pushlightuserdata(L, home);
    lua_pushlightuserdata(L, batch);
    int status = lua_pcall(L, 2, 0, -4);
    if (status == LUA_OK) {
        lua_pop(L, 1);
        return;
    }
    v->culprit = outer;
    v->doing = outer_doing;
    for (const spawned *made = batch->first; made; made = made->next) {
        if (behaviour_of(home, made->e)) {
            home->scripts->entities.items[entity_slot(made->e)].kind = NULL;
        }
    }
    spawn_undo(batch);
    if (status == LUA_ERRMEM) {
        game_describe_memory_limit(v->g, v->heap.refused_at, v->fault);
    } else if (status == LUA_ERRERR) {
        diag_set(v->fault, fault_position(L), "calls are nested deeper than Lua's limit");
    }
    fault_relay(L, v->fault, true);
}

static inline void call(lua_State *L, int function, int self, int first_argument, int arguments)
{
    push_ref(L, function);
    push_ref(L, self);
    for (int i = 0; i < arguments; i++) {
        lua_pushvalue(L, first_argument + i);
    }
    lua_call(L, 1 + arguments, 0);
}

void behaviour_call(lua_State *L, stage *home, entity e, callback which, int arguments)
{
    vm *v = vm_of(L);
    const behaviour *kind = behaviour_of(home, e);
    entity outer = v->culprit;
    const char *outer_doing = v->doing;
    for (int i = 0; kind && i < kind->count; i++) {
        if (kind->scripts[i]->callbacks[which]) {
            v->culprit = e;
            v->doing = callback_names[which];
            call(L, kind->scripts[i]->callbacks[which],
                 home->scripts->entities.items[entity_slot(e)].self, lua_gettop(L) - arguments + 1,
                 arguments);
        }
    }
    v->culprit = outer;
    v->doing = outer_doing;
    lua_pop(L, arguments);
}

void behaviour_broadcast(lua_State *L, stage *home, callback which, int arguments)
{
    vm *v = vm_of(L);
    int first_argument = lua_gettop(L) - arguments + 1;
    int count = home->scripts->runners[which].count;
    bool updating = which == CALLBACK_UPDATE || which == CALLBACK_LATE_UPDATE;
    luaL_checkstack(L, arguments + 2, NULL);
    for (int i = 0; i < count; i++) {
        const runner *runners = home->scripts->runners[which].items;
        runner next = runners[i];
        if (i + PREFETCH_AHEAD < count) {
            entity soon = runners[i + PREFETCH_AHEAD].owner;
            footprint_prefetch(&home->scripts->entities.items[entity_slot(soon)].memory,
                               &v->heap.allocations);
            __builtin_prefetch(transform_of(home->w, soon));
        }
        if (!world_is_alive(home->w, next.owner) || (updating && next.born == home->w->tick)) {
            continue;
        }
        if (which == CALLBACK_DRAW) {
            v->brush = pen_on_canvas(home->w, next.owner);
        }
        v->culprit = next.owner;
        v->doing = callback_names[which];
        call(L, next.function, next.self, first_argument, arguments);
    }
    lua_pop(L, arguments);
}
