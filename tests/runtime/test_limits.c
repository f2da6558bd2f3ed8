// Each limit in the manual, from both sides, in a process that may have 2 GB of address space.
#include "tests/support/shell.h"

// Sanitizers and emulators need that space themselves, and would take minutes over the large cases.
#if defined(IS_INSTRUMENTED) || defined(IS_EMULATED)
#define CAP ""
#define LARGE_CASE skip()
#else
#define CAP "ulimit -v 2097152; "
#define LARGE_CASE (void)0
#endif

#define PLAY CAP "run . --headless --ticks 1"

// It prints this expression, in which `it` is the entity.
static fixture game_with(const char *entity_keys, const char *expression)
{
    fixture f = fixture_create();
    char text[512];
    test_folder_write(&f.folder, "game.json", "{'start':'s.json'}");
    snprintf(text, sizeof text, "{'entities':[{'scripts':['s.lua'],%s}]}", entity_keys);
    test_folder_write(&f.folder, "s.json", text);
    snprintf(text, sizeof text, "return { update = function(it) print('<' .. (%s) .. '>') end }",
             expression);
    test_folder_write(&f.folder, "s.lua", text);
    return f;
}

TEST(a_file_may_have_128_mb)
{
    LARGE_CASE;
    fixture f = game_with("", "data.json('big.json')[1]");
    shell_expect(&f,
                 "{ printf '[7]'; head -c 134217725 /dev/zero | tr '\\0' ' '; } >big.json; " PLAY,
                 0, "<7>");
    shell_expect(&f, "echo >>big.json; " PLAY, 1,
                 "s.lua:1: error: 'big.json' is larger than the limit of 128 MB");
    fixture_destroy(&f);
}

TEST(data_may_be_nested_100_deep)
{
    fixture f = game_with("", "#data.json('deep.json')");
    char text[256] = { 0 };
    memset(memset(text, ']', 200), '[', 100);
    test_folder_write(&f.folder, "deep.json", text);
    shell_expect(&f, PLAY, 0, "<1>");
    memset(memset(text, ']', 202), '[', 101);
    test_folder_write(&f.folder, "deep.json", text);
    shell_expect(&f, PLAY, 1, "deep.json:1:101: error: nesting is deeper than the limit of 100");
    fixture_destroy(&f);
}

// 0.json is empty, and each one after it names the one before: as its prefab, or that of so many
// children.
static void write_prefabs(const fixture *f, int last, int children)
{
    test_folder_write(&f->folder, "0.json", "{}");
    for (int i = 1; i <= last; i++) {
        char name[32], text[512], *end = text;
        end += children ? sprintf(end, "{'children':[") : 0;
        for (int k = 0; k < children || k == 0; k++) {
            end += sprintf(end, "%s{'prefab':'%d.json'}", k ? "," : "", i - 1);
        }
        sprintf(end, "%s", children ? "]}" : "");
        snprintf(name, sizeof name, "%d.json", i);
        test_folder_write(&f->folder, name, text);
    }
}

TEST(a_chain_may_have_100_prefabs)
{
    fixture f = game_with("'prefab':'99.json'", "world.count()");
    write_prefabs(&f, 100, 0);
    shell_expect(&f, PLAY, 0, "<1>");
    shell_expect(&f, "sed -i s/99/100/ s.json; " PLAY, 1,
                 "error: a chain of prefabs is longer than the limit of 100");
    fixture_destroy(&f);
}

TEST(children_may_be_nested_100_deep)
{
    fixture f = game_with("'prefab':'99.json'", "world.count()");
    write_prefabs(&f, 101, 1);
    shell_expect(&f, PLAY, 0, "<100>");
    shell_expect(&f, "sed -i s/99/101/ s.json; " PLAY, 1, "than the limit of 100");
    fixture_destroy(&f);
}

TEST(prefabs_that_multiply_are_refused)
{
    fixture f = game_with("'prefab':'30.json'", "world.count()");
    write_prefabs(&f, 30, 10);
    shell_expect(&f, PLAY, 1, "error: more entities than the limit of 4 million");
    fixture_destroy(&f);
}

// They need more than the usual limit on memory, and so more than the cap.
TEST(a_scene_may_have_4_million_entities)
{
    LARGE_CASE;
    fixture f = game_with("", "0");
    write_prefabs(&f, 6, 10);
    test_folder_write(&f.folder, "s.lua",
                      "return { update = function()\n"
                      "  for level = 6, 0, -1 do\n"
                      "    while world.count() + 10 ^ (level + 1) // 9 <= 4e6 do\n"
                      "      world.spawn(level .. '.json')\n"
                      "    end\n"
                      "  end\n"
                      "  print(world.count())\n"
                      "  world.spawn({})\n"
                      "end }");
    test_folder_write(&f.folder, "game.json",
                      "{'start':'s.json','limits':{'script_seconds':100,'memory_mb':4096}}");
    shell_expect(&f, "run . --headless --ticks 1", 1,
                 "4000000\ns.lua:8: error: more entities than the limit of 4 million");
    fixture_destroy(&f);
}

