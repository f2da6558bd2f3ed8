// The render command. Without Mesa or a driver, asking for GL checks the CPU again.
#include "tests/support/mapping.h"

#include "tests/support/shell.h"

static const color clear, green = { 0, 255, 0, 255 }, blue = { 0, 0, 255, 255 };

typedef struct spot {
    int x, y;
    color shade;
} spot;

static void check_picture(const fixture *f, const char *file, int width, int height,
                          const spot spots[3])
{
    for (int gl = 0; gl < 2; gl++) {
        char line[256];
        // Mesa keeps memory to the end, which the sanitizer would call a leak.
        snprintf(line, sizeof line, "rm -rf out; %s run render '%s' -o out/p.png --renderer %s",
                 gl ? "export LSAN_OPTIONS=detect_leaks=0;" : "", file, gl ? "gl" : "cpu");
        shell_expect(f, line, 0, "");
        assets *cache = mapping_cache(f);
        const image *picture = mapping_load(cache, ASSET_IMAGE, "out/p.png");
        assert_int_equal(picture->width, width);
        assert_int_equal(picture->height, height);
        for (int i = 0; i < 3; i++) {
            assert_memory_equal(&picture->pixels[spots[i].y * width + spots[i].x], &spots[i].shade,
                                sizeof(color));
        }
        assets_destroy(cache);
    }
}

TEST(a_map_is_drawn_as_its_editor_exports_it_whatever_a_game_would_make_of_it)
{
    fixture f = fixture_create();
    mapping_begin(&f);
    mapping_write(&f, "prefabs/foe.json", "{'sprite':{'visible':false}}");
    mapping_write(
        &f, "m.tmj",
        TILED_WITH(
            "'backgroundcolor':'#ffffff',",
            CELLS_WITH(
                "'offsetx':-3,'parallaxx':0.5,'properties':[" PROPERTY("z", "int", "9") "],",
                "Ground",
                "2,0,2,0") "," OBJECTS("Things",
                                       "{'gid':3,'y':16,'type':'Foe','properties':[" PROPERTY(
                                           "animation.clip", "string",
                                           "'run'") "," PROPERTY("collider.layer", "string",
                                                                 "'foes'") "]}")));
    check_picture(&f, "m.tmj", 19, 16,
                  (spot[]){ { 0, 0, green }, { 8, 0, clear }, { 3, 8, blue } });
    fixture_destroy(&f);
}

TEST(a_picture_may_be_larger_than_a_piece_and_its_paths_may_lead_anywhere)
{
    fixture f = fixture_create();
    mapping_begin(&f);
    mapping_write(
        &f, "maps/a #1.tmj",
        "{'orientation':'orthogonal','width':2,'height':2,'tilewidth':8,'tileheight':8,'tilesets':["
        "{'firstgid':1,'source':'../t.json'}],"
        "'layers':[" CELLS_WITH("'offsetx':2044,'opacity':0.2,", "Ground", "2,0,0,0") "]}");
    check_picture(&f, "maps/a #1.tmj", 2060, 16,
                  (spot[]){ { 2047, 0, { 0, 255, 0, 51 } },
                            { 2048, 7, { 0, 255, 0, 51 } },
                            { 2052, 0, clear } });
    fixture_destroy(&f);
}

TEST(a_level_or_a_world_of_ldtks_is_drawn)
{
    fixture f = fixture_create();
    mapping_begin(&f);
    mapping_write(
        &f, "w.ldtk",
        LDTK(LEVEL_WITH("'worldX':-20,'__bgColor':'#ffffff',", "Cave", "") "," LEVEL(
            "Hill", LAYER("Ground", "Tiles",
                          "'__tilesetDefUid':1,'gridTiles':[{'px':[0,0],'src':[8,0]}]"))));
    check_picture(&f, "w.ldtk#Hill", 16, 16,
                  (spot[]){ { 0, 0, green }, { 7, 7, green }, { 8, 8, clear } });
    check_picture(&f, "w.ldtk", 36, 16,
                  (spot[]){ { 20, 0, green }, { 27, 7, green }, { 0, 0, clear } });
    fixture_destroy(&f);
}

