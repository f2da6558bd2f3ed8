// The objects of a Tiled map in a game.
#include "tests/support/mapping.h"

#define PLACE(id) "{ object(" #id ").transform.x, object(" #id ").transform.y }"

TEST(a_tile_object_and_a_rectangle_over_one_cell_turn_about_their_own_corners)
{
    studio *s = mapping_create();
    mapping_open(
        s,
        TILED(OBJECTS("Things",
                      "{'id':1,'gid':2,'x':8,'y':16},{'id':2,'x':8,'y':8,'width':8,'height':8},"
                      "{'id':3,'gid':3,'x':40,'y':16,'width':16,'height':8,'rotation':90},"
                      "{'id':4,'x':40,'y':8,'width':16,'height':8,'rotation':90}")),
        "'solid':['Things']");
    assert_map(s, PLACE(1) "," PLACE(2) "," PLACE(3) "," PLACE(4),
               "{12,12} {12,12} {44,24} {36,16}");
    assert_map(s, "#physics.overlap_point(8.5, 15.5), hit(7.5, 12), hit(12, 16.5)",
               "2 false false");
    assert_map(s, "hit(40.5, 16.5), hit(47.5, 31.5), hit(48.5, 24), hit(44, 15.5), hit(44, 32.5)",
               "true true false false false");
    assert_map(s, "hit(32.5, 8.5), hit(39.5, 23.5), hit(31.5, 16), hit(36, 7.5), hit(36, 24.5)",
               "true true false false false");
    assert_colors(s, "8,8 15,15 40,16 47,31 39,16 48,31",
                  GREEN " " GREEN " " BLUE " " BLUE " " BLACK " " BLACK);
    studio_destroy(s);
}

TEST(each_shape_collides_as_itself)
{
    studio *s = mapping_create();
    mapping_open(
        s,
        TILED(OBJECTS("Things", "{'id':1,'width':20,'height':10,'ellipse':true},{'id':2,'x':30,'"
                                "width':10,'height':10,'ellipse':true},"
                                "{'id':3,'x':50,'width':20,'height':10,'capsule':true},{'id':4,'x':"
                                "80,'y':5,'point':true},"
                                "{'id':5,'y':20,'polygon':[{},{'x':10},{'x':2,'y':2},{'y':10}]},"
                                "{'id':6,'x':20,'y':20,'polyline':[{},{'x':10},{'x':20,'y':10}]},"
                                "{'id':7,'x':50,'y':20,'width':4,'height':4,'type':'plank'},{'id':"
                                "8,'x':60,'y':20,'width':4,'height':4,'type':'spike'}")),
        "'solid':['Things'],'one_way':['Things:plank'],'trigger':['*:spike'],'layer':'ground'");
    assert_map(s,
               "#object(1).collider.points // 2, hit(1, 5), hit(2, 1), object(2).collider.radius",
               "24 true false 5");
    assert_map(
        s, "object(3).collider.shape, object(4).collider, object(4).map_object.shape, " PLACE(4),
        "capsule nil point {80,5}");
    assert_map(s, "hit(1, 21), hit(4, 24), object(5).map_object.points, " PLACE(5),
               "true false {0,0,10,0,2,2,0,10} {0,20}");
    assert_map(s,
               "physics.raycast(25, 15, 25, 40).y, physics.raycast(35, 15, 35, 40).y, hit(30, 23)",
               "20 25 false");
    assert_map(s,
               "object(7).collider.one_way, object(8).collider.trigger, object(7).collider.layer",
               "true true ground");
    studio_destroy(s);
}

TEST(objects_of_an_isometric_map_lean_with_its_grid)
{
    studio *s = mapping_create();
    mapping_open(
        s,
        TILED_AS(
            "isometric",
            "'layers':[" OBJECTS(
                "Things",
                "{'id':1,'x':8,'y':8,'width':8,'height':8},{'id':2,'gid':2,'x':40,'y':8}") "]"),
        "'solid':['Things']");
    assert_map(s, PLACE(1) ", hit(11.5, 12), hit(11, 9), " PLACE(2), "{8,12} true false {24,20}");
    studio_destroy(s);
}

