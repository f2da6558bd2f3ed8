// The layers of a Tiled map in a game: how they look, and what collides.
#include "tests/support/mapping.h"

#include "engine/core/array.h"

#define SLOPE "{'id':0,'objectgroup':{'objects':[{'y':8,'polygon':[{},{'x':8,'y':-4},{'x':8}]}]}}"

TEST(a_slope_looks_and_collides_as_in_the_editor_in_all_eight_flips)
{
    for (unsigned flips = 0; flips < 16; flips++) { // In a cell, and then as an object.
        studio *s = mapping_create();
        char text[512], point[16];
        snprintf(text, sizeof text,
                 flips < 8 ? TILED(CELLS("Ground", "0,0,0,%u"))
                           : TILED(OBJECTS("Ground", "{'gid':%u,'x':8,'y':16}")),
                 flips << 29 | 1);
        mapping_write(&s->f, "t.json", TILESET(",'tiles':[" SLOPE "]"));
        mapping_open(s, text, "'solid':['Ground']");
        for (int i = 0; i < 64; i++) {
            // Undoes the mirrors, and then the swap.
            int x = flips & 4 ? 7 - i % 8 : i % 8, y = flips & 2 ? 7 - i / 8 : i / 8;
            bool inside = (flips & 1 ? x : y) + 0.5 > 8 - ((flips & 1 ? y : x) + 0.5) / 2;
            snprintf(point, sizeof point, "%d,%d", 8 + i % 8, 8 + i / 8);
            snprintf(text, sizeof text, "hit(%d.5, %d.5)", 8 + i % 8, 8 + i / 8);
            assert_colors(s, point, inside ? RED : BLACK);
            assert_map(s, text, inside ? "true" : "false");
        }
        studio_destroy(s);
    }
}

TEST(negative_chunks_lie_where_their_offsets_put_them)
{
    studio *s = mapping_create();
    mapping_open(s,
                 TILED_WITH("'infinite':true,",
                            "{'type':'group','offsetx':100,'layers':[{'type':'tilelayer','name':'"
                            "Ground','offsetx':40,'offsety':20,'chunks':["
                            "{'x':-17,'y':-2,'width':2,'height':1,'data':[2,3]},{'x':4,'y':0,'"
                            "width':1,'height':1,'data':[4]}]}]}"),
                 "'solid':['Ground']");
    assert_colors(s, "3,4 4,4 11,11 12,11 12,12", BLACK " " GREEN " " GREEN " " BLUE " " BLACK);
    assert_map(s, "hit(3.5, 5), hit(4.5, 5), hit(19.5, 11.5), hit(176, 24), hit(100, 10)",
               "false true true true false");
    assert_map(s, "layer('Ground').tilemap:cell_at(13, 5)", "-16 -2");
    assert_map(s, "layer('Ground').tilemap:cell_center(-17, -2)", "8 8");
    assert_map(
        s, "a.tilemap:get(-16, -2), a.tilemap:get(0, 0), a.tilemap:get(99, 0), a.tilemap.first_col",
        "3 0 nil -32");
    studio_destroy(s);
}

TEST(cells_collide_as_their_outlines_in_every_orientation)
{
    // Of the last cell: its centre, a point just inside it, and one in its box but outside it.
    static const struct {
        const char *map;
        vec2 center, inside, outside;
    } cases[] = {
#define LAST "'layers':[" CELLS("Ground", "0,0,0,2") "]"
        { TILED_AS("isometric", LAST), { 8, 12 }, { 11.5, 12 }, { 11, 9 } },
        { TILED_AS("staggered", LAST), { 16, 8 }, { 16, 11.5 }, { 13, 11 } },
        { TILED_AS("staggered", "'staggerindex':'even'," LAST), { 12, 8 }, { 8.5, 8 }, { 9, 5 } },
        { TILED_AS("hexagonal", "'hexsidelength':4," LAST),
          { 16, 10 },
          { 19.5, 8.5 },
          { 19.5, 7 } },
        { TILED_AS("hexagonal", "'hexsidelength':4,'staggeraxis':'x'," LAST),
          { 10, 16 },
          { 8.5, 19.5 },
          { 7, 19.5 } },
        { TILED_AS("oblique", "'skewx':4," LAST), { 18, 12 }, { 23, 15.5 }, { 13, 15 } },
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        studio *s = mapping_create();
        char text[256], expected[64];
        vec2 in = cases[i].inside, out = cases[i].outside;
        mapping_open(s, cases[i].map, "'solid':['Ground']");
        snprintf(expected, sizeof expected, "%g %g", cases[i].center.x, cases[i].center.y);
        assert_map(s, "a.tilemap:cell_center(1, 1)", expected);
        snprintf(text, sizeof text, "hit(%g, %g), hit(%g, %g), a.tilemap:cell_at(%g, %g)", in.x,
                 in.y, out.x, out.y, in.x, in.y);
        assert_map(s, text, "true false 1 1");
        snprintf(text, sizeof text, "physics.raycast(%g, -9, %g, 99).y", cases[i].center.x,
                 cases[i].center.x);
        snprintf(expected, sizeof expected, "%g", cases[i].center.y - 4);
        assert_map(s, text, expected);
        studio_destroy(s);
    }
}

