// Damages editors' files at random. Each must then play, or be refused with a message.
// DAMAGE_ROUNDS sets a longer run.
#include "tests/support/mapping.h"

#include <stdlib.h>

#include "engine/core/array.h"
#include "runtime/display.h"
#include "tests/support/aseprite_file.h"

// clang-format off
static const char *const files[][2] = {
    { "m.tmj", TILED_AS("hexagonal", "'hexsidelength':4,'infinite':true,'backgroundcolor':'#102030','layers':["
      "{'type':'group','id':1,'offsetx':2,'parallaxx':0.5,'opacity':0.5,'layers':[{'type':'tilelayer','id':2,"
      "'chunks':[{'x':-1,'y':0,'width':2,'height':2,'data':[1,2,536870915,4]}]}]},"
      "{'type':'imagelayer','image':'t.png','repeatx':true,'transparentcolor':'#00ff00'},"
      OBJECTS("Things", "{'id':1,'gid':1,'x':3,'y':9,'width':8,'height':4,'rotation':30,'type':'Foe'},"
      "{'id':2,'template':'o.tj'},{'id':3,'width':9,'height':5,'ellipse':true},"
      "{'id':4,'polyline':[{'x':0,'y':0},{'x':4,'y':1},{'x':9,'y':0}],'properties':["
      PROPERTY("to", "object", "1") "," PROPERTY("all", "list", "[{'type':'int','value':1}]") "]},"
      "{'id':5,'width':9,'text':{'text':'Hi','pixelsize':9,'wrap':true}}") "]") },
    { "t.json", TILESET(",'margin':0,'spacing':0,'tileoffset':{'x':1,'y':0},'tilerendersize':'grid','tiles':["
      "{'id':0,'type':'Foe','animation':[{'tileid':1,'duration':9},{'tileid':3,'duration':9}],'objectgroup':"
      "{'objects':[{'x':0,'y':8,'rotation':0,'polygon':[{'x':0,'y':0},{'x':8,'y':-4},{'x':8,'y':0}]},"
      "{'width':4,'height':2,'capsule':true}]}}]") },
    { "o.tj", "{'tileset':{'firstgid':1,'source':'t.json'},'object':{'gid':1,'width':4,'height':4}}" },
    { "p.tiled-project", "{'propertyTypes':[{'name':'Foe','members':[{'name':'kit','type':'class',"
      "'propertyType':'Kit','value':{'n':1}}]},{'name':'Kit','members':[" PROPERTY("n", "int", "2") "]}]}" },
#ifdef ENGINE_HAS_EXPAT
    { "m.tmx", TMX("<layer id='1' width='2' height='2'><data encoding='csv'>1,2,3,4</data></layer>"
      "<layer width='2' height='2'><data encoding='base64'>AQAAAAAAAAADAACABAAAAA==</data></layer>"
      "<objectgroup><object id='1' x='1'><polygon points='0,0 4,0 0,4'/><properties>"
      "<property name='n' type='int' value='1'/></properties></object></objectgroup>") },
    { "w.world", "{'maps':[{'fileName':'m.tmj','x':0,'y':0},{'fileName':'m.tmx','x':9,'y':0}]}" },
#else
    { "w.world", "{'maps':[{'fileName':'m.tmj','x':0,'y':0}]}" },
#endif
    { "w.ldtk", LDTK_WITH("'worldLayout':'Free','levels':[" LEVEL("Hill", "") "," LEVEL_WITH(
      "'worldX':4,'worldDepth':1,'__neighbours':[{'levelIid':'Hill','dir':'e'}],'bgRelPath':'a.aseprite',"
      "'__bgPos':{'cropRect':[0,0,3,1],'scale':[2,2],'topLeftPx':[0,0]},", "Cave",
      LAYER("Walls", "IntGrid", "'layerDefUid':5,'__tilesetDefUid':1,'intGridCsv':[1,0,0,1],"
      "'autoLayerTiles':[{'px':[0,0],'src':[8,0],'t':1,'f':1,'a':1}]") ","
      LAYER("Top", "Tiles", "'__tilesetDefUid':1,'gridTiles':[{'px':[8,8],'src':[16,0],'t':2}]") ","
      ENTITIES("{'__identifier':'Foe','iid':'f','defUid':3,'__tags':['x'],'px':[1,2],'__pivot':[0.5,1],'width':4,"
      "'height':8,'__tile':{'tilesetUid':1,'x':0,'y':0,'w':8,'h':8},'fieldInstances':["
      LDTK_FIELD("all", "Array<Point>", "[{'cx':1,'cy':1},{'entityIid':'f'}]") "]}")) "]",
      "'entities':[{'uid':3,'tileRenderMode':'Cover'}],'layers':[{'uid':5,'parallaxFactorX':0.5,"
      "'parallaxScaling':true,'intGridValues':[{'value':1,'color':'#102030'}]}],") },
    { "sheet.json", SHEET("'image':'t.png','frameTags':[{'name':'go','from':0,'to':2,'direction':'pingpong',"
      "'repeat':'2'}],'slices':[{'name':'s','keys':[{'frame':0,'bounds':{'x':0,'y':0,'w':1,'h':1}}]}]") },
};
// clang-format on

