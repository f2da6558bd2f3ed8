// Timers, coroutines, tweens and event listeners: the things that an entity has going on. They run
// in order of creation, and end with their entity.
#include "bindings/bind.h"

#define TASK_HANDLE "Task"
#define LONGEST_WAIT 1e12
// A timer that is much shorter than a tick fires at most this often in one.
enum { MOST_CATCHING_UP = 1000 };

typedef struct channel {
    uint64_t id;
    char *name;
    task_list listeners;
} channel;

typedef struct task_handle {
    uint64_t id; // Never reused, so it is simply not found once its scene is left.
    const stage *home;
    uint64_t channel; // The id of a listener's, and otherwise 0.
} task_handle;

static task *find_task(const task_list *list, uint64_t id)
{
    int low = 0;
    int high = list->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (list->items[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < list->count && list->items[low].id == id ? &list->items[low] : NULL;
}

static bool is_active(const stage *home, const task *job)
{
    return job && job->kind != TASK_ENDED && world_is_alive(home->w, job->owner);
}

static task *check_task(lua_State *L, const task_handle **handle)
{
    *handle = luaL_testudata(L, 1, TASK_HANDLE);
    check_self(L, *handle, "a task");
    const stage_scripts *own = (*handle)->home->scripts;
    if (!(*handle)->channel) {
        return find_task(&own->tasks, (*handle)->id);
    }
    for (int i = 0; i < own->all_channels.count; i++) {
        if (own->all_channels.items[i]->id == (*handle)->channel) {
            return find_task(&own->all_channels.items[i]->listeners, (*handle)->id);
        }
    }
    return NULL;
}

static int cancel(lua_State *L)
{
    const task_handle *handle;
    task *job = check_task(L, &handle);
    if (job) {
        handle->home->scripts->listeners_ended |= job->kind == TASK_LISTENER;
        job->kind = TASK_ENDED;
    }
    return 0;
}

static int active(lua_State *L)
{
    const task_handle *handle;
    const task *job = check_task(L, &handle);
    lua_pushboolean(L, is_active(handle->home, job));
    return 1;
}

static double task_clock(const stage *home, const task *job)
{
    return job->unscaled ? home->unscaled_time.now : home->time.now;
}

task *task_add(lua_State *L, channel *named, task_kind kind, bool unscaled)
{
    vm *v = vm_of(L);
    const entity_ref *ref = check_existing(L, 1);
    task_list *list = named ? &named->listeners : &ref->home->scripts->tasks;
    task added = { ++v->last_serial,     ref->e,     kind, .born = ref->home->w->tick,
                   .unscaled = unscaled, .rounds = 1 };
    added.body = take_ref(L);
    added.start = task_clock(ref->home, &added);
    task_handle *handle = handle_create(L, sizeof *handle, HANDLE_TASK);
    *handle = (task_handle){ added.id, ref->home, named ? named->id : 0 };
    luaL_setmetatable(L, TASK_HANDLE);
    array_push(v->g->memory, list, added);
    return &list->items[list->count - 1];
}

static bool check_unscaled(lua_State *L, int index)
{
    value options =
        check_options(L, index, "the options", (const char *const[]){ "unscaled", NULL });
    bool unscaled = false;
    diag err;
    if (!value_option_bool(&options, "unscaled", &unscaled, &err)) {
        raise_fault(L, &err);
    }
    return unscaled;
}

static int add_timer(lua_State *L, bool repeats)
{
    check_existing(L, 1);
    double seconds = check_number(L, 2, repeats ? 0 : -LONGEST_WAIT, LONGEST_WAIT);
    check_function(L, 3);
    bool unscaled = check_unscaled(L, 4);
    lua_settop(L, 3);
    task *timer = task_add(L, NULL, TASK_TIMER, unscaled);
    timer->interval = seconds;
    timer->repeats = repeats;
    return 1;
}

int task_after(lua_State *L)
{
    return add_timer(L, false);
}

int task_every(lua_State *L)
{
    return add_timer(L, true);
}

// Lua code may add tasks and so move the list. After any has run, a task is found again by index.
static task *task_at(const stage *home, int index)
{
    return &home->scripts->tasks.items[index];
}

static void blame(lua_State *L, entity culprit, const char *doing)
{
    vm_of(L)->culprit = culprit;
    vm_of(L)->doing = doing;
}

static void resume_task(lua_State *L, stage *home, int index, int arguments)
{
    vm *v = vm_of(L);
    push_ref(L, task_at(home, index)->body);
    lua_State *thread = lua_tothread(L, -1);
    lua_State *outer = v->waiter;
    int results;
    v->waiter = thread;
    v->waiting_seconds = 0;
    int status = sandbox_resume(L, thread, arguments, &results);
    v->waiter = outer;
    task *job = task_at(home, index);
    if (status == LUA_YIELD) {
        lua_pop(thread, results);
        job->start = task_clock(home, job);
        job->interval = v->waiting_seconds;
        job->born = home->w->tick;
    } else {
        job->kind = TASK_ENDED;
    }
    v->waiting_seconds = 0;
    if (status != LUA_YIELD && status != LUA_OK) {
        diag fault;
        lua_xmove(thread, L, 1);
        blame(L, job->owner, "a coroutine");
        fault_describe(L, thread, &fault);
        fault_relay(L, &fault, false);
    }
    lua_pop(L, 1);
}

int task_coroutine(lua_State *L)
{
    stage *home = check_existing(L, 1)->home;
    check_function(L, 2);
    bool unscaled = check_unscaled(L, 3);
    lua_State *thread = lua_newthread(L);
    lua_pushvalue(L, 2);
    lua_pushvalue(L, 1);
    lua_xmove(L, thread, 2);
    task_add(L, NULL, TASK_COROUTINE, unscaled);
    resume_task(L, home, home->scripts->tasks.count - 1, 1);
    return 1;
}

static int wait_for_task(lua_State *L, int status UNUSED, lua_KContext context UNUSED)
{
    const task_handle *handle;
    const task *job = check_task(L, &handle);
    return is_active(handle->home, job) ? lua_yieldk(L, 0, 0, wait_for_task) : 0;
}

int task_wait(lua_State *L)
{
    vm *v = vm_of(L);
    bool for_task = luaL_testudata(L, 1, TASK_HANDLE);
    double seconds = 0;
    if (!for_task && !lua_isnoneornil(L, 1)) {
        check_kind(L, 1, lua_type(L, 1) == LUA_TNUMBER, "seconds or a task");
        seconds = check_number(L, 1, -LONGEST_WAIT, LONGEST_WAIT);
    }
    if (L != v->waiter || !lua_isyieldable(L)) {
        raise_error(L, "wait works only inside a function given to self:coroutine");
    }
    v->waiting_seconds = seconds;
    return lua_yieldk(L, 0, 0, for_task ? wait_for_task : NULL);
}

static bool is_due(const stage *home, const task *job)
{
    return is_active(home, job) && job->born != home->w->tick &&
           task_clock(home, job) >= job->start + job->interval * job->rounds - TIME_TOLERANCE;
}

static void call_body(lua_State *L, stage *home, const task *job)
{
    push_ref(L, job->body);
    push_entity(L, home, job->owner);
    lua_call(L, 1, 0);
}

static void fire_timer(lua_State *L, stage *home, int index)
{
    int most = task_at(home, index)->interval > 0 ? MOST_CATCHING_UP : 1;
    for (int fired = 0; fired < most && is_due(home, task_at(home, index)); fired++) {
        task *timer = task_at(home, index);
        timer->rounds++;
        timer->kind = timer->repeats ? TASK_TIMER : TASK_ENDED;
        call_body(L, home, timer);
    }
}

static void advance_tween(lua_State *L, stage *home, int index)
{
    const task *job = task_at(home, index);
    double elapsed = task_clock(home, job) - job->start - job->interval;
    tween_state state = tween_advance(L, job->tween, max_of(elapsed, 0));
    if (state != TWEEN_RUNNING) {
        task_at(home, index)->kind = TASK_ENDED;
    }
    if (state == TWEEN_COMPLETE && task_at(home, index)->body != LUA_REFNIL) {
        call_body(L, home, task_at(home, index));
    }
}

void tasks_run(lua_State *L, stage *home)
{
    int count = home->scripts->tasks.count;
    game_begin_phase(vm_of(L)->g, PHASE_TASKS);
    for (int i = 0; i < count; i++) {
        const task *job = task_at(home, i);
        if (!is_due(home, job)) {
            continue;
        }
        blame(L, job->owner, job->kind == TASK_TWEEN ? "a tween" : "a timer");
        if (job->kind == TASK_TIMER) {
            fire_timer(L, home, i);
        } else if (job->kind == TASK_TWEEN) {
            advance_tween(L, home, i);
        } else {
            resume_task(L, home, i, 0);
        }
    }
    game_begin_phase(vm_of(L)->g, PHASE_UPDATE);
}

static void sweep_list(lua_State *L, const stage *home, task_list *list, bool all)
{
    int kept = 0;
    for (int i = 0; i < list->count; i++) {
        task *job = &list->items[i];
        if (!all && is_active(home, job)) {
            list->items[kept++] = *job;
        } else {
            drop_ref(L, &job->body);
            tween_free(L, job->tween);
        }
    }
    list->count = kept;
    if (all) {
        array_free(home->w->memory, list);
    }
}

static void sweep_channels(lua_State *L, const stage *home, bool all)
{
    stage_scripts *own = home->scripts;
    arena *memory = home->w->memory;
    int kept = 0;
    for (int i = 0; i < own->all_channels.count; i++) {
        channel *named = own->all_channels.items[i];
        sweep_list(L, home, &named->listeners, all);
        if (named->listeners.count > 0) {
            own->all_channels.items[kept++] = named;
        } else {
            map_remove(&own->channels, named->name);
            array_free(memory, &named->listeners);
            arena_free_text(memory, named->name);
            arena_free(memory, named, sizeof *named);
        }
    }
    own->all_channels.count = kept;
    own->listeners_ended = false;
}

void tasks_sweep(lua_State *L, stage *home, bool all)
{
    sweep_list(L, home, &home->scripts->tasks, all);
    if (all || home->scripts->listeners_ended || home->w->dead.count > 0) {
        sweep_channels(L, home, all);
    }
}

static void replace_bodies(lua_State *L, const task_list *list)
{
    for (int i = 0; i < list->count; i++) {
        push_ref(L, list->items[i].body);
        if (lua_rawget(L, -2) == LUA_TNIL) {
            lua_pop(L, 1);
        } else {
            replace_ref(L, &list->items[i].body);
        }
    }
}

void tasks_replace_bodies(lua_State *L, const stage *home, bool timers)
{
    for (int i = 0; i < home->scripts->all_channels.count; i++) {
        replace_bodies(L, &home->scripts->all_channels.items[i]->listeners);
    }
    if (timers) {
        replace_bodies(L, &home->scripts->tasks);
    }
}

int task_on(lua_State *L)
{
    stage *home = check_existing(L, 1)->home;
    arena *memory = home->w->memory;
    const char *name = check_text(L, 2);
    check_function(L, 3);
    channel *named = map_get(&home->scripts->channels, name);
    if (!named) {
        named = arena_new(memory, channel);
        named->id = ++vm_of(L)->last_serial;
        named->name = arena_copy_text(memory, name);
        map_put(memory, &home->scripts->channels, named->name, named);
        array_push(memory, &home->scripts->all_channels, named);
    }
    lua_settop(L, 3);
    task_add(L, named, TASK_LISTENER, false);
    return 1;
}

int events_emit(lua_State *L)
{
    vm *v = vm_of(L);
    const stage *home = vm_stage(v);
    const channel *named = map_get(&home->scripts->channels, check_text(L, 1));
    int count = named ? named->listeners.count : 0;
    int top = lua_gettop(L);
    entity outer = v->culprit;
    const char *outer_doing = v->doing;
    luaL_checkstack(L, top, NULL);
    for (int i = 0; i < count; i++) {
        const task *listener = &named->listeners.items[i];
        if (is_active(home, listener)) {
            blame(L, listener->owner, "an event listener");
            push_ref(L, listener->body);
            for (int argument = 2; argument <= top; argument++) {
                lua_pushvalue(L, argument);
            }
            lua_call(L, top - 1, 0);
        }
    }
    blame(L, outer, outer_doing);
    return 0;
}

const api_module events_module = {
    "events",
    "Lets entities of one scene tell each other things without knowing each other.",
    (const api_function[]){
        { "emit(name: string, ...: any)", events_emit,
          "Calls at once each function given to `entity:on` for this name, oldest first." },
        { 0 },
    },
};

const api_module task_module = {
    "task",
    "What `after`, `every`, `coroutine`, `tween` and `on` return. A task ends with its entity.",
    (const api_function[]){
        { "cancel()", cancel, "Ends it. Harmless if it has ended." },
        { "active(): boolean", active, "Whether it has yet to end." },
        { 0 },
    },
};

void tasks_open(lua_State *L)
{
    api_register_class(L, TASK_HANDLE, &task_module);
}
