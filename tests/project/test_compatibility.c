// What was stored with an earlier release still opens whole. The files that this reads never
// change.
#include "tests/support/shell.h"

#include "engine/game/replay_file.h"

#define KEPT SOURCE_ROOT "/tests/compatibility/format1"
#define GAME " '" KEPT "/game' "
#define REPLAY " --headless --replay '" KEPT "/walk.replay' "

TEST(a_game_of_format_1_has_no_error_and_passes_its_test)
{
    fixture f = fixture_create();
    shell_expect(&f, "run check" GAME, 0, ": 0 errors");
    shell_expect(&f, "run test" GAME, 0, "1 passed, 0 failed");
    fixture_destroy(&f);
}

TEST(a_save_of_format_1_comes_back_exactly)
{
    fixture f = fixture_create();
    shell_expect(&f,
                 "cp '" KEPT "/progress.save' . && run" GAME
                 "--headless --scene scenes/ledger.json --save-dir .",
                 0, "0\t-9223372036854775808\t3.0\ttrue\ttrue\nkey\t2.5\t-7\tfalse\ttrue\n");
    fixture_destroy(&f);
}

TEST(a_replay_of_format_1_verifies_to_its_end)
{
    fixture f = fixture_create();
    shell_expect(&f, "run" GAME REPLAY "--dump end.json && tr -d ' \\n' <end.json", 0,
                 "\"coins\":2,");
    fixture_destroy(&f);
}

TEST(a_pack_of_format_1_plays_as_its_folder_does)
{
#ifndef ENGINE_HAS_ZLIB
    skip();
#endif
    fixture f = fixture_create();
    shell_expect(&f,
                 "run" GAME REPLAY "--screenshot a.png && run '" KEPT "/game.pack'" REPLAY
                 "--screenshot b.png && cmp a.png b.png && echo same",
                 0, "same");
    fixture_destroy(&f);
}

static void copy_as_if_from(const fixture *f, const char *version, const char *name)
{
    char path[FILE_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", f->folder.path, name);
    arena *memory = arena_create(1 << 24);
    replay_file file;
    diag err;
    replay *r = replay_file_read(KEPT "/walk.replay", "walk.replay", memory, &err);
    assert_ok(r && replay_file_create(&file, path, &err), &err);
    assert_string_equal(replay_find_note(r, REPLAY_ENGINE_KEY)->bytes, "1.0.0");
    replay_note(r, REPLAY_ENGINE_KEY, (file_data){ version, strlen(version) });
    assert_ok(replay_file_close(&file, r, &err), &err);
    arena_destroy(memory);
}

// A change of gravity stands in for a correction to the physics.
TEST(an_older_replay_that_diverges_says_why_and_can_be_renewed)
{
    fixture f = fixture_create();
    copy_as_if_from(&f, "0.9.0", "old.replay");
    shell_expect(&f,
                 "cp -R" GAME "game && run game --headless --replay old.replay && echo verified", 0,
                 "verified");
    shell_expect(&f, "sed -i s/900/901/ game/game.json; run game --headless --replay old.replay", 1,
                 "it was recorded by engine-run 0.9.0, and this is " ENGINE_VERSION);
    shell_expect(
        &f,
        "run game --headless --replay old.replay --no-verify --record new.replay && "
        "run game --headless --replay new.replay --dump end.json && tr -d ' \\n' <end.json",
        0, "\"coins\":2,");
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_of_format_1_has_no_error_and_passes_its_test),
        cmocka_unit_test(a_save_of_format_1_comes_back_exactly),
        cmocka_unit_test(a_replay_of_format_1_verifies_to_its_end),
        cmocka_unit_test(a_pack_of_format_1_plays_as_its_folder_does),
        cmocka_unit_test(an_older_replay_that_diverges_says_why_and_can_be_renewed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
