// Runs the machines of entities. Any callback may change the state, remove the component or destroy
// the entity, so nothing is held across one but a count of the changes so far.
#include "bindings/machines.h"

#include <string.h>

#include "bindings/order.h"
#include "engine/animation/animation.h"
#include "engine/animation/fsm.h"

// An entity's machine, in use.
typedef struct run {
    lua_State *L;
    stage *home;
    entity e;
    const char *path;
    int machine, states; // On the stack.
} run;

// Values on the stack, to be passed on to callbacks.
typedef struct arguments {
    int first, count;
} arguments;

static const arguments no_arguments;

static fsm *fsm_of(const run *r)
{
    return world_get(r->home->w, r->e, &fsm_type);
}

static uint32_t changes_of(const run *r)
{
    const fsm *f = fsm_of(r);
    return f ? f->changes : UINT32_MAX;
}

// Whether the callbacks since it had this count have left the entity as it was.
static bool is_undisturbed(const run *r, uint32_t changes)
{
    const fsm *f = fsm_of(r);
    return f && f->changes == changes;
}

static run open_run(lua_State *L, stage *home, entity e)
{
    run r = { L, home, e, .machine = lua_gettop(L) + 1, .states = lua_gettop(L) + 2 };
    r.path = assets_path(home->w->context->assets, fsm_of(&r)->machine);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    module_push(L, r.path, NOWHERE);
    diag err;
    if (!machine_is_defined(L, r.machine)) {
        diag_set(&err, (source_pos){ r.path, 1 },
                 "a machine's file must return fsm.define({ ... })");
        raise_fault(L, &err);
    }
    if (!fsm_of(&r)) {
        raise_error(L, "%s removed the fsm that it was being loaded for", r.path);
    }
    machine_get(L, r.machine, "states");
    return r;
}

// The line of script that is running, if any is, and otherwise the machine's file.
_Noreturn static void raise_here(const run *r, diag *err)
{
    diag_locate(err, fault_position(r->L));
    diag_locate(err, (source_pos){ r->path, 1 });
    raise_fault(r->L, err);
}

// Pushes the state, and returns where it is on the stack.
static int push_state(const run *r, const char *name, source_pos named_at)
{
    if (machine_get(r->L, r->states, name) != LUA_TTABLE) {
        diag err;
        machine_no_such_state(r->L, r->states, r->path, name, &err);
        diag_locate(&err, named_at);
        raise_here(r, &err);
    }
    return lua_gettop(r->L);
}

// Calls the function on top of the stack with the entity and the arguments.
static void call(const run *r, const char *doing, arguments given, int results)
{
    vm *v = vm_of(r->L);
    entity outer = v->culprit;
    const char *outer_doing = v->doing;
    luaL_checkstack(r->L, given.count + LUA_MINSTACK, NULL);
    push_entity(r->L, r->home, r->e);
    for (int i = 0; i < given.count; i++) {
        lua_pushvalue(r->L, given.first + i);
    }
    v->culprit = r->e;
    v->doing = doing;
    lua_call(r->L, 1 + given.count, results);
    v->culprit = outer;
    v->doing = outer_doing;
}

static void call_member(const run *r, int state, const char *key, const char *doing,
                        arguments given)
{
    if (machine_get(r->L, state, key) == LUA_TNIL) {
        lua_pop(r->L, 1);
    } else {
        call(r, doing, given, 0);
    }
}

// Replaces a function on top of the stack with what it returns. Gives the type that is then there.
static int evaluate(const run *r, const char *doing)
{
    if (lua_isfunction(r->L, -1)) {
        call(r, doing, no_arguments, 1);
    }
    return lua_type(r->L, -1);
}

