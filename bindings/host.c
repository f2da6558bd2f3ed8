#include "bindings/host.h"

#include "bindings/bind.h"
#include "bindings/bind_audio.h"
#include "bindings/bind_ui.h"
#include "bindings/machines.h"
#include "engine/core/sort.h"

// The arguments of whichever call is being made under protection.
typedef struct errand {
    callback which;
    entity e;
    double dt;
    const void *subject;
} errand;

static void enter(void *context, stage *current)
{
    vm *v = context;
    current->scripts = current->scripts ? current->scripts : arena_new(v->g->memory, stage_scripts);
}

static void leave(void *context, stage *current)
{
    vm *v = context;
    stage_scripts *own = current->scripts;
    tasks_sweep(v->running, current, true);
    for (int slot = 1; slot < own->entities.count; slot++) {
        entity_forget(v->running, current, current->w->records.items[slot].handle);
    }
    array_free(v->g->memory, &own->entities);
    array_free(v->g->memory, &own->serials);
    for (int which = 0; which < BROADCAST_COUNT; which++) {
        array_free(v->g->memory, &own->runners[which]);
    }
}

static void drop_dead_runners(stage *current, callback which)
{
    runner *runners = current->scripts->runners[which].items;
    int *count = &current->scripts->runners[which].count;
    int kept = 0;
    for (int i = 0; i < *count; i++) {
        if (world_is_alive(current->w, runners[i].owner)) {
            runners[kept++] = runners[i];
        }
    }
    *count = kept;
}

static void bury(void *context, stage *current)
{
    vm *v = context;
    const entity_list *dead = &current->w->dead;
    heap_collect_near_limit(v->running);
    tasks_sweep(v->running, current, false);
    for (int i = 0; i < dead->count; i++) {
        entity_forget(v->running, current, dead->items[i]);
    }
    for (int which = 0; dead->count > 0 && which < BROADCAST_COUNT; which++) {
        drop_dead_runners(current, (callback)which);
    }
}

static int run_populate(lua_State *L)
{
    ui_restore_options(L);
    behaviour_populate(L, vm_stage(vm_of(L)), lua_touserdata(L, 1));
    return 0;
}

static bool populate(void *context, stage *current, spawn_batch *batch, diag *err)
{
    return vm_protect(context, current, run_populate, batch, err);
}

static int run_broadcast(lua_State *L)
{
    const errand *job = lua_touserdata(L, 1);
    stage *current = vm_stage(vm_of(L));
    if (job->which == CALLBACK_UPDATE) {
        audio_announce_beats(L);
        tasks_run(L, current);
    }
    if (job->which == CALLBACK_UPDATE || job->which == CALLBACK_LATE_UPDATE) {
        lua_pushnumber(L, job->dt);
    }
    push_arguments(L, job->subject);
    behaviour_broadcast(L, current, job->which, lua_gettop(L) - 1);
    machines_run(L, current, job->which, job->dt);
    return 0;
}

static bool broadcast(void *context, stage *current, script_broadcast what, double dt, diag *err)
{
    return vm_protect(context, current, run_broadcast, &(errand){ (callback)what, .dt = dt }, err);
}

static bool resume(void *context, stage *current, const value *arguments, diag *err)
{
    return vm_protect(context, current, run_broadcast,
                      &(errand){ CALLBACK_RESUME, .subject = arguments }, err);
}

static void push_contact(lua_State *L, const stage *current, const physics_event *event,
                         double sign)
{
    const physics_contact *contact = &event->contact;
    lua_createtable(L, 0, contact->cell.tile ? 10 : 7);
    set_number_field(L, "x", contact->point.x);
    set_number_field(L, "y", contact->point.y);
    set_number_field(L, "normal_x", contact->normal.x * sign);
    set_number_field(L, "normal_y", contact->normal.y * sign);
    set_number_field(L, "vx", contact->velocity.x * sign);
    set_number_field(L, "vy", contact->velocity.y * sign);
    set_number_field(L, "impulse", contact->impulse);
    set_cell_fields(L, current, event->b, contact->cell);
}

