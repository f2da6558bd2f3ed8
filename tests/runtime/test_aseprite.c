// Aseprite's sheets, and its own files as images.
#include "tests/support/mapping.h"

#include "engine/core/array.h"
#include "engine/core/bytes.h"
#include "tests/support/aseprite_file.h"

static studio *open_sheet(const char *text)
{
    studio *s = mapping_create();
    mapping_write(&s->f, "t.json", text);
    mapping_write(&s->f, "s.json",
                  "{'background':'#000','entities':[{'name':'a','transform':{'x':16,'y':16},'"
                  "animation':{'sheet':'t.json'}}]}");
    studio_open(s);
    return s;
}

TEST(tags_play_in_their_directions_and_finish_after_their_repeats)
{
    static const char *const cases[][3] = {
        { "'from':0,'to':2,'direction':'forward'", "01201201", "false" },
        { "'from':1,'to':2,'direction':'reverse'", "21212121", "false" },
        { "'from':0,'to':2,'direction':'pingpong'", "01210121", "false" },
        { "'from':1,'to':1,'direction':'pingpong'", "11111111", "false" },
        { "'from':0,'to':2,'direction':'pingpong_reverse'", "21012101", "false" },
        { "'from':0,'to':2,'direction':'forward','repeat':'2'", "01201222", "true" },
        { "'from':0,'to':2,'direction':'pingpong','repeat':'2'", "01210000", "true" },
        { "'from':0,'to':2,'direction':'pingpong_reverse','repeat':'3'", "21012100", "true" },
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char text[1024], seen[9] = "";
        snprintf(text, sizeof text, SHEET("'frameTags':[{'name':'go',%s}]"), cases[i][0]);
        studio *s = open_sheet(text);
        studio_play(s, 3);
        for (int step = 0; step < 8; step++) {
            seen[step] = studio_ask(s, "a.animation.frame")[0];
            studio_play(s, 6);
        }
        assert_string_equal(seen, cases[i][1]);
        assert_lua(s, "a.animation.finished", cases[i][2]);
        studio_destroy(s);
    }
}

TEST(a_hash_keeps_the_order_of_its_file_and_may_hold_what_strict_json_does_not)
{
    studio *s = open_sheet("{'frames':{'b 10':" FRAME("16") ",'a 2':" FRAME("8") ",'a 2':" FRAME(
        "24") "},"
              "'meta':{'image':'G:\\\\art\\\\t.png','layers':[{'data':'two\nlines'}]}}");
    assert_lua(s, "a.animation.clip", "default");
    for (int i = 0; i < 3; i++) {
        assert_colors(s, "16,16", ((const char *[]){ BLUE, GREEN, WHITE })[i]);
        studio_play(s, 7);
    }
    studio_destroy(s);
}

TEST(a_trimmed_frame_keeps_its_place_when_padded_or_mirrored)
{
    studio *s = open_sheet(
        "{'frames':[{'frame':{'x':7,'y':0,'w':10,'h':4},'trimmed':true,"
        "'spriteSourceSize':{'x':1,'y':3,'w':8,'h':2},'sourceSize':{'w':20,'h':10}}],'meta':{}}");
    assert_colors(s, "7,14 14,15 6,14 15,15 7,13 7,16",
                  GREEN " " GREEN " " BLACK " " BLACK " " BLACK " " BLACK);
    assert_lua(s, "(function() a.sprite.flip_x = true end)()", "");
    assert_colors(s, "17,14 24,15 16,14 25,15", GREEN " " GREEN " " BLACK " " BLACK);
    studio_destroy(s);
}

