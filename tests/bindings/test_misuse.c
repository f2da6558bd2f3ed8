// Every declared function and field is given bad values. The calls are made by the Lua in misuse/.
#include "tests/support/shell.h"

#include "bindings/stubs.h"
#include "runtime/display.h"

static const char scene[] =
    "{'gravity':[0,900],'entities':[{'scripts':['driver.lua']},{'transform':{'y':28},'tilemap':"
    "{'tileset':{'tile_size':16,'tiles':{'#':{'collision':'solid'}}},'rows':['#...','....']}}]}";

static void write_stubs(const fixture *f)
{
    char path[FILE_PATH_SIZE];
    diag err;
    snprintf(path, sizeof path, "%s/api.txt", f->folder.path);
    catalog *known = catalog_create(NULL, &err);
    FILE *out = file_create(path, &err);
    assert_ok(known && out, &err);
    stubs_write(known, out);
    assert_ok(file_finish(out, path, &err), &err);
    catalog_destroy(known);
}

static fixture misused_game(void)
{
    fixture f = fixture_create();
    write_stubs(&f);
    fixture_copy(&f, "tests/bindings/misuse", "driver.lua");
    fixture_copy(&f, "tests/bindings/misuse", "declared.lua");
    fixture_copy(&f, "tests/bindings/misuse", "good_values.lua");
    fixture_copy(&f, "tests/bindings/misuse", "bad_values.lua");
    fixture_copy(&f, "tests/bindings/misuse", "names_it.lua");
    fixture_borrow(&f, "beep.wav");
    fixture_borrow(&f, "strip.png");
    test_folder_write(
        &f.folder, "strip.json",
        "{'frames':[{'frame':{'x':0,'y':0,'w':4,'h':4},'duration':20}],"
        "'meta':{'image':'strip.png','frameTags':[{'name':'a','from':0,'to':0}],"
        "'slices':[{'name':'a','keys':[{'frame':0,'bounds':{'x':0,'y':0,'w':1,'h':1}}]}]}}");
    test_folder_write(&f.folder, "machine.lua",
                      "return fsm.define({ initial = 'a', states = { a = { transitions = { { on = "
                      "'a', to = 'a' } } } } })");
    test_folder_write(&f.folder, "plain.frag",
                      "uniform float a; vec4 shade(vec2 uv) { return vec4(a); }");
    assert_ok(fixture_open(&f, "'view':{'width':64,'height':48},'actions':{'go':['key:G']},"),
              &f.err);
    return f;
}

typedef struct trial {
    game *g;
    display screen;
    const value *scene;
} trial;

// A value that is accepted must survive being simulated and painted.
static bool play_one_case(void *context, diag *err)
{
    static const input_frame nothing_held;
    trial *t = context;
    bool ok = game_load(t->g, t->scene, err);
    for (int i = 0; ok && i < 3; i++) {
        ok = game_tick(t->g, &nothing_held, err);
    }
    display_capture(&t->screen, t->g);
    return ok;
}

TEST(a_bad_value_is_refused_by_name_or_does_no_harm)
{
    fixture f = misused_game();
    trial t = { f.g, .scene = test_json(assets_space(f.source->cache), scene) };
    assert_ok(display_open(&t.screen, f.source, RENDERER_CPU, NULL, &f.err), &f.err);
    int cases = 0;
    // How wide an agent may be depends on the map, and so is found only as it moves.
    while (game_guard(f.g, play_one_case, &t, &f.err) || strstr(f.err.message, "a radius of")) {
        cases++;
    }
    assert_ok(strncmp(f.err.message, "0 complaints", 12) == 0, &f.err);
    assert_true(cases > 15000);
    display_close(&t.screen);
    fixture_destroy(&f);
}

TEST(so_is_one_that_is_given_to_a_global_function_or_to_those_of_tests)
{
    fixture f = misused_game();
    fixture_copy(&f, "tests/bindings/misuse", "misuse_test.lua");
    shell_expect(&f,
                 "mkdir tests; mv misuse_test.lua tests; run test . >log; grep -av '^ok' log; "
                 "test $(grep -ac '^ok' log) -gt 900",
                 0, " passed, 0 failed");
    fixture_destroy(&f);
}

TEST(a_fault_in_a_scene_from_a_table_is_placed_at_the_call)
{
    fixture f = fixture_create();
    test_folder_write(
        &f.folder, "s.lua",
        "return { start = function()\nscene.change({ entities = { { sprit = {} } } })\nend }");
    fixture_load(&f, "{'entities':[{'scripts':['s.lua']}]}");
    assert_false(game_tick(f.g, &(input_frame){ 0 }, &f.err));
    assert_fault(&f.err, "s.lua:2:0", "did you mean 'sprite'");
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_value_is_refused_by_name_or_does_no_harm),
        cmocka_unit_test(so_is_one_that_is_given_to_a_global_function_or_to_those_of_tests),
        cmocka_unit_test(a_fault_in_a_scene_from_a_table_is_placed_at_the_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
