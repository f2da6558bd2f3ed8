// Navigation over editors' maps, and through reloads, rewinds, dumps and replays.
#include "tests/support/mapping.h"
#include "tests/support/shell.h"

#include <stdio.h>

#include "engine/navigation/agent.h"

// clang-format off
#define MAP_3(orientation, more, layers)                                                          \
    "{'orientation':'" orientation "','width':3,'height':3," more                                 \
    "'tilesets':[{'firstgid':1,'source':'t.json'}],'layers':[" layers "]}"
#define SQUARE_3(layers) MAP_3("orthogonal", "'tilewidth':8,'tileheight':8,", layers)
#define CELLS_3(name, data) "{'type':'tilelayer','name':'" name "','width':3,'height':3,'data':[" data "]}"
#define INT_GRID(data) LAYER("Walls", "IntGrid", "'layerDefUid':5,'intGridCsv':[" data "]")
#define PLACED(x, y, name, data) LEVEL_WITH("'worldX':" x ",'worldY':" y ",", name, INT_GRID(data))
// clang-format on

// Between the centres of two cells of 8 pixels.
#define COST(from, to, options)                                                       \
    "(function(x, y, u, v) return (select(2, nav.path(x * 8 + 4, y * 8 + 4, u * 8 + " \
    "4, v * 8 + 4, { diagonal = false, " options " }))) end)(" from ", " to ")"

TEST(a_tiled_map_has_walls_by_its_rules_and_costs_from_its_top_layer)
{
    studio *s = mapping_create();
    mapping_write(
        &s->f, "t.json",
        TILESET(",'tiles':[{'id':1,'type':'swamp','properties':[" PROPERTY(
            "cost", "int", "2") "]},"
                                "{'id':2,'properties':[" PROPERTY("cost", "float", "1.5") "]}]"));
    mapping_open(s,
                 SQUARE_3(CELLS_3("Floor", "0,2,0, 0,0,0, 0,2,0") "," CELLS_3(
                     "Roads", "0,4,0, 0,0,0, 0,3,0") "," CELLS_3("Walls", "0,0,0, 0,4,0, 0,0,0")),
                 "'solid':['Walls']");
    assert_map(s,
               COST("0, 0", "2, 0", "") "," COST("0, 2", "2, 2", "") "," COST("0, 1", "2, 1", ""),
               "24 20 36");
    assert_map(s, COST("0, 0", "2, 0", "costs = { swamp = false }"), "nil");
    assert_map(s, COST("0, 2", "2, 2", "costs = { ['3'] = 3 }"), "32");
    assert_map(s, COST("0, 0", "2, 0", "map = layer('Walls')"), "16");
    mapping_ask(s, "layer('Walls').tilemap:set(1, 1, 0)");
    assert_map(s, COST("0, 1", "2, 1", ""), "16");
    studio_edit(s, "m.json", "0,0,0, 0,4,0", "4,0,0, 0,4,0");
    assert_map(s, COST("0, 0", "2, 0", ""), "nil");
    studio_edit(s, "s.json", "['Walls']", "['Walls:3']");
    studio_edit(s, "t.json", "'value':2", "'value':3");
    assert_map(s, COST("0, 0", "2, 0", ""), "32");
    studio_destroy(s);
}

TEST(solid_objects_are_walls_until_they_are_destroyed)
{
    static const char *const shapes[] = {
        "'x':9,'y':1,'width':6,'height':14",
        "'x':8,'y':0,'width':8,'height':16,'ellipse':true",
        "'x':12,'y':1,'polygon':[{'x':0,'y':0},{'x':3,'y':14},{'x':-3,'y':14}]",
        "'x':11,'y':2,'polyline':[{'x':0,'y':0},{'x':2,'y':5},{'x':0,'y':11}]",
    };
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        char text[640];
        studio *s = mapping_create();
        snprintf(
            text, sizeof text,
            SQUARE_3(CELLS_3("Floor", "2,2,2, 2,2,2, 2,2,2") "," OBJECTS(
                "Walls", "{'id':1,%s}") "," OBJECTS("Traps",
                                                    "{'id':2,'x':8,'y':16,'width':8,'height':8}")),
            shapes[i]);
        mapping_open(s, text, "'solid':['Walls'],'trigger':['Traps']");
        assert_map(s, COST("0, 0", "2, 0", "") "," COST("0, 0", "2, 0", "map = a"), "48 48");
        mapping_ask(s, "object(1):destroy()");
        assert_map(s, COST("0, 0", "2, 0", ""), "16");
        studio_destroy(s);
    }
}

