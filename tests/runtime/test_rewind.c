// F5 to F8, and replays in a window.
#include "tests/support/studio.h"

static studio *create_counter(void)
{
    studio *s = studio_create();
    test_folder_write(&s->f.folder, "s.json", "{'entities':[{'name':'a','scripts':['s.lua']}]}");
    test_folder_write(&s->f.folder, "s.lua",
                      "local worth = 1\nreturn { n = 0, update = function(self)\n"
                      "if input.down('go') then self.n = self.n + worth end\n"
                      "if input.pressed('go') then self.before = save.read('s') ~= nil; "
                      "save.write('s', {}) end end }");
    return s;
}

// From tick 11 to tick 20, and then plays on to 30.
static void hold_go(studio *s)
{
    studio_play(s, 10);
    studio_key(s, SDL_SCANCODE_G, true);
    studio_play(s, 10);
    studio_key(s, SDL_SCANCODE_G, false);
    studio_play(s, 10);
}

static void go_back(studio *s, int ticks)
{
    while (ticks-- > 0) {
        studio_tap(s, SDL_SCANCODE_F6);
    }
}

TEST(a_paused_game_steps_either_way_and_resumes_live_or_on_the_same_input)
{
    studio *s = create_counter();
    studio_open(s);
    hold_go(s);
    studio_tap(s, SDL_SCANCODE_F5);
    studio_tap(s, SDL_SCANCODE_G);
    studio_play(s, 30);
    go_back(s, 15);
    assert_lua(s, "game.tick, a.n", "15 5");
    studio_tap(s, SDL_SCANCODE_F7);
    assert_lua(s, "game.tick, a.n", "16 6");
    go_back(s, 11);
    studio_edit(s, "s.lua", "worth = 1", "worth = 10");
    assert_lua(s, "game.tick, #save.list()", "5 0");
    studio_tap(s, SDL_SCANCODE_F8);
    studio_play(s, 29);
    assert_lua(s, "game.tick, a.n, a.before", "35 100 false");
    assert_int_equal(s->p.bench.mode, MODE_LIVE);
    go_back(s, 22);
    studio_tap(s, SDL_SCANCODE_F5);
    studio_play(s, 20);
    assert_lua(s, "game.tick, a.n", "34 30");
    studio_destroy(s);
}

TEST(holding_the_key_goes_back_a_minute_in_seconds)
{
    studio *s = create_counter();
    studio_open(s);
    for (int i = 0; i < 3700; i++) {
        assert_ok(workbench_step(&s->p.bench, &s->f.err), &s->f.err);
    }
    studio_key(s, SDL_SCANCODE_F6, true);
    studio_play(s, 600);
    assert_in_range(s->p.g->tick, 0, 3700 - 60 * 60);
    studio_destroy(s);
}

TEST(a_replay_ignores_live_keys_and_all_is_released_at_its_end)
{
    studio *s = create_counter();
    char path[FILE_PATH_SIZE];
    snprintf(path, sizeof path, "%s/a.replay", s->f.folder.path);
    s->asked.record = path;
    studio_open(s);
    hold_go(s);
    studio_key(s, SDL_SCANCODE_G, true);
    studio_play(s, 5);
    assert_ok(player_close(&s->p, &s->f.err), &s->f.err);
    s->asked = (options){ .ticks = -1, .renderer = RENDERER_CPU, .replay = path };
    s->p = (player){ &s->asked, s->f.source };
    assert_ok(player_open(&s->p, &s->f.err), &s->f.err);
    studio_key(s, SDL_SCANCODE_G, true);
    studio_play(s, 60);
    assert_lua(s, "game.tick > 50, a.n, input.down('go')", "true 15 false");
    studio_destroy(s);
}

TEST(a_reload_ends_the_recording_and_leaves_it_whole)
{
    studio *s = create_counter();
    char path[FILE_PATH_SIZE];
    snprintf(path, sizeof path, "%s/a.replay", s->f.folder.path);
    s->asked.record = path;
    studio_open(s);
    studio_edit(s, "s.lua", "worth = 1", "worth = 2");
    studio_play(s, 50);
    replay *written = replay_file_read(path, path, s->f.g->memory, &s->f.err);
    assert_ok(written, &s->f.err);
    assert_in_range(written ? written->step_count : 0, 2, 20);
    studio_destroy(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_paused_game_steps_either_way_and_resumes_live_or_on_the_same_input),
        cmocka_unit_test(holding_the_key_goes_back_a_minute_in_seconds),
        cmocka_unit_test(a_replay_ignores_live_keys_and_all_is_released_at_its_end),
        cmocka_unit_test(a_reload_ends_the_recording_and_leaves_it_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
