// Reading Tiled's files.
#include "tests/support/mapping.h"

#include "engine/core/array.h"

// The cells 1, 0, 3 mirrored left-right, and 4.
#define PLAIN "AQAAAAAAAAADAACABAAAAA=="
#define ZLIB "eJxjZIAAZgaGBhYgDQACyACJ"
#define GZIP "H4sIAAAAAAACA2NkgABmBoYGFiANAOL62PIQAAAA"
#define ZSTD "KLUv/SAQgQAAAQAAAAAAAAADAACABAAAAA=="
#define PACKED_JSON(how, text)                                                               \
    TILED("{'type':'tilelayer','width':2,'height':2,'encoding':'base64','compression':'" how \
          "','data':^'" text "'}")
#define XML_CELLS(how, data) \
    TMX("<layer width='2' height='2'>^<data " how ">" data "</data></layer>")
#define PACKED_XML(how, text) XML_CELLS("encoding='base64' compression='" how "'", "\n  " text "\n")

static void check_cells(const char *text)
{
    static const uint32_t expected[] = { 1 << CELL_SHIFT, 0, 3 << CELL_SHIFT | CELL_FLIP_X,
                                         4 << CELL_SHIFT };
    fixture f = fixture_create();
    mapping_begin(&f);
    mapping_write(&f, "m.map", text);
    assets *cache = mapping_cache(&f);
    const level_map *loaded = mapping_load(cache, ASSET_LEVEL, "m.map");
    assert_memory_equal(loaded->items[0].grid->cells, expected, sizeof expected);
    assets_destroy(cache);
    fixture_destroy(&f);
}

TEST(every_encoding_gives_the_same_cells_or_names_the_library_that_it_needs)
{
    check_cells(TILED(CELLS("Ground", "1,0,2147483651,'4'")));
    check_cells(PACKED_JSON("", PLAIN));
#ifdef ENGINE_HAS_ZLIB
    check_cells(PACKED_JSON("zlib", ZLIB));
    check_cells(PACKED_JSON("gzip", GZIP));
    mapping_refuses(ASSET_LEVEL,
                    &(mapping_case){ "m.tmj", PACKED_JSON("zlib", PLAIN), "is damaged" }, 1);
#else
    mapping_refuses(ASSET_LEVEL,
                    &(mapping_case){ "m.tmj", PACKED_JSON("gzip", GZIP), "without zlib" }, 1);
#endif
#ifdef ENGINE_HAS_ZSTD
    check_cells(PACKED_JSON("zstd", ZSTD));
    mapping_refuses(ASSET_LEVEL,
                    &(mapping_case){ "m.tmj", PACKED_JSON("zstd", PLAIN), "is damaged" }, 1);
#else
    mapping_refuses(ASSET_LEVEL,
                    &(mapping_case){ "m.tmj", PACKED_JSON("zstd", ZSTD), "without zstd" }, 1);
#endif
#ifdef ENGINE_HAS_EXPAT
    check_cells(XML_CELLS("encoding='csv'", "\n1,0,\n2147483651,4\n"));
    check_cells(XML_CELLS("", "<tile gid='1'/><tile/><tile gid='2147483651'/><tile gid='4'/>"));
    check_cells(PACKED_XML("", PLAIN));
#endif
#if defined(ENGINE_HAS_EXPAT) && defined(ENGINE_HAS_ZLIB) && defined(ENGINE_HAS_ZSTD)
    check_cells(PACKED_XML("zlib", ZLIB));
    check_cells(PACKED_XML("gzip", GZIP));
    check_cells(PACKED_XML("zstd", ZSTD));
#endif
}

#ifdef ENGINE_HAS_EXPAT
static const char xml_twin[] =
    "<?xml version='1.0' encoding='UTF-8'?><!DOCTYPE map SYSTEM 'map.dtd'><!-- a note -->"
    "<map orientation='orthogonal' width='2' height='2' tilewidth='8' tileheight='8' infinite='1'>"
    "<tileset firstgid='1' source='t.tsx'/><group id='1' name='A&amp;&#233;' offsetx='1.5' "
    "opacity='0.5'>"
    "<layer id='2' visible='0'><data encoding='csv'><chunk x='-2' y='-1' width='2' "
    "height='1'>2,1</chunk></data></layer>"
    "<objectgroup id='3'><object id='1' x='1' y='2' type='Door'><polygon points='0,0 4,0 "
    "0,-4.5'/><properties>"
    "<property name='note'>two\nlines</property><property name='to' type='object' value='2'/>"
    "<property name='gear' type='class'><properties><property name='on' type='bool' "
    "value='true'/></properties></property>"
    "<property name='all' type='list'><item type='int' value='7'/><item type='list'><item "
    "value='x'/></item></property>"
    "</properties></object><object id='2' y='9' template='o.tx'/><object id='3' y='10' width='4' "
    "height='6'><ellipse/></object>"
    "</objectgroup></group><imagelayer id='4' repeatx='1'><image source='t.png' "
    "trans='00ff00'/></imagelayer></map>";

