// Runs the program itself.
#include "tests/support/shell.h"

TEST(wrong_calls_exit_2_and_say_what_is_wrong)
{
    fixture f = shell_game("");
    shell_expect(&f, "run --version", 0, "engine-run " ENGINE_VERSION);
    shell_expect(&f, "run --help", 0, "--audio-out FILE.wav");
    shell_expect(&f, "run", 2, "name a game's folder");
    shell_expect(&f, "run . --tiks 3", 2, "did you mean '--ticks'?");
    shell_expect(&f, "run . --ticks -1", 2, "a whole number from 0");
    shell_expect(&f, "run . --dump", 2, "--dump needs a value");
    shell_expect(&f, "run . --renderer vulkan", 2, "(expected 'cpu' or 'gl')");
    shell_expect(&f, "run nowhere", 2, "'nowhere' is not a folder");
    shell_expect(&f, "mkdir empty; run empty", 1, "there is no file 'game.json'");
    fixture_destroy(&f);
}

TEST(with_no_display_it_gives_a_command_that_works)
{
    fixture f = shell_game("");
    shell_expect(&f, "mkdir \"it's\"; cp s.* game.json \"it's\"; run \"it's\"", 1,
                 "there is no display");
    shell_expect(&f, "eval \"$(run \"it's\" 2>&1 | tail -n 1)\" && head -c 4 screenshot.png", 0,
                 "PNG");
    fixture_destroy(&f);
}

TEST(a_headless_run_saves_the_same_files_each_time)
{
    fixture f = shell_game("self.transform.x = math.random(99); audio.play('beep.ogg', { pitch = "
                           "0.5 + math.random() })");
    fixture_borrow(&f, "beep.ogg");
    shell_expect(
        &f,
        "for n in 1 2; do run . --headless --ticks 30 --screenshot $n/p.png --dump $n/d.json "
        "--audio-out $n/a.wav; done;"
        "diff -r 1 2 && run . --headless --ticks 0 --scene 1/d.json --screenshot again.png && cmp "
        "again.png 1/p.png &&"
        "run . --headless --ticks 30 --seed 1 --dump other.json && ! cmp -s other.json 1/d.json &&"
        "run . --headless --ticks=30 --stats stats.json && tr -d ' \\n' < stats.json",
        0, "\"entities\":1,\"draw_calls\":1,");
    shell_expect(&f, "run . --headless --ticks 1 --screenshot game.json/p.png", 1,
                 "cannot write 'game.json/p.png'");
    fixture_destroy(&f);
}

TEST(a_script_chooses_the_exit_status)
{
    fixture f = shell_game("print(game.tick); if game.tick == 2 then game.quit(7) end");
    shell_expect(&f, "run . --headless", 7, "1\n2\n");
    fixture_destroy(&f);
}

TEST(a_script_error_gives_its_file_line_entity_and_traceback)
{
    fixture f = shell_game("local function inner() return self.absent.x end\nlocal x = inner()");
    shell_expect(
        &f, "run . --headless", 1,
        "s.lua:3: error: attempt to index a nil value (field 'absent') [in update of 'hero' (id "
        "1)]\n"
        "stack traceback:\n  s.lua:3: in inner\n  s.lua:4: in");
    test_folder_write(&f.folder, "s.lua", "\nreturn {{");
    shell_expect(&f, "run . --headless", 1, "s.lua:2: error: unexpected symbol");
    test_folder_write(&f.folder, "s.lua", "return\u00a0{}");
    shell_expect(&f, "run . --headless", 1, "a no-break space");
    test_folder_write(&f.folder, "s.lua", "require('../x')");
    shell_expect(&f, "run . --headless", 1,
                 "s.lua:1: error: cannot require '../x': a module is named from");
    fixture_destroy(&f);
}

TEST(an_endless_loop_meets_the_limit_and_cannot_be_caught)
{
    fixture f =
        shell_game("while true do pcall(coroutine.wrap(function() while true do end end)) end");
    shell_expect(&f, "run . --headless", 1,
                 "s.lua:3: error: scripts ran past the limit of 0.5 seconds");
    fixture_destroy(&f);
}

TEST(when_gl_and_sound_fail_it_warns_once_each_and_plays_on)
{
    fixture f = shell_game("audio.play('beep.wav')");
    fixture_borrow(&f, "beep.wav");
    shell_expect(
        &f,
        "SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=absent \"$PROGRAM\" . --renderer gl --uncapped "
        "--ticks 20 2>log &&"
        "cut -c 1-20 log; wc -l < log",
        0, "warning: GL cannot b\nwarning: there is no\n2");
    fixture_destroy(&f);
}

TEST(tests_are_counted_filtered_and_kept_apart)
{
    fixture f = shell_game("");
    shell_expect(&f, "run test .", 1, "this game has no tests");
    test_folder_write(
        &f.folder, "tests/a_test.lua",
        "test('first', function(t) LEAK = 1; t.load('s.json'); t.screenshot('one') end)\n"
        "test('second', function(t) t.equal(LEAK, nil); t.equal(world.count(), 0) end)\n"
        "test('third', function(t) t.screenshot('one') end)\n");
    shell_expect(&f, "CI=1 \"$PROGRAM\" test . first", 1, "there is no tests/screenshots/one.png");
    shell_expect(
        &f, "run test .", 1,
        "tests/a_test.lua:3: error: the view differs from tests/screenshots/one.png in 64 pixels");
    shell_expect(&f, "run test . | tail -n 1; ls tests/screenshots", 0,
                 "2 passed, 1 failed\none.actual.png");
    shell_expect(&f, "run test . sec", 0, "1 passed, 0 failed");
    test_folder_write(&f.folder, "tests/b_test.lua", "test(");
    shell_expect(&f, "run test . b_test", 1, "0 passed, 1 failed");
    fixture_destroy(&f);
}

TEST(a_dump_has_the_gravity_that_a_script_set)
{
    fixture f = shell_game("");
    test_folder_write(
        &f.folder, "s.lua",
        "return { start = function() print(physics.gravity()) physics.gravity(3, -4) end }");
    shell_expect(
        &f, "run . --headless --ticks 1 --dump d.json && run . --headless --ticks 1 --scene d.json",
        0, "0\t0\n3\t-4\n");
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_calls_exit_2_and_say_what_is_wrong),
        cmocka_unit_test(with_no_display_it_gives_a_command_that_works),
        cmocka_unit_test(a_headless_run_saves_the_same_files_each_time),
        cmocka_unit_test(a_script_chooses_the_exit_status),
        cmocka_unit_test(a_script_error_gives_its_file_line_entity_and_traceback),
        cmocka_unit_test(an_endless_loop_meets_the_limit_and_cannot_be_caught),
        cmocka_unit_test(when_gl_and_sound_fail_it_warns_once_each_and_plays_on),
        cmocka_unit_test(tests_are_counted_filtered_and_kept_apart),
        cmocka_unit_test(a_dump_has_the_gravity_that_a_script_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
