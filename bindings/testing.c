#include "bindings/testing.h"

#include <limits.h>
#include <string.h>

#include "bindings/bind.h"
#include "engine/input/input_queue.h"

enum { DEFAULT_PATIENCE = 600 };

typedef struct test_case {
    const char *name;
    int body;
} test_case;

struct test_file {
    vm *scripts;
    const char *path;
    test_services services;
    ARRAY(test_case) cases;
    input_queue input;
    bool ticking;
};

static test_file *file_of(lua_State *L)
{
    return vm_of(L)->tests;
}

static int declare(lua_State *L)
{
    arena *memory = vm_of(L)->g->memory;
    const char *name = check_text(L, 1);
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_settop(L, 2);
    test_case added = { arena_copy_text(memory, name), take_ref(L) };
    array_push(memory, &file_of(L)->cases, added);
    return 0;
}

static bool module_has(const api_module *module, lua_CFunction function)
{
    const api_function *f = module->functions;
    while (f->signature && f->call != function) {
        f++;
    }
    return f->signature != NULL;
}

// Whether a function that calls scripts back, such as world.spawn, has yet to return.
static bool is_inside_engine(lua_State *L)
{
    bool inside = file_of(L)->ticking || vm_of(L)->waiter;
    lua_Debug frame;
    luaL_checkstack(L, 1, NULL);
    for (int level = 0; !inside && lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "f", &frame);
        lua_CFunction function = lua_tocfunction(L, -1);
        lua_pop(L, 1);
        inside = function &&
                 (module_has(&world_module, function) || module_has(&events_module, function) ||
                  module_has(&entity_module, function));
        for (const api_module *const *module = component_modules; function && *module; module++) {
            inside |= module_has(*module, function);
        }
    }
    return inside;
}

// The engine runs from here to end_engine_call, and its time is not the test's own.
static void begin_engine_call(lua_State *L)
{
    if (is_inside_engine(L) || is_inside_engine(vm_of(L)->main)) {
        raise_error(L, "a test cannot step or load from inside the game's own callbacks");
    }
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    file_of(L)->ticking = true;
    vm_of(L)->running_tick = -1;
}

static void end_engine_call(lua_State *L, bool ok, const diag *fault)
{
    file_of(L)->ticking = false;
    vm_of(L)->running_tick = vm_of(L)->g->tick;
    if (!ok) {
        diag placed = *fault;
        diag_locate(&placed, fault_position(L));
        fault_push_text(L, &placed);
        fault_relay(L, &placed, false);
    }
}

static int load(lua_State *L)
{
    vm *v = vm_of(L);
    int borrowed = v->borrowed.count;
    scratch_mark mark = scratch_save(&v->g->space);
    luaL_argexpected(L, lua_type(L, 1) == LUA_TSTRING || lua_istable(L, 1), 1,
                     "a scene's path or a table");
    value scene = to_value(L, 1, CONVERT_TEMPLATE);
    diag err;
    begin_engine_call(L);
    v->borrowed.count = borrowed; // The game keeps them.
    end_engine_call(L, game_load(v->g, &scene, &err), &err);
    scratch_rewind(&v->g->space, mark);
    return 0;
}

static void tick(lua_State *L)
{
    diag err;
    begin_engine_call(L);
    end_engine_call(L, game_tick(vm_of(L)->g, input_queue_next(&file_of(L)->input), &err), &err);
}

static int step(lua_State *L)
{
    for (int left = lua_isnoneornil(L, 1) ? 1 : check_int(L, 1, 0, INT_MAX); left > 0; left--) {
        tick(L);
    }
    return 0;
}

static int step_until(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TFUNCTION);
    int most = lua_isnoneornil(L, 2) ? DEFAULT_PATIENCE : check_int(L, 2, 0, INT_MAX - 1);
    for (int ticks = 0;; ticks++, tick(L)) {
        lua_settop(L, 1);
        lua_pushvalue(L, 1);
        lua_call(L, 0, 1);
        if (lua_toboolean(L, -1)) {
            lua_pushinteger(L, ticks);
            return 1;
        }
        if (ticks == most) {
            raise_error(L, "this did not come true in %d ticks", most);
        }
    }
}

// Sets an action, or the control that a binding names, to `strength`.
static void set_level(lua_State *L, double strength)
{
    const char *name = check_text(L, 1);
    int player = check_player(L, 2);
    player = player == ANY_PLAYER ? 0 : player;
    binding source = { .sign = 1 };
    diag err;
    if (!strchr(name, ':') || input_find_action(&vm_of(L)->g->input, name, &err) >= 0) {
        source.control = (int16_t)control_of_action(player, check_action(L, 1));
    } else if (!binding_read(&VALUE_OF_TEXT(name), &source, &err)) {
        raise_fault(L, &err);
    } else if (source.control >= CONTROL_FIRST_PAD) {
        source.control = (int16_t)(source.control + player * PAD_CONTROL_COUNT);
    }
    input_queue_set(&file_of(L)->input, source.control,
                    (int)(strength * CONTROL_FULL) * source.sign);
}