static const char json_twin[] =
    "{'orientation':'orthogonal','width':2,'height':2,'tilewidth':8,'tileheight':8,'infinite':true,"
    "'tilesets':[{'firstgid':1,'source':'t.json'}],'layers':[{'type':'group','id':1,'name':'A&"
    "\xc3\xa9','offsetx':1.5,'opacity':0.5,'layers':["
    "{'type':'tilelayer','id':2,'visible':false,'chunks':[{'x':-2,'y':-1,'width':2,'height':1,'"
    "data':[2,1]}]},"
    "{'type':'objectgroup','id':3,'objects':[{'id':1,'x':1,'y':2,'class':'Door','polygon':[{'x':0,'"
    "y':0},{'x':4,'y':0},{'x':0,'y':-4.5}],"
    "'properties':[{'name':'note','value':'two\\nlines'},{'name':'to','type':'object','value':2},"
    "{'name':'gear','type':'class','value':{'on':true}},"
    "{'name':'all','type':'list','value':[{'type':'int','value':7},{'type':'list','value':[{'value'"
    ":'x'}]}]}]},"
    "{'id':2,'y':9,'template':'o.tj'},{'id':3,'y':10,'width':4,'height':6,'ellipse':true}]}]},"
    "{'type':'imagelayer','id':4,'repeatx':true,'image':'t.png','transparentcolor':'#00ff00'}]}";

static void check_twin_items(const level_item *a, const level_item *b)
{
    assert_string_equal(a->id, b->id);
    assert_string_equal(a->name ? a->name : "", b->name ? b->name : "");
    assert_string_equal(a->class ? a->class : "", b->class ? b->class : "");
    assert_true(a->kind == b->kind && a->parent == b->parent && a->shape == b->shape);
    assert_true(a->position.x == b->position.x && a->position.y == b->position.y);
    assert_true(a->alpha == b->alpha && a->visible == b->visible);
    assert_true(a->picture.image == b->picture.image && a->picture.repeat_x == b->picture.repeat_x);
    assert_true(a->outline_count == b->outline_count && a->points.count == b->points.count);
    assert_true(value_equal(&a->properties, &b->properties));
}

TEST(xml_and_json_twins_are_the_same_map)
{
    fixture f = fixture_create();
    mapping_begin(&f);
    mapping_write(&f, "m.tmx", xml_twin);
    mapping_write(&f, "m.tmj", json_twin);
    mapping_write(
        &f, "t.tsx",
        "<tileset tilewidth='8' tileheight='8'><tileoffset x='1' y='2'/><image source='t.png'/>"
        "<tile id='1' type='Ice'><objectgroup><object width='4' height='4'/></objectgroup>"
        "<animation><frame tileid='2' duration='50'/></animation></tile></tileset>");
    mapping_write(&f, "t.json",
                  TILESET(",'tileoffset':{'x':1,'y':2},'tiles':[{'id':1,'type':'Ice','objectgroup':"
                          "{'objects':[{'width':4,'height':4}]},"
                          "'animation':[{'tileid':2,'duration':50}]}]"));
    mapping_write(&f, "o.tx",
                  "<template><tileset firstgid='5' source='t.json'/><object gid='6'/></template>");
    mapping_write(&f, "o.tj", "{'tileset':{'firstgid':1,'source':'t.tsx'},'object':{'gid':2}}");
    assets *cache = mapping_cache(&f);
    const level_map *twins[] = { mapping_load(cache, ASSET_LEVEL, "m.tmx"),
                                 mapping_load(cache, ASSET_LEVEL, "m.tmj") };
    for (int i = 0; i < 2; i++) {
        const level_grid *grid = twins[i]->items[1].grid;
        const level_tile *ice = level_tile_of(grid->palette, grid->cells[0]);
        assert_int_equal(twins[i]->item_count, 7);
        assert_int_equal(twins[i]->items[3].properties.count, 4);
        assert_string_equal(twins[i]->items[4].class, "Ice");
        assert_true(grid->first_col == -2 && grid->first_row == -1 && grid->width == 2);
        assert_true(ice->piece_count == 1 && ice->frames[0].seconds == 0.05 && ice->offset.y == 2);
    }
    for (int i = 0; i < 7; i++) {
        check_twin_items(&twins[0]->items[i], &twins[1]->items[i]);
    }
    assets_destroy(cache);
    fixture_destroy(&f);
}

