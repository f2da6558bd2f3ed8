// `engine-run api`. What its output means to a validator and a language server is for `./dev
// types`.
#include "tests/support/shell.h"

TEST(each_format_goes_to_stdout_or_to_files)
{
    fixture f = fixture_create();
    shell_expect(&f, "run api --format lua -o out && run api --format lua | cmp - out/api.lua", 0,
                 "");
    shell_expect(&f, "run api --format markdown | cmp - '" SOURCE_ROOT "/docs/API.md'", 0, "");
    shell_expect(&f, "run api --format markdown -o a/b && ls a/b", 0, "API.md\n");
    shell_expect(&f, "run api --format schema -o s && ls s | xargs", 0,
                 "game.schema.json prefab.schema.json scene.schema.json sheet.schema.json "
                 "tileset.schema.json\n");
    shell_expect(&f,
                 "run api --format schema | grep -cE '^    \"(game|scene|prefab|tileset|sheet)\"'",
                 0, "5\n");
    fixture_destroy(&f);
}

TEST(a_game_adds_its_components_and_layers)
{
    fixture f = fixture_create();
    test_folder_write(&f.folder, "game.json",
                      "{'start':'s.json','collision_layers':['hero'],"
                      "'components':{'health':{'hp':3,'default':{'$ref':1,'type':'array'}}}}");
    shell_expect(&f, "run api . --format lua | grep -A1 'class Component.health'", 0, "hp number");
    shell_expect(&f, "run api . --format lua | grep alias", 0, "Layer \"default\"|\"hero\"\n");
    shell_expect(&f, "run api . --format markdown | grep hp", 0, "| `hp` | number | 3 |");
    shell_expect(&f, "run api . --format schema | grep -A4 '\"hp\"'", 0,
                 "\"default\": {\"$ref\": 1, \"type\": \"array\"}");
    fixture_destroy(&f);
}

TEST(wrong_calls_and_failed_writes_are_reported)
{
    fixture f = fixture_create();
    shell_expect(&f, "run api", 2, "--format lua|schema|markdown");
    shell_expect(&f, "run api --format shema", 2, "did you mean 'schema'?");
    shell_expect(&f, "run api nowhere --format lua", 2, "'nowhere' is not a folder");
    shell_expect(&f, "touch file && run api --format lua -o file", 1,
                 "cannot write 'file/api.lua'");
    shell_expect(&f, "run api --format lua >&-", 1, "cannot write the output");
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_goes_to_stdout_or_to_files),
        cmocka_unit_test(a_game_adds_its_components_and_layers),
        cmocka_unit_test(wrong_calls_and_failed_writes_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
