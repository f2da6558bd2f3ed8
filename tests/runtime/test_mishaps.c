// What the system may do to a running game: fill its disk, take its devices, interrupt it.
#include "tests/support/gl_scene.h"
#include "tests/support/shell.h"
#include "tests/support/studio.h"

#include <SDL.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#define IN_A_WINDOW "SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy "
// No file can then grow, as on a full disk. What is printed goes to a pipe.
#define FULL_DISK "ulimit -f 0; "

TEST(on_a_full_disk_each_output_fails_by_name_and_keeps_what_it_held)
{
    static const char *const calls[] = {
        ". --headless --ticks 2 --dump",  ". --headless --ticks 2 --screenshot",
        ". --headless --ticks 2 --stats", ". --headless --ticks 2 --audio-out",
        ". --headless --ticks 2 --trace", "render s.json -o",
    };
    fixture f = shell_game("");
    for (int i = 0; i < COUNT_OF(calls); i++) {
        char line[256];
        test_folder_write(&f.folder, "out/old.png", "precious");
        snprintf(line, sizeof line, FULL_DISK "run %s out/old.png", calls[i]);
        shell_expect(&f, line, 1, "error: cannot write 'out/old.png': File too large");
        shell_expect(&f, "echo \"<$(ls -A out) $(cat out/old.png)>\"", 0, "<old.png precious>");
    }
    shell_expect(&f, FULL_DISK "run render s.json -o out/new.png; echo \"<$(ls -A out)>\"", 0,
                 "<old.png>");
    shell_expect(&f, FULL_DISK "run . --headless --ticks 2 --record new.replay", 1,
                 "error: cannot write 'new.replay': File too large");
    fixture_destroy(&f);
}

TEST(an_output_that_is_a_link_or_a_device_stays_one)
{
    fixture f = shell_game("");
    shell_expect(&f,
                 "touch real; ln -s real link; run . --headless --ticks 1 --dump link; test -L "
                 "link && cat real",
                 0, "hero");
    shell_expect(&f, "run . --headless --ticks 1 --stats /dev/stdout", 0, "\"ticks\": 1");
    fixture_destroy(&f);
}

TEST(on_a_full_disk_a_game_is_told_and_its_save_stays)
{
    fixture f = shell_game(
        "print(save.write('a', { #(save.read('a') or {}) + 1, 0 })); print(save.read('a')[1])");
    shell_expect(&f, "run . --headless --ticks 1 --save-dir saves", 0, "true\n1\n");
    shell_expect(&f, FULL_DISK "run . --headless --ticks 1 --save-dir saves", 0,
                 "File too large\n1\n");
    fixture_destroy(&f);
}

TEST(with_no_home_a_game_plays_and_is_told_that_it_cannot_save)
{
    fixture f = shell_game("print(#save.list(), save.read('a'), save.write('a', {}))");
    shell_expect(&f, "unset HOME XDG_DATA_HOME; " IN_A_WINDOW "\"$PROGRAM\" . --uncapped --ticks 1",
                 0, "0\tnil\tfalse\t");
    shell_expect(&f,
                 "unset XDG_DATA_HOME; export HOME=$PWD/game.json/home; run . --headless --ticks 1",
                 0, "0\tnil\tfalse\t");
    fixture_destroy(&f);
}

// The sound card is a file here, and is lost when that can take no more.
TEST(a_game_outlives_its_sound_device)
{
    fixture f =
        shell_game("audio.play('beep.wav'); if game.tick == 40 then print('played on') end");
    fixture_borrow(&f, "beep.wav");
    shell_expect(&f,
                 FULL_DISK "SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=card "
                           "\"$PROGRAM\" . --ticks 40 --save-dir saves",
                 0, "warning: a sound device was lost; the game plays on\nplayed on\n");
    fixture_destroy(&f);
}

