// No test here depends on how long anything takes: only on counts, order and sums.
#include "tests/support/shell.h"
#include "tests/support/studio.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bindings/function_name.h"
#include "engine/core/json.h"
#include "runtime/commands.h"

static void write_script(const fixture *f, const char *functions)
{
    char script[2048];
    snprintf(script, sizeof script, "local S = {}\n%s\nreturn S", functions);
    test_folder_write(&f->folder, "s.lua", script);
}

// `functions` start on line 2 of the script of the entity 'a'.
static studio *open_game(const char *functions, bool profiled)
{
    studio *s = studio_create();
    test_folder_write(&s->f.folder, "s.json", "{'entities':[{'name':'a','scripts':['s.lua']}]}");
    write_script(&s->f, functions);
    s->asked.profile = profiled;
    studio_open(s);
    return s;
}

static function_cost cost_of(const studio *s, const char *name)
{
    const script_profile *scripts = &s->p.times.detail.scripts;
    for (int i = 0; i < scripts->functions.count; i++) {
        if (strcmp(scripts->functions.items[i]->name, name) == 0) {
            assert_int_equal(scripts->functions.items[i]->running, 0);
            return scripts->functions.items[i]->costs[PERIOD_RUN];
        }
    }
    return (function_cost){ 0 };
}

static const value *read_trace(fixture *f, scratch *space)
{
    char full[FILE_PATH_SIZE];
    file_data file = { "" };
    assert_ok(file_locate(f->folder.path, "t.json", full, &f->err) &&
                  file_read(full, "t.json", space->memory, &file, &f->err),
              &f->err);
    const value *whole = json_parse(file.bytes, file.size, "t.json", space, &f->err);
    assert_ok(whole, &f->err);
    return value_get(whole, "traceEvents");
}

static const char *text_of(const value *event, const char *key)
{
    return value_get(event, key) ? value_get(event, key)->text : "";
}

static int count_events(const value *events, const char *name)
{
    int count = 0;
    for (int i = 0; i < events->count; i++) {
        count += strcmp(text_of(&events->items[i], "name"), name) == 0;
    }
    return count;
}

static const char *join(const char *a, const char *b, const char *c, scratch *space)
{
    char *all = scratch_alloc(space, strlen(a) + strlen(b) + strlen(c) + 1);
    stpcpy(stpcpy(stpcpy(all, a), b), c);
    return all;
}

// Gives the calls in a trace as "outer(inner inner)", and fails if any two spans cross. A span is
// written when it ends, so those inside it come just before it.
static const char *call_tree(const value *events, scratch *space)
{
    struct span {
        int64_t start, end;
        const char *text;
    } *waiting = scratch_new(space, struct span, events->count + 1);
    int count = 0;
    for (int i = 1; i <= events->count; i++) {
        const value *event = i < events->count ? &events->items[i] : NULL;
        struct span added = { 0, INT64_MAX };
        if (event) {
            added.start = llround(value_get(event, "ts")->number * 1000);
            added.end = added.start + llround(value_get(event, "dur")->number * 1000);
        }
        int first = count;
        while (first > 0 && waiting[first - 1].start >= added.start) {
            assert_true(waiting[--first].end <= added.end);
        }
        assert_true(first == 0 || waiting[first - 1].end <= added.start);
        const char *inner = "";
        for (int j = first; j < count; j++) {
            inner = join(inner, inner[0] && waiting[j].text[0] ? " " : "", waiting[j].text, space);
        }
        const char *name = strcmp(text_of(event, "cat"), "script") ? "" : text_of(event, "name");
        added.text = name[0] && inner[0] ? join(name, "(", join(inner, ")", "", space), space)
                                         : join(name, inner, "", space);
        waiting[first] = added;
        count = first + 1;
    }
    return waiting[0].text;
}

static void expect_calls(const char *functions, const char *flags, int status, const char *tree)
{
    fixture f = shell_game("");
    scratch space = { arena_create(1 << 26) };
    char line[128];
    write_script(&f, functions);
    snprintf(line, sizeof line, "run . --headless --trace t.json %s", flags);
    shell_expect(&f, line, status, "");
    assert_string_equal(call_tree(read_trace(&f, &space), &space), tree);
    arena_destroy(space.memory);
    fixture_destroy(&f);
}

