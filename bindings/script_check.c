#include "bindings/script_check.h"

#include "bindings/bind.h"
#include "bindings/machines.h"
#include "engine/tilemap/map_object.h"

typedef struct errand {
    const value *paths;
    const spawn_batch *batch;
    entity e;
    const member *entry;
    bool extra, claimed;
    const spawned *made;
    name_set *names;
    scratch *space;
} errand;

static bool attempt(vm *scripts, lua_CFunction work, errand job, source_pos near)
{
    diag err;
    bool ok = vm_protect(scripts, game_top(scripts->g), work, &job, &err);
    if (!ok) {
        diag_locate(&err, near);
        assets_tolerate(scripts->g->source->cache, &err);
    }
    return ok;
}

static int compile(lua_State *L)
{
    const errand *job = lua_touserdata(L, 1);
    module_push_chunk(L, job->paths->text, job->paths->at);
    return 0;
}

bool script_check_syntax(vm *scripts, const char *path)
{
    return attempt(scripts, compile, (errand){ &VALUE_OF_TEXT(path) }, (source_pos){ path });
}

static int list_globals(lua_State *L)
{
    const errand *job = lua_touserdata(L, 1);
    lua_pushglobaltable(L);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (lua_type(L, -2) == LUA_TSTRING) {
            name_set_add(job->names, job->space, lua_tostring(L, -2));
        }
    }
    return 0;
}

void script_check_list_globals(vm *scripts, name_set *out, scratch *space)
{
    attempt(scripts, list_globals, (errand){ .names = out, .space = space }, NOWHERE);
}

static int load(lua_State *L)
{
    const errand *job = lua_touserdata(L, 1);
    if (job->paths->kind == VALUE_TEXT) {
        module_push(L, job->paths->text, job->paths->at);
    } else {
        behaviour_find(L, job->paths);
    }
    return 0;
}

void script_check_load(vm *scripts, const char *path, source_pos from)
{
    attempt(scripts, load, (errand){ &(value){ VALUE_TEXT, .at = from, .text = path } }, from);
}

static void warn_of_undeclared(lua_State *L, const behaviour *kind, const member *entry)
{
    suggestion search = { .wrong = entry->key };
    diag said;
    diag_set(&said, NOWHERE, "no script or component of this object declares the property '%s'",
             entry->key);
    if (kind) {
        push_ref(L, kind->defaults);
        for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
            suggestion_offer(&search, lua_tostring(L, -2));
        }
    }
    if (search.best) {
        diag_suggest(&said, &search);
    }
    assets_warn(vm_of(L)->g->source->cache, entry->at, "%s", said.message);
}

static int check_property(lua_State *L)
{
    const errand *job = lua_touserdata(L, 1);
    stage *home = vm_stage(vm_of(L));
    const behaviour *kind = job->paths->count > 0 ? behaviour_find(L, job->paths) : NULL;
    if (!kind || !behaviour_declares(L, kind, job->entry->key)) {
        if (!job->extra) {
            behaviour_no_property(L, kind, job->entry);
        } else if (!job->claimed) {
            warn_of_undeclared(L, kind, job->entry);
        }
        return 0;
    }
    // A prefab by itself may name an entity that only its scenes have.
    bool alone = job->batch->in_isolation;
    lua_newtable(L);
    push_ref(L, kind->defaults);
    behaviour_override(L, home, alone ? NULL : job->batch, job->e, job->entry);
    return 0;
}

static int check_machine(lua_State *L)
{
    machine_prepare(L, vm_stage(vm_of(L)), ((const errand *)lua_touserdata(L, 1))->made);
    return 0;
}

void script_check_entity(vm *scripts, const spawn_batch *batch, const spawned *made)
{
    const blueprint *plan = made->plan;
    bool sound = true;
    attempt(scripts, check_machine, (errand){ .made = made }, plan->at);
    for (int i = 0; i < plan->scripts.count; i++) {
        value one = { VALUE_LIST, 1, .items = &plan->scripts.items[i] };
        sound &= attempt(scripts, load, (errand){ &one }, one.items->at);
    }
    if (!sound || (plan->scripts.count > 1 &&
                   !attempt(scripts, load, (errand){ &plan->scripts }, plan->at))) {
        return;
    }

    // A prefab may leave its scripts to those that inherit from it.
    for (int i = 0; i < plan->properties.count && !plan->partial &&
                    (plan->scripts.count > 0 || !batch->in_isolation);
         i++) {
        attempt(scripts, check_property,
                (errand){ &plan->scripts, batch, made->e, &plan->properties.members[i] }, plan->at);
    }
    const map_object *imported = world_get(batch->w, made->e, &map_object_type);
    bool is_object = imported && imported->shape != OBJECT_NONE;
    for (int i = 0; i < plan->extras.count; i++) {
        attempt(scripts, check_property,
                (errand){ &plan->scripts, batch, made->e, &plan->extras.members[i], true,
                          i < plan->claimed_extras || !is_object },
                plan->at);
    }
}
