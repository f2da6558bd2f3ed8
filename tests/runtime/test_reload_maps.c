// Saving an editor's files as the game runs, and loading a dump of it.
#include "tests/support/mapping.h"

#include "tests/support/shell.h"

#define CAVE                                                                                       \
    TILED(CELLS_WITH(                                                                              \
        "'id':1,", "Ground",                                                                       \
        "2,2,0,0") ",{'id':2,'type':'objectgroup','name':'Things','objects':["                     \
                   "{'id':1,'type':'Foe','name':'b','x':30,'y':30,'properties':[{'name':'speed','" \
                   "type':'int','value':2},{'name':'prey','type':'object','value':3}]},"           \
                   "{'id':2,'type':'Foe','x':40},{'id':3,'name':'sign','gid':3,'x':16,'y':8}]}")

static void write_foe(const fixture *f)
{
    test_folder_write(&f->folder, "foe.lua", "return { speed = 1, rage = 0, prey = false }");
    mapping_write(f, "prefabs/foe.json", "{'scripts':['foe.lua'],'body':{'mass':2}}");
}

static studio *open_cave(void)
{
    studio *s = mapping_create();
    write_foe(&s->f);
    mapping_open(s, CAVE, "'solid':['Ground']");
    assert_map(s,
               "(function() b.rage, b.transform.x = 5, 33; object(2):destroy(); "
               "layer('Ground').tilemap:set(0, 1, 4) end)()",
               "");
    studio_play(s, 1);
    return s;
}

TEST(a_maps_edits_arrive_and_the_games_own_changes_stay)
{
    studio *s = open_cave();
    studio_edit(s, "m.json", "2,2,0,0", "2,0,3,3");
    assert_map(
        s, "a.tilemap:get(1, 0), a.tilemap:get(0, 1), a.tilemap:get(1, 1), hit(12, 4), hit(12, 12)",
        "0 4 3 false true");
    studio_edit(s, "m.json", "'value':2", "'value':7");
    studio_edit(s, "m.json", "'y':30", "'y':20");
    studio_edit(s, "m.json", "{'id':2,'type':'Foe','x':40}",
                "{'id':4,'type':'Foe','name':'new'},{'id':2,'type':'Foe','x':41}");
    assert_map(s, "b.speed, b.rage, b.transform.x, b.transform.y, b.prey, world.tagged('Foe')",
               "7 5 33 20 <sign> {<b>,<new>}");
    studio_edit(s, "m.json", "{'id':4,'type':'Foe','name':'new'},", "");
    studio_edit(s, "m.json", "'gid':3", "'gid':4");
    studio_edit(s, "m.json", "'layers':[",
                "'layers':[" CELLS_WITH("'id':3,", "Sky", "3,3,3,3") ",");
    assert_map(s, "world.tagged('Foe'), a.tilemap:list_layers()",
               "{<b>} {<Sky>,<Ground>,<Things>}");
    assert_colors(s, "4,4 12,4 20,4", GREEN " " BLUE " " WHITE);
    studio_edit(s, "m.json", CELLS_WITH("'id':3,", "Sky", "3,3,3,3") ",", "");
    studio_edit(s, "m.json", "'id':1,'type':'tilelayer'", "'id':1,'offsetx':40,'type':'tilelayer'");
    assert_colors(s, "4,4 44,4 44,12", BLACK " " GREEN " " WHITE);
    assert_map(s, "hit(4, 4), hit(44, 4), layer('Sky'), b.rage", "false true nil 5");
    studio_edit(s, "m.json", "2,0,3,3", "2,0,3");
    assert_contains(s->p.bench.refusal.message, "this data has 3 cells");
    assert_colors(s, "44,4", GREEN);
    studio_destroy(s);
}

TEST(a_tileset_an_image_a_prefab_and_the_rules_reload_under_a_map)
{
    studio *s = open_cave();
    studio_edit(
        s, "t.json", "'t.png'",
        "'t.png','tiles':[{'id':1,'objectgroup':{'objects':[{'y':4,'width':8,'height':4}]}}]");
    assert_map(s, "hit(4, 2), hit(4, 6)", "false true");
    color pixels[8 * 32];
    memset(pixels, 0xff, sizeof pixels);
    fixture_write_image(&s->f, "t.png", 32, 8, pixels);
    studio_play(s, 20);
    assert_colors(s, "4,4 20,4", WHITE " " WHITE);
    studio_edit(s, "s.json", "'solid':['Ground']", "'solid':['Things','Ground:4']");
    assert_map(s, "hit(4, 6), hit(4, 12), hit(20, 4)", "false true true");
    mapping_write(&s->f, "prefabs/foe.json",
                  "{'scripts':['foe.lua'],'body':{'mass':6},'properties':{'speed':9}}");
    studio_play(s, 20);
    assert_map(
        s, "b.body.mass, b.speed, b.rage, b.transform.x, world.tagged('Foe'), a.tilemap:get(0, 1)",
        "6 2 5 33 {<b>} 4");
    studio_edit(s, "prefabs/foe.json", "'speed':9", "");
    studio_edit(s, "foe.lua", "speed = 1", "speed = 8");
    assert_map(s, "b.speed", "2");
    studio_destroy(s);
}

TEST(an_object_that_changes_its_class_is_made_afresh_and_is_still_referred_to)
{
    studio *s = open_cave();
    studio_edit(s, "m.json", "'name':'sign'", "'name':'sign','type':'Foe'");
    assert_map(s,
               "object(3).parent, object(3).speed, b.prey == object(3), "
               "b.map_object.properties.prey == object(3), b.rage",
               "nil 1 true true 5");
    studio_destroy(s);
}