TEST(faults_in_xml_are_named_in_their_places)
{
    static const mapping_case cases[] = {
        { "m.tmx", "<!DOCTYPE map ^[<!ENTITY a 'b'>]>" TMX(""), "a DOCTYPE with declarations" },
        { "m.tmx", TMX("<layer></^group>"), "this XML is faulty: mismatched tag" },
        { "m.tmx", TMX("<layer name=^\xe2\x80\x9cx\xe2\x80\x9d/>"), "XML needs plain quotes" },
        { "m.tmx",
          TMX("^<imagelayer><image format='png'><data "
              "encoding='base64'>AA==</data></image></imagelayer>"),
          "keep it in a file of its own" },
        { "m.tmx", XML_CELLS("encoding='csv'", "1,2,x,4"), "cell 3 of this data is not a number" },
        { "m.tmx", TMX("<objectgroup><object>^<polygon points='0,0 1'/></object></objectgroup>"),
          "points must be written as" },
        { "m.tmx", TMX("^<layer width='two' height='2'/>"), "width must be a number" },
    };
    mapping_refuses(ASSET_LEVEL, cases, COUNT_OF(cases));
    char deep[4 * VALUE_MAX_DEPTH], *end = deep;
    for (int i = 0; i < VALUE_MAX_DEPTH; i++) {
        end = stpcpy(end, "<a>");
    }
    stpcpy(end, "^<a/>");
    mapping_refuses(ASSET_LEVEL, &(mapping_case){ "m.tmx", deep, "nested deeper than the limit" },
                    1);
}
#else
TEST(xml_names_the_library_that_it_needs)
{
    fixture f = fixture_create();
    mapping_write(&f, "m.tmx", TMX(""));
    assets *cache = mapping_cache(&f);
    assert_false(assets_load(cache, ASSET_LEVEL, "m.tmx", NOWHERE, &f.err));
    assert_fault(&f.err, "m.tmx:0:0", "built without expat");
    assets_destroy(cache);
    fixture_destroy(&f);
}
#endif

TEST(what_cannot_be_read_is_refused_in_its_place)
{
    static const mapping_case cases[] = {
        { "t.json", "{'tilewidth':8,'tileheight':8,'image':^'gone.png'}", "no file 'gone.png'",
          "m.json" },
        { "t.json", "{'tilewidth':8,'tileheight':8,'image':^'../t.png'}",
          "outside the game's folder", "m.json" },
        { "t.json", "{'tilewidth':8,'tileheight':8,'image':^'C:\\\\art\\\\t.png'}",
          "outside the game's folder", "m.json" },
        { "t.json", "{'tilewidth':8,'tiles':[^{'id':1048575,'image':'t.png'}]}",
          "past the limit of 1048576", "m.json" },
        { "m.json", TILED(OBJECTS("Things", "{'template':^'t.json'}")), "is not a template" },
        { "m.json", TILED_AS("orthogonal", "'renderorder':^'sideways'"), "renderorder" },
        { "m.json", TILED("{'type':'tilelayer','width':2,'height':2,'data':^[1,2,3]}"),
          "has 3 cells, where its width and height make 4" },
        { "m.json", TILED(CELLS("Ground", "1,2,3,^-4")), "-4 is not a tile's gid" },
        { "m.json", PACKED_JSON("", "AQ*A"), "is not base64" },
        { "m.json", PACKED_JSON("", "AQAA"), "is not the 16 bytes" },
        { "m.json", TILED(CELLS_WITH("'tintcolor':^'red',", "Ground", "0,0,0,0")), "#rrggbb" },
        { "m.json", TILED("^{'type':'tilelayer','width':9000,'height':9000}"),
          "limit of 64 million cells" },
        { "m.json",
          TILED_WITH("'infinite':true,", "^{'type':'tilelayer','chunks':[{'x':-9000,'width':1,'"
                                         "height':1},{'y':9000,'width':1,'height':1}]}"),
          "limit of 64 million cells" },
        { "m.json", TILED("{'type':'tilelayer','width':2,'height':2,'chunks':^[{}]}"),
          "only the layers of an infinite map have chunks" },
        { "m.json",
          TILED_WITH("'infinite':true,",
                     "{'type':'tilelayer','chunks':^[{'width':9000,'height':9000}]}"),
          "these chunks are past the limit" },
        { "m.json", "^" TILED_AS("oblique", "'skewx':8,'skewy':8"), "cells have no area" },
        { "m.json",
          "{'orientation':'orthogonal','width':2,'height':2,'tilewidth':8,'tileheight':8,"
          "'object':{'gid':^1},'layers':[" OBJECTS("Things", "{'template':'m.json'}") "]}",
          "has a gid, and no tileset" },
        { "w.world", "{'type':'world','patterns':^[{'regexp':'x'}]}", "list its maps one by one" },
        { "w.world", "{'maps':[^{'fileName':'w.world'}]}", "a world cannot hold another" },
        { "other.json", "{}", "is not a Tiled map or world, or an LDtk project" },
        { "other.json", "{}", "has no levels to name", "m.json#Cave" },
    };
    mapping_refuses(ASSET_LEVEL, cases, COUNT_OF(cases));
}