static int run_callback(lua_State *L)
{
    const errand *job = lua_touserdata(L, 1);
    stage *current = vm_stage(vm_of(L));
    if (job->which == CALLBACK_ANIMATION_END) {
        lua_pushstring(L, job->subject);
    } else if (job->which == CALLBACK_JOINT_BREAK) {
        lua_pushnumber(L, ((const physics_event *)job->subject)->contact.impulse);
    } else if (job->subject) {
        const physics_event *event = job->subject;
        push_entity(L, current, job->e == event->a ? event->b : event->a);
        if (job->which == CALLBACK_COLLISION_ENTER || job->which == CALLBACK_TRIGGER_ENTER) {
            push_contact(L, current, event, job->e == event->a ? 1 : -1);
        }
    }
    behaviour_call(L, current, job->e, job->which, lua_gettop(L) - 1);
    return 0;
}

static bool notify(vm *v, stage *current, errand job, diag *err)
{
    const behaviour *kind = behaviour_of(current, job.e);
    for (int i = 0; kind && i < kind->count; i++) {
        if (kind->scripts[i]->callbacks[job.which]) {
            return vm_protect(v, current, run_callback, &job, err);
        }
    }
    return true;
}

static bool contact(void *context, stage *current, const physics_event *event, entity side,
                    diag *err)
{
    callback which = (callback)(CALLBACK_COLLISION_ENTER + event->kind);
    return notify(context, current, (errand){ which, side, .subject = event }, err);
}

static bool animation_end(void *context, stage *current, entity e, const char *clip, diag *err)
{
    return notify(context, current, (errand){ CALLBACK_ANIMATION_END, e, .subject = clip }, err);
}

static bool destroyed(void *context, stage *current, entity e, diag *err)
{
    return notify(context, current, (errand){ CALLBACK_DESTROY, e }, err);
}

static void release(void *context, const value *item)
{
    release_opaque(context, item);
}

// The properties that would load again: plain data, of their defaults' types.
static value describe_properties(lua_State *L, const behaviour *kind, int self, scratch *space)
{
    int top = lua_gettop(L);
    int count = 0;
    push_ref(L, self);
    push_ref(L, kind->defaults);
    for (lua_pushnil(L); lua_next(L, top + 2); lua_pop(L, 1)) {
        count++;
    }
    const char **names = scratch_new(space, const char *, count);
    lua_pushnil(L);
    for (int i = 0; lua_next(L, top + 2); lua_pop(L, 1)) {
        names[i++] = lua_tostring(L, -2);
    }
    text_sort(names, count);
    value object = value_object(space, count);
    for (int i = 0; i < count; i++, lua_settop(L, top + 2)) {
        int wanted = lua_getfield(L, top + 2, names[i]);
        bool takes_anything = !lua_toboolean(L, -1);
        value item;
        lua_pushstring(L, names[i]);
        if ((lua_rawget(L, top + 1) == wanted || takes_anything) && to_plain_value(L, -1, &item)) {
            value_put(&object, names[i], item);
        }
    }
    lua_settop(L, top);
    return object;
}

static void describe(void *context, stage *current, entity e, value *object, scratch *space)
{
    vm *v = context;
    const behaviour *kind = behaviour_of(current, e);
    if (!kind) {
        return;
    }
    value paths = value_list(space, kind->count);
    for (int i = 0; i < kind->count; i++) {
        paths.items[i] = VALUE_OF_TEXT(kind->scripts[i]->path);
    }
    value_put(object, "scripts", paths);
    int self = current->scripts->entities.items[entity_slot(e)].self;
    value properties = describe_properties(v->running, kind, self, space);
    if (properties.count > 0) {
        value_put(object, "properties", properties);
    }
}

script_host host_for(vm *v)
{
    return (script_host){ v,
                          enter,
                          leave,
                          populate,
                          broadcast,
                          resume,
                          contact,
                          animation_end,
                          destroyed,
                          bury,
                          release,
                          describe,
                          digest_scripts,
                          reload_scripts,
                          reload_refit,
                          .widget_event = ui_emit_event };
}
