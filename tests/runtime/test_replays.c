// --record and --replay, and saves as the program keeps them.
#include "tests/support/gl_scene.h"
#include "tests/support/shell.h"

#include <stdlib.h>

#include "engine/core/envelope.h"
#include "engine/core/hash.h"
#include "engine/game/replay_file.h"

#define WANDER "self.transform.x = math.random(99); self.bag = { { game.tick } }\n"

TEST(a_replay_repeats_its_run_and_records_to_the_same_bytes)
{
    fixture f = shell_game(WANDER);
    shell_expect(&f,
                 "run . --headless --seed 5 --ticks 40 --record a --dump a.json &&"
                 "run . --headless --replay a --record b --dump b.json --stats stats &&"
                 "cmp a b && cmp a.json b.json && cat stats",
                 0, "\"ticks\": 40");
    shell_expect(&f, "run . --replay a --record ./a", 2, "would overwrite the replay");
    shell_expect(&f, "run . --replay a --seed 1", 2, "--replay takes no --seed");
    shell_expect(&f, "run . --headless --replay s.lua", 1, "'s.lua' is not a replay");
    shell_expect(&f, "head -c 99 a >c; run . --headless --replay c", 1, "damaged or cut short");
    shell_expect(&f, "run . --headless --record s.lua/a", 1, "cannot write 's.lua/a'");
    fixture_destroy(&f);
}

TEST(a_window_and_a_headless_run_agree)
{
    fixture f = shell_game(WANDER "game.state.when = os.time(); game.state.name = tostring({})");
    shell_expect(&f,
                 "export SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy;"
                 "run . --uncapped --ticks 130 --record a && run . --headless --replay a &&"
                 "run . --uncapped --replay a --ticks 140 && echo same",
                 0, "same");
    fixture_destroy(&f);
}

TEST(a_divergence_names_its_tick_its_part_its_entity_and_the_edited_file)
{
    static const char *const cases[][2] = {
        { "self.transform.y = 1e-300", "tick 7, in: transform of 'hero' (id 1)\n" },
        { "self.bag[1][1] = 7.0", "tick 7, in: script fields of 'hero' (id 1)\n" },
        { "game.state.x = {}", "tick 7, in: game.state\n" },
        { "math.random()", "tick 7, in: math.random\n" },
        { "self:add_tag(\"t\")", "in: existence, name, tags or parent of 'hero' (id 1)\n" },
        { "self:destroy()", "of entity 1, which does not exist now" },
        { "world.spawn({}) world.spawn({})", "transform of several entities" },
        { "game.time_scale = 2", "changed since the recording:\n  s.lua\n" },
    };
    fixture f = shell_game(WANDER "if game.tick == 7 then --EDIT\nend");
    shell_expect(&f, "cp s.lua plain; run . --headless --ticks 9 --record a", 0, "");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char line[256];
        snprintf(line, sizeof line, "sed 's/--EDIT/%s/' plain >s.lua; run . --headless --replay a",
                 cases[i][0]);
        shell_expect(&f, line, 1, cases[i][1]);
    }
    shell_expect(&f, "sed 's/EDIT/only a comment/' plain >s.lua; run . --headless --replay a", 0,
                 "");
    fixture_destroy(&f);
}

TEST(an_error_or_a_kill_leaves_a_replay_of_the_tick_that_met_it)
{
    fixture f = shell_game("if math.random(50) == 1 then error('at ' .. game.tick) end");
    shell_expect(
        &f,
        "run . --headless --seed 3 --record a 2>first; run . --headless --replay a 2>again;"
        "echo $?; head -n 1 first | grep -F -f - again",
        0, "1\ns.lua:3: error: at ");
    fixture_destroy(&f);
    f = shell_game("if game.tick == 9 then print('stuck') while true do end end");
    shell_expect(
        &f,
        "mkfifo out; \"$PROGRAM\" . --headless --record a >out & read line <out; kill -9 $!;"
        "wait; run . --headless --replay a",
        1, "stuck\ns.lua:3: error: scripts ran past");
    fixture_destroy(&f);
}

TEST(a_crash_in_a_window_leaves_a_replay_that_nobody_asked_for)
{
    fixture f = shell_game("if game.tick == 9 then print('stuck') while true do end end");
    shell_expect(
        &f,
        "ulimit -c 0; mkfifo out; SDL_VIDEODRIVER=dummy \"$PROGRAM\" . --save-dir d --uncapped"
        " >out 2>log & read line <out; kill -ABRT $!; wait; grep -q d/fault.replay log &&"
        "run . --headless --replay d/fault.replay",
        1, "stuck\ns.lua:3: error: scripts ran past");
    fixture_destroy(&f);
}

