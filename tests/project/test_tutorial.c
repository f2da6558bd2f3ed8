// Builds the tutorial's game from the page itself, and runs the test that it ends with.
#include "tests/support/test.h"

#include "runtime/commands.h"

TEST(the_tutorial_makes_a_game_that_passes_its_test)
{
    test_folder folder = test_folder_create();
    arena *memory = arena_create(1 << 20);
    file_data page;
    diag err;
    assert_ok(file_read(SOURCE_ROOT "/docs/tutorial.md", "the tutorial", memory, &page, &err),
              &err);
    int files = 0;
    for (const char *fence = page.bytes; (fence = strstr(fence, "\n```")); fence++) {
        // A block that is a file has its name after its language.
        char name[64];
        if (sscanf(fence, "\n```%*[a-z]%*[ ]%63[^\n]", name) == 1) {
            const char *start = strchr(fence + 1, '\n') + 1;
            test_folder_write_bytes(&folder, name, start, (size_t)(strstr(start, "```") - start));
            files++;
        }
    }
    assert_int_equal(files, 6);
    assert_int_equal(command_run(3, (char *[]){ "engine-run", "test", folder.path }), 0);
    arena_destroy(memory);
    test_folder_destroy(&folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tutorial_makes_a_game_that_passes_its_test),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