TEST(a_way_leads_from_level_to_level_of_an_ldtk_world_and_not_through_the_gaps)
{
    studio *s = mapping_create();
    mapping_open(
        s,
        LDTK_WITH("'worldLayout':'Free','levels':[" PLACED("0", "0", "A", "0,0,0,0") "," PLACED(
                      "16", "0", "B", "1,0,0,2") "," PLACED("16", "16", "C", "0,0,0,0") "]",
                  "'layers':[{'uid':5,'intGridValues':[{'value':1,'identifier':'rock'},"
                  "{'value':2,'identifier':'water'}]}],"),
        "'solid':['Walls:rock']");
    assert_map(s, COST("0, 0", "3, 0", "") "," COST("0, 0", "3, 0", "costs = { water = 4 }"),
               "40 64");
    assert_map(s, COST("0, 1", "2, 3", "") "," COST("0, 1", "0, 3", ""), "32 nil");
    studio_destroy(s);
}

TEST(paths_keep_out_of_the_walls_of_isometric_staggered_and_hexagonal_maps)
{
    static const char *const kinds[][2] = {
        { "isometric", "" },
        { "staggered", "'staggeraxis':'y','staggerindex':'odd'," },
        { "hexagonal", "'staggeraxis':'x','staggerindex':'even','hexsidelength':16," },
    };
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        char text[512];
        studio *s = mapping_create();
        snprintf(text, sizeof text,
                 MAP_3("%s", "'tilewidth':32,'tileheight':16,%s",
                       CELLS_3("Walls", "0,%d,0, 0,%d,0, 0,0,0")),
                 kinds[i][0], kinds[i][1], 4, i == 1 ? 0 : 4);
        mapping_open(s, text, "'solid':['Walls']");
        assert_map(s,
                   "(function(x, y, u, v) local p, hits = nav.path(x, y, u, v), 0\n"
                   "for i = 2, #p do hits = hits + #physics.raycast_all(p[i-1].x, p[i-1].y, "
                   "p[i].x, p[i].y) end\n"
                   "return #physics.raycast_all(x, y, u, v), hits end)(a.tilemap:cell_center(0, 0),"
                   "select(2, a.tilemap:cell_center(0, 0)), a.tilemap:cell_center(2, 0))",
                   "1 0");
        studio_destroy(s);
    }
}

#define CHASE                                                                                      \
    "{'entities':[{'name':'b','transform':{'x':8,'y':40}},"                                        \
    "{'tilemap':{'tileset':{'tiles':{'#':{'collision':'solid'}}},'rows':['....','###.','....']}}," \
    "{'name':'a','transform':{'x':8,'y':8},'agent':{'target':{'$entity':'b'},'costs':{'.':2}}},"   \
    "{'transform':{'x':8,'y':8},'agent':{'target':{'$entity':'b'}}},"                              \
    "{'transform':{'x':8,'y':8},'agent':{'destination':[8,40]}}]}"

TEST(an_agent_is_rewound_exactly_and_takes_the_way_that_a_reload_opens)
{
    char before[128];
    studio *s = studio_create();
    test_folder_write(&s->f.folder, "s.json", CHASE);
    studio_open(s);
    studio_play(s, 10);
    snprintf(before, sizeof before, "%s",
             studio_ask(s, "a.transform.x, a.transform.y, a.agent.vx"));
    studio_play(s, 5);
    studio_tap(s, SDL_SCANCODE_F5);
    for (int i = 0; i < 5; i++) {
        studio_tap(s, SDL_SCANCODE_F6);
    }
    assert_lua(s, "a.transform.x, a.transform.y, a.agent.vx", before);
    studio_edit(s, "s.json", "###.", "..#.");
    studio_tap(s, SDL_SCANCODE_F5);
    studio_play(s, 10);
    assert_lua(s, "a.agent.vy > 30, a.transform.x < 24", "true true");
    studio_destroy(s);
}

TEST(agents_are_replayed_and_a_dump_of_them_carries_on)
{
    fixture f = shell_game("");
    test_folder_write(&f.folder, "chase.json", CHASE);
    shell_expect(&f,
                 "run . --scene chase.json --headless --ticks 40 --record r --dump d.json &&"
                 "run . --headless --replay r && grep -c '\"$entity\": \"b\"' d.json",
                 0, "2");
    assert_ok(fixture_open(&f, "") && game_load(f.g, &VALUE_OF_TEXT("d.json"), &f.err), &f.err);
    fixture_step(&f, 200);
    world *w = game_top(f.g)->w;
    const pool *agents = world_pool(w, &agent_type);
    assert_int_equal(agents->count, 3);
    for (int i = 0; i < agents->count; i++) {
        assert_near(transform_world(w, agents->entities[i])->x, 8, 17);
        assert_near(transform_world(w, agents->entities[i])->y, 40, 4.1);
    }
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tiled_map_has_walls_by_its_rules_and_costs_from_its_top_layer),
        cmocka_unit_test(solid_objects_are_walls_until_they_are_destroyed),
        cmocka_unit_test(a_way_leads_from_level_to_level_of_an_ldtk_world_and_not_through_the_gaps),
        cmocka_unit_test(paths_keep_out_of_the_walls_of_isometric_staggered_and_hexagonal_maps),
        cmocka_unit_test(an_agent_is_rewound_exactly_and_takes_the_way_that_a_reload_opens),
        cmocka_unit_test(agents_are_replayed_and_a_dump_of_them_carries_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