TEST(a_function_is_named_as_it_was_defined)
{
    const char *source =
        "function a.b:c() end\r\nlocal function d() end\nt.e = function() end\n"
        "f(function() end)\n--[[ function no() ]] x = { 'function', g = function(\n"
        ") end }";
    const char *const names[] = { "a.b:c", "d", "t.e", NULL, "g", NULL, NULL };
    scratch space = { arena_create(1 << 20) };
    for (int i = 0; i < COUNT_OF(names); i++) {
        const char *name = function_name_at(source, i + 1, &space);
        assert_string_equal(name ? name : "", names[i] ? names[i] : "");
    }
    arena_destroy(space.memory);
}

TEST(a_tail_call_ends_its_caller)
{
    expect_calls("local function c() return math.abs(1) end\n"
                 "local function b(...) return c() end\n"
                 "function S:update() b() c() end",
                 "--ticks 1", 0, "S:update(b c c)");
}

TEST(an_error_ends_the_calls_that_it_unwinds)
{
    expect_calls("local function fail() error('x') end\n"
                 "local function try() fail() end\n"
                 "local function after() end\n"
                 "function S:update() pcall(try) after() pcall(pcall) after()\n"
                 "  pcall(coroutine.wrap(try)) after() end",
                 "--ticks 1", 0, "S:update(try(fail) after after try(fail) after)");
}

TEST(a_coroutine_runs_only_while_it_is_resumed)
{
    expect_calls("local function leaf() end\n"
                 "local function pause() coroutine.yield() leaf() end\n"
                 "local function body() pcall(pause) leaf() end\n"
                 "function S:update() local go = coroutine.wrap(body) go() leaf() go() end",
                 "--ticks 1", 0, "S:update(body(pause) leaf body(pause(leaf) leaf))");
    expect_calls("local function nap() wait() end\n"
                 "function S:think() while true do nap() end end\n"
                 "function S:start() self:coroutine(self.think) end\n"
                 "function S:update() end",
                 "--ticks 2", 0, "S:think(nap nap) S:update S:think(nap nap) S:update");
}

TEST(a_trace_is_finished_after_a_fault_or_an_endless_loop)
{
    expect_calls("local function fail() error('x') end\nfunction S:update() fail() end", "", 1,
                 "S:update(fail)");
    expect_calls("local function spin() while true do math.abs(1) end end\n"
                 "function S:update() coroutine.wrap(spin)() end",
                 "", 1, "S:update(spin)");
    expect_calls("function S:update() ('a'):rep(999):find('.-.-.-.-.-b') end", "", 1, "S:update");
    expect_calls("function S:start() error('x') end", "", 1, "");
}

TEST(own_and_total_times_add_up)
{
    studio *s =
        open_game("local function fib(n) return n < 2 and n or fib(n - 1) + fib(n - 2) end\n"
                  "local function dive(n) if n > 0 then dive(n - 1) else wait() end end\n"
                  "function S:think() dive(250) end\n"
                  "function S:update() fib(5) self:coroutine(self.think) end",
                  true);
    studio_play(s, 10);
    function_cost fib = cost_of(s, "fib"), dive = cost_of(s, "dive");
    function_cost think = cost_of(s, "S:think"), update = cost_of(s, "S:update");
    assert_int_equal(update.calls, 10);
    assert_int_equal(fib.calls, 150);
    assert_int_equal(think.calls, 10);
    assert_int_equal(dive.calls, 2510);
    assert_true(fib.own > 0);
    assert_int_equal(fib.own, fib.total);
    assert_int_equal(dive.own, dive.total);
    assert_true(update.total > update.own + fib.total);
    const system_cost *systems = s->p.times.detail.systems;
    assert_true(update.total <= systems[PHASE_UPDATE].spent[PERIOD_RUN]);
    assert_true(fib.own + dive.own + think.own + update.own <=
                systems[PHASE_UPDATE].spent[PERIOD_RUN] + systems[PHASE_TASKS].spent[PERIOD_RUN]);
    studio_destroy(s);
}