TEST(what_is_read_in_part_is_warned_of_in_its_place)
{
    static const mapping_case cases[] = {
        { "m.json", TILED(OBJECTS("Things", "{'text':^{'text':'a','bold':true}},{'text':{}}")),
          "built-in font" },
        { "m.json", TILED("^" CELLS_WITH("'mode':'screen',", "Ground", "0,0,0,0")),
          "'screen' is drawn as 'normal'" },
        { "m.json", TILED(CELLS_WITH("'tintcolor':^'123456',", "Ground", "0,0,0,0")),
          "lacks its '#'" },
        { "m.json", TILED(CELLS("Ground", "1,^5,6,0")), "no tileset has the gid 5" },
        { "m.json", TILED_WITH("'properties':[" PROPERTY("to", "object", "^7") "],", ""),
          "names object 7, which the map lacks" },
        { "t.json",
          TILESET(",'tiles':[{'id':0,'objectgroup':{'objects':[^{'polygon':[{},{'x':8,'y':8},{'x':"
                  "8},{'y':8}]}]}}]"),
          "crosses itself", "m.json" },
        { "t.json", TILESET(",'tiles':[{'id':0,'animation':[^{'tileid':9}]}]"),
          "this frame names no tile", "m.json" },
        { "a.tiled-project", "{'objectTypesFile':^'types.xml'}", "an object types file is not read",
          "m.json" },
    };
    mapping_warns(ASSET_LEVEL, cases, COUNT_OF(cases));
}

TEST(a_tileset_that_has_grown_into_the_next_keeps_its_animations)
{
    fixture f = fixture_create();
    mapping_begin(&f);
    mapping_write(&f, "t.json",
                  TILESET(",'tiles':[{'id':0,'animation':[{'tileid':3,'duration':9}]}]"));
    mapping_write(
        &f, "m.json",
        "{'orientation':'orthogonal','width':2,'height':2,'tilewidth':8,'tileheight':8,'tilesets':["
        "{'firstgid':1,'source':'t.json'},"
        "{'firstgid':3,'tilewidth':8,'tiles':[{'id':5,'image':'t.png','x':8,'width':3}]}]}");
    assets *cache = mapping_cache(&f);
    const level_palette *palette =
        ((const level_map *)mapping_load(cache, ASSET_LEVEL, "m.json"))->palette;
    assert_near(level_tile_frame(palette->tiles[1], 0)->source.x, 24, 0);
    assert_null(palette->tiles[4]);
    assert_near(palette->tiles[8]->source.width, 3, 0);
    assets_destroy(cache);
    fixture_destroy(&f);
}

// The sizes are tmxrasterizer's.
TEST(the_canvas_is_the_one_that_tiled_exports)
{
    static const struct {
        const char *members;
        rect canvas;
    } cases[] = {
        { "'orthogonal','width':3,'height':2,'layers':[{'type':'imagelayer','offsetx':-2.5,'"
          "offsety':1.25}]",
          { -3, 0, 39, 18 } },
        { "'isometric','width':3,'height':2", { 0, 0, 30, 20 } },
        { "'staggered','width':3,'height':2", { 0, 0, 42, 12 } },
        { "'staggered','width':3,'height':1", { 0, 0, 36, 8 } },
        { "'hexagonal','width':1,'height':2,'staggeraxis':'x','hexsidelength':4",
          { 0, 0, 12, 16 } },
        { "'hexagonal','width':3,'height':2,'hexsidelength':3", { 0, 0, 42, 12 } },
    };
    fixture f = fixture_create();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, "{'tilewidth':12,'tileheight':8,'orientation':%s}",
                 cases[i].members);
        mapping_write(&f, "m.json", text);
        assets *cache = mapping_cache(&f);
        rect canvas = ((const level_map *)mapping_load(cache, ASSET_LEVEL, "m.json"))->canvas;
        assert_true(canvas.x == cases[i].canvas.x && canvas.y == cases[i].canvas.y);
        assert_near(canvas.width, cases[i].canvas.width, 0);
        assert_near(canvas.height, cases[i].canvas.height, 0);
        assets_destroy(cache);
    }
    fixture_destroy(&f);
}