// A clip that is playing already carries on, unless `restart`; one that has finished, only if not
// `entering`.
static void play_clip(const run *r, int state, bool entering, bool restart)
{
    uint32_t changes = changes_of(r);
    machine_get(r->L, state, "clip");
    int type = evaluate(r, "a state's clip");
    const animation *player = world_get(r->home->w, r->e, &animation_type);
    diag err;
    if (type == LUA_TNIL || !is_undisturbed(r, changes)) {
        lua_pop(r->L, 1);
        return;
    }
    if (type != LUA_TSTRING) {
        diag_set(&err, NOWHERE, "a clip must be a name or nil, got a %s", lua_typename(r->L, type));
    } else if (!player) {
        diag_set(&err, NOWHERE, "the entity has no animation to play '%s'", lua_tostring(r->L, -1));
    } else if (animation_play(r->home->w, r->e, lua_tostring(r->L, -1),
                              restart || (entering && player->finished), &err)) {
        lua_pop(r->L, 1);
        return;
    }
    diag_append(&err, ", for the state '%s'", fsm_of(r)->state);
    diag_locate(&err, (source_pos){ r->path, 1 });
    raise_fault(r->L, &err);
}

// `name` must be anchored on the stack. A change that `exit` or `enter` makes overrides this one.
static void change_state(const run *r, const char *name, arguments given)
{
    int top = lua_gettop(r->L);
    int next = push_state(r, name, NOWHERE);
    fsm *f = fsm_of(r);
    uint32_t changes = f->changes;
    bool first = !f->started, again = f->is_inside && strcmp(f->state, name) == 0;
    bool was_alive = world_is_alive(r->home->w, r->e);
    if (f->is_inside) {
        f->is_inside = false;
        machine_get(r->L, r->states, f->state);
        call_member(r, next + 1, "exit", "a state's exit", no_arguments);
    }
    if (is_undisturbed(r, changes) && was_alive == world_is_alive(r->home->w, r->e)) {
        fsm_enter(r->home->w, fsm_of(r), name);
        call_member(r, next, "enter", "a state's enter", given);
        if (is_undisturbed(r, changes + 1)) {
            play_clip(r, next, !first, again);
        }
    }
    lua_settop(r->L, top);
}

static const char *push_initial(const run *r)
{
    machine_get(r->L, r->machine, "initial");
    return push_text(r->L, -1);
}

// Enters the first state, or the initial one if a reload has taken away the one that it was in.
static void settle_in(const run *r)
{
    const fsm *f = fsm_of(r);
    int top = lua_gettop(r->L);
    bool named = f->state && *f->state;
    bool lost = f->started && machine_get(r->L, r->states, f->state) == LUA_TNIL;
    if (lost || !f->is_inside) {
        change_state(r, named && !lost ? lua_pushstring(r->L, f->state) : push_initial(r),
                     no_arguments);
    }
    lua_settop(r->L, top);
}

// `event` is NULL for those transitions that need none.
static bool is_on(const run *r, int transition, const char *event)
{
    const char *own =
        machine_get(r->L, transition, "on") == LUA_TSTRING ? lua_tostring(r->L, -1) : NULL;
    return own && event ? strcmp(own, event) == 0 : own == event;
}

static bool has_waited(const run *r, int transition)
{
    if (machine_get(r->L, transition, "after") == LUA_TNIL) {
        return fsm_of(r);
    }
    int type = evaluate(r, "a transition's after");
    if (type != LUA_TNUMBER) {
        diag err;
        diag_set(&err, NOWHERE, "'after' must give a number of seconds, got %s%s",
                 type == LUA_TNIL ? "" : "a ", lua_typename(r->L, type));
        raise_here(r, &err);
    }
    return fsm_of(r) && fsm_of(r)->time >= lua_tonumber(r->L, -1) - TIME_TOLERANCE;
}

static bool has_finished(const run *r, int transition)
{
    machine_get(r->L, transition, "finished");
    if (!lua_toboolean(r->L, -1)) {
        return true;
    }
    const animation *player = world_get(r->home->w, r->e, &animation_type);
    if (!player) {
        diag err;
        diag_set(&err, NOWHERE,
                 "the entity has no animation for 'finished' to wait for, in the state '%s'",
                 fsm_of(r)->state);
        raise_here(r, &err);
    }
    return player->finished;
}

