#include "bindings/bind.h"

// The game keeps its copy of `argument` until a later tick, and with it what is opaque in it.
static int request(lua_State *L, scene_action action, const value *argument, int borrowed)
{
    vm *v = vm_of(L);
    diag err;
    if (!game_request(v->g, action, argument, &err)) {
        raise_fault(L, &err);
    }
    v->borrowed.count = borrowed;
    return 0;
}

static int request_scene(lua_State *L, scene_action action)
{
    int borrowed = vm_of(L)->borrowed.count;
    scratch_mark mark = scratch_save(&vm_of(L)->g->space);
    value scene = check_path_or_object(L, 1, "a scene's path or a table");
    request(L, action, &scene, borrowed);
    scratch_rewind(&vm_of(L)->g->space, mark);
    return 0;
}

static int change(lua_State *L)
{
    return request_scene(L, SCENE_CHANGE);
}

static int push(lua_State *L)
{
    return request_scene(L, SCENE_PUSH);
}

static int pop(lua_State *L)
{
    int borrowed = vm_of(L)->borrowed.count;
    value arguments = value_list(&vm_of(L)->g->space, lua_gettop(L));
    for (int i = 0; i < arguments.count; i++) {
        arguments.items[i] = to_opaque(L, i + 1);
    }
    return request(L, SCENE_POP, &arguments, borrowed);
}

static int reload(lua_State *L)
{
    return request(L, SCENE_RELOAD, NULL, vm_of(L)->borrowed.count);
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
        { "change(scene: string|table)", change, "Replaces the whole stack." },
        { "push(scene: string|table)", push, "Covers the top scene with another." },
        { "pop(...: any)", pop,
          "Leaves the top scene, and calls `on_resume(...)` in the one below." },
        { "reload()", reload, "Starts the top scene afresh." },
        { "current(): string?", current, "The running scene's path; nil if it came from a table." },
        { 0 },
    },
};