TEST(an_image_may_have_16384_pixels_a_side)
{
    static const color pixels[16385];
    fixture f = game_with("'sprite':{'image':'a.png'}", "it.sprite.image");
    fixture_write_image(&f, "a.png", 16384, 1, pixels);
    shell_expect(&f, PLAY " --screenshot out.png", 0, "<a.png>");
    fixture_write_image(&f, "a.png", 1, 16385, pixels);
    shell_expect(&f, PLAY, 1, "'a.png': it is 1 by 16385 pixels, past the limit of 16384 a side");
    // A file of a few bytes, whose header claims 4 terabytes.
    shell_expect(
        &f, "printf '\\0\\20\\0\\0\\0\\20\\0\\0' | dd of=a.png bs=1 seek=16 conv=notrunc; " PLAY, 1,
        "1048576 by 1048576 pixels, past the limit");
    fixture_destroy(&f);
}

TEST(a_map_may_have_64_million_cells_and_a_layer_unpacks_no_further)
{
    LARGE_CASE;
#ifndef ENGINE_HAS_ZLIB
    skip();
#endif
    fixture f = game_with("'tilemap':{'map':'m.json'}", "it.tilemap.width * it.tilemap.height");
    test_folder_write(
        &f.folder, "m.json",
        "{'orientation':'orthogonal','width':8000,'height':8000,'tilewidth':8,"
        "'tileheight':8,'tilesets':[],'layers':[{'type':'tilelayer','name':'a',"
        "'width':8000,'height':8000,'encoding':'base64','compression':'gzip','data':'");
    shell_expect(&f,
                 "head -c 256000000 /dev/zero | gzip -1 | base64 -w0 >>m.json;"
                 "echo '\"}]}' >>m.json; " PLAY,
                 0, "<64000000>");
    shell_expect(&f, "sed -i 's/\"width\":8000/\"width\":8001/g' m.json; " PLAY, 1,
                 "past the limit of 64 million cells");
    shell_expect(&f, "sed -i 's/\":800[01]/\":2/g' m.json; " PLAY, 1, "m.json:1:");
    fixture_destroy(&f);
}

TEST(xml_entities_are_not_expanded)
{
#ifndef ENGINE_HAS_EXPAT
    skip();
#endif
    fixture f = game_with("'tilemap':{'map':'m.tmx'}", "0");
    char text[2048], *end = text;
    end += sprintf(end, "<!DOCTYPE map [<!ENTITY e0 'ha'>");
    for (int i = 0; i < 40; i++) {
        end += sprintf(end, "<!ENTITY e%d '&e%d;&e%d;'>", i + 1, i, i);
    }
    sprintf(end, "]><map class='&e40;'/>");
    test_folder_write(&f.folder, "m.tmx", text);
    shell_expect(&f, PLAY, 1, "error: a DOCTYPE with declarations is past the limit");
    fixture_destroy(&f);
}

static fixture greedy_game(void)
{
    fixture f = game_with("", "0");
    test_folder_write(&f.folder, "game.json", "{'start':'s.json','limits':{'script_seconds':100}}");
    test_folder_write(
        &f.folder, "s.lua",
        "return { update = function()\n"
        "  local piece, kept = ('x'):rep(10 << 20), {}\n"
        "  for i = 1, 200 do kept[i] = piece .. i; if i == 99 then print('1000 MB') end end\n"
        "end }");
    return f;
}

TEST(the_simulation_may_have_1_gb)
{
    LARGE_CASE;
    fixture f = greedy_game();
    shell_expect(&f, PLAY, 1,
                 "1000 MB\ns.lua:3: error: the game needs more memory than the limit of 1024 MB");
    fixture_destroy(&f);
}

TEST(a_system_that_allows_less_is_named_as_the_cause)
{
    LARGE_CASE;
    fixture f = greedy_game();
    shell_expect(&f, "ulimit -v 500000; run . --headless --ticks 1", 1,
                 "s.lua:3: error: the game needs more memory than the system's limit allows");
    shell_expect(&f,
                 "{ printf '['; yes 0, | head -n 12000000; echo ']'; } >game.json;"
                 "ulimit -d 300000; run . --headless",
                 1, "game.json: error: this file needs more memory than the system's limit allows");
    fixture_destroy(&f);
}

TEST(snapshots_outlast_growth_under_a_cap)
{
    fixture f = game_with("", "0");
    test_folder_write(&f.folder, "tests/a_test.lua",
                      "test('a', function(t)\n"
                      "  t.snapshot()\n"
                      "  for _ = 1, 2 do\n"
                      "    for _ = 1, 50000 do world.spawn({}) end\n"
                      "    t.restore()\n"
                      "    t.equal(world.count(), 0)\n"
                      "  end\n"
                      "end)");
    shell_expect(&f, CAP "run test .", 0, "1 passed, 0 failed");
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_may_have_128_mb),
        cmocka_unit_test(data_may_be_nested_100_deep),
        cmocka_unit_test(a_chain_may_have_100_prefabs),
        cmocka_unit_test(children_may_be_nested_100_deep),
        cmocka_unit_test(prefabs_that_multiply_are_refused),
        cmocka_unit_test(a_scene_may_have_4_million_entities),
        cmocka_unit_test(an_image_may_have_16384_pixels_a_side),
        cmocka_unit_test(a_map_may_have_64_million_cells_and_a_layer_unpacks_no_further),
        cmocka_unit_test(xml_entities_are_not_expanded),
        cmocka_unit_test(the_simulation_may_have_1_gb),
        cmocka_unit_test(a_system_that_allows_less_is_named_as_the_cause),
        cmocka_unit_test(snapshots_outlast_growth_under_a_cap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