TEST(f2_profiles_for_as_long_as_its_panel_shows)
{
    studio *s = open_game("function S:think() while true do wait() end end\n"
                          "function S:start() self:coroutine(self.think) end\n"
                          "function S:update() end",
                          false);
    studio_play(s, 5);
    assert_int_equal(s->p.times.detail.scripts.functions.count, 0);
    assert_int_equal(renderer_draw_calls(s->p.screen.output), 0);
    studio_tap(s, SDL_SCANCODE_F2);
    studio_play(s, 39);
    assert_true(renderer_draw_calls(s->p.screen.output) > 0);
    assert_int_equal(s->p.times.detail.rounds[ROUND_TICK][PERIOD_SHOWN], 30);
    assert_true(cost_of(s, "S:think").own > 0);
    studio_tap(s, SDL_SCANCODE_F2);
    studio_play(s, 5);
    assert_int_equal(cost_of(s, "S:update").calls, 40);
    assert_int_equal(renderer_draw_calls(s->p.screen.output), 0);

    // Back to a state that was kept with the hooks set, and on from there without them.
    for (int i = 0; i < 10; i++) {
        studio_tap(s, SDL_SCANCODE_F6);
    }
    studio_tap(s, SDL_SCANCODE_F5);
    studio_play(s, 5);
    assert_int_equal(cost_of(s, "S:update").calls, 40);
    studio_destroy(s);
}

TEST(rewinding_counts_nothing_twice_and_a_reload_renames)
{
    studio *s = open_game("local function old() end\nfunction S:update() old() end", true);
    studio_play(s, 20);
    uint64_t hash = game_hash(s->p.g);
    studio_play(s, 1);
    studio_tap(s, SDL_SCANCODE_F6);
    assert_int_equal(game_hash(s->p.g), hash);
    assert_int_equal(cost_of(s, "old").calls, 21);
    studio_tap(s, SDL_SCANCODE_F5);
    studio_save(s, "s.lua",
                "local S = {}\nlocal function new() end\nfunction S:update() new() end\nreturn S");
    assert_true(cost_of(s, "new").calls > 0);
    assert_int_equal(cost_of(s, "old").calls + cost_of(s, "new").calls, 42);
    assert_int_equal(cost_of(s, "S:update").calls, 42);
    studio_destroy(s);
}

TEST(code_made_without_end_shares_one_entry)
{
    studio *s = open_game("function S:update()\n"
                          "for i = 1, 2100 do load('', '=' .. game.tick .. ' ' .. i)() end end",
                          true);
    studio_play(s, 3);
    assert_int_equal(s->p.times.detail.scripts.functions.count, SCRIPT_FUNCTION_LIMIT + 1);
    assert_int_equal(cost_of(s, "(other functions)").calls, 6301 - SCRIPT_FUNCTION_LIMIT);
    studio_destroy(s);
}

TEST(a_trace_has_every_system_and_any_name)
{
    fixture f = shell_game("load('', '@\"\\\\\\n\\27\\255')()");
    scratch space = { arena_create(1 << 26) };
    shell_expect(&f,
                 "SDL_VIDEODRIVER=dummy run . --save-dir d --uncapped --ticks 3 --profile "
                 "--trace t.json | grep -a '(top level)'",
                 0, " 3  (top level)  \"\\??\xff\n");
    const value *events = read_trace(&f, &space);
    for (int i = 0; i < SYSTEM_COUNT; i++) {
        assert_true(i == PHASE_IDLE || count_events(events, system_names[i]) >= 3);
    }
    assert_int_equal(count_events(events, "tick"), 3);
    assert_int_equal(count_events(events, "frame"), 3);
    assert_int_equal(count_events(events, "(top level)"), 3);
    assert_contains(call_tree(events, &space), "S:update((top level))");
    arena_destroy(space.memory);
    fixture_destroy(&f);
}

TEST(a_tick_of_many_calls_is_counted_whole_and_traced_in_part)
{
    fixture f = shell_game("local function tiny() end for _ = 1, 20000 do tiny() end");
    scratch space = { arena_create(1 << 26) };
    shell_expect(&f, "run . --headless --ticks 1 --profile --trace t.json", 0,
                 " 20000  tiny      s.lua:3\n");
    assert_in_range(count_events(read_trace(&f, &space), "tiny"), 1000, 19999);
    arena_destroy(space.memory);
    fixture_destroy(&f);
}

