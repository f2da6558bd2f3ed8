// Widgets and the options menu in a window: typing, full screen, saving, replays and reloading.
#include "tests/support/studio.h"

#include <stdio.h>

#include "tests/support/shell.h"

static void type(studio *s, const char *text)
{
    SDL_Event event = { .text.type = SDL_TEXTINPUT };
    snprintf(event.text.text, sizeof event.text.text, "%s", text);
    devices_handle(&s->p.held, &event);
}

static void tap(studio *s, SDL_Scancode key)
{
    studio_tap(s, key);
    studio_play(s, 2);
}

static studio *studio_with(const char *scene)
{
    studio *s = studio_create();
    test_folder_write(&s->f.folder, "s.json", scene);
    return s;
}

TEST(typing_is_recorded_and_rewinds)
{
    studio *s = studio_with("{'entities': [{'name': 'a', 'widget': {'type': 'text_field'}}]}");
    char path[300];
    snprintf(path, sizeof path, "%s/typed.replay", s->f.folder.path);
    s->asked.record = path;
    studio_open(s);
    assert_false(SDL_IsTextInputActive());
    tap(s, SDL_SCANCODE_RETURN);
    assert_true(SDL_IsTextInputActive());
    type(s, "Zoëy");
    tap(s, SDL_SCANCODE_BACKSPACE);
    int64_t steps = s->p.bench.past->place.steps;
    type(s, "!");
    studio_play(s, 2);
    assert_lua(s, "a.widget.text", "Zoë!");
    assert_ok(timeline_seek(s->p.bench.past, steps, &s->f.err), &s->f.err);
    assert_lua(s, "a.widget.text", "Zoë");
    type(s, " 日本");
    tap(s, SDL_SCANCODE_RETURN);
    assert_false(SDL_IsTextInputActive());
    assert_ok(timeline_end_recording(s->p.bench.past, &s->f.err), &s->f.err);
    shell_expect(&s->f, "run . --headless --replay typed.replay --dump d.json && cat d.json", 0,
                 "\"Zoë 日本\"");
    studio_destroy(s);
}

TEST(the_options_apply_at_the_next_start_and_in_its_replay)
{
    studio *s = studio_with("{'entities': [{'scripts': ['s.lua']}]}");
    test_folder_write(&s->f.folder, "s.lua",
                      "return { start = function()\n"
                      "  print(audio.volume(), view.fullscreen(), input.bindings('go')[1])\n"
                      "  ui.options({ buses = {} })\n"
                      "end }");
    char saves[300];
    snprintf(saves, sizeof saves, "%s/kept", s->f.folder.path);
    s->asked.save_dir = saves;
    studio_open(s);
    studio_play(s, 2);
    const SDL_Scancode keys[] = { SDL_SCANCODE_LEFT, SDL_SCANCODE_DOWN,   SDL_SCANCODE_RETURN,
                                  SDL_SCANCODE_DOWN, SDL_SCANCODE_RETURN, SDL_SCANCODE_RETURN,
                                  SDL_SCANCODE_Q };
    for (int i = 0; i < COUNT_OF(keys); i++) {
        tap(s, keys[i]);
    }
    assert_true(s->p.held.fullscreen);
    studio_play(s, 70); // With the menu still open.
    shell_expect(&s->f, "run . --scene s.json --headless --ticks 5 --save-dir kept --record r", 0,
                 "0.95\ttrue\tkey:Q");
    shell_expect(&s->f, "run . --headless --save-dir none --replay r", 0, "0.95\ttrue\tkey:Q");
    shell_expect(&s->f, "run . --scene s.json --headless --ticks 5 --save-dir none", 0,
                 "1\tfalse\tkey:G");
    studio_edit(s, "s.lua", "print", "print ");
    tap(s, SDL_SCANCODE_ESCAPE);
    assert_lua(s, "ui.focused().name", "controls");
    studio_destroy(s);
}

TEST(the_game_hears_of_the_key_for_full_screen)
{
    studio *s = studio_with("{}");
    studio_open(s);
    for (int i = 0; i < 3; i++) {
        tap(s, SDL_SCANCODE_F11);
        assert_lua(s, "view.fullscreen()", i % 2 ? "false" : "true");
        assert_int_equal(s->p.held.fullscreen, i % 2 == 0);
    }
    studio_destroy(s);
}

TEST(each_listed_player_rebinds_apart)
{
    studio *s = studio_with("{'entities': [{'scripts': ['s.lua']}]}");
    test_folder_write(&s->f.folder, "s.lua", "return { start = function() ui.options() end }");
    s->settings = "'players': [{}, {'devices': ['keyboard']}],";
    studio_open(s);
    studio_play(s, 2);
    const SDL_Scancode keys[] = { SDL_SCANCODE_UP,    SDL_SCANCODE_UP,   SDL_SCANCODE_RETURN,
                                  SDL_SCANCODE_RIGHT, SDL_SCANCODE_DOWN, SDL_SCANCODE_RETURN,
                                  SDL_SCANCODE_Q };
    for (int i = 0; i < COUNT_OF(keys); i++) {
        tap(s, keys[i]);
    }
    assert_lua(s, "input.bindings('go', 1)[1], input.bindings('go', 2)[1]", "key:G key:Q");
    studio_destroy(s);
}

TEST(an_edited_scene_changes_live_widgets_and_keeps_their_state)
{
    studio *s = studio_with("{'entities': [{'widget': {}, 'children': ["
                            "{'name': 'a', 'widget': {'type': 'toggle', 'width': 50}},"
                            "{'name': 'b', 'widget': {'type': 'label'}}]}]}");
    studio_open(s);
    tap(s, SDL_SCANCODE_RETURN);
    studio_edit(s, "s.json", "50", "70");
    studio_edit(s, "s.json", "label", "button");
    tap(s, SDL_SCANCODE_DOWN);
    assert_lua(s, "a.widget.checked, (select(3, ui.bounds(a))), ui.focused().name", "true 70 b");
    studio_destroy(s);
}

TEST(a_dump_of_widgets_loads_and_looks_the_same)
{
    fixture f = fixture_create();
    shell_expect(&f,
                 "cp -r '" SOURCE_ROOT "/tests/games/ui/.' . && "
                 "run . --headless --ticks 2 --dump d.json --screenshot a.png && "
                 "run . --headless --ticks 2 --scene d.json --screenshot b.png && cmp a.png b.png",
                 0, "");
    fixture_destroy(&f);
}

TEST(a_game_starts_in_full_screen_only_if_its_settings_say_so)
{
    for (int on = 0; on < 2; on++) {
        fixture f = fixture_create();
        assert_ok(fixture_open(&f, on ? "'window':{'fullscreen':true}," : ""), &f.err);
        assert_int_equal(f.g->input.fullscreen, on);
        fixture_destroy(&f);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(typing_is_recorded_and_rewinds),
        cmocka_unit_test(the_options_apply_at_the_next_start_and_in_its_replay),
        cmocka_unit_test(the_game_hears_of_the_key_for_full_screen),
        cmocka_unit_test(a_game_starts_in_full_screen_only_if_its_settings_say_so),
        cmocka_unit_test(each_listed_player_rebinds_apart),
        cmocka_unit_test(an_edited_scene_changes_live_widgets_and_keeps_their_state),
        cmocka_unit_test(a_dump_of_widgets_loads_and_looks_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
