// LDtk's projects, in a game.
#include "tests/support/mapping.h"

#include "engine/core/array.h"

#define VALUES                                                                                 \
    "'layers':[{'uid':5,'intGridValues':[{'value':7,'identifier':'wall','color':'#102030'},{'" \
    "value':2,'identifier':null,'color':'#ffffff'}]}],"
#define ONE_TILE(x) \
    LAYER("Ground", "Tiles", "'__tilesetDefUid':1,'gridTiles':[{'px':[0,0],'src':[" x ",0]}]")

TEST(an_entity_stands_on_its_pivot)
{
    studio *s = mapping_create();
    mapping_write(&s->f, "prefabs/hero.json", "{'name':'b','collider':{}}");
    mapping_open(
        s,
        LDTK(
            LEVEL("Cave",
                  LAYER("Things", "Entities",
                        "'__pxTotalOffsetX':2,'entityInstances':[{'__identifier':'Hero','iid':'h','"
                        "__tags':['actor'],'px':[22,40],'__pivot':[0.5,1],'width':16,'height':32},"
                        "{'__identifier':'Sign','iid':'s','px':[40,8],'__pivot':[0,0],'width':16,'"
                        "height':8,'__tile':{'tilesetUid':1,'x':8,'y':0,'w':8,'h':8}}]"))),
        "");
    assert_map(s,
               "b.transform.x, b.transform.y, b.collider.width, physics.raycast(24, 99, 24, 0).y",
               "24 24 16 40");
    assert_map(s, "world.tagged('actor'), world.tagged('Hero'), object('h'), object('s').parent",
               "{<b>} {<b>} <b> <Things>");
    assert_colors(s, "41,8 42,8 57,15 58,15", BLACK " " GREEN " " GREEN " " BLACK);
    studio_destroy(s);
}

TEST(an_entitys_tile_fills_its_box_as_its_definition_says)
{
    static const char *const cases[][2] = {
        { "Stretch", "16 4 {8,0,8,8}" },
        { "FitInside", "4 4 {8,0,8,8}" },
        { "Cover", "16 4 {8,6,8,2}" },
        { "FullSizeCropped", "8 4 {8,4,8,4}" },
        { "FullSizeUncropped", "8 8 {8,0,8,8}" },
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        studio *s = mapping_create();
        char text[1024];
        snprintf(
            text, sizeof text,
            LDTK_WITH(
                "'levels':[" LEVEL(
                    "Cave", ENTITIES("{'iid':'s','defUid':3,'__pivot':[0.5,1],'width':16,'height':"
                                     "4,'__tile':{'tilesetUid':1,'x':8,'y':0,'w':8,'h':8}}")) "]",
                "'entities':[{'uid':3,'tileRenderMode':'%s'}],"),
            cases[i][0]);
        mapping_open(s, text, "");
        assert_map(s,
                   "object('s').sprite.width, object('s').sprite.height, object('s').sprite.source",
                   cases[i][1]);
        studio_destroy(s);
    }
}

TEST(fields_become_properties)
{
    studio *s = mapping_create();
    mapping_write(
        &s->f, "m.json",
        LDTK(LEVEL_WITH("'fieldInstances':[" LDTK_FIELD("music", "FilePath", "'x/../a b.ogg'") "],",
                        "Cave",
                        ENTITIES("{'iid':'d','fieldInstances':[{'__identifier':'to','__value':{'"
                                 "entityIid':'k','levelIid':'Cave'}},"
                                 "{'__identifier':'far','__value':{'entityIid':'x','levelIid':'"
                                 "Hill'}},{'__identifier':'path','__value':[{'cx':1,'cy':2}]},"
                                 "{'__identifier':'icon','__value':{'tilesetUid':1,'x':8,'y':0,'w':"
                                 "8,'h':8}},{'__identifier':'none','__value':null}]},"
                                 "{'iid':'k','fieldInstances':[{'__identifier':'name','__value':'b'"
                                 "}]}")) "," LEVEL("Hill", "")));
    mapping_open(s, NULL, "'map':'m.json#Cave'");
    assert_map(s, "object('d').to, object('d').far, object('d').none, a.map_object.properties",
               "<b> {id=x,map=m.json#Hill} nil {music=a b.ogg}");
    assert_map(s, "object('d').path, object('d').icon",
               "{{col=1,row=2,x=12,y=20}} {image=t.png,source={8,0,8,8}}");
    studio_destroy(s);
}

