#include "tests/support/fixture.h"

#include <stdlib.h>

#include "engine/core/json.h"
#include "engine/ecs/labels.h"
#include "engine/ecs/transform.h"

TEST(faults_in_a_scene_give_the_place_the_cause_and_the_nearest_name)
{
    static const char *const cases[][3] = {
        { "{'body':{'mas':1}}", "2:10", "body has no field 'mas' (did you mean 'mass'?)" },
        { "{'sprit':{}}", "2:2", "(did you mean 'sprite'?)" },
        { "{'vx':1}", "2:2", "it is a field of 'body'" },
        { "{'body':{'mass':0}}", "2:17", "body.mass must be from" },
        { "{'collider':{'width':0}}", "2:22", "collider.width must be above 0, got 0" },
        { "{'collider':{'layer':'foe'}}", "2:22", "collision_layers" },
        { "{'sprite':{'color':'red'}}", "2:20", "must be a colour" },
        { "{'sprite':{'image':'no.png'}}", "2:20", "there is no file 'no.png'" },
        { "{'character':{'on_floor':true}}", "2:15", "read-only" },
        { "{'animation':{}}", "2:14", "needs a 'sheet'" },
        { "{'transform':null}", "2:14", "cannot be removed" },
        { "{'tags':'a'}", "2:9", "tags must be a list" },
        { "{'properties':{'a':1}}", "2:16", "has no script" },
        { "{'name':'door','link':{'to':{'$entity':'dor'}}}", "2:40", "did you mean 'door'?" },
        { "{'link':{'to':{'$entity':1}}}", "2:26", "the number of an entity in this file" },
        { "{'prefab':7}", "2:11", "prefab must be the path of a file" },
        { "{'sprite':{'source':[0,0,-1,1]}}", "2:21", "cannot have a negative width" },
        { "{'tilemap':{}}", "2:12", "needs a 'tileset' for its 'rows', or else a 'map'" },
        { "{'tilemap':{'rows':['#']}}", "2:20", "needs a 'tileset' for its 'rows'" },
        { "{'tilemap':{'tileset':{},'rows':[1]}}", "2:34", "each of tilemap.rows must be" },
        { "{'tilemap':{'tileset':{'size':1}}}", "2:24", "a tileset has no key 'size'" },
        { "{'tilemap':{'tileset':{},'solid':['a']}}", "2:34", "tilemap.solid is for a 'map'" },
        { "7", "2:1", "an entity must be an object" },
    };
    fixture f = fixture_create();
    assert_ok(fixture_open(&f, "'components':{'link':{'to':null}},"), &f.err);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char scene[128], place[32];
        snprintf(scene, sizeof scene, "{'entities':[\n%s]}", cases[i][0]);
        snprintf(place, sizeof place, "test.json:%s", cases[i][1]);
        assert_false(fixture_try_load(&f, scene));
        assert_fault(&f.err, place, cases[i][2]);
    }
    fixture_destroy(&f);
}

TEST(a_prefab_that_inherits_from_itself_shows_the_cycle)
{
    fixture f = fixture_create();
    test_folder_write(&f.folder, "a.json", "{'prefab':'b.json'}");
    test_folder_write(&f.folder, "b.json", "{'children':[{'prefab':'c.json'}]}");
    test_folder_write(&f.folder, "c.json", "{'prefab':'a.json'}");
    assert_false(fixture_try_load(&f, "{'entities':[{'prefab':'a.json'}]}"));
    assert_fault(&f.err, "c.json:1:11", "a.json -> b.json -> c.json -> a.json");
    fixture_destroy(&f);
}

