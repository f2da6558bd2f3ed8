// Brings scripts, and the entities that have them, up to date with edited files. Running the files
// again is the work of bindings/lua/reload.lua.
#include "bindings/bind.h"

#include "bindings/embedded.h"
#include "bindings/order.h"
#include "engine/core/sort.h"

// Replaces `one->edited`, a copy of the members as they were, with the names of those that differ
// from the ones on top of the stack.
static void find_edited(lua_State *L, script *one)
{
    int members = lua_gettop(L);
    int before = members + 1, edited = members + 2, name = members + 3;
    push_ref(L, one->edited);
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, members); lua_settop(L, name)) {
        lua_pushvalue(L, name);
        lua_rawget(L, before);
        embedded_call(L, "reload", "alike", 2, 1);
        if (!lua_toboolean(L, -1)) {
            lua_pushboolean(L, true);
            lua_setfield(L, edited, lua_tostring(L, name));
        }
    }
    replace_ref(L, &one->edited);
    lua_settop(L, members);
}

static int rerun(lua_State *L)
{
    vm *v = vm_of(L);
    int count = v->all_scripts.count;
    for (int i = 0; i < count; i++) {
        script_push_members(L, v->all_scripts.items[i]->path, NOWHERE);
        push_copy(L, -1);
        replace_ref(L, &v->all_scripts.items[i]->edited);
        lua_pop(L, 1);
    }
    order_reset(L); // Its listings must not have their keys replaced.
    embedded_call(L, "reload", "all", 0, 1);
    order_reset(L);
    for (int i = 0; i < v->g->depth; i++) {
        tasks_replace_bodies(L, v->g->stack[i], v->g->mending);
    }
    for (int i = 0; i < count; i++) {
        script_push_members(L, v->all_scripts.items[i]->path, NOWHERE);
        find_edited(L, v->all_scripts.items[i]);
        script_take_members(L, v->all_scripts.items[i]);
    }
    for (int i = 0; i < v->all_behaviours.count; i++) {
        behaviour_merge(L, v->all_behaviours.items[i]);
    }
    return 0;
}

bool reload_scripts(void *context, diag *err)
{
    return vm_protect(context, NULL, rerun, NULL, err);
}

static bool has_script(const behaviour *kind, const script *one)
{
    for (int i = 0; kind && i < kind->count; i++) {
        if (kind->scripts[i] == one) {
            return true;
        }
    }
    return false;
}

static bool is_given(const blueprint *plan, const char *name)
{
    return value_get(&plan->properties, name) || value_get(&plan->extras, name);
}

// These have the entity's table and its defaults on top of the stack.

static void reset_property(lua_State *L, const char *name)
{
    lua_pushstring(L, name);
    lua_getfield(L, -2, name); // Nil for a method, which a field of that name would hide.
    push_copy(L, -1);
    lua_remove(L, -2);
    lua_rawset(L, -4);
}

static void reset_properties(lua_State *L, int names, const blueprint *plan)
{
    int top = lua_gettop(L);
    push_ref(L, names);
    for (lua_pushnil(L); order_step(L, top + 1); lua_settop(L, top + 2)) {
        if (!is_given(plan, lua_tostring(L, top + 2))) {
            lua_pushvalue(L, top - 1);
            lua_pushvalue(L, top);
            reset_property(L, lua_tostring(L, top + 2));
        }
    }
    lua_settop(L, top);
}

static void refit_properties(lua_State *L, const spawn_batch *batch, const revised *one,
                             const behaviour *old_kind)
{
    stage *home = vm_stage(vm_of(L));
    const behaviour *kind = behaviour_of(home, one->e);
    const value *before = &one->before->properties, *after = &one->after->properties;
    for (int i = 0; i < kind->count; i++) {
        const script *own = kind->scripts[i];
        bool added = !has_script(old_kind, own);
        if (added || own->edited) {
            reset_properties(L, added ? own->members : own->edited, one->after);
        }
    }
    for (int i = 0; i < before->count; i++) {
        if (!is_given(one->after, before->members[i].key)) {
            reset_property(L, before->members[i].key);
        }
    }
    for (const member *entry = after->members; entry < after->members + after->count; entry++) {
        if (!value_is_same(value_get(before, entry->key), &entry->value) &&
            !value_get(&one->after->extras, entry->key)) {
            behaviour_override(L, home, batch, one->e, entry);
        }
    }
}

