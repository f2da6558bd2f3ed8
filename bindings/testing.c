#include "bindings/testing.h"

#include <limits.h>
#include <string.h>

#include "bindings/bind.h"
#include "bindings/bind_ui.h"
#include "bindings/embedded.h"
#include "engine/ecs/hierarchy.h"
#include "engine/ecs/transform.h"
#include "engine/game/replay_check.h"
#include "engine/graphics/screen.h"
#include "engine/input/input_queue.h"
#include "engine/ui/widget.h"

enum { DEFAULT_PATIENCE = 600 };

struct test_file {
    vm *scripts;
    const char *path;
    test_services services;
    ARRAY(const char *) names;
    input_queue input;
    timeline *recorder;
    bool started; // Whether the test has loaded a scene or run a tick.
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
    check_function(L, 2);
    array_push(memory, &file_of(L)->names, arena_copy_text(memory, name));
    embedded_push_private(L); // Where snapshots do not look, or they would rewind the test.
    lua_pushvalue(L, 2);
    lua_rawseti(L, -2, file_of(L)->names.count);
    return 0;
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
        inside = api_find_call(&world_module, function) ||
                 api_find_call(&events_module, function) || api_find_call(&entity_module, function);
        for (const api_module *const *module = component_modules; function && *module; module++) {
            inside |= api_find_call(*module, function) != NULL;
        }
    }
    return inside;
}

static void check_outside_engine(lua_State *L, const char *what)
{
    if (is_inside_engine(L) || is_inside_engine(vm_of(L)->main)) {
        raise_error(L, "a test cannot %s from inside the game's own callbacks", what);
    }
}

// The engine runs from here to end_engine_call, and its time is not the test's own.
static void begin_engine_call(lua_State *L)
{
    check_outside_engine(L, "step or load");
    file_of(L)->started = true;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    file_of(L)->ticking = true;
    vm_of(L)->watch->tick = -1;
}

static void end_engine_call(lua_State *L, bool ok, const diag *fault)
{
    file_of(L)->ticking = false;
    vm_of(L)->watch->tick = vm_of(L)->g->tick;
    if (!ok) {
        diag placed = *fault;
        diag_locate(&placed, fault_position(L));
        fault_push_text(L, &placed);
        fault_relay(L, &placed,
                    strstr(placed.detail, "traceback") != NULL); // Scripts ran on its stack.
    }
}

static int load_and_record(lua_State *L)
{
    test_file *file = file_of(L);
    if (file->started || lua_type(L, 1) != LUA_TSTRING || lua_gettop(L) > 1) {
        raise_error(L, "a test that is recorded must start by loading one scene, from a file and "
                       "with no arguments");
    }
    diag err;
    begin_engine_call(L);
    file->recorder = file->services.record(file->services.context, lua_tostring(L, 1), &err);
    end_engine_call(L, file->recorder && timeline_step(file->recorder, &file->input.frame, &err),
                    &err);
    return 0;
}

static int load(lua_State *L)
{
    vm *v = vm_of(L);
    if (file_of(L)->services.record) {
        return load_and_record(L);
    }
    int borrowed = v->borrowed.count;
    scratch_mark mark = scratch_save(&v->g->space);
    value scene = check_path_or_object(L, 1, "a scene's path or a table");
    value arguments = to_arguments(L, 2);
    diag err;
    begin_engine_call(L);
    v->borrowed.count = borrowed; // The game keeps them.
    end_engine_call(L, game_load_with(v->g, &scene, &arguments, &err), &err);
    scratch_rewind(&v->g->space, mark);
    return 0;
}

