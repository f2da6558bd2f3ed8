// `engine-run new`.
#include "tests/support/shell.h"

#include <stdlib.h>

#include "engine/core/array.h"
#include "runtime/template.h"

TEST(every_template_makes_a_game_that_runs_and_passes_its_tests)
{
    scratch space = { arena_create(1 << 24) };
    int count;
    const char **paths =
        file_list(SOURCE_ROOT "/runtime", "templates", "/game.json", &space, &count);
    assert_true(count >= 2);
    for (int i = 0; i < count; i++) {
        fixture f = fixture_create();
        const char *name = strchr(paths[i], '/') + 1;
        setenv("NAME", scratch_copy_text(&space, name, strcspn(name, "/")), true);
        shell_expect(&f, "run new made --template \"$NAME\"", 0, " test made\n");
        shell_expect(&f, "run made --headless --ticks 120", 0, "");
        shell_expect(&f, "CI=1 run test made", 0, " passed, 0 failed");
        shell_expect(&f, "cd made && ls .luarc.json .engine/api.lua && ! ls assets/source", 0, "");
        // Each schema that a file names is where it says.
        shell_expect(
            &f,
            "grep -r '^  \"$schema\": \"[.]' made | sed 's|[^/]*: *\"$schema\": \"||; s|\",||' "
            "| xargs ls",
            0, "/.engine/scene.schema.json");
        fixture_destroy(&f);
    }
    arena_destroy(space.memory);
}

TEST(the_title_and_id_come_from_any_name)
{
    static const struct {
        const char *name, *id;
    } cases[] = {
        { "My Game!", "my-game" },
        { "a\"b\\c\n%s $x", "a-b-c-s-x" },
        { ".hidden", "hidden" },
        { "1984", "1984" },
        { "遊び", "game-" },
        { "0123456789012345678901234567890123456789012345678901234567890123456789", "0123" },
    };
    fixture f = fixture_create();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char root[FILE_PATH_SIZE];
        snprintf(root, sizeof root, "%s/deep/%s", f.folder.path, cases[i].name);
        setenv("NAME", cases[i].name, true);
        shell_expect(&f, "run new \"deep/$NAME/\"", 0, "");
        project *made = project_open(&(assets_desc){ root }, &f.err);
        if (!made) {
            fail_msg("%s", f.err.message);
            break;
        }
        assert_string_equal(made->window.title, cases[i].name);
        assert_contains(made->id, cases[i].id);
        project_close(made);
    }
    shell_expect(&f, "mkdir here && cd here && run new . && cat game.json", 0,
                 "\"title\": \"here\"");
    shell_expect(&f, "run new test", 0, " ./test\n");
    fixture_destroy(&f);
}

TEST(a_template_needs_no_id_or_title_and_keeps_its_comments)
{
    const char original[] = "// {\n{ /* é */ \"title\": \"a\\\"\", \"start\": \"s.json\" }";
    scratch space = { arena_create(1 << 24) };
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    template_write("game.json", (file_data){ original, strlen(original) }, "B", &space, out);
    fclose(out);
    assert_string_equal(text, "// {\n{\n  \"$schema\": \"./.engine/game.schema.json\",\n"
                              "  \"id\": \"b\", /* é */ \"title\": \"B\", \"start\": \"s.json\" }");
    free(text);
    arena_destroy(space.memory);
}

TEST(a_clash_is_named_and_nothing_is_written)
{
    fixture f = fixture_create();
    test_folder_write(&f.folder, "a/.engine/sheet.schema.json", "mine");
    test_folder_write(&f.folder, "b/scripts", "mine");
    shell_expect(&f, "run new a", 1, "'a/.engine/sheet.schema.json' already exists");
    shell_expect(&f, "run new b", 1, "'b/scripts' already exists");
    shell_expect(&f, "run new b/scripts", 1, "'b/scripts' already exists");
    shell_expect(&f, "mkdir c && ln -s ../gone c/game.json && run new c", 1,
                 "'c/game.json' already");
    shell_expect(&f, "run new d --template platfromer", 2, "did you mean 'platformer'?");
    shell_expect(&f, "run new ''", 2, "name is empty");
    shell_expect(
        &f, "find . | LC_ALL=C sort | xargs", 0,
        ". ./a ./a/.engine ./a/.engine/sheet.schema.json ./b ./b/scripts ./c ./c/game.json\n");
    shell_expect(&f, "mkdir e && echo mine > e/notes && run new e && cat e/notes", 0, "mine");
    fixture_destroy(&f);
}

TEST(a_failed_write_leaves_no_file_in_the_way)
{
    fixture f = fixture_create();
    shell_expect(&f, "ulimit -f 16 && run new a", 1, "cannot write 'a/.engine/api.lua'");
    shell_expect(&f, "run new a", 0, "");
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_template_makes_a_game_that_runs_and_passes_its_tests),
        cmocka_unit_test(the_title_and_id_come_from_any_name),
        cmocka_unit_test(a_template_needs_no_id_or_title_and_keeps_its_comments),
        cmocka_unit_test(a_clash_is_named_and_nothing_is_written),
        cmocka_unit_test(a_failed_write_leaves_no_file_in_the_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