static const char scene[] = "{'entities':[{'tilemap':{'map':'w.world','solid':['*']}},{'tilemap':{'"
                            "map':'w.ldtk','solid':['*']}},"
                            "{'animation':{'sheet':'sheet.json'},'body':{},'collider':{}}]}";

static size_t pick(uint64_t *seed, size_t count)
{
    return (size_t)test_random(seed, 0, (double)count);
}

// Mostly it swaps a value for another, since a fault of syntax would hide all that lies behind it.
static void damage_text(uint64_t *seed, char text[4096])
{
    static const char *const words[] = { "0",
                                         "1",
                                         "-1",
                                         "2",
                                         "5",
                                         "0.5",
                                         "-9",
                                         "99",
                                         "1e-9",
                                         "999999999",
                                         "-999999999",
                                         "4294967295",
                                         "1e300",
                                         "null",
                                         "true",
                                         "''",
                                         "'x'",
                                         "'nan'",
                                         "[]",
                                         "[1]",
                                         "{}",
                                         "[{}]",
                                         "{'$entity':{'object':'1'}}" };
    size_t start = pick(seed, strlen(text)), length = pick(seed, 9), how = pick(seed, 10);
    const char *word = how == 0 ? "" : words[pick(seed, how < 7 ? 12 : COUNT_OF(words))];
    if (how == 1) { // The next key is lost.
        start += strcspn(text + start, ":=");
        text[start - (start > 2 ? 2 : 0)] = 'Q';
        return;
    }
    if (how > 1) {
        start += strcspn(text + start, how < 9 ? "-0123456789" : ":");
        start += text[start] == ':';
        length = 0;
        for (int depth = 0;
             text[start + length] &&
             (depth > 0 || !strchr(how < 9 ? ",]}'< " : ",]}", text[start + length]));
             length++) {
            depth += (strchr("[{", text[start + length]) != NULL) -
                     (strchr("]}", text[start + length]) != NULL);
        }
    }
    char rest[4096];
    snprintf(rest, sizeof rest, "%s", text + start + strnlen(text + start, length));
    snprintf(text + start, 4096 - start, "%s%s", word, rest);
}

// Damages the one at `victim`, which after all the texts is the image.
static void write_file(const fixture *f, int victim, uint64_t *seed, int blows)
{
    if (victim < COUNT_OF(files)) {
        char text[4096];
        snprintf(text, sizeof text, "%s", files[victim][1]);
        for (; blows > 0; blows--) {
            damage_text(seed, text);
        }
        mapping_write(f, files[victim][0], text);
        return;
    }
    aseprite_file file = aseprite_file_begin(1, 1);
    aseprite_file_add_palette(&file, "\1\1\1\xff\2\3\4\xff", 2);
    aseprite_file_add_layer(&file, (aseprite_layer){ 1, .opacity = 255 });
    aseprite_file_add_cel(&file, (aseprite_cel){ 0, 0, 255, .width = 2 }, "\0\1", 2);
    for (blows *= 3; blows > 0; blows--) {
        file.bytes[pick(seed, file.size)] = (uint8_t)pick(seed, 256);
    }
    test_folder_write_bytes(&f->folder, "a.aseprite", file.bytes, file.size);
}

static bool try_playing(fixture *f)
{
    f->err.message[0] = '\0';
    bool ok = fixture_open(f, "'view':{'width':32,'height':32},") && fixture_try_load(f, scene);
    if (ok) {
        display screen = { 0 };
        fixture_step(f, 2);
        assert_ok(display_open(&screen, f->source, RENDERER_CPU, NULL, &f->err), &f->err);
        display_capture(&screen, f->g);
        display_close(&screen);
    }
    game_destroy(f->g);
    project_close(f->source);
    f->g = NULL;
    f->source = NULL;
    return ok;
}

TEST(a_damaged_file_plays_or_is_refused_with_a_place)
{
    fixture f = fixture_create();
    const char *asked = getenv("DAMAGE_ROUNDS");
    long rounds = asked ? strtol(asked, NULL, 10) : 600, played = 0;
    uint64_t seed = 1;
    mapping_begin(&f);
    mapping_write(&f, "prefabs/foe.json", "{'collider':{},'sprite':{}}");
    for (int i = 0; i <= COUNT_OF(files); i++) {
        write_file(&f, i, &seed, 0);
    }
    assert_ok(try_playing(&f), &f.err);
    for (long round = 0; round < rounds; round++) {
        int victim = (int)(round % (COUNT_OF(files) + 1));
        write_file(&f, victim, &seed, 1 + (int)pick(&seed, 2));
        bool ok = try_playing(&f);
        assert_ok(ok || (f.err.message[0] && f.err.file[0]), &f.err);
        played += ok;
        write_file(&f, victim, &seed, 0);
    }
    assert_in_range(played, rounds / 5, rounds * 4 / 5);
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_damaged_file_plays_or_is_refused_with_a_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
