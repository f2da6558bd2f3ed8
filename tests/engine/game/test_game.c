#include "tests/support/fixture.h"

#include "engine/media/image_decode.h"

TEST(faults_in_game_json_are_explained)
{
    static const char *const cases[][3] = {
        { "'gravty':[0,1],", "game.json:1:2", "did you mean 'gravity'?" },
        { "'novelty':1,'format':2,", "game.json:1:23", "needs a newer engine" },
        { "'view':{'width':0},", "game.json:1:18", "from 1 to 16384" },
        { "'id':'../x',", "game.json:1:7", "letters, digits" },
        { "'actions':{'a':['Space']},", "game.json:1:18", "did you mean 'key:Space'?" },
        { "'ignore_layers':[['default','x']],", "game.json:1:30", "cannot be 'x'" },
        { "'components':{'body':{}},", "game.json:1:16", "built in" },
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        fixture f = fixture_create();
        assert_false(fixture_open(&f, cases[i][0]));
        assert_fault(&f.err, cases[i][1], cases[i][2]);
        fixture_destroy(&f);
    }
}

static game *start(const project *source, const char *scene)
{
    diag err;
    game *g = game_create(source, NULL, &err);
    assert_ok(g && vm_create(g, &(vm_desc){ 0 }, &err) && game_load(g, &VALUE_OF_TEXT(scene), &err),
              &err);
    return g;
}

static project *open_platformer(void)
{
    diag err;
    project *source =
        project_open(&(assets_desc){ SOURCE_ROOT "/games/platformer", image_decode }, &err);
    assert_ok(source, &err);
    return source;
}

enum { KEY_RIGHT = 79, KEY_SPACE = 44, KEY_X = 27 };

static void play_tick(game *g)
{
    input_frame frame = { .levels[KEY_RIGHT] = CONTROL_FULL };
    frame.levels[KEY_SPACE] = g->tick % 50 < 30 ? CONTROL_FULL : 0;
    frame.levels[KEY_X] = g->tick % 40 < 2 ? CONTROL_FULL : 0;
    diag err;
    assert_ok(game_tick(g, &frame, &err), &err);
}

TEST(two_games_in_one_process_agree_until_their_input_differs)
{
    project *source = open_platformer();
    game *a = start(source, "scenes/meadow.json");
    game *b = start(source, "scenes/meadow.json");
    for (int tick = 0; tick < 400; tick++) {
        play_tick(a);
        play_tick(b);
        assert_true(game_hash(a) == game_hash(b));
    }
    diag err;
    play_tick(a);
    assert_ok(game_tick(b, &(input_frame){ 0 }, &err), &err);
    assert_true(game_hash(a) != game_hash(b));
    game_destroy(a);
    game_destroy(b);
    project_close(source);
}

TEST(scenes_give_their_memory_back)
{
    project *source = open_platformer();
    game *g = start(source, "scenes/cave.json");
    size_t used = 0;
    for (int round = 0; round < 60; round++) {
        diag err;
        assert_ok(game_request(g, SCENE_RELOAD, NULL, NULL, &err), &err);
        for (int tick = 0; tick < 20; tick++) {
            play_tick(g);
        }
        used = round == 20 ? arena_used_bytes(g->memory) : used;
    }
    assert_true(arena_used_bytes(g->memory) < used + used / 8);
    game_destroy(g);
    project_close(source);
}

static bool tick_for_ever(void *context, diag *err)
{
    while (game_tick(context, &(input_frame){ 0 }, err)) {
    }
    return false;
}

TEST(the_memory_limit_names_the_running_script)
{
    static const char *const hogs[] = { "self[#self + 1] = ('x'):rep(1e5)",
                                        "for _ = 1, 1e4 do world.spawn({}) end",
                                        "local _ = ('x'):rep(1e9)" };
    for (int i = 0; i < COUNT_OF(hogs); i++) {
        char script[128];
        fixture f = fixture_create();
        snprintf(script, sizeof script, "return { update = function(self)\n%s\nend }", hogs[i]);
        test_folder_write(&f.folder, "hog.lua", script);
        assert_ok(fixture_open(&f, "'limits':{'memory_mb':8},"), &f.err);
        fixture_load(&f, "{'entities':[{'scripts':['hog.lua']}]}");
        assert_false(game_guard(f.g, tick_for_ever, f.g, &f.err));
        assert_fault(&f.err, "hog.lua:2:0", "limit of 8 MB");
        fixture_destroy(&f);
    }
}

TEST(garbage_and_short_lived_listeners_do_not_use_up_the_memory)
{
    fixture f = fixture_create();
    test_folder_write(
        &f.folder, "churn.lua",
        "return { start = function(self) self.kept = ('x'):rep(25e5); self.more = {}\n"
        "  for i = 1, 25 do self.more[i] = ('x'):rep(1e5) end end,\n"
        "update = function() for _ = 1, 40 do local e = world.spawn({})\n"
        "  e:on('hit' .. e.id, print); e:destroy() end end }");
    assert_ok(fixture_open(&f, "'limits':{'memory_mb':10},"), &f.err);
    fixture_load(&f, "{'entities':[{'scripts':['churn.lua']}]}");
    fixture_step(&f, 1500);
    assert_true(arena_live_bytes(f.g->memory) < 7 << 20);
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faults_in_game_json_are_explained),
        cmocka_unit_test(two_games_in_one_process_agree_until_their_input_differs),
        cmocka_unit_test(scenes_give_their_memory_back),
        cmocka_unit_test(the_memory_limit_names_the_running_script),
        cmocka_unit_test(garbage_and_short_lived_listeners_do_not_use_up_the_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
