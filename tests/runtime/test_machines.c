// State machines through reloads, rewinds, dumps, replays and `check`.
#include "tests/support/shell.h"
#include "tests/support/studio.h"

#define SCENE(more) "{'entities':[{'name':'a','fsm':{'machine':'m.lua'" more "}}]}"

static const char machine[] =
    "return fsm.define({ initial = 'red', states = {\n"
    "  red = { enter = function(self) self.entries = (self.entries or 0) + 1 end,\n"
    "    update = function(self) self.word = 'old' end,\n"
    "    transitions = { { to = 'green', after = 100 } } },\n"
    "  green = { transitions = { { to = 'red', after = 200 } } },\n"
    "} })";

static studio *open_machine(void)
{
    studio *s = studio_create();
    test_folder_write(&s->f.folder, "s.json", SCENE(""));
    test_folder_write(&s->f.folder, "m.lua", machine);
    studio_open(s);
    return s;
}

TEST(a_reload_keeps_the_state_and_its_time_and_takes_new_functions_and_transitions)
{
    studio *s = open_machine();
    studio_play(s, 10);
    studio_edit(s, "m.lua", "'old'", "'new'");
    assert_lua(s, "a.word, a.entries, a.fsm.state, math.floor(a.fsm.time * 60 + 0.5) == game.tick",
               "new 1 red true");
    studio_edit(s, "m.lua", "  green = {", "  amber = {}, green = {");
    studio_edit(s, "m.lua", "{ { to = 'green'",
                "{ { to = 'amber', when = function() return true end }, { to = 'green'");
    assert_lua(s, "a.fsm.state, a.fsm.previous", "amber red");
    studio_destroy(s);
}

TEST(a_faulty_edit_changes_nothing_and_a_state_that_is_gone_gives_way_to_the_initial_one)
{
    studio *s = open_machine();
    studio_edit(s, "m.lua", "to = 'green', after = 100", "to = 'gren', after = 0");
    assert_lua(s, "a.fsm.state, a.fsm.time > 0.3", "red true");
    studio_edit(s, "m.lua", "'gren'", "'green'");
    assert_lua(s, "a.fsm.state", "green");
    studio_save(s, "m.lua", "return fsm.define({ initial = 'blue', states = { blue = {} } })");
    assert_lua(s, "a.fsm.state, a.fsm.previous, pcall(a.fsm.go, a.fsm, 'red') or false",
               "blue green false");
    studio_destroy(s);
}

TEST(a_rewind_goes_back_through_a_transition_and_plays_on_with_an_edit)
{
    studio *s = open_machine();
    studio_tap(s, SDL_SCANCODE_F5);
    studio_edit(s, "m.lua", "after = 100", "after = 10 / 60");
    studio_tap(s, SDL_SCANCODE_F5);
    studio_play(s, 14);
    studio_tap(s, SDL_SCANCODE_F5);
    assert_lua(s, "game.tick, a.fsm.state", "15 green");
    for (int i = 0; i < 9; i++) {
        studio_tap(s, SDL_SCANCODE_F6);
    }
    assert_lua(s, "a.fsm.state, a.fsm.previous == '', ('%.4f'):format(a.fsm.time)",
               "red true 0.1000");
    studio_edit(s, "m.lua", "10 / 60", "7 / 60");
    studio_tap(s, SDL_SCANCODE_F7);
    assert_lua(s, "game.tick, a.fsm.state, a.entries", "7 green 1");
    studio_destroy(s);
}

TEST(the_state_is_dumped_and_hashed_and_check_finds_wrong_names)
{
    fixture f = shell_game("");
    test_folder_write(&f.folder, "m.lua", machine);
    test_folder_write(&f.folder, "scenes/a.json", SCENE(",'state':'green','time':199"));
    shell_expect(&f,
                 "run . --scene scenes/a.json --headless --ticks 30 --dump d.json &&"
                 "run . --scene d.json --headless --ticks 30 --dump e.json && cat e.json",
                 0, "\"previous\": \"green\"");
    shell_expect(
        &f,
        "run . --scene d.json --headless --ticks 90 --record r && run . --headless --replay r &&"
        "sed s/200/300/ m.lua >n && mv n m.lua && run . --headless --replay r",
        1, "fsm of 'a' (id 1)");
    test_folder_write(&f.folder, "scenes/a.json", SCENE(",'state':'gren'"));
    shell_expect(&f, "run check .", 1,
                 "scenes/a.json:1:59: error: m.lua has no state 'gren' (did you mean 'green'?)");
    test_folder_write(&f.folder, "m.lua",
                      "\nreturn fsm.define({ initial = 'a', states = { b = {} } })");
    shell_expect(&f, "run check .", 1, "m.lua:2: error: the machine has no state 'a'");
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_reload_keeps_the_state_and_its_time_and_takes_new_functions_and_transitions),
        cmocka_unit_test(
            a_faulty_edit_changes_nothing_and_a_state_that_is_gone_gives_way_to_the_initial_one),
        cmocka_unit_test(a_rewind_goes_back_through_a_transition_and_plays_on_with_an_edit),
        cmocka_unit_test(the_state_is_dumped_and_hashed_and_check_finds_wrong_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
