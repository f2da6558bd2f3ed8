#include "bindings/bind.h"

// The game keeps its copies until a later tick, and with them what is opaque in them.
static int request(lua_State *L, scene_action action)
{
    vm *v = vm_of(L);
    int borrowed = v->borrowed.count;
    scratch_mark mark = scratch_save(&v->g->space);
    bool loads = action == SCENE_CHANGE || action == SCENE_PUSH;
    value scene = loads ? check_path_or_object(L, 1, "a scene's path or a table") : VALUE_OF_NULL;
    value arguments = action == SCENE_RELOAD ? VALUE_OF_NULL : to_arguments(L, loads ? 2 : 1);
    diag err;
    if (!game_request(v->g, action, loads ? &scene : NULL, &arguments, &err)) {
        raise_fault(L, &err);
    }
    v->borrowed.count = borrowed;
    scratch_rewind(&v->g->space, mark);
    return 0;
}

static int change(lua_State *L)
{
    return request(L, SCENE_CHANGE);
}

static int push(lua_State *L)
{
    return request(L, SCENE_PUSH);
}

static int pop(lua_State *L)
{
    return request(L, SCENE_POP);
}

static int reload(lua_State *L)
{
    return request(L, SCENE_RELOAD);
}

static int read_arguments(lua_State *L)
{
    return push_arguments(L, vm_stage(vm_of(L))->arguments);
}

static int current(lua_State *L)
{
    const value *source = vm_stage(vm_of(L))->source;
    lua_pushstring(L, source->kind == VALUE_TEXT ? source->text : NULL);
    return 1;
}

const api_module scene_module = {
    "scene",
    "The stack of scenes. Only the top one ticks, and all are drawn. Each change happens at the "
    "start "
    "of the next tick, in the order asked for.",
    (const api_function[]){
        { "change(scene: string|table, ...: any)", change, "Replaces the whole stack." },
        { "push(scene: string|table, ...: any)", push, "Covers the top scene with another." },
        { "pop(...: any)", pop,
          "Leaves the top scene, and calls `on_resume(...)` in the one below." },
        { "reload()", reload, "Starts the top scene afresh, with the same arguments." },
        { "arguments(): any ...", read_arguments,
          "The values that followed the running scene in `change` or `push`." },
        { "current(): string?", current, "The running scene's path; nil if it came from a table." },
        { 0 },
    },
};