// clang-format off
#define STACKED_LAYERS                                                                           \
    LAYER("Top", "Tiles", "'layerDefUid':4,'__tilesetDefUid':1,'__pxTotalOffsetX':16,"           \
          "'gridTiles':[{'px':[0,0],'src':[16,0],'t':2},{'px':[8,0],'src':[8,0],'t':1},"         \
          "{'px':[8,0],'src':[0,0],'t':0,'f':3},{'px':[20,8],'src':[24,0],'t':3,'a':0.5}]") ","  \
    LAYER("Walls", "IntGrid", "'layerDefUid':5,'intGridCsv':[7,2,0,0]") ","                      \
    LAYER("Under", "AutoLayer", "'layerDefUid':6,'__tilesetDefUid':1,"                           \
          "'autoLayerTiles':[{'px':[0,4],'src':[8,0],'t':1}]")
// clang-format on

TEST(values_and_tags_collide_and_laid_tiles_stack_until_their_cell_is_changed)
{
    studio *s = mapping_create();
    mapping_open(
        s,
        LDTK_WITH("'levels':[" LEVEL_WITH("'__bgColor':'#000040',", "Cave", STACKED_LAYERS) "]",
                  VALUES),
        "'solid':['Walls:wall','Top:Ice'],'one_way':['Walls:2']");
    assert_colors(s, "4,6 12,4 4,10 12,12", "102030 " WHITE " " GREEN " 000040");
    assert_colors(s, "20,4 24,0 31,7 43,8", BLUE " " RED " " GREEN " 808080");
    assert_map(s,
               "hit(4, 4), hit(4, 12), hit(20, 4), hit(28, 4), layer('Walls').tilemap:tile(1, "
               "0).collision",
               "true false true false one_way");
    assert_map(s,
               "layer('Walls').tilemap:get(0, 0), layer('Top').tilemap:get(0, 0), "
               "a.tilemap:tile(0, 0).properties",
               "7 3 {data=cold}");
    assert_map(s,
               "layer('Top').tilemap:set(1, 0, 4), layer('Top').tilemap:set(0, 0, 0), hit(20, 4)",
               "nil nil false");
    assert_colors(s, "20,4 24,0 31,7", BLACK " " WHITE " " WHITE);
    studio_destroy(s);
}

TEST(a_layer_with_parallax_is_in_its_place_when_the_view_is_centred_on_the_level)
{
    studio *s = mapping_create();
    mapping_open(
        s,
        LDTK_WITH("'levels':[" LEVEL("Cave", LAYER("Far", "Tiles",
                                                   "'layerDefUid':4,'__tilesetDefUid':1,'gridTiles'"
                                                   ":[{'px':[0,0],'src':[8,0]}]")) "]",
                  "'layers':[{'uid':4,'parallaxFactorX':0.25}],"),
        "");
    assert_colors(s, "5,0 6,0 13,7 14,7", BLACK " " GREEN " " GREEN " " BLACK);
    studio_destroy(s);
}

static studio *open_worlds(const char *fields)
{
    studio *s = mapping_create();
    mapping_write(&s->f, "w/Hill.ldtkl", LEVEL("Hill", ONE_TILE("16")));
    mapping_write(
        &s->f, "w.ldtk",
        LDTK_WITH(
            "'levels':[],'worlds':[{'identifier':'Over','worldLayout':'Free','levels':[" LEVEL_WITH(
                "'worldX':8,'worldY':8,'__neighbours':[{'levelIid':'Hill','dir':'e'}],", "Cave",
                ONE_TILE(
                    "8")) ","
                          "{'identifier':'Hill','iid':'Hill','worldX':24,'worldY':4,'pxWid':16,'"
                          "pxHei':16,'layerInstances':null,'externalRelPath':'w/Hill.ldtkl'}]},"
                          "{'identifier':'Under','worldLayout':'LinearVertical','levels':"
                          "[" LEVEL_WITH("'worldX':-1,'worldY':-1,", "Pit", "") "," LEVEL_WITH(
                              "'worldX':-1,'worldY':-1,", "Cave", ONE_TILE("24")) "]}]",
            ""));
    mapping_open(s, NULL, fields);
    return s;
}