static int press(lua_State *L)
{
    set_level(L, lua_isnoneornil(L, 3) ? 1 : check_number(L, 3, 0, 1));
    return 0;
}

static int release(lua_State *L)
{
    set_level(L, 0);
    return 0;
}

static int tap(lua_State *L)
{
    set_level(L, 1);
    tick(L);
    set_level(L, 0);
    tick(L);
    return 0;
}

static int move_mouse(lua_State *L)
{
    vec2 point = check_point(L, 1);
    file_of(L)->input.frame.mouse_x = (float)point.x;
    file_of(L)->input.frame.mouse_y = (float)point.y;
    return 0;
}

static int screenshot(lua_State *L)
{
    const test_services *services = &file_of(L)->services;
    const char *name = check_text(L, 1);
    const char *allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_- ";
    luaL_argcheck(L, name[0] && !name[strspn(name, allowed)] && strlen(name) <= 100, 1,
                  "a name of letters, digits, spaces, '_' and '-' expected");
    diag err;
    game_settle(vm_of(L)->g);
    if (!services->compare_screenshot(services->context, name, &err)) {
        raise_fault(L, &err);
    }
    return 0;
}

static int draw_calls(lua_State *L)
{
    const test_services *services = &file_of(L)->services;
    game_settle(vm_of(L)->g);
    lua_pushinteger(L, services->count_draw_calls(services->context));
    return 1;
}

const api_module test_module = {
    "t",
    "`engine-run test` runs each `test(name, function(t) ... end)` in `tests/*_test.lua`, in a "
    "fresh "
    "game with an empty scene and seed 0. Every module above works in a test.",
    (const api_function[]){
        { "load(scene: string|table)", load,
          "Replaces the scenes and starts the entities. It runs no tick." },
        { "step(ticks?: integer)", step, "Runs that many ticks, or one." },
        { "step_until(fn: function, most?: integer): integer", step_until,
          "Runs ticks until `fn()` is true, and returns how many. It fails after `most` (600)." },
        { "press(action: string, player?: integer, strength?: number)", press,
          "Holds an action, or a control such as `\"key:Space\"`, from the next tick on." },
        { "release(action: string, player?: integer)", release, "Lets go of it." },
        { "tap(action: string, player?: integer)", tap,
          "Runs one tick with it held, and one without." },
        { "move_mouse(x: number, y: number)", move_mouse, "To a point in the view." },
        { "equal(actual: any, expected: any, note?: string)", assert_equal,
          "Fails unless they are equal. Tables are compared by their contents." },
        { "near(actual: number, expected: number, tolerance?: number, note?: string)", assert_near,
          "Fails unless they are within the tolerance (1e-6)." },
        { "ok(value: any, note?: string)", assert_ok, "Fails if it is false or nil." },
        { "fails(fn: function, text?: string)", assert_fails,
          "Fails unless `fn()` raises an error that holds this text." },
        { "screenshot(name: string)", screenshot,
          "Compares the view with `tests/screenshots/NAME.png`, and if they differ writes "
          "`NAME.actual.png` beside it. A missing picture is created, unless `CI` is set in the "
          "environment." },
        { "draw_calls(): integer", draw_calls, "How many batches the view takes to draw." },
        { 0 },
    },
};

static int run_file(lua_State *L)
{
    lua_register(L, "test", declare);
    sandbox_push_module(L, file_of(L)->path, NOWHERE);
    return 0;
}

test_file *test_file_load(vm *scripts, const char *path, const test_services *services, diag *err)
{
    test_file *file = scripts->tests = arena_new(scripts->g->memory, test_file);
    file->scripts = scripts;
    file->path = path;
    file->services = *services;
    return vm_protect(scripts, NULL, run_file, NULL, err) ? file : NULL;
}

int test_file_count(const test_file *file)
{
    return file->cases.count;
}

const char *test_file_name(const test_file *file, int index)
{
    return file->cases.items[index].name;
}

static int run_case(lua_State *L)
{
    push_ref(L, ((const test_case *)lua_touserdata(L, 1))->body);
    api_push_module(L, &test_module);
    lua_call(L, 1, 0);
    return 0;
}

bool test_file_run(test_file *file, int index, diag *err)
{
    return vm_protect(file->scripts, NULL, run_case, &file->cases.items[index], err);
}