TEST(a_slice_holds_from_its_key_until_the_next)
{
    studio *s = open_sheet(
        SHEET("'slices':[{'name':'fist','data':'hard','keys':[{'frame':1,'bounds':{'x':5,'y':1,'w':"
              "3,'h':4},"
              "'pivot':{'x':1,'y':9}},{'frame':2,'bounds':{'x':0,'y':0,'w':0,'h':0}}]}]"));
    assert_map(s, "a.animation:slice('fist')", "nil");
    studio_play(s, 8);
    assert_map(s, "a.animation:slice('fist')",
               "{data=hard,height=4,pivot_x=2,pivot_y=6,width=3,x=1,y=-3}");
    assert_map(s, "(function() a.sprite.flip_x = true return a.animation:slice('fist').x end)()",
               "-4");
    studio_play(s, 6);
    assert_map(s, "a.animation:slice('fist')", "nil");
    assert_contains(studio_ask(s, "a.animation:slice('first')"), "did you mean 'fist'?");
    studio_destroy(s);
}

TEST(faults_in_a_sheet_are_named_in_their_places)
{
    static const mapping_case refused[] = {
        { "t.json", "{'frames':[^{'frame':{'w':8,'h':8},'rotated':true}],'meta':{}}",
          "export the sheet without rotation" },
        { "t.json", "{'frames':[^" FRAME("25") "],'meta':{}}",
          "not inside 't.png', which is 32 by 8" },
        { "t.json", "{'frames':^[],'meta':{}}", "has no frames" },
        { "x.json", SHEET("'image':^'gone.png'"), "no file 'gone.png'" },
        { "t.json", SHEET("'frameTags':[{'from':0,'to':1,'direction':^'up'}]"), "direction" },
    };
    static const mapping_case warned[] = {
        { "t.json", SHEET("'frameTags':[^{'name':'go','from':1,'to':3}]"),
          "the tag 'go' is left out" },
        { "t.json",
          SHEET("'frameTags':[{'name':'go','from':0,'to':0},^{'name':'go','from':1,'to':1}]"),
          "an earlier tag is named 'go'" },
    };
    mapping_refuses(ASSET_SHEET, refused, COUNT_OF(refused));
    mapping_warns(ASSET_SHEET, warned, COUNT_OF(warned));
}

// `expected` is its three pixels, or else a part of the message.
static void check_image(const aseprite_file *file, bool loads, const char *expected)
{
    fixture f = fixture_create();
    test_folder_write_bytes(&f.folder, "a.aseprite", file->bytes, file->size);
    assets *cache = mapping_cache(&f);
    if (loads) {
        assert_memory_equal(((const image *)mapping_load(cache, ASSET_IMAGE, "a.aseprite"))->pixels,
                            expected, 12);
    } else {
        assert_false(
            assets_load(cache, ASSET_IMAGE, "a.aseprite", (source_pos){ "s.json", 2, 3 }, &f.err));
        assert_fault(&f.err, "s.json:2:3", expected);
        assert_contains(f.err.message, "a.aseprite");
    }
    assets_destroy(cache);
    fixture_destroy(&f);
}