// With no context current, GL does nothing and answers zero, as a lost one does.
TEST(a_lost_gl_context_is_made_again_with_its_images)
{
    gl_scene s;
    gl_scene_open(&s, "");
    fixture_write_image(&s.f, "t.png", 2, 1, (color[]){ { 255, 0, 0, 255 }, { 0, 255, 0, 255 } });
    gl_scene_show(&s, "{'entities':[{'sprite':{'image':'t.png','origin_x':0,'origin_y':0}}]}");
    assert_int_equal(gl_scene_pixel(&s, 0, 0).r, 255);
    SDL_GL_MakeCurrent(NULL, NULL);
    gl_scene_show(&s, "{'entities':[{'sprite':{'image':'t.png','origin_x':0.5,'origin_y':0}}]}");
    assert_int_equal(gl_scene_pixel(&s, 0, 0).g, 255);
    assert_int_equal(renderer_kind_in_use(s.screen.output), RENDERER_GL);

    SDL_GL_MakeCurrent(NULL, NULL);
    for (int frame = 0; frame < 30; frame++) {
        renderer_draw(s.screen.output, &s.screen.list);
    }
    assert_contains(renderer_take_warning(s.screen.output), "context was lost");
    gl_scene_close(&s);
}

// The game is in the foreground, since a shell has those in the background ignore the signal.
#define INTERRUPTED(options)                                                              \
    "rm -f pid log; (until grep -qs . log; do sleep 0.05; done; kill -INT $(cat pid)) & " \
    "sh -c 'echo $$ >pid; exec \"$PROGRAM\" . " options                                   \
    " --save-dir saves --record r --dump d.json' >log;"

TEST(ctrl_c_finishes_the_files_with_or_without_a_window)
{
    fixture f = shell_game("print(('x'):rep(5000))");
    signal(SIGINT, SIG_DFL);
    shell_expect(&f,
                 "export " IN_A_WINDOW
                 "; " INTERRUPTED("") "echo $?; run . --headless --replay r >log && cat d.json",
                 0, "0\n{");
    shell_expect(&f,
                 "rm d.json; " INTERRUPTED(
                     "--headless") "echo $?; run . --headless --replay r >log && cat d.json",
                 0, "130\n{");
    fixture_destroy(&f);
}

TEST(a_folder_that_cannot_be_made_is_blamed_for_the_right_reason)
{
    fixture f = shell_game("");
    shell_expect(&f, "ln -s loop loop; run . --headless --ticks 1 --dump loop/a/b/d.json", 1,
                 "symbolic links");
    shell_expect(&f, "run new $(printf %0300d 0)/a", 1, "File name too long");
    fixture_destroy(&f);
}

TEST(a_game_in_a_window_goes_on_once_its_recording_has_failed)
{
    studio *s = studio_create();
    char path[FILE_PATH_SIZE];
    snprintf(path, sizeof path, "%s/r.replay", s->f.folder.path);
    test_folder_write(&s->f.folder, "s.json", "{}");
    s->asked.record = path;
    studio_open(s);
    studio_play(s, 5);
    int read_only = open(path, O_RDONLY);
    dup2(read_only, s->p.bench.past->file.descriptor);
    close(read_only);
    studio_play(s, 5);
    assert_contains(s->p.bench.fault.message, "; the recording ends here");
    assert_int_equal(s->p.g->tick, 5);
    studio_tap(s, SDL_SCANCODE_F5);
    studio_play(s, 5);
    assert_int_equal(s->p.g->tick, 11);
    studio_destroy(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_a_full_disk_each_output_fails_by_name_and_keeps_what_it_held),
        cmocka_unit_test(an_output_that_is_a_link_or_a_device_stays_one),
        cmocka_unit_test(on_a_full_disk_a_game_is_told_and_its_save_stays),
        cmocka_unit_test(with_no_home_a_game_plays_and_is_told_that_it_cannot_save),
        cmocka_unit_test(a_game_outlives_its_sound_device),
        cmocka_unit_test(a_lost_gl_context_is_made_again_with_its_images),
        cmocka_unit_test(ctrl_c_finishes_the_files_with_or_without_a_window),
        cmocka_unit_test(a_folder_that_cannot_be_made_is_blamed_for_the_right_reason),
        cmocka_unit_test(a_game_in_a_window_goes_on_once_its_recording_has_failed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