#define CLASSES TILESET(",'tiles':[" SLOPE ",{'id':1,'type':'plank'},{'id':3,'class':'spike'}]")
#define GROUP(more, layers) "{'type':'group'," more "'layers':[" layers "]}"
#define NESTED TILED(GROUP("'name':'All','visible':false,", CELLS("Ground", "1,2,3,4")))

TEST(rules_name_layers_groups_classes_and_numbers)
{
    static const char *const cases[][2] = {
        { "", "none none none none" },
        { "'solid':['Ground']", "solid solid solid solid" },
        { "'trigger':['All']", "trigger trigger trigger trigger" },
        { "'solid':['Ground:plank'],'trigger':['Ground']", "trigger solid trigger trigger" },
        { "'solid':['*'],'one_way':['All:3'],'trigger':['*:spike']",
          "solid solid one_way trigger" },
        { "'shapes':['Ground']", "solid none none none" },
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        studio *s = mapping_create();
        mapping_write(&s->f, "t.json", CLASSES);
        mapping_open(s, NESTED, cases[i][0]);
        assert_map(s,
                   "a.tilemap:tile(0, 0).collision, a.tilemap:tile(1, 0).collision, "
                   "a.tilemap:tile(0, 1).collision, a.tilemap:tile(1, 1).collision",
                   cases[i][1]);
        assert_map(s, "hit(7, 7), hit(1, 1)", i ? "true false" : "false false");
        assert_colors(s, "12,4", BLACK);
        studio_destroy(s);
    }
}

TEST(a_rule_that_names_nothing_is_refused_in_its_place)
{
    static const char *const cases[][2] = {
        { "'solid':[^'Gruond']", "m.json has no layer 'Gruond' (did you mean 'Ground'?)" },
        { "'one_way':[^'Ground:plonk']", "is a 'plonk' (did you mean 'plank'?)" },
        { "'trigger':[^3]", "a list of \"Layer\" or \"Layer:value\"" },
        { "'layers':{^'Roofs':{}}", "has no layer 'Roofs'" },
        { "'layers':^['Ground']", "layers must be an object" },
        { "'prefabs':^['a.json']", "prefabs must be an object" },
        { "'solid':^{'Ground':true}", "solid must be a list" },
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        fixture f = fixture_create();
        char scene[256];
        mapping_begin(&f);
        mapping_write(&f, "t.json", CLASSES);
        mapping_write(&f, "m.json", NESTED);
        snprintf(scene, sizeof scene, "{'entities':[{'tilemap':{'map':'m.json',%s}}]}",
                 cases[i][0]);
        mapping_write(&f, "s.json", scene);
        assert_false(fixture_try_load(&f, "'s.json'"));
        assert_fault(&f.err, mapping_marked(), cases[i][1]);
        fixture_destroy(&f);
    }
}

TEST(a_tiles_properties_make_its_surface)
{
    static const char *const cases[][3] = {
        { "", "{ vx = 20 }", "0 true" },
        { PROPERTY("friction", "float", "0"), "{ vx = 20 }", "20 true" },
        { PROPERTY("surface_speed", "int", "10"), "{}", "10 true" },
        { PROPERTY("restitution", "float", "1"), "{ vy = 200 }", "0 false" },
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        studio *s = mapping_create();
        char text[512];
        snprintf(text, sizeof text, TILESET(",'tiles':[{'id':1,'properties':[%s]}]"), cases[i][0]);
        mapping_write(&s->f, "t.json", text);
        mapping_open(s, TILED(CELLS("Ground", "0,0,2,2")), "'solid':['Ground']");
        snprintf(text, sizeof text,
                 "physics.gravity(0, 500), world.spawn({ name = 'b', body = %s, "
                 "transform = { x = 4, y = 7 }, collider = { width = 6, height = 2 } })",
                 cases[i][1]);
        assert_map(s, text, "0 <b>");
        studio_play(s, 15);
        assert_map(s, "math.floor(b.body.vx + 0.5), b.transform.y > 6.5", cases[i][2]);
        studio_destroy(s);
    }
}