TEST(an_aseprite_file_is_its_visible_layers_merged)
{
    aseprite_file file = aseprite_file_begin(4, 1);
    aseprite_file_add_layer(&file, (aseprite_layer){ 1, .opacity = 255 });
    aseprite_file_add_layer(&file, (aseprite_layer){ 1, .opacity = 51 });
    aseprite_file_add_layer(&file, (aseprite_layer){ 0, .kind = 1 });
    aseprite_file_add_layer(&file, (aseprite_layer){ 1, .level = 1, .blend = 3, .opacity = 255 });
    aseprite_file_add_cel(&file, (aseprite_cel){ 0, -1, 255, .width = 2 }, "\1\1\1\xff\xff\0\0\xff",
                          8);
    aseprite_file_add_cel(&file, (aseprite_cel){ 1, 0, 255, .width = 2 },
                          "\0\xff\0\xff\0\xff\0\xff", 8);
    aseprite_file_add_cel(&file, (aseprite_cel){ 3, 2, 255, .width = 1 }, "\1\1\1\xff", 4);
    check_image(&file, true, "\xcc\x33\0\xff\0\xff\0\x33\0\0\0\0");

    file = aseprite_file_begin(1, 1);
    aseprite_file_add_palette(&file, "\1\1\1\xff\2\3\4\xff", 2);
    aseprite_file_add_layer(&file, (aseprite_layer){ 1, .opacity = 255 });
    aseprite_file_add_cel(&file, (aseprite_cel){ 0, 0, 255, .width = 2 }, "\0\1", 2);
    check_image(&file, true, "\0\0\0\0\2\3\4\xff\0\0\0\0");

    file = aseprite_file_begin(2, 0);
    aseprite_file_add_layer(&file, (aseprite_layer){ 1 });
    aseprite_file_add_cel(&file, (aseprite_cel){ 0, 2, 255, .kind = 2, .width = 1 },
                          "\x78\x9c\x63\xff\x0f\x00\x01\x0f\x01\x07", 10);
#ifdef ENGINE_HAS_ZLIB
    check_image(&file, true, "\0\0\0\0\0\0\0\0\7\7\7\xff");
#else
    check_image(&file, false, "built without zlib");
#endif
}

TEST(what_only_aseprite_can_draw_is_refused)
{
    static const struct {
        int group_opacity, blend, kind, z;
        const char *message;
    } cases[] = {
        { 255, 1, 0, 0, "a layer with a blend mode" },
        { 255, 0, 3, 0, "a tilemap layer" },
        { 255, 0, 0, -1, "a cel with a z-index" },
        { 128, 0, 0, 0, "a group with an opacity" },
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        aseprite_file file = aseprite_file_begin(4, 3);
        aseprite_file_add_layer(
            &file, (aseprite_layer){ 1, .kind = 1, .opacity = cases[i].group_opacity });
        aseprite_file_add_layer(&file, (aseprite_layer){ 1, .level = 1, .blend = cases[i].blend });
        aseprite_file_add_cel(&file, (aseprite_cel){ 1, 0, 255, cases[i].kind, cases[i].z, 1 },
                              "\1\1\1\1", 4);
        check_image(&file, false, cases[i].message);
        file.size--;
        check_image(&file, false, "cut short");
    }
}

// Aseprite writes only this kind for a palette of up to 256 opaque colours.
TEST(the_older_kind_of_palette_comes_in_runs)
{
    enum { KIND_AT = 4, RUNS_AT = 6 };
    static const char runs[] = "\2\0"
                               "\1\1\1\2\3"  // Skips one, and gives one.
                               "\2\1\4\5\6"; // Skips two more.
    aseprite_file file = aseprite_file_begin(1, 1);
    uint8_t *chunk = file.bytes + file.size;
    aseprite_file_add_palette(&file, "", 0);
    bytes_store(chunk + KIND_AT, 2, 0x0004);
    memcpy(chunk + RUNS_AT, runs, sizeof runs);
    aseprite_file_add_layer(&file, (aseprite_layer){ 1, .opacity = 255 });
    aseprite_file_add_cel(&file, (aseprite_cel){ 0, 0, 255, .width = 3 }, "\4\0\1", 3);
    check_image(&file, true, "\4\5\6\xff\0\0\0\0\1\2\3\xff");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tags_play_in_their_directions_and_finish_after_their_repeats),
        cmocka_unit_test(a_hash_keeps_the_order_of_its_file_and_may_hold_what_strict_json_does_not),
        cmocka_unit_test(a_trimmed_frame_keeps_its_place_when_padded_or_mirrored),
        cmocka_unit_test(a_slice_holds_from_its_key_until_the_next),
        cmocka_unit_test(faults_in_a_sheet_are_named_in_their_places),
        cmocka_unit_test(an_aseprite_file_is_its_visible_layers_merged),
        cmocka_unit_test(what_only_aseprite_can_draw_is_refused),
        cmocka_unit_test(the_older_kind_of_palette_comes_in_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