static void start_added(lua_State *L, entity e, const behaviour *kind, const behaviour *old_kind)
{
    for (int i = 0; kind && i < kind->count; i++) {
        if (!has_script(old_kind, kind->scripts[i]) &&
            kind->scripts[i]->callbacks[CALLBACK_START]) {
            vm_of(L)->culprit = e;
            vm_of(L)->doing = callback_names[CALLBACK_START];
            push_ref(L, kind->scripts[i]->callbacks[CALLBACK_START]);
            push_entity(L, vm_stage(vm_of(L)), e);
            lua_call(L, 1, 0);
            vm_of(L)->culprit = ENTITY_NONE;
        }
    }
}

static void refit_entity(lua_State *L, const spawn_batch *batch, const revised *one)
{
    stage *home = vm_stage(vm_of(L));
    const behaviour *old_kind = behaviour_of(home, one->e);
    const behaviour *kind =
        one->after->scripts.count ? behaviour_find(L, &one->after->scripts) : NULL;
    if (!kind && one->after->properties.count > 0) {
        behaviour_no_property(L, NULL, one->after->properties.members);
    }
    if (!kind && !old_kind) {
        return;
    }
    push_entity(L, home, one->e);
    home->scripts->entities.items[entity_slot(one->e)].kind = kind;
    entity_set_methods(L, kind);
    if (kind) {
        push_ref(L, kind->defaults);
        refit_properties(L, batch, one, old_kind);
    }
    start_added(L, one->e, kind, old_kind);
}

static void refit_extras(lua_State *L, const spawn_batch *batch, const revised *one)
{
    stage *home = vm_stage(vm_of(L));
    const value *before = &one->before->extras, *after = &one->after->extras;
    for (int i = 0; i < before->count; i++) {
        const char *name = before->members[i].key;
        if (!value_get(after, name) && behaviour_declares(L, behaviour_of(home, one->e), name)) {
            const value *inherited = value_get(&one->after->properties, name);
            push_entity(L, home, one->e);
            push_ref(L, behaviour_of(home, one->e)->defaults);
            inherited
                ? behaviour_override(L, home, batch, one->e, &(member){ name, .value = *inherited })
                : reset_property(L, name);
            lua_pop(L, 2);
        } else if (!value_get(after, name)) {
            behaviour_set_extra(L, home, batch, one->e, &(member){ name });
        }
    }
    for (int i = 0; i < after->count; i++) {
        if (!value_is_same(value_get(before, after->members[i].key), &after->members[i].value)) {
            behaviour_set_extra(L, home, batch, one->e, &after->members[i]);
        }
    }
}

static void enlist_afresh(stage *home, scratch *space)
{
    stage_scripts *own = home->scripts;
    entity *scripted_ones = scratch_new(space, entity, own->entities.count);
    int count = 0;
    for (int slot = 1; slot < own->entities.count; slot++) {
        home->w->records.items[slot].listens = false;
        if (own->entities.items[slot].kind) {
            scripted_ones[count++] = home->w->records.items[slot].handle;
        }
    }
    sort_integers(scripted_ones, count);
    for (int which = 0; which < BROADCAST_COUNT; which++) {
        own->runners[which].count = 0;
    }
    for (int i = 0; i < count; i++) {
        behaviour_enlist(home, scripted_ones[i]);
    }
}

static int refit(lua_State *L)
{
    const revision *edits = lua_touserdata(L, 1);
    for (const revised *one = edits->first; one; one = one->next, lua_settop(L, 1)) {
        if (world_is_alive(edits->batch.w, one->e)) {
            refit_entity(L, &edits->batch, one);
            refit_extras(L, &edits->batch, one);
            entity_drop_removed(L, vm_stage(vm_of(L)), one->e);
        }
    }
    enlist_afresh(vm_stage(vm_of(L)), edits->batch.space);
    return 0;
}

bool reload_refit(void *context, stage *current, const revision *edits, diag *err)
{
    return vm_protect(context, current, refit, (void *)edits, err);
}