TEST(scripts_read_and_set_cells_and_layers)
{
    studio *s = mapping_create();
    mapping_write(&s->f, "t.json",
                  TILESET(",'tiles':[{'id':2,'type':'Ice','properties':[" PROPERTY("cold", "int",
                                                                                   "9") "]}]"));
    mapping_open(s,
                 TILED_WITH("'properties':[" PROPERTY("music", "file", "'x/../a.ogg'") "],",
                            CELLS("Ground", "2,2,2,0") "," CELLS("Top", "2684354563,0,0,0")),
                 "'solid':['Ground'],'layer':'ground'");
    assert_map(s, "a.tilemap:list_layers(), layer('Top').parent, layer('Ground').tilemap.layer",
               "{<Ground>,<Top>} <a> ground");
    assert_map(s, "a.map_object.properties.music, a.tilemap.bounds", "a.ogg {0,0,16,16}");
    assert_map(
        s, "a.tilemap:get(0, 0), a.tilemap:get(1, 0), a.tilemap:get(1, 1), a.tilemap:tile(1, 1)",
        "3 2 0 nil");
    assert_map(s,
               "(function(t) return t.class, t.properties, t.flip_x, t.flip_y, t.flip_diagonal, "
               "t:has_tag('Ice') end)(a.tilemap:tile(0, 0))",
               "Ice {cold=9} true false true true");
    assert_map(s,
               "layer('Ground').tilemap:set(1, 1, 4), layer('Ground').tilemap:set(1, 0, 0), "
               "hit(12, 12), hit(12, 4)",
               "nil nil true false");
    assert_colors(s, "4,4 12,4 12,12", BLUE " " BLACK " " WHITE);
    assert_contains(mapping_ask(s, "a.tilemap:set(0, 0, 1)"), "set those of a tile layer");
    assert_contains(mapping_ask(s, "layer('Top').tilemap:set(0, 0, 5)"), "no tile number 5");
    assert_contains(mapping_ask(s, "layer('Top').tilemap:set(2, 0, 1)"), "outside this map");
    studio_destroy(s);
}

TEST(layers_are_drawn_around_the_objects_that_have_prefabs)
{
    studio *s = mapping_create();
    mapping_write(&s->f, "prefabs/hero.json", "{'sprite':{'color':'#f00','width':16,'height':16}}");
    // clang-format off
    mapping_open(s,
                 TILED(CELLS("Floor", "2,2,2,2") ","
                       CELLS_WITH("'properties':[" PROPERTY("z", "int", "5") "],",
                                  "Raised", "0,4,0,0") ","
                       OBJECTS("Things", "{'type':'Hero','x':8,'y':8}") ","
                       CELLS("Roofs", "3,0,0,0") ","
                       CELLS("Sunk", "0,0,3,0") ","
                       CELLS("Notes", "4,4,4,4")),
                 "'layers':{'Sunk':{'tilemap':{'z':-1}},'Notes':{'tilemap':{'visible':false}}}");
    // clang-format on
    assert_colors(s, "4,4 12,4 4,12 12,12", BLUE " " WHITE " " RED " " RED);
    assert_map(s, "layer('Floor').tilemap.z * 1024, (layer('Roofs').tilemap.z - 100) * 1024",
               "-6 -3");
    studio_destroy(s);
}

TEST(tints_opacities_and_blends_pass_through_groups)
{
    studio *s = mapping_create();
    mapping_open(
        s,
        TILED_WITH("'backgroundcolor':'#000040',",
                   "{'type':'group','tintcolor':'#ffff00','opacity':0.5,'layers':[" CELLS_WITH(
                       "'tintcolor':'#00ffff','opacity':0.5,", "Faint",
                       "4,0,0,0") "]},"
                                  "{'type':'group','mode':'add','layers':[" CELLS(
                                      "Glow", "0,2,0,0") "]}," CELLS_WITH("'mode':'multiply',",
                                                                          "Shade", "0,0,2,0")),
        "");
    assert_colors(s, "4,4 12,4 4,12 12,12 20,4", "004030 00ff40 " BLACK " 000040 " BLACK);
    studio_destroy(s);
}