TEST(only_the_top_of_a_deep_recursion_is_traced)
{
    fixture f = shell_game("local function dive(n) if n > 1 then dive(n - 1) end end dive(500)");
    scratch space = { arena_create(1 << 26) };
    shell_expect(&f, "run . --headless --ticks 1 --profile --trace t.json", 0, " 500  dive ");
    assert_int_equal(count_events(read_trace(&f, &space), "dive"), 99);
    arena_destroy(space.memory);
    fixture_destroy(&f);
}

TEST(profiling_changes_no_replay)
{
    fixture f = shell_game("self.seen = self.seen or {}\n"
                           "self.seen[{}] = coroutine.wrap(function() return math.random() end)()\n"
                           "for k, v in pairs(self.seen) do self.last = tostring(k) .. v end");
    shell_expect(&f,
                 "run . --headless --ticks 30 --record a && "
                 "run . --headless --ticks 30 --record b --profile --trace t.json && cmp a b",
                 0, "30 ticks, of ");
    fixture_destroy(&f);
}

TEST(a_trace_is_refused_a_file_that_another_option_names)
{
    fixture f = shell_game("");
    shell_expect(&f, "run . --headless --ticks 2 --record r.replay", 0, "");
    shell_expect(&f, "run . --headless --replay r.replay --trace ./r.replay", 2,
                 "--trace would overwrite the replay file 'r.replay'");
    shell_expect(&f, "run . --headless --ticks 2 --trace t.json --stats t.json", 2,
                 "--stats would overwrite the trace file");
    shell_expect(&f, "run . --headless --replay r.replay --stats /dev/null --trace /dev/null", 0,
                 "");
    fixture_destroy(&f);
}

TEST(ctrl_c_finishes_the_trace_of_a_headless_run)
{
    fixture f = shell_game("print('a tick')");
    int ends[2], status;
    assert_int_equal(pipe(ends), 0);
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        signal(SIGINT, SIG_DFL);
        bool ready = dup2(ends[1], STDOUT_FILENO) >= 0 && chdir(f.folder.path) == 0;
        _exit(ready ? command_run(
                          5, (char *[]){ "engine-run", ".", "--headless", "--trace", "t.json" })
                    : 9);
    }
    close(ends[1]);
    char said[4096];
    assert_true(read(ends[0], said, sizeof said) > 0);
    kill(child, SIGINT);
    while (read(ends[0], said, sizeof said) > 0) {
    }
    close(ends[0]);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
    scratch space = { arena_create(1 << 30) };
    assert_true(read_trace(&f, &space)->count > 0);
    arena_destroy(space.memory);
    fixture_destroy(&f);
}

TEST(a_trace_that_cannot_be_written_is_an_error)
{
    fixture f = shell_game("");
    shell_expect(&f, "run . --headless --trace s.lua/t.json", 1,
                 "error: cannot write 's.lua/t.json': Not a directory");
    shell_expect(&f, "trap '' XFSZ; ulimit -f 1; run . --headless --ticks 99 --trace t.json", 1,
                 "error: cannot write 't.json': File too large");
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_function_is_named_as_it_was_defined),
        cmocka_unit_test(a_tail_call_ends_its_caller),
        cmocka_unit_test(an_error_ends_the_calls_that_it_unwinds),
        cmocka_unit_test(a_coroutine_runs_only_while_it_is_resumed),
        cmocka_unit_test(a_trace_is_finished_after_a_fault_or_an_endless_loop),
        cmocka_unit_test(own_and_total_times_add_up),
        cmocka_unit_test(f2_profiles_for_as_long_as_its_panel_shows),
        cmocka_unit_test(rewinding_counts_nothing_twice_and_a_reload_renames),
        cmocka_unit_test(code_made_without_end_shares_one_entry),
        cmocka_unit_test(a_trace_has_every_system_and_any_name),
        cmocka_unit_test(a_tick_of_many_calls_is_counted_whole_and_traced_in_part),
        cmocka_unit_test(only_the_top_of_a_deep_recursion_is_traced),
        cmocka_unit_test(profiling_changes_no_replay),
        cmocka_unit_test(a_trace_is_refused_a_file_that_another_option_names),
        cmocka_unit_test(ctrl_c_finishes_the_trace_of_a_headless_run),
        cmocka_unit_test(a_trace_that_cannot_be_written_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