TEST(a_hexagonal_map_turns_its_cells_and_its_objects_by_sixths)
{
    studio *s = mapping_create();
    mapping_open(s,
                 TILED_AS("hexagonal", "'layers':[" CELLS("Ground", "805306369,0,0,0") "," OBJECTS(
                                           "Things", "{'id':1,'gid':536870913,'x':16,'y':8}") "]"),
                 "");
    assert_colors(s, "0,0 7,7", RED " " BLACK);
    assert_map(s, PLACE(1) ", math.deg(object(1).transform.rotation)", "{20,4} 60");
    studio_destroy(s);
}

TEST(a_class_finds_its_prefab_and_the_rest_are_plain)
{
    studio *s = mapping_create();
    mapping_write(&s->f, "prefabs/big_coin.json", "{'tags':['snake']}");
    mapping_write(&s->f, "prefabs/bigcoin.json", "{'tags':['unused']}");
    mapping_write(&s->f, "prefabs/oldkey.json", "{'tags':['lower']}");
    mapping_write(&s->f, "prefabs/RedDoor.json", "{'tags':['same']}");
    mapping_write(&s->f, "prefabs/note.json", "{'tags':['unused']}");
    mapping_write(&s->f, "gem.json", "{'tags':['chosen']}");
    mapping_open(
        s,
        TILED("{'type':'objectgroup','name':'Things','offsetx':5,'opacity':0.5,'objects':["
              "{'id':1,'type':'BigCoin','name':'one','x':1},{'id':2,'type':'OldKey'},{'id':3,'"
              "class':'RedDoor'},{'id':4,'type':'Gem'},"
              "{'id':5,'type':'Note','x':1,'properties':[" PROPERTY(
                  "name", "string", "'five'") "]},"
                                              "{'id':6,'width':40,'height':20,'text':{'text':'Hi','"
                                              "color':'#00ff00','pixelsize':22}}]}"),
        "'prefabs':{'Gem':'gem.json','Note':false}");
    assert_map(s,
               "#world.tagged('snake'), #world.tagged('lower'), #world.tagged('same'), "
               "#world.tagged('chosen'), #world.tagged('unused')",
               "1 1 1 1 0");
    assert_map(s, "world.tagged('BigCoin'), object(1).parent, object(1).transform.x",
               "{<one>} nil 6");
    assert_map(s, "world.tagged('Note'), object(5).parent, object(5).transform.world_x",
               "{<five>} <Things> 6");
    assert_map(s,
               "object(5).map_object.class, object(5).map_object.layer, object(5).map_object.map",
               "Note Things <a>");
    assert_map(s, "#a.tilemap:list_objects('Things'), #a.tilemap:list_objects('Other'), object(9)",
               "6 0 nil");
    assert_map(s,
               "(function(e) return e.text.text, e.text.scale, e.text.color, e.parent == object(6) "
               "end)(world.each('text')())",
               "Hi 2 #00ff00 true");
    studio_destroy(s);
}

TEST(a_prefab_takes_the_shape_and_the_picture_that_it_leaves_open)
{
    studio *s = mapping_create();
    mapping_write(&s->f, "prefabs/open.json", "{'collider':{'trigger':true},'sprite':{}}");
    mapping_write(&s->f, "prefabs/own.json", "{'collider':{'width':3},'sprite':{'image':'t.png'}}");
    mapping_open(
        s,
        TILED(OBJECTS("Things",
                      "{'id':1,'type':'Open','width':20,'height':10},{'id':2,'type':'Open','gid':"
                      "2147483650,'width':16,'height':4},"
                      "{'id':3,'type':'Own','gid':1073741826,'width':16,'height':4},"
                      "{'id':4,'type':'Open','y':30,'polyline':[{},{'x':5},{'x':9,'y':4}]}")),
        "");
    assert_map(s, "object(1).collider.width, object(1).collider.trigger, object(1).sprite.height",
               "20 true 10");
    assert_map(s, "object(2).sprite.source, object(2).sprite.width, object(2).sprite.flip_x",
               "{8,0,8,8} 16 true");
    assert_map(s, "object(3).collider.width, object(3).sprite.width, object(3).sprite.flip_y",
               "3 0 true");
    assert_map(s, "physics.overlap_box(7, 32, 1, 1, { triggers = true })[1].collider.trigger",
               "true");
    studio_destroy(s);
}