static void tick(lua_State *L)
{
    diag err;
    begin_engine_call(L);
    timeline *recorder = file_of(L)->recorder;
    const input_frame *frame = input_queue_next(&file_of(L)->input);
    end_engine_call(
        L, recorder ? timeline_step(recorder, frame, &err) : game_tick(vm_of(L)->g, frame, &err),
        &err);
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
    check_function(L, 1);
    int most = lua_isnoneornil(L, 2) ? DEFAULT_PATIENCE : check_int(L, 2, 0, INT_MAX - 1);
    const char *note = lua_isnoneornil(L, 3) ? "" : check_words(L, 3);
    for (int ticks = 0;; ticks++, tick(L)) {
        lua_settop(L, 3);
        lua_pushvalue(L, 1);
        lua_call(L, 0, 1);
        if (lua_toboolean(L, -1)) {
            lua_pushinteger(L, ticks);
            return 1;
        }
        if (ticks == most) {
            raise_error(L, "%s%sthis did not come true in %d ticks", note, note[0] ? ": " : "",
                        most);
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

// Where an entity's origin, or a widget's middle, is in the view.
static vec2 place_in_view(lua_State *L, int index)
{
    const entity_ref *ref = check_existing(L, index);
    world *w = ref->home->w;
    if (world_get(w, ref->e, &widget_type)) {
        return check_widget_center(L, index);
    }
    const pose *own = transform_world(w, ref->e);
    for (entity above = ref->e; above; above = hierarchy_parent(w, above)) {
        const screen *fixed = world_get(w, above, &screen_type);
        vec2 size = ref->home->camera.view_size;
        if (fixed) {
            return (vec2){ own->x + fixed->anchor_x * size.x, own->y + fixed->anchor_y * size.y };
        }
    }
    return camera_world_to_view(&ref->home->camera, (vec2){ own->x, own->y });
}

static int move_mouse(lua_State *L)
{
    check_kind(L, 1, to_entity(L, 1) || lua_type(L, 1) == LUA_TNUMBER, "a number or an entity");
    file_of(L)->input.mouse = to_entity(L, 1) ? place_in_view(L, 1) : check_point(L, 1);
    return 0;
}

static void tick_with_button(lua_State *L, int level)
{
    input_queue_set(&file_of(L)->input, CONTROL_FIRST_MOUSE + MOUSE_LEFT, level);
    tick(L);
}

static int click(lua_State *L)
{
    move_mouse(L);
    tick_with_button(L, CONTROL_FULL);
    tick_with_button(L, 0);
    return 0;
}

static int drag(lua_State *L)
{
    vec2 from = check_point(L, 1), to = check_point(L, 3);
    file_of(L)->input.mouse = from;
    tick_with_button(L, CONTROL_FULL);
    file_of(L)->input.mouse = to;
    tick(L);
    tick_with_button(L, 0);
    return 0;
}

static int turn_wheel(lua_State *L)
{
    input_queue_turn_wheel(&file_of(L)->input, check_int(L, 1, -1000, 1000));
    tick(L);
    tick(L);
    return 0;
}

static int type_text(lua_State *L)
{
    input_queue *queue = &file_of(L)->input;
    if (!input_queue_type(queue, check_text(L, 1))) {
        raise_error(L, "more text than the limit of %d bytes at once", INPUT_QUEUE_TEXT_SIZE - 1);
    }
    do {
        tick(L);
    } while (queue->typed[0]);
    return 0;
}

static int screenshot(lua_State *L)
{
    const test_services *services = &file_of(L)->services;
    const char *name = check_text(L, 1);
    const char *allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_- ";
    check_kind(L, 1, name[0] && !name[strspn(name, allowed)] && strlen(name) <= 100,
               "up to 100 letters, digits, spaces, '_' and '-'");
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

static bool play_to_end(vm *v, const char *path, diag *err)
{
    char full[FILE_PATH_SIZE];
    timeline_desc desc = { v->g, v->heap.memory };
    if (!file_locate(assets_root(v->g->source->cache), path, full, err)) {
        return false;
    }
    desc.source = replay_file_read(full, path, desc.memory, err);
    if (!desc.source) {
        return false;
    }
    v->random = random_seeded((uint64_t)desc.source->start.seed, 0);
    v->date = desc.source->start.date;
    timeline *played = timeline_create(&desc, err);
    while (timeline_has_future(played)) {
        if (!timeline_step(played, NULL, err)) {
            replay_add_changed_files(desc.source, v->g->source->cache, err);
            return false;
        }
    }
    return true;
}

static int play_replay(lua_State *L)
{
    const char *path = check_text(L, 1);
    if (file_of(L)->started) {
        raise_error(L, "a replay needs a fresh game, so it must come before any t.load or t.step");
    }
    diag err;
    begin_engine_call(L);
    end_engine_call(L, play_to_end(vm_of(L), path, &err), &err);
    return 0;
}

static int take_snapshot(lua_State *L)
{
    check_outside_engine(L, "take a snapshot");
    return snapshot_take(L);
}

static int restore_snapshot(lua_State *L)
{
    check_outside_engine(L, "restore a snapshot");
    if (file_of(L)->recorder) {
        raise_error(L, "a test that is recorded cannot restore a snapshot");
    }
    return snapshot_restore(L);
}

const api_module test_module = {
    "t",
    "`engine-run test` runs each `test(name, function(t) ... end)` in `tests/*_test.lua`, in a "
    "fresh "
    "game with an empty scene and seed 0. Every module above works in a test.",
    (const api_function[]){
        { "load(scene: string|table, ...: any)", load,
          "Replaces the scenes and starts the entities, as `scene.change` would. It runs no "
          "tick." },
        { "step(ticks?: integer)", step, "Runs that many ticks, or one." },
        { "step_until(fn: function, most?: integer, note?: string): integer", step_until,
          "Runs ticks until `fn()` is true, and returns how many. It fails after `most` (600)." },
        { "press(action: string, player?: integer, strength?: number)", press,
          "Holds an action, or a control such as `\"key:Space\"`, from the next tick on." },
        { "release(action: string, player?: integer)", release, "Lets go of it." },
        { "tap(action: string, player?: integer)", tap,
          "Runs one tick with it held, and one without." },
        { "move_mouse(x: number|Entity, y?: number)", move_mouse,
          "To a point in the view, the middle of a widget, or where any other entity is." },
        { "click(x: number|Entity, y?: number)", click,
          "Moves it likewise and clicks, which takes two ticks." },
        { "drag(x1: number, y1: number, x2: number, y2: number)", drag,
          "Presses at one point in the view, moves to the other and lets go, which takes three "
          "ticks." },
        { "wheel(notches: integer)", turn_wheel,
          "Turns it, upwards if they are positive, which takes two ticks." },
        { "type(text: string)", type_text,
          "Types it, in one tick unless it is long. `\"\\b\"` is Backspace." },
        { "equal(actual: any, expected: any, note?: string)", expect_equal,
          "Fails unless they are equal. Tables are compared by their contents." },
        { "near(actual: number, expected: number, tolerance?: number, note?: string)", expect_near,
          "Fails unless they are within the tolerance (1e-6)." },
        { "ok(value: any, note?: string)", expect_ok, "Fails if it is false or nil." },
        { "fails(fn: function, text?: string)", expect_fails,
          "Fails unless `fn()` raises an error that holds this text." },
        { "screenshot(name: string)", screenshot,
          "Compares the view with `tests/screenshots/NAME.png`, and if they differ writes "
          "`NAME.actual.png` beside it. A missing picture is created, unless `CI` is set in the "
          "environment." },
        { "draw_calls(): integer", draw_calls, "How many batches the view takes to draw." },
        { "replay(path: string)", play_replay,
          "Plays a replay from the game's folder to its end, and fails where it diverges. It must "
          "come first in its test, which may then look at the game or play on." },
        { "snapshot(): table", take_snapshot,
          "Keeps the game as it is, with all that its scripts can reach and what is held down." },
        { "restore(snapshot?: table)", restore_snapshot,
          "Puts the game back as that snapshot, or the latest, has it. The test's own locals keep "
          "their values." },
        { 0 },
    },
};

const api_module test_file_module = {
    .functions =
        (const api_function[]){
            { "test(name: string, body: fun(t: engine.Test))", declare,
              "Declares a test. Only `tests/*_test.lua` have this." },
            { 0 },
        },
};

static int run_file(lua_State *L)
{
    snapshots_open(L);
    lua_register(L, "test", declare);
    module_push(L, file_of(L)->path, NOWHERE);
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
    return file->names.count;
}

const char *test_file_name(const test_file *file, int index)
{
    return file->names.items[index];
}

static int run_case(lua_State *L)
{
    embedded_push_private(L);
    lua_rawgeti(L, -1, *(const int *)lua_touserdata(L, 1) + 1);
    api_push_module(L, &test_module);
    lua_call(L, 1, 0);
    return 0;
}

bool test_file_run(test_file *file, int index, diag *err)
{
    return vm_protect(file->scripts, NULL, run_case, &index, err);
}