TEST(a_path_names_a_level_or_a_world)
{
    studio *s = open_worlds("'map':'w.ldtk#Cave'");
    assert_colors(s, "0,0", GREEN);
    assert_map(s, "a.tilemap.neighbours",
               "{{direction=e,map=w.ldtk#Over/Hill,name=Hill,x=16,y=-4}}");
    assert_map(s,
               "world.spawn({ tilemap = { map = a.tilemap.neighbours[1].map } }).tilemap:get(0, 0)",
               "3");
    studio_destroy(s);
    s = open_worlds("'map':'w.ldtk#Under/Cave'");
    assert_colors(s, "0,0", WHITE);
    studio_destroy(s);
    s = open_worlds("'map':'w.ldtk','solid':['Ground']");
    assert_colors(s, "0,0 8,8 24,4", BLACK " " GREEN " " BLUE);
    assert_map(s, "a.tilemap:list_layers(), a.tilemap.bounds, hit(25, 5)",
               "{<Cave>,<Hill>} {8,4,32,20} true");
    studio_destroy(s);
    s = open_worlds("'map':'w.ldtk#Under'");
    assert_colors(s, "0,15 0,16", BLACK " " WHITE);
    studio_destroy(s);
}

TEST(a_rule_that_no_level_of_a_world_has_is_refused)
{
    fixture f = fixture_create();
    mapping_begin(&f);
    mapping_write(&f, "w.ldtk", LDTK(LEVEL("Pit", "") "," LEVEL("Cave", ONE_TILE("8"))));
    mapping_write(&f, "s.json", "{'entities':[{'tilemap':{'map':'w.ldtk','solid':[^'Grond']}}]}");
    assert_false(fixture_try_load(&f, "'s.json'"));
    assert_fault(&f.err, mapping_marked(), "no layer 'Grond' (did you mean 'Ground'?)");
    fixture_destroy(&f);
}

TEST(what_cannot_be_read_is_refused_in_its_place)
{
    static const mapping_case cases[] = {
        { "w.ldtk", LDTK(LEVEL("Cave", "^" LAYER("Walls", "IntGrid", "'intGrid':[]"))),
          "from before LDtk 0.8" },
        { "w.ldtk", LDTK(LEVEL("Cave", "^" LAYER("Walls", "IntGrid", "'intGridCsv':[0]"))),
          "has 1 values" },
        { "w.ldtk", LDTK(LEVEL("Cave", LAYER("Walls", "IntGrid", "'intGridCsv':[0,^3,0,0]"))),
          "has no value 3" },
        { "w.ldtk", LDTK("{'identifier':'Cave','externalRelPath':^'w/Cave.ldtkl'}"),
          "no file 'w/Cave.ldtkl'" },
        { "w.ldtk", LDTK(LEVEL_WITH("'bgRelPath':^'../sky.png',", "Cave", "")),
          "outside the game's folder" },
        { "w.ldtk", LDTK(LEVEL("Cave", "")), "no level or world 'Cove' (did you mean 'Cave'?)",
          "w.ldtk#Cove" },
        { "Cave.ldtkl", LEVEL("Cave", ""), "name it through its project, as in 'world.ldtk#Cave'" },
    };
    mapping_refuses(ASSET_LEVEL, cases, COUNT_OF(cases));
}

TEST(what_is_read_in_part_is_warned_of_in_its_place)
{
    static const mapping_case cases[] = {
        { "w.ldtk",
          "{'jsonVersion':'1','defs':{'tilesets':[^{'uid':1,'relPath':null,'embedAtlas':'LdtkIcons'"
          "}]},'levels':[" LEVEL("Cave", ONE_TILE("0")) "]}",
          "LDtk's own icons" },
        { "w.ldtk",
          LDTK(LEVEL_WITH("'bgRelPath':'t.png','bgPos':'Repeat','__bgPos':^{'cropRect':[0,0,8,8]},",
                          "Cave", "")),
          "drawn only once" },
        { "w.ldtk",
          LDTK_WITH(
              "'levels':[" LEVEL(
                  "Cave",
                  ENTITIES("{'defUid':3,'width':16,'__tile':^{'tilesetUid':1,'w':8,'h':8}}")) "]",
              "'entities':[{'uid':3,'tileRenderMode':'NineSlice'}],"),
          "is stretched, and not drawn as 'NineSlice'" },
        { "w.ldtk",
          LDTK(LEVEL("Cave", LAYER("Ground", "Tiles",
                                   "'__tilesetDefUid':1,'gridTiles':[^{'src':[64,0]}]"))),
          "not in its image" },
        { "w.ldtk",
          LDTK(LEVEL("Cave", ENTITIES("{'fieldInstances':[" LDTK_FIELD(
                                 "to", "EntityRef", "^{'entityIid':'x','levelIid':'Cave'}") "]}"))),
          "names the entity x, which the project lacks" },
    };
    mapping_warns(ASSET_LEVEL, cases, COUNT_OF(cases));
}