TEST(saves_last_between_runs_and_a_replay_neither_reads_nor_writes_them)
{
    fixture f = shell_game("local s = save.read('n') or { 0 }; s[1] = s[1] + 1\n"
                           "print(s[1], #save.list(), save.write('n', s))");
    shell_expect(
        &f, "run . --headless --ticks 2; run . --headless --ticks 1 --record a; ls engine-run/*", 0,
        "1\t0\ttrue\n2\t1\ttrue\n3\t1\ttrue\nn.save\nn.save.old\n");
    shell_expect(&f, "rm -r engine-run; run . --headless --replay a; test ! -e engine-run", 0,
                 "3\t1\ttrue\n");
    shell_expect(&f,
                 "run . --headless --ticks 1 --save-dir s.lua/d --record a >first;"
                 "run . --headless --replay a | cmp - first && cat first",
                 0, "false\tcannot make the save folder: Not a directory");
    shell_expect(&f,
                 "run . --headless --ticks 1 --save-dir d; ulimit -f 0; run . --headless --ticks 2 "
                 "--save-dir d",
                 0, "2\t1\tfalse\tcannot write the save 'n': File too large\n2\t1\tfalse");
    shell_expect(&f, "unset HOME XDG_DATA_HOME; run . --headless --ticks 1", 0,
                 "there is no folder for saves");
    fixture_destroy(&f);
}

TEST(no_change_to_a_replays_records_does_harm)
{
    arena *memory = arena_create(1 << 28);
    file_data file, records;
    diag err;
    const envelope_kind kind = { "ERUNPLAY", 1 };
    assert_ok(file_read(SOURCE_ROOT "/tests/games/engine/tests/replays/churn.replay", "", memory,
                        &file, &err),
              &err);
    assert_int_equal(envelope_open(&kind, file, &records), ENVELOPE_WHOLE);
    assert_int_equal(replay_parse(memory, records)->step_count, 601);
    uint64_t seed = 1;
    int refused = 0;
    for (int i = 0; i < 1000; i++) {
        char *byte = (char *)records.bytes + (int)test_random(&seed, 0, 1500);
        char before = *byte;
        *byte = (char)test_random(&seed, -128, 127);
        assert_int_equal(envelope_open(&kind, file, &(file_data){ 0 }) == ENVELOPE_WHOLE,
                         *byte == before);
        refused += !replay_parse(memory, records);
        *byte = before;
    }
    assert_in_range(refused, 1, 999);
    assert_int_equal(hash_crc32(0, "123456789", 9), 0xcbf43926);
    arena_destroy(memory);
}

TEST(neons_replay_verifies_lit_and_unlit)
{
    gl_scene s;
    gl_scene_open(&s, "");
    setenv("NEON", SOURCE_ROOT "/games/neon", true);
    shell_expect(&s.f,
                 "export LSAN_OPTIONS=detect_leaks=0;" // Mesa keeps memory to the end.
                 "run test \"$NEON\" 'three waves' --record r && for with in gl cpu; do"
                 "  run \"$NEON\" --headless --replay r --renderer $with --screenshot $with.png"
                 "  || exit; done 2> said && ! cmp -s gl.png cpu.png && grep -c 'no light' said | "
                 "sed 's/^/unlit runs: /'",
                 0, "unlit runs: 1\n");
    gl_scene_close(&s);
    unsetenv("NEON");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_repeats_its_run_and_records_to_the_same_bytes),
        cmocka_unit_test(a_window_and_a_headless_run_agree),
        cmocka_unit_test(a_divergence_names_its_tick_its_part_its_entity_and_the_edited_file),
        cmocka_unit_test(an_error_or_a_kill_leaves_a_replay_of_the_tick_that_met_it),
        cmocka_unit_test(a_crash_in_a_window_leaves_a_replay_that_nobody_asked_for),
        cmocka_unit_test(saves_last_between_runs_and_a_replay_neither_reads_nor_writes_them),
        cmocka_unit_test(no_change_to_a_replays_records_does_harm),
        cmocka_unit_test(neons_replay_verifies_lit_and_unlit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