#define SITE(name, x)                   \
    LEVEL_WITH("'worldX':" x ",", name, \
               ENTITIES("{'__identifier':'Foe','iid':'" name "1','px':[1,1]}"))

TEST(the_levels_of_a_world_come_go_and_move)
{
    studio *s = mapping_create();
    write_foe(&s->f);
    mapping_open(s, LDTK(SITE("Cave", "0") "," SITE("Hill", "16")), "");
    assert_map(s, "(function() world.tagged('Foe')[1].rage = 5 end)()", "");
    studio_edit(s, "m.json", SITE("Hill", "16"), SITE("Peak", "32"));
    assert_map(s,
               "a.tilemap:list_layers(), #world.tagged('Foe'), world.tagged('Foe')[2].transform.x",
               "{<Cave>,<Peak>} 2 37");
    studio_edit(s, "m.json", "[1,1]", "[1,3]");
    assert_map(s, "world.tagged('Foe')[1].rage, world.tagged('Foe')[1].transform.y", "5 7");
    studio_edit(s, "m.json", "'worldX':32", "'worldX':48");
    assert_map(s, "#world.tagged('Foe'), world.tagged('Foe')[2].transform.x", "2 53");
    studio_destroy(s);
}

TEST(a_dump_of_a_map_loads_as_the_same_game)
{
    fixture f = fixture_create();
    mapping_begin(&f);
    write_foe(&f);
    mapping_write(&f, "m.json", CAVE);
    mapping_write(
        &f, "w.ldtk",
        LDTK(SITE("Cave", "0") "," LEVEL(
            "Hill", LAYER("Ground", "Tiles",
                          "'__tilesetDefUid':1,'gridTiles':[{'px':[3,0],'src':[8,0]}]"))));
    mapping_write(&f, "t.json",
                  TILESET(",'transparentcolor':'#ffffff','tiles':[{'id':2,'animation':[{'tileid':1,"
                          "'duration':900}]}]"));
    mapping_write(&f, "game.json", "{'start':'s.json'}");
    mapping_write(&f, "s.json",
                  "{'entities':[{'tilemap':{'map':'m.json','solid':['Ground','Things']},'scripts':["
                  "'dig.lua']},"
                  "{'transform':{'y':40},'tilemap':{'map':'w.ldtk'}}]}");
    test_folder_write(&f.folder, "dig.lua",
                      "return { update = function(self) "
                      "self.tilemap:find_layer('Ground').tilemap:set(1, 1, 1) end }");
    shell_expect(&f,
                 "run . --headless --ticks 2 --dump 1.json --screenshot 1.png && "
                 "run . --headless --ticks 0 --scene 1.json --dump 2.json --screenshot 2.png && "
                 "cmp 1.png 2.png && diff 1.json 2.json && tr -d ' \\n' < 2.json | grep -o "
                 "'\"edits\":[^]]*]'",
                 0, "\"edits\":[1,1,16]");
    fixture_destroy(&f);
}

TEST(the_layers_follow_an_edit_of_the_maps_colour_or_collision_layer)
{
    studio *s = open_cave();
    studio_edit(s, "s.json", "'solid'", "'layer':'ground','color':'#808080','solid'");
    assert_map(s, "layer('Ground').tilemap.layer, object(3).sprite.color", "ground #808080");
    assert_colors(s, "4,4", "008000");
    studio_edit(s, "s.json", "'layer':'ground','color':'#808080',", "");
    assert_map(s, "layer('Ground').tilemap.layer, a.tilemap:get(0, 1)", "default 4");
    assert_colors(s, "4,4", GREEN);
    studio_destroy(s);
}

TEST(a_maps_own_properties_reload)
{
    studio *s = open_cave();
    studio_edit(s, "m.json", "'layers'",
                "'properties':[" PROPERTY("boss", "object", "1") "],'layers'");
    assert_map(s, "a.map_object.properties", "{boss=<b>}");
    studio_destroy(s);
}

TEST(a_world_that_is_taken_out_of_its_scene_takes_its_objects_along)
{
    studio *s = mapping_create();
    write_foe(&s->f);
    mapping_open(s, LDTK(SITE("Cave", "0") "," SITE("Hill", "16")), "");
    assert_lua(s, "#world.tagged('Foe')", "2");
    studio_save(s, "s.json", "{'entities':[]}");
    assert_lua(s, "world.count()", "0");
    studio_destroy(s);
}

TEST(a_tilemap_cannot_change_between_rows_and_a_map_as_it_runs)
{
    static const char *const forms[] = { "'map':'m.json'", "'tileset':{},'rows':['.']" };
    for (int i = 0; i < 2; i++) {
        studio *s = mapping_create();
        mapping_write(&s->f, "m.json", TILED(""));
        mapping_open(s, NULL, forms[i]);
        studio_edit(s, "s.json", forms[i], forms[1 - i]);
        assert_contains(s->p.bench.refusal.message, "as it runs: restart the game");
        studio_destroy(s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_maps_edits_arrive_and_the_games_own_changes_stay),
        cmocka_unit_test(a_tileset_an_image_a_prefab_and_the_rules_reload_under_a_map),
        cmocka_unit_test(an_object_that_changes_its_class_is_made_afresh_and_is_still_referred_to),
        cmocka_unit_test(the_levels_of_a_world_come_go_and_move),
        cmocka_unit_test(a_dump_of_a_map_loads_as_the_same_game),
        cmocka_unit_test(the_layers_follow_an_edit_of_the_maps_colour_or_collision_layer),
        cmocka_unit_test(a_maps_own_properties_reload),
        cmocka_unit_test(a_world_that_is_taken_out_of_its_scene_takes_its_objects_along),
        cmocka_unit_test(a_tilemap_cannot_change_between_rows_and_a_map_as_it_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
