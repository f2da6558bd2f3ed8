// Every kind of text file, as editors on Windows save it, with accents and spaces in its path.
#include "tests/support/mapping.h"

#include "engine/core/utf8.h"

#define FOLDER "caf\xc3\xa9 noir"
#define WORD "\xc3\xa9t\xc3\xa9"

typedef enum form {
    FORM_PLAIN,
    FORM_BOM,
    FORM_CRLF,
    FORM_UTF16_LITTLE,
    FORM_UTF16_BIG,
    FORM_COUNT
} form;

static char *put_unit(char *end, form how, uint32_t unit)
{
    end[how == FORM_UTF16_BIG] = (char)unit;
    end[how != FORM_UTF16_BIG] = (char)(unit >> 8);
    return end + 2;
}

// In it, ' stands for ".
static void write_as(const fixture *f, form how, const char *name, const char *text)
{
    char bytes[4096], *end = bytes;
    bool wide = how >= FORM_UTF16_LITTLE;
    end = wide ? put_unit(end, how, 0xfeff) : stpcpy(end, how == FORM_BOM ? "\xef\xbb\xbf" : "");
    while (*text) {
        uint32_t unit = (uint8_t)*text;
        text += wide ? utf8_decode(text, &unit) : 1;
        const uint32_t units[] = { '\r', unit == '\'' ? '"' : unit };
        for (int i = unit == '\n' && how >= FORM_CRLF ? 0 : 1; i < 2; i++) {
            if (wide) {
                end = put_unit(end, how, units[i]);
            } else {
                *end++ = (char)units[i];
            }
        }
    }
    test_folder_write_bytes(&f->folder, name, bytes, (size_t)(end - bytes));
}

static void write_tiled(const fixture *f, form how)
{
    write_as(f, how, FOLDER "/p.tiled-project",
             "{'propertyTypes':[\n{'name':'Foe','members':[{'name':'kind','value':'" WORD
             "'}]}]}\n");
    write_as(f, how, FOLDER "/t.tsj", "{'tilewidth':8,'tileheight':8,\n'image':'..\\\\t.png'}\n");
    write_as(f, how, FOLDER "/" WORD ".tj", "{'object':\n{'type':'Foe'}}\n");
    write_as(f, how, FOLDER "/m.tmj",
             "{'orientation':'orthogonal','width':2,'height':2,'tilewidth':'8','tileheight':8,\n"
             "'tilesets':[{'firstgid':1,'source':'..\\\\" FOLDER
             "\\\\t.tsj'}],\n'layers':[" CELLS(WORD, "2,0,\n0,0") "," OBJECTS(
                 "Things", "{'name':'b','template':'" WORD ".tj'}") "]}\n");
    write_as(f, how, FOLDER "/t.tsx",
             "<tileset tilewidth='8' tileheight='8'>\n<image source='..\\t.png'/></tileset>\n");
    write_as(f, how, FOLDER "/" WORD ".tx", "<template>\n<object name='" WORD "'/></template>\n");
    write_as(
        f, how, FOLDER "/m.tmx",
        "<?xml version='1.0' encoding='UTF-8'?>\n<map orientation='orthogonal' width='2' "
        "height='2' tilewidth='8' tileheight='8'>\n"
        "<tileset firstgid='1' source='..\\" FOLDER
        "\\t.tsx'/><layer width='2' height='2'><data encoding='csv'>\n3,0,\n0,0\n</data></layer>"
        "<objectgroup><object template='" WORD ".tx'><properties><property "
        "name='note'>a\nb</property></properties></object></objectgroup></map>\n");
#ifdef ENGINE_HAS_EXPAT
    write_as(f, how, "w.world",
             "{'maps':[\n{'fileName':'" FOLDER "\\\\m.tmj'},{'fileName':'" FOLDER
             "/m.tmx','y':8}]}\n");
#else
    write_as(f, how, "w.world", "{'maps':[\n{'fileName':'" FOLDER "\\\\m.tmj'}]}\n");
#endif
}

static void write_others(const fixture *f, form how)
{
    write_as(f, how, FOLDER "/w.ldtk",
             "{'jsonVersion':'1.5.3',\n'defs':{'tilesets':[{'uid':1,'relPath':'..\\\\t.png','"
             "tileGridSize':8}]},"
             "'levels':[{'identifier':'" WORD "','externalRelPath':'w\\\\" WORD ".ldtkl'}]}\n");
    write_as(f, how, FOLDER "/w/" WORD ".ldtkl",
             LEVEL(WORD, LAYER("Ground", "Tiles",
                               "\n'__tilesetDefUid':1,'gridTiles':[{'px':[8,0],'src':[24,0]}]")));
    write_as(f, how, FOLDER "/sheet.json",
             SHEET("\n'image':'..\\\\t.png','frameTags':[{'name':'" WORD "','from':1,'to':1}]"));
    write_as(f, how, FOLDER "/foe.lua",
             "-- " WORD "\nreturn {\nword = '" WORD "', lines = [[a\nb]] }\n");
    write_as(f, how, "prefabs/foe.json",
             "{'scripts':['" FOLDER "/foe.lua'],\n'animation':{'sheet':'" FOLDER "/sheet.json'},"
             "'sprite':{'origin_x':-3,'origin_y':0}}\n");
    write_as(f, how, "s.json",
             "{'entities':[\n{'tilemap':{'map':'w.world'}},{'tilemap':{'map':'" FOLDER
             "/w.ldtk#" WORD "'}}]}\n");
}

TEST(every_form_of_every_file_gives_the_same_game)
{
    for (form how = FORM_PLAIN; how < FORM_COUNT; how++) {
        studio *s = mapping_create();
        write_tiled(&s->f, how);
        write_others(&s->f, how);
        studio_open(s);
        assert_lua(s, "b.kind, b.word, b.lines, b.animation.clip", WORD " " WORD " a\nb " WORD);
        assert_colors(s, "4,4 12,4 28,4", GREEN " " WHITE " " GREEN);
#ifdef ENGINE_HAS_EXPAT
        assert_colors(s, "4,12", BLUE);
        assert_lua(s,
                   "(function() for e in world.each('map_object') do if e.note then return e.name, "
                   "e.note end end end)()",
                   WORD " a\nb");
#endif
        studio_destroy(s);
    }
}

TEST(a_game_json_may_have_any_form)
{
    for (form how = FORM_PLAIN; how < FORM_COUNT; how++) {
        fixture f = fixture_create();
        write_as(&f, how, "game.json", "{'start':'s.json',\n'view':{'width':77,'height':9}}\n");
        f.source = project_open(&(assets_desc){ f.folder.path }, &f.err);
        assert_true(f.source && f.source->view.width == 77);
        fixture_destroy(&f);
    }
}

TEST(a_backslash_in_one_of_the_games_own_paths_is_named)
{
    fixture f = fixture_create();
    mapping_write(&f, "s.json", "{'entities':[{'tilemap':{'map':^'maps\\\\m.tmj'}}]}");
    mapping_write(&f, "maps/m.tmj", "{}");
    assert_false(fixture_try_load(&f, "'s.json'"));
    assert_fault(&f.err, mapping_marked(), "write / between folders");
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_of_every_file_gives_the_same_game),
        cmocka_unit_test(a_game_json_may_have_any_form),
        cmocka_unit_test(a_backslash_in_one_of_the_games_own_paths_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