TEST(a_tileset_whose_image_is_refused_is_not_also_said_to_have_none)
{
    fixture f = fixture_create();
    mapping_write(&f, "w.ldtk",
                  "{'jsonVersion':'1','defs':{'tilesets':[{'uid':1,'relPath':^'../t.png'}]},"
                  "'levels':[" LEVEL("Cave", ONE_TILE("0")) "]}");
    assets *cache = mapping_cache(&f);
    assert_false(assets_load(cache, ASSET_LEVEL, "w.ldtk", NOWHERE, &f.err));
    assert_fault(&f.err, mapping_marked(), "outside the game's folder");
    int count;
    assets_notes(cache, &count);
    assert_int_equal(count, 0);
    assets_destroy(cache);
    fixture_destroy(&f);
}

#define OLD_CAVE                                                     \
    LEVEL_WITH("'__neighbours':[{'levelUid':8,'dir':'s'}],", "Cave", \
               ENTITIES("{'iid':'s','__tile':{'tilesetUid':1,'srcRect':[16,0,8,4]}}"))

TEST(a_project_from_before_1_0_has_tiles_as_lists_and_neighbours_by_number)
{
    studio *s = mapping_create();
    mapping_write(&s->f, "m.json",
                  LDTK(OLD_CAVE "," LEVEL_WITH("'uid':8,'worldY':16,", "Pit", "")));
    mapping_open(s, NULL, "'map':'m.json#Cave'");
    assert_map(s, "object('s').sprite.source, a.tilemap.neighbours",
               "{16,0,8,4} {{direction=s,map=m.json#Pit,name=Pit,x=0,y=16}}");
    studio_destroy(s);
}

TEST(a_tile_has_all_of_its_tags)
{
    studio *s = mapping_create();
    mapping_write(
        &s->f, "m.json",
        "{'jsonVersion':'1','defs':{'tilesets':[{'uid':1,'relPath':'t.png','tileGridSize':8,"
        "'enumTags':[{'enumValueId':'Ice','tileIds':[1]},{'enumValueId':'Thin','tileIds':[1]}]}]},"
        "'levels':[" LEVEL("Cave", ONE_TILE("8")) "]}");
    mapping_open(s, NULL, "'map':'m.json'");
    assert_map(s, "a.tilemap:tile(0, 0):has_tag('Ice'), a.tilemap:tile(0, 0):has_tag('Thin')",
               "true true");
    studio_destroy(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_entity_stands_on_its_pivot),
        cmocka_unit_test(an_entitys_tile_fills_its_box_as_its_definition_says),
        cmocka_unit_test(fields_become_properties),
        cmocka_unit_test(values_and_tags_collide_and_laid_tiles_stack_until_their_cell_is_changed),
        cmocka_unit_test(
            a_layer_with_parallax_is_in_its_place_when_the_view_is_centred_on_the_level),
        cmocka_unit_test(a_path_names_a_level_or_a_world),
        cmocka_unit_test(a_rule_that_no_level_of_a_world_has_is_refused),
        cmocka_unit_test(what_cannot_be_read_is_refused_in_its_place),
        cmocka_unit_test(what_is_read_in_part_is_warned_of_in_its_place),
        cmocka_unit_test(a_tileset_whose_image_is_refused_is_not_also_said_to_have_none),
        cmocka_unit_test(a_project_from_before_1_0_has_tiles_as_lists_and_neighbours_by_number),
        cmocka_unit_test(a_tile_has_all_of_its_tags),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