TEST(a_scene_is_drawn_whole_with_or_without_its_game_and_runs_no_script)
{
    fixture f = fixture_create();
    const spot spots[] = { { 0, 0, blue }, { 500, 2, green }, { 4, 0, clear } };
    mapping_begin(&f);
    mapping_write(&f, "m.json", TILED(CELLS("Ground", "2,0,0,0")));
    mapping_write(&f, "prefabs/dot.json",
                  "{'sprite':{'color':'#00f','width':4,'height':4},'scripts':['a.lua']}");
    mapping_write(&f, "a.lua", "error('it ran')");
    mapping_write(&f, "scenes/s.json",
                  "{'background':'#fff','entities':[{'prefab':'prefabs/"
                  "dot.json'},{'transform':{'x':498},'tilemap':{'map':'m.json'}}]}");
    check_picture(&f, "scenes/s.json", 516, 18, spots);
    mapping_write(&f, "game.json", "{'start':'scenes/s.json','components':{'health':{'hp':1}}}");
    mapping_write(&f, "a/b/s.json",
                  "{'entities':[{'prefab':'prefabs/"
                  "dot.json','health':{}},{'transform':{'x':498},'tilemap':{'map':'m.json'}}]}");
    check_picture(&f, "a/b/s.json", 516, 18, spots);
    fixture_destroy(&f);
}

TEST(what_is_fixed_to_the_screen_is_left_out_and_what_repeats_is_measured_once)
{
    fixture f = fixture_create();
    mapping_begin(&f);
    mapping_write(&f, "m.json", TILED(CELLS("Ground", "2,0,0,0")));
    mapping_write(&f, "s.json",
                  "{'entities':[{'sprite':{'color':'#00f','width':4,'height':4},"
                  "'parallax':{'repeat_x':true}},"
                  "{'transform':{'x':8,'y':8},'sprite':{'color':'#0f0','width':4,'height':4}},"
                  "{'screen':{},'sprite':{'color':'#000','width':99,'height':99,'z':9},"
                  "'children':[{'tilemap':{'map':'m.json'}}]},"
                  "{'widget':{'type':'panel','fill_x':true,'fill_y':true}}]}");
    check_picture(&f, "s.json", 12, 12,
                  (spot[]){ { 11, 0, blue }, { 11, 11, green }, { 4, 6, clear } });
    fixture_destroy(&f);
}

TEST(what_cannot_be_drawn_is_named)
{
    fixture f = fixture_create();
    mapping_begin(&f);
    mapping_write(&f, "m.tmj", TILED(CELLS("Ground", "9,0,0,0")));
    mapping_write(&f, "wide.tmj", TILED(CELLS_WITH("'offsetx':20000,", "Ground", "0,0,0,0")));
    shell_expect(&f, "run render m.tmj", 2, "name the picture to write");
    shell_expect(&f, "run render gone.tmj -o p.png", 1, "there is no file 'gone.tmj'");
    shell_expect(&f, "run render . -o p.png", 1, "is a folder");
    shell_expect(&f, "run render t.json -o p.png", 1, "'t.json' is not a Tiled map");
    shell_expect(&f, "run render wide.tmj -o p.png", 1, "20016 by 16 pixels, past the limit");
    shell_expect(&f, "run render m.tmj -o p.png", 0, "warning: no tileset has the gid 9");
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_is_drawn_as_its_editor_exports_it_whatever_a_game_would_make_of_it),
        cmocka_unit_test(a_picture_may_be_larger_than_a_piece_and_its_paths_may_lead_anywhere),
        cmocka_unit_test(a_level_or_a_world_of_ldtks_is_drawn),
        cmocka_unit_test(a_scene_is_drawn_whole_with_or_without_its_game_and_runs_no_script),
        cmocka_unit_test(what_is_fixed_to_the_screen_is_left_out_and_what_repeats_is_measured_once),
        cmocka_unit_test(what_cannot_be_drawn_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