TEST(prefabs_that_go_on_or_multiply_without_end_meet_a_limit)
{
    fixture f = fixture_create();
    for (int i = 0; i < 120; i++) {
        char name[24], text[128];
        snprintf(name, sizeof name, "%d.json", i);
        snprintf(text, sizeof text, "{'children':[{'prefab':'%d.json'},{'prefab':'%d.json'}]}",
                 i + 1, i + 1);
        test_folder_write(&f.folder, name, i < 119 ? text : "{}");
    }
    assert_false(fixture_try_load(&f, "{'entities':[{'prefab':'0.json'}]}"));
    assert_contains(f.err.message, "limit of 100");
    assert_false(fixture_try_load(&f, "{'entities':[{'prefab':'60.json'}]}"));
    assert_fault(&f.err, "test.json:1:14", "limit of 4 million");
    fixture_destroy(&f);
}

static char *dump_text(fixture *f)
{
    enum { ROOM = 8192 };
    char *text = calloc(1, ROOM);
    FILE *out = fmemopen(text, ROOM - 1, "w");
    value scene = game_dump(f->g, &f->g->space);
    json_write(&scene, out);
    fclose(out);
    return text;
}

TEST(a_dump_loads_again_as_the_same_world)
{
    fixture f = fixture_create();
    test_folder_write(&f.folder, "s.lua",
                      "local S = { count = 0, friend = false, fn = false, best = 1/0, v = "
                      "setmetatable({}, {}) }\n"
                      "function S:update() self.count = self.count + 1; self.fn = print\n"
                      "  self.friend = self.friend or world.spawn({ text = { text = 7 } }) end\n"
                      "return S");
    fixture_load(&f, "{'gravity':[0,9],'entities':[{'name':'a','tags':['t'],'scripts':['s.lua'],'"
                     "body':{'vx':0.1},"
                     "'children':[{'collider':{},'tilemap':{'tileset':{'tiles':{'#':{}}},'rows':['#"
                     ".','.#']}}]}]}");
    fixture_step(&f, 7);
    char *first = dump_text(&f);
    assert_contains(first, "\"count\": 7");
    assert_contains(first, "\"friend\": {\"$entity\": 2}");
    assert_true(!strstr(first, "\"best\"") && !strstr(first, "\"v\""));
    fixture_load(&f, first);
    assert_int_equal(f.w->alive_count, 3);
    char *second = dump_text(&f);
    assert_contains(second, "\"friend\": {\"$entity\": 2}");
    assert_memory_equal(first, second, (size_t)(strstr(first, "\"properties\"") - first));
    assert_string_equal(strstr(first, "\"children\""), strstr(second, "\"children\""));
    free(first);
    free(second);
    fixture_destroy(&f);
}

TEST(a_prefab_may_be_written_in_place)
{
    fixture f = fixture_create();
    fixture_load(&f, "{'entities':[{'transform':{'y':3},"
                     "'prefab':{'name':'a','transform':{'x':1,'y':2}}}]}");
    const transform *t = transform_of(f.w, labels_find(f.w, "a"));
    assert_true(t && t->x == 1 && t->y == 3);
    fixture_destroy(&f);
}

TEST(a_tile_that_spawns_its_own_map_meets_a_limit)
{
    fixture f = fixture_create();
    test_folder_write(&f.folder, "t.json", "{'tiles':{'m':{'prefab':'m.json'}}}");
    test_folder_write(&f.folder, "m.json", "{'tilemap':{'tileset':'t.json','rows':['m']}}");
    assert_false(fixture_try_load(&f, "{'entities':[{'prefab':'m.json'}]}"));
    assert_fault(&f.err, "t.json:1:15", "maps spawn maps deeper than the limit of 100");
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faults_in_a_scene_give_the_place_the_cause_and_the_nearest_name),
        cmocka_unit_test(a_prefab_that_inherits_from_itself_shows_the_cycle),
        cmocka_unit_test(prefabs_that_go_on_or_multiply_without_end_meet_a_limit),
        cmocka_unit_test(a_dump_loads_again_as_the_same_world),
        cmocka_unit_test(a_prefab_may_be_written_in_place),
        cmocka_unit_test(a_tile_that_spawns_its_own_map_meets_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