TEST(properties_set_scripts_and_components)
{
    studio *s = mapping_create();
    test_folder_write(&s->f.folder, "foe.lua",
                      "return { speed = 1, shade = 'grey', cry = 'hey', friend = false }");
    mapping_write(&s->f, "prefabs/foe.json", "{'scripts':['foe.lua'],'body':{},'health':{}}");
    mapping_open(s,
                 TILED(OBJECTS("Things",
                               "{'id':1,'type':'Foe','properties':[{'name':'speed','type':'float','"
                               "value':2.5},{'name':'body_mass','type':'int','value':4},"
                               "{'name':'hp','type':'int','value':9},{'name':'shade','type':'color'"
                               ",'value':''},{'name':'cry','type':'string','value':''},"
                               "{'name':'friend','type':'object','value':2},{'name':'spare','type':"
                               "'bool','value':true}]},"
                               "{'id':2,'name':'b','properties':[{'name':'body.mass','type':'int','"
                               "value':6},{'name':'health','type':'class','value':{'label':'ill'}},"
                               "{'name':'shade','type':'color','value':'#80112233'},{'name':'"
                               "nobody','type':'object','value':0},"
                               "{'name':'all','type':'list','value':[{'type':'object','value':2},{'"
                               "type':'file','value':'art\\\\x.png'}]}]},"
                               "{'id':3,'properties':[{'name':'body_mass','type':'int','value':4},{"
                               "'name':'hp','type':'int','value':9}]}")),
                 "");
    assert_map(s, "object(1).speed, object(1).body.mass, object(1).health.hp, object(1).spare",
               "2.5 4 9 true");
    assert_map(
        s,
        "object(1).shade, object(1).cry, object(1).friend, object(1).map_object.properties.friend",
        "grey hey <b> <b>");
    assert_map(s, "b.body.mass, b.health.label, b.health.hp, b.shade, b.nobody, b.all",
               "6 ill 3 #11223380 nil {<b>,art/x.png}");
    assert_map(s, "object(3).body, object(3).health, object(3).body_mass, object(3).hp",
               "nil nil 4 9");
    studio_edit(s, "s.json", "'m.json',", "'m.json','apply_properties':false");
    assert_map(s, "object(1).speed, b.body, b.map_object.properties.shade", "1 nil #11223380");
    studio_destroy(s);
}

TEST(a_property_that_does_not_suit_its_field_is_refused_in_its_place)
{
    fixture f = fixture_create();
    mapping_begin(&f);
    mapping_write(&f, "m.json",
                  TILED(OBJECTS("Things", "{'properties':[" PROPERTY("body.mass", "string",
                                                                     "^'heavy'") "]}")));
    assert_false(fixture_try_load(&f, "{'entities':[{'tilemap':{'map':'m.json'}}]}"));
    assert_fault(&f.err, mapping_marked(), "body.mass must be a number");
    mapping_write(&f, "loop.json",
                  TILED(OBJECTS("Things", "^{'properties':[" PROPERTY("tilemap.map", "file",
                                                                      "'loop.json'") "]}")));
    assert_false(fixture_try_load(&f, "{'entities':[{'tilemap':{'map':'loop.json'}}]}"));
    assert_fault(&f.err, mapping_marked(), "deeper than the limit");
    fixture_destroy(&f);
}