TEST(parallax_counts_from_the_centre_of_the_view_and_images_repeat)
{
    studio *s = mapping_create();
    mapping_open(
        s,
        TILED_WITH(
            "'parallaxoriginx':32,'parallaxoriginy':24,",
            "{'type':'group','parallaxx':0.5,'layers':[" CELLS_WITH(
                "'parallaxx':0.5,", "Far",
                "0,2,0,0") "," CELLS("Near", "0,0,0,3") "]},"
                                                        "{'type':'imagelayer','name':'Strip','"
                                                        "image':'t.png','transparentcolor':'#"
                                                        "0000ff','offsety':30,'repeatx':true}"),
        "");
    assert_colors(s, "7,0 8,0 8,8 40,30 48,30 40,38",
                  BLACK " " GREEN " " BLUE " " GREEN " " BLACK " " BLACK);
    assert_map(
        s,
        "layer('Strip').sprite.width, world.spawn({ camera = {}, transform = { x = 40, y = 24 } })",
        "32 <>");
    studio_play(s, 2);
    assert_colors(s, "5,0 6,0 3,8 4,8 32,30", BLACK " " GREEN " " BLACK " " BLUE " " GREEN);
    studio_destroy(s);
}

TEST(animated_tiles_and_their_objects_keep_step_and_a_frame_of_no_length_holds)
{
    studio *s = mapping_create();
    mapping_write(&s->f, "t.json",
                  TILESET(",'tiles':[{'id':0,'animation':[{'tileid':1,'duration':100},{'tileid':2,'"
                          "duration':200}]},"
                          "{'id':1,'animation':[{'tileid':2,'duration':100},{'tileid':3,'duration':"
                          "0},{'tileid':1,'duration':100}]}]"));
    mapping_open(s,
                 TILED(CELLS("Ground", "1,2,0,0") "," OBJECTS(
                     "Things", "{'gid':1,'y':16},{'gid':2,'x':8,'y':16}")),
                 "");
    studio_play(s, 3);
    assert_colors(s, "4,4 4,12 12,4 12,12", GREEN " " GREEN " " BLUE " " BLUE);
    studio_play(s, 12);
    assert_colors(s, "4,4 4,12 12,4 12,12", BLUE " " BLUE " " WHITE " " WHITE);
    studio_play(s, 6);
    assert_colors(s, "4,4 4,12 12,4 12,12", GREEN " " GREEN " " WHITE " " WHITE);
    studio_destroy(s);
}

TEST(a_world_puts_each_map_in_its_place)
{
    studio *s = mapping_create();
    mapping_write(&s->f, "west.tmj", TILED(CELLS("Ground", "2,0,0,0")));
    mapping_write(&s->f, "east.tmj",
                  TILED(OBJECTS("Things", "{'id':1,'type':'Coin','x':1,'y':2}")));
    mapping_write(&s->f, "prefabs/coin.json", "{'name':'b'}");
    mapping_write(
        &s->f, "maps/w.world",
        "{'maps':[{'fileName':'../west.tmj','x':8},{'fileName':'../east.tmj','x':24,'y':-4}]}");
    mapping_open(s, NULL, "'map':'maps/w.world','solid':['Ground']");
    assert_map(s, "a.tilemap:list_layers(), a.tilemap.bounds, hit(4, 4), hit(12, 4)",
               "{<west>,<east>} {8,-4,32,20} false true");
    assert_map(s, "b.transform.x, b.transform.y, layer('east').tilemap:find_object(1)",
               "25 -2 <b>");
    assert_colors(s, "12,4", GREEN);
    studio_destroy(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slope_looks_and_collides_as_in_the_editor_in_all_eight_flips),
        cmocka_unit_test(negative_chunks_lie_where_their_offsets_put_them),
        cmocka_unit_test(cells_collide_as_their_outlines_in_every_orientation),
        cmocka_unit_test(rules_name_layers_groups_classes_and_numbers),
        cmocka_unit_test(a_rule_that_names_nothing_is_refused_in_its_place),
        cmocka_unit_test(a_tiles_properties_make_its_surface),
        cmocka_unit_test(scripts_read_and_set_cells_and_layers),
        cmocka_unit_test(layers_are_drawn_around_the_objects_that_have_prefabs),
        cmocka_unit_test(tints_opacities_and_blends_pass_through_groups),
        cmocka_unit_test(parallax_counts_from_the_centre_of_the_view_and_images_repeat),
        cmocka_unit_test(animated_tiles_and_their_objects_keep_step_and_a_frame_of_no_length_holds),
        cmocka_unit_test(a_world_puts_each_map_in_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