static bool is_open(const run *r, int transition, arguments given)
{
    if (!has_finished(r, transition) || !has_waited(r, transition)) {
        return false;
    }
    if (machine_get(r->L, transition, "when") == LUA_TNIL) {
        return true;
    }
    call(r, "a transition's when", given, 1);
    return lua_toboolean(r->L, -1);
}

// Takes the first open transition of a state or of the machine. True if the state has changed.
static bool take_transition(const run *r, int holder, const char *event, arguments given)
{
    lua_State *L = r->L;
    uint32_t changes = changes_of(r);
    int list = lua_gettop(L) + 1, transition = list + 1;
    bool listed = machine_get(L, holder, "transitions") == LUA_TTABLE;
    for (int i = 1; listed && is_undisturbed(r, changes) && lua_rawgeti(L, list, i) != LUA_TNIL;
         i++) {
        const char *to = machine_get(L, transition, "to") == LUA_TSTRING ? lua_tostring(L, -1) : "";
        // Otherwise the machine's own would enter its state anew in every tick.
        bool idle = holder == r->machine && !event && strcmp(to, fsm_of(r)->state) == 0;
        if (!idle && is_on(r, transition, event) && is_open(r, transition, given) &&
            is_undisturbed(r, changes)) {
            change_state(r, to, given);
        }
        lua_settop(L, list);
    }
    lua_settop(L, list - 1);
    return !is_undisturbed(r, changes);
}

// Pushes the state that it is in, or nil, and returns where that is.
static int push_current(const run *r)
{
    const fsm *f = fsm_of(r);
    machine_get(r->L, r->states, f && f->state ? f->state : "");
    return lua_gettop(r->L);
}

static bool take_any_transition(const run *r, const char *event, arguments given)
{
    return fsm_of(r) && (take_transition(r, r->machine, event, given) ||
                         take_transition(r, push_current(r), event, given));
}

void machine_prepare(lua_State *L, stage *home, const spawned *made)
{
    const pool *all = world_pool(home->w, &fsm_type);
    if (!pool_get(all, made->e)) {
        return;
    }
    run r = open_run(L, home, made->e);
    fsm *f = fsm_of(&r);
    if (f->state && *f->state) {
        const value **given = made->plan->components[all - home->w->pools].fields;
        const value *state =
            given ? given[component_find_field(&fsm_type, "state") - fsm_type.fields] : NULL;
        push_state(&r, f->state, state ? state->at : NOWHERE);
    } else {
        fsm_name_state(home->w, f, push_initial(&r));
    }
    lua_settop(L, r.machine - 1);
}

void machine_start(lua_State *L, stage *home, entity e)
{
    if (world_is_alive(home->w, e) && world_get(home->w, e, &fsm_type)) {
        run r = open_run(L, home, e);
        settle_in(&r);
        lua_settop(L, r.machine - 1);
    }
}

static void update(const run *r, double dt)
{
    settle_in(r);
    fsm *f = fsm_of(r);
    if (!f || f->started_tick == r->home->w->tick) {
        return;
    }
    fsm_advance(r->home->w, f, dt);
    take_any_transition(r, NULL, no_arguments);
    if (world_is_alive(r->home->w, r->e)) {
        lua_pushnumber(r->L, dt);
        arguments given = { lua_gettop(r->L), 1 };
        call_member(r, push_current(r), "update", "a state's update", given);
    }
}

static void follow_clip(const run *r)
{
    int state = push_current(r);
    if (fsm_of(r)->is_inside && machine_get(r->L, state, "clip") == LUA_TFUNCTION) {
        play_clip(r, state, false, false);
    }
}