TEST(class_defaults_give_way_to_the_tile_the_template_and_the_object)
{
    studio *s = mapping_create();
    mapping_write(&s->f, "far.tiled-project",
                  "{'propertyTypes':[{'name':'Foe','members':[{'name':'far','value':'x'}]}]}");
    mapping_write(&s->f, "maps/near.tiled-project",
                  "{'propertyTypes':[{'name':'Foe','members':[{'name':'p','value':'class'},{'name':"
                  "'q','value':'class'},"
                  "{'name':'r','value':'class'},{'name':'s','value':'class'},{'name':'kit','type':'"
                  "class','propertyType':'Kit','value':{'n':2}}]},"
                  "{'name':'Kit','members':[{'name':'n','type':'int','value':1},{'name':'dye','"
                  "type':'color','value':'#ff010203'}]}]}");
    mapping_write(&s->f, "foes.tsj",
                  TILESET(",'objectalignment':'center','tiles':[{'id':2,'type':'Foe','properties':["
                          "{'name':'q','value':'tile'},"
                          "{'name':'r','value':'tile'},{'name':'s','value':'tile'}]}]"));
    mapping_write(
        &s->f, "kinds/foe.tj",
        "{'tileset':{'firstgid':11,'source':'../"
        "foes.tsj'},'object':{'gid':13,'name':'foe','width':16,'height':4,"
        "'properties':[{'name':'r','value':'template'},{'name':'s','value':'template'}]}}");
    mapping_write(&s->f, "maps/m.tmj",
                  "{'orientation':'orthogonal','width':2,'height':2,'tilewidth':8,'tileheight':8,'"
                  "tilesets':[{'firstgid':1,'source':'../t.json'}],"
                  "'layers':[{'type':'objectgroup','objects':[{'id':1,'template':'../kinds/"
                  "foe.tj','name':'','x':20,'y':10,'width':0,'height':0,"
                  "'properties':[{'name':'s','value':'object'}]},{'id':2,'template':'../kinds/"
                  "foe.tj','gid':2,'name':'b','y':30}]}]}");
    mapping_open(s, NULL, "'map':'maps/m.tmj'");
    assert_map(s, "object(1).map_object.properties",
               "{kit={dye=#010203,n=2},p=class,q=tile,r=template,s=object}");
    assert_map(s, "world.tagged('Foe'), " PLACE(1) ", " PLACE(2), "{<foe>} {20,10} {8,28}");
    assert_colors(s, "12,8 27,11 28,11 0,26", BLUE " " BLUE " " BLACK " " GREEN);
    studio_destroy(s);
}

TEST(objects_of_an_oblique_map_lean_with_its_grid)
{
    studio *s = mapping_create();
    mapping_open(
        s,
        TILED_AS("oblique", "'skewx':4,'layers':[" OBJECTS(
                                "Things", "{'id':1,'x':8,'y':8,'width':8,'height':8}") "]"),
        "'solid':['Things']");
    assert_map(s, PLACE(1) ", hit(23, 15.5), hit(13, 15)", "{18,12} true false");
    studio_destroy(s);
}

TEST(in_a_mirrored_map_an_object_turns_the_same_way_with_a_prefab_as_without)
{
    studio *s = mapping_create();
    mapping_write(&s->f, "prefabs/foe.json", "{}");
    mapping_write(
        &s->f, "m.json",
        TILED(OBJECTS("Things",
                      "{'id':1,'x':8,'rotation':30},{'id':2,'x':8,'rotation':30,'type':'Foe'}")));
    mapping_write(
        &s->f, "s.json",
        "{'entities':[{'name':'a','transform':{'scale_x':-1},'tilemap':{'map':'m.json'}}]}");
    studio_open(s);
    assert_map(s, "object(1).transform.world_x, math.deg(object(1).transform.world_rotation)",
               "-8 -30");
    assert_map(s, "object(2).transform.world_x, math.deg(object(2).transform.world_rotation)",
               "-8 -30");
    studio_destroy(s);
}

TEST(a_prefab_with_text_takes_only_the_words)
{
    studio *s = mapping_create();
    mapping_write(&s->f, "prefabs/sign.json", "{'text':{'color':'#ff0000'}}");
    mapping_open(s, TILED(OBJECTS("Things", "{'id':1,'type':'Sign','text':{'text':'Hi'}}")), "");
    assert_map(s, "object(1).text.text, object(1).text.color, object(1):children()",
               "Hi #ff0000 {}");
    studio_destroy(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tile_object_and_a_rectangle_over_one_cell_turn_about_their_own_corners),
        cmocka_unit_test(each_shape_collides_as_itself),
        cmocka_unit_test(objects_of_an_isometric_map_lean_with_its_grid),
        cmocka_unit_test(a_hexagonal_map_turns_its_cells_and_its_objects_by_sixths),
        cmocka_unit_test(a_class_finds_its_prefab_and_the_rest_are_plain),
        cmocka_unit_test(a_prefab_takes_the_shape_and_the_picture_that_it_leaves_open),
        cmocka_unit_test(properties_set_scripts_and_components),
        cmocka_unit_test(a_property_that_does_not_suit_its_field_is_refused_in_its_place),
        cmocka_unit_test(class_defaults_give_way_to_the_tile_the_template_and_the_object),
        cmocka_unit_test(objects_of_an_oblique_map_lean_with_its_grid),
        cmocka_unit_test(in_a_mirrored_map_an_object_turns_the_same_way_with_a_prefab_as_without),
        cmocka_unit_test(a_prefab_with_text_takes_only_the_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
