#include "bindings/bind.h"

#include "bindings/bind_nav.h"
#include "bindings/bind_ui.h"
#include "bindings/embedded.h"
#include "bindings/host.h"
#include "bindings/machines.h"

const api_module *const global_modules[] = {
    &world_module,  &scene_module, &input_module, &physics_module, &audio_module,
    &events_module, &game_module,  &view_module,  &draw_module,    &data_module,
    &save_module,   &nav_module,   &fsm_module,   &ui_module,      NULL,
};

void push_weak_table(lua_State *L, const char *mode)
{
    lua_newtable(L);
    lua_createtable(L, 0, 1);
    lua_pushstring(L, mode);
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
}

bool vm_protect(vm *v, stage *current, lua_CFunction work, void *context, diag *err)
{
    // Inside a test this nests, and the thread that called the tick is the one to carry on in.
    lua_State *L = v->running;
    stage *outer_stage = v->current;
    diag *outer_fault = v->fault;
    int top = lua_gettop(L);
    int borrowed = v->borrowed.count;
    if (!lua_checkstack(L, 3)) {
        return diag_fail(err, fault_position(L), "calls are nested deeper than Lua's limit");
    }
    v->current = current;
    v->fault = err;
    atomic_store_explicit(&v->watch->tick, v->g->tick, memory_order_relaxed);
    lua_pushcfunction(L, fault_handler);
    lua_pushcfunction(L, work);
    lua_pushlightuserdata(L, context);
    call_tracker *tracker = v->watch->calls;
    int depth = tracker ? call_tracker_follow(tracker, L) : 0;
    int status = lua_pcall(L, 1, 0, top + 1);
    atomic_store_explicit(&v->watch->tick, -1, memory_order_relaxed);
    if (tracker) {
        call_tracker_unwind(tracker, depth);
    }
    heap_insist(v);
    if (status == LUA_ERRMEM) {
        game_describe_memory_limit(v->g, v->heap.refused_at, err);
    } else if (status == LUA_ERRERR) {
        diag_set(err, NOWHERE, "calls are nested deeper than Lua's limit");
    }
    lua_settop(L, top);
    release_borrowed(v, borrowed);
    v->current = outer_stage;
    v->fault = outer_fault;
    v->culprit = ENTITY_NONE;
    v->brush.w = NULL;
    return status == LUA_OK;
}

static int open_libraries(lua_State *L)
{
    sandbox_open(L);
    for (const api_module *const *module = global_modules; *module; module++) {
        api_push_module(L, *module);
        lua_setglobal(L, (*module)->name);
    }
    entity_open(L);
    component_open(L);
    tasks_open(L);
    audio_open(L);
    game_open(L);
    lua_newtable(L);
    vm_of(L)->digest_queue = take_ref(L);
    if (vm_of(L)->g->context.reloadable || vm_of(L)->heap.keeps_ledger) {
        embedded_open(L);
    }
    return 0;
}

static source_pos running_at(void *context)
{
    const vm *v = context;
    // From 5.4.6, a stack that is being moved holds offsets in place of pointers.
    return v->heap.resizing && LUA_VERSION_RELEASE_NUM >= 50406 ? NOWHERE
                                                                : fault_position(v->running);
}

vm *vm_create(game *g, const vm_desc *desc, diag *err)
{
    vm *v = arena_new(g->memory, vm);
    v->g = g;
    v->watch = desc->watch ? desc->watch : arena_new(g->memory, vm_watch);
    v->watch->tick = v->watch->overdue = -1;
    v->heap.memory = desc->heap ? desc->heap : g->memory;
    v->heap.keeps_ledger = desc->heap != NULL;
    if (desc->heap) {
        arena_on_exhausted(desc->heap, game_out_of_memory, g);
    }
    v->random = random_seeded((uint64_t)desc->seed, 0);
    v->date = desc->date;
    v->running = v->main = heap_open(v);
    if (!v->main) {
        diag_set(err, NOWHERE, "Lua cannot start within the game's memory limit");
        return NULL;
    }

    if (!vm_protect(v, NULL, open_libraries, NULL, err)) {
        return NULL;
    }
    script_host host = host_for(v);
    game_set_host(g, &host);
    g->running_at = running_at;
    return v;
}

_Noreturn static void time_out(vm *v)
{
    diag fault;
    diag_set(&fault, running_at(v),
             "scripts ran past the limit of %g seconds in one tick (is this an endless loop? "
             "The limit is limits.script_seconds in game.json)",
             v->g->source->script_seconds);
    fault_add_context(v->running, &fault);
    v->watch->tick = v->watch->overdue = -1;
    game_abandon(v->g, &fault);
}

static void stop(lua_State *L, lua_Debug *where UNUSED)
{
    vm *v = vm_of(L);
    if (v->watch->overdue >= 0 && v->watch->overdue == v->watch->tick) {
        time_out(v);
    }
    lua_sethook(L, NULL, 0, 0); // The tick ended by itself, just in time.
}

bool vm_may_be_cut_short(const vm *scripts)
{
    return scripts->watch->tick >= 0 && !scripts->watch->sheltered &&
           !assets_is_busy(scripts->g->source->cache);
}

static void poll_watch(lua_State *L, lua_Debug *where UNUSED)
{
    vm_watch *watch = vm_of(L)->watch;
    watch->poll(watch);
}

void vm_poll_watch(vm *scripts)
{
    enum { INSTRUCTIONS_BETWEEN = 100000 };
    lua_sethook(scripts->main, poll_watch, LUA_MASKCOUNT, INSTRUCTIONS_BETWEEN);
}

void vm_interrupt(vm *scripts, bool by_force)
{
    vm_watch *watch = scripts->watch;
    if (watch->tick < 0) {
        return;
    }
    if (by_force && vm_may_be_cut_short(scripts)) {
        time_out(scripts);
    }
    watch->overdue = watch->tick;
    lua_sethook(scripts->running, stop, LUA_MASKCOUNT, 1);
}