void machines_run(lua_State *L, stage *home, callback which, double dt)
{
    const pool *all = world_pool(home->w, &fsm_type);
    if (all->count == 0 || (which != CALLBACK_UPDATE && which != CALLBACK_LATE_UPDATE)) {
        return;
    }
    vm *v = vm_of(L);
    scratch_mark mark = scratch_save(&v->g->space);
    int count, top = lua_gettop(L);
    const entity *owners = world_living_owners(home->w, all, &v->g->space, &count);
    for (int i = 0; i < count; i++, lua_settop(L, top)) {
        if (world_is_alive(home->w, owners[i]) && pool_get(all, owners[i])) {
            v->culprit = owners[i];
            v->doing = "the fsm";
            run r = open_run(L, home, owners[i]);
            which == CALLBACK_UPDATE ? update(&r, dt) : follow_clip(&r);
        }
    }
    scratch_rewind(&v->g->space, mark);
}

// For a method, whose second argument is a name. `rest` is those after that.
static run open_method(lua_State *L, arguments *rest)
{
    const component_ref *ref = check_component(L, &fsm_type, NULL);
    check_text(L, 2);
    *rest = (arguments){ 3, lua_gettop(L) - 2 };
    return open_run(L, ref->home, ref->e);
}

static int go(lua_State *L)
{
    arguments rest;
    run r = open_method(L, &rest);
    change_state(&r, lua_tostring(L, 2), rest);
    return 0;
}

static bool lists_event(const run *r, int holder, suggestion *search)
{
    lua_State *L = r->L;
    int list = lua_gettop(L) + 1;
    bool found = false, listed = machine_get(L, holder, "transitions") == LUA_TTABLE;
    for (int i = 1; listed && !found && lua_rawgeti(L, list, i) != LUA_TNIL; i++) {
        found = is_on(r, list + 1, search->wrong);
        if (lua_type(L, -1) == LUA_TSTRING) {
            suggestion_offer(search, lua_tostring(L, -1));
        }
        lua_settop(L, list);
    }
    lua_settop(L, list - 1);
    return found;
}

// `step` is lua_next, which makes no garbage, or order_step, whose order is the same in every run.
static bool knows_event(const run *r, suggestion *search, int (*step)(lua_State *, int))
{
    int top = lua_gettop(r->L);
    bool found = lists_event(r, r->machine, search);
    lua_pushnil(r->L);
    for (; !found && lua_istable(r->L, r->states) && step(r->L, r->states); lua_pop(r->L, 1)) {
        found = lists_event(r, top + 2, search);
    }
    lua_settop(r->L, top);
    return found;
}

static int send(lua_State *L)
{
    arguments rest;
    run r = open_method(L, &rest);
    suggestion search = { .wrong = lua_tostring(L, 2) };
    settle_in(&r);
    bool taken = take_any_transition(&r, search.wrong, rest);
    if (!taken && !knows_event(&r, &(suggestion){ .wrong = search.wrong }, lua_next)) {
        diag err;
        knows_event(&r, &search, order_step);
        diag_set(&err, NOWHERE, "%s has no transition on '%s'", r.path, search.wrong);
        diag_suggest(&err, &search);
        raise_fault(L, &err);
    }
    lua_pushboolean(L, taken);
    return 1;
}

static int is_in(lua_State *L)
{
    arguments rest;
    run r = open_method(L, &rest);
    const char *current = fsm_of(&r)->state;
    bool found = false;
    for (int i = 2; i < r.machine; i++, lua_pop(L, 1)) {
        const char *name = check_text(L, i);
        push_state(&r, name, NOWHERE);
        found |= current && strcmp(current, name) == 0;
    }
    lua_pushboolean(L, found);
    return 1;
}

const api_module fsm_methods = {
    "fsm",
    NULL,
    (const api_function[]){
        { "go(state: string, ...: any)", go,
          "Leaves its state and enters this one at once, even if they are the same. `enter` gets "
          "the other values." },
        { "send(event: string, ...: any): boolean", send,
          "Takes the first open transition that is `on` this event, and tells whether there was "
          "one. `when` and `enter` get the other values." },
        { "is(state: string, ...: string): boolean", is_in,
          "Whether it is in one of these states. A name that the machine lacks is an error." },
        { 0 },
    },
};