TEST(json_from_before_1_2_has_its_tiles_by_id_and_its_types_apart)
{
    fixture f = fixture_create();
    mapping_begin(&f);
    mapping_write(&f, "t.json",
                  TILESET(",'tiles':{'1':{'type':'Ice'}},"
                          "'tileproperties':{'1':{'friction':'0.25'},'2':{'note':'7'}},"
                          "'tilepropertytypes':{'1':{'friction':'float'}}"));
    mapping_write(&f, "m.json",
                  TILED_WITH("'properties':{'dye':'#80112233'},'propertytypes':{'dye':'color'},",
                             CELLS_WITH("'visible':0,", "Ground", "1,2,3,4")));
    assets *cache = mapping_cache(&f);
    const level_map *loaded = mapping_load(cache, ASSET_LEVEL, "m.json");
    const level_tile *const *tiles = loaded->palette->tiles;
    assert_string_equal(value_get(&loaded->properties, "dye")->text, "#11223380");
    assert_false(loaded->items[0].visible);
    assert_string_equal(tiles[2]->class, "Ice");
    assert_near(tiles[2]->friction, 0.25, 0);
    assert_string_equal(value_get(&tiles[3]->properties, "note")->text, "7");
    assets_destroy(cache);
    fixture_destroy(&f);
}

TEST(a_class_that_holds_itself_is_refused)
{
    fixture f = fixture_create();
    mapping_begin(&f);
    mapping_write(&f, "m.json", TILED_WITH("'class':'Box',", ""));
    mapping_write(&f, "a.tiled-project",
                  "{'propertyTypes':[{'name':'Box','members':["
                  "^{'name':'inner','type':'class','propertyType':'Box'}]}]}");
    assets *cache = mapping_cache(&f);
    assert_false(assets_load(cache, ASSET_LEVEL, "m.json", NOWHERE, &f.err));
    assert_fault(&f.err, mapping_marked(), "these properties hold each other");
    assets_destroy(cache);
    fixture_destroy(&f);
}

TEST(a_tile_described_twice_is_as_the_last_has_it)
{
    fixture f = fixture_create();
    mapping_begin(&f);
    mapping_write(
        &f, "t.json",
        TILESET(
            ",'tiles':[{'id':0,'animation':[{'tileid':1,'duration':9},{'tileid':2,'duration':9}]},"
            "{'id':0,'animation':[{'tileid':3,'duration':9}]}]"));
    mapping_write(
        &f, "m.json",
        "{'orientation':'orthogonal','width':2,'height':2,'tilewidth':8,'tileheight':8,'tilesets':["
        "{'firstgid':1,'source':'t.json'}]}");
    assets *cache = mapping_cache(&f);
    const level_map *loaded = mapping_load(cache, ASSET_LEVEL, "m.json");
    assert_int_equal(loaded->palette->tiles[1]->frame_count, 1);
    assert_near(level_tile_frame(loaded->palette->tiles[1], 0)->source.x, 24, 0);
    assets_destroy(cache);
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_cells_or_names_the_library_that_it_needs),
#ifdef ENGINE_HAS_EXPAT
        cmocka_unit_test(xml_and_json_twins_are_the_same_map),
        cmocka_unit_test(faults_in_xml_are_named_in_their_places),
#else
        cmocka_unit_test(xml_names_the_library_that_it_needs),
#endif
        cmocka_unit_test(what_cannot_be_read_is_refused_in_its_place),
        cmocka_unit_test(what_is_read_in_part_is_warned_of_in_its_place),
        cmocka_unit_test(a_tileset_that_has_grown_into_the_next_keeps_its_animations),
        cmocka_unit_test(the_canvas_is_the_one_that_tiled_exports),
        cmocka_unit_test(json_from_before_1_2_has_its_tiles_by_id_and_its_types_apart),
        cmocka_unit_test(a_class_that_holds_itself_is_refused),
        cmocka_unit_test(a_tile_described_twice_is_as_the_last_has_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
