#include "tests/support/test.h"

#include <unistd.h>

#include "engine/core/array.h"
#include "engine/core/files.h"

TEST(paths_match_case_and_stay_inside_the_game)
{
    static const char *const cases[][2] = {
        { "art/Hero.png", "letter case matters: did you mean 'art/hero.png'?" },
        { "Art/hero.png", "did you mean 'art/hero.png'?" },
        { "art/hero", "did you mean 'art/hero.png'?" },
        { "art\\hero.png", "write / between folders" },
        { "../secret", "cannot use '..'" },
        { "./art/hero.png", "leave out './'" },
        { "/art/hero.png", "start at the game's folder" },
        { "link", "nothing inside the game's folder" },
        { "", "empty" },
    };
    test_folder folder = test_folder_create();
    char root[300], full[FILE_PATH_SIZE];
    diag err;
    test_folder_write(&folder, "game/art/hero.png", "x");
    test_folder_write(&folder, "secret", "x");
    snprintf(root, sizeof root, "%s/game", folder.path);
    snprintf(full, sizeof full, "%s/link", root);
    assert_int_equal(symlink("../secret", full), 0);
    assert_ok(file_locate(root, "art/hero.png", full, &err), &err);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_false(file_locate(root, cases[i][0], full, &err));
        assert_contains(err.message, cases[i][1]);
    }
    test_folder_destroy(&folder);
}

TEST(a_file_past_the_limit_is_refused_unread)
{
    test_folder folder = test_folder_create();
    arena *memory = arena_create(1 << 20);
    char full[FILE_PATH_SIZE];
    file_data file;
    diag err;
    test_folder_write(&folder, "big", "");
    snprintf(full, sizeof full, "%s/big", folder.path);
    assert_int_equal(truncate(full, FILE_SIZE_LIMIT + 1), 0);
    assert_false(file_read(full, "big", memory, &file, &err));
    assert_contains(err.message, "limit of 128 MB");
    arena_destroy(memory);
    test_folder_destroy(&folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_match_case_and_stay_inside_the_game),
        cmocka_unit_test(a_file_past_the_limit_is_refused_unread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
