#include "tests/support/mapping.h"

#include "engine/assets/font.h"
#include "engine/assets/sheet.h"
#include "engine/assets/tileset.h"
#include "engine/core/bytes.h"

static asset_id load(fixture *f, asset_kind kind, const char *name, const char *text)
{
    if (!f->g) {
        fixture_borrow(f, "strip.png");
        assert_ok(fixture_open(f, ""), &f->err);
    }
    if (text) {
        test_folder_write(&f->folder, name, text);
    }
    return assets_load(f->source->cache, kind, name, (source_pos){ "from", 1, 2 }, &f->err);
}

TEST(an_asset_is_loaded_once_and_a_missing_one_is_reported_where_it_was_named)
{
    fixture f = fixture_create();
    asset_id first = load(&f, ASSET_IMAGE, "strip.png", NULL);
    assert_int_equal(assets_image(f.source->cache, first)->width, 12);
    assert_int_equal(load(&f, ASSET_IMAGE, "strip.png", NULL), first);
    assert_int_equal(load(&f, ASSET_IMAGE, "Strip.png", NULL), 0);
    assert_fault(&f.err, "from:1:2", "'strip.png'");
    assert_int_equal(load(&f, ASSET_IMAGE, "text.png", "words"), 0);
    assert_fault(&f.err, "from:1:2", "cannot load 'text.png': it is not a PNG");
    fixture_destroy(&f);
}

TEST(ping_pong_repeats_neither_end)
{
    fixture f = fixture_create();
    asset_id id =
        load(&f, ASSET_SHEET, "s.json",
             "{'image':'strip.png','frame_width':4,'clips':{"
             "'three':{'frames':[0,1,2],'ping_pong':true},'one':{'frames':[2],'ping_pong':true}}}");
    assert_ok(id, &f.err);
    const clip *clips = assets_sheet(f.source->cache, id)->clips;
    for (int step = 0; step < 6; step++) {
        assert_int_equal(clips[0].frames[step % clips[0].frame_count].number + 1,
                         "123212"[step] - '0');
    }
    assert_int_equal(clips[1].frame_count, 1);
    fixture_destroy(&f);
}

TEST(faulty_sheets_and_tilesets_are_explained)
{
    static const char *const cases[][3] = {
        { "{'image':'strip.png','clips':{'a':{'frames':[0],'durations':[0]}}}", "0.json:1:62",
          "a frame's duration must be" },
        { "{'image':'strip.png','frame_width':4,'clips':{'a':{'frames':[3]}}}", "1.json:1:62",
          "the image holds 3 by 1 frames" },
        { "{'image':'strip.png'}", "2.json:1:1", "needs the key 'clips'" },
        { "{'tiles':{'ab':{}}}", "3.json:1:11", "one character" },
        { "{'tiles':{'#':{'collision':'soild'}}}", "4.json:1:28", "did you mean 'solid'?" },
        { "{'image':'strip.png','tile_size':4,'tiles':{'#':{'index':3}}}", "5.json:1:58",
          "from 0 to 2" },
        { "{'tiles':{'#':{'box':[8,8,16,16]}}}", "6.json:1:22", "inside its 16-pixel tile" },
        { "{'extends':'7.json'}", "7.json:1:12", "extends itself" },
    };
    fixture f = fixture_create();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char name[24];
        snprintf(name, sizeof name, "%d.json", i);
        assert_int_equal(load(&f, i < 3 ? ASSET_SHEET : ASSET_TILESET, name, cases[i][0]), 0);
        assert_fault(&f.err, cases[i][1], cases[i][2]);
    }
    fixture_destroy(&f);
}

TEST(the_length_of_a_sound_is_read_from_its_headers)
{
    static const char *const names[] = { "beep.wav", "beep.ogg", "beep.flac", "beep.mp3" };
    fixture f = fixture_create();
    for (int i = 0; i < COUNT_OF(names); i++) {
        fixture_borrow(&f, names[i]);
        asset_id id = load(&f, ASSET_SOUND, names[i], NULL);
        assert_ok(id, &f.err);
        const sound_file *sound = assets_sound(f.source->cache, id);
        assert_near(sound->seconds, 0.25,
                    sound->format == SOUND_MP3 ? 0.1 : 1e-4); // MP3 pads its ends.
        for (size_t size = 0; size < 80; size++) {
            sound_file cut;
            assert_true(!sound_file_probe((file_data){ sound->file.bytes, size }, &cut, &f.err) ||
                        cut.seconds <= 0.25);
        }
    }
    fixture_destroy(&f);
}

TEST(the_font_has_all_of_ascii_and_a_box_for_the_rest)
{
    glyph box = font_find_glyph(0x4e2d);
    assert_false(box.blank);
    for (uint32_t c = ' '; c <= '~'; c++) {
        glyph g = font_find_glyph(c);
        assert_true((g.x != box.x || g.y != box.y) && g.width > 0 && g.blank == (c == ' '));
    }
}

#define CLIP(members) "{'image':'t.png','clips':{'a':{" members "}}}"
#define TILE(members) "{'tiles':{'#':{" members "}}}"

TEST(keys_that_contradict_each_other_or_have_the_wrong_shape_are_refused)
{
    static const mapping_case sheets[] = {
        { "a.json", CLIP("'frames':[0],'fps':2,'durations':^[1]"),
          "'fps' or 'durations', not both" },
        { "a.json", CLIP("'frames':[0,0],'durations':^[1]"), "a list of 2, one for each frame" },
        { "a.json", CLIP("'frames':^[]"), "at least one frame number" },
        { "a.json", "{'image':'t.png','clips':^{}}", "at least one clip" },
    };
    static const mapping_case tilesets[] = {
        { "a.json", TILE("'autotile':4,'joins':^'#x'"), "has no tile 'x'" },
        { "a.json", TILE("'index':0,'frames':^[1]"), "has no 'index' or 'autotile'" },
        { "a.json", TILE("'frames':^[]"), "at least one picture" },
        { "a.json", TILE("'collision':^[1]"), "[left height, right height]" },
        { "a.json", TILE("'collision':[0,1],'box':^[0,0,8,8]"), "a slope fills its cell" },
        { "a.json", TILE("'tags':[^1]"), "a tag must be" },
        { "a.json", TILE("'fps':^2"), "'fps' is only for a tile with 'frames'" },
        { "a.json", "{'tiles':{^'.':{}}}", "always stands for an empty cell" },
        { "a.json", "{'image':^'t.png'}", "32 by 8 pixels, too small for a tile of 16" },
    };
    mapping_refuses(ASSET_SHEET, sheets, COUNT_OF(sheets));
    mapping_refuses(ASSET_TILESET, tilesets, COUNT_OF(tilesets));
}

TEST(a_tile_replaces_the_one_that_its_tileset_inherits)
{
    fixture f = fixture_create();
    test_folder_write(&f.folder, "base.json", "{'tiles':{'#':{'collision':'solid'},'=':{}}}");
    asset_id id = load(&f, ASSET_TILESET, "t.json", "{'extends':'base.json','tiles':{'#':{}}}");
    assert_ok(id, &f.err);
    const tileset *set = assets_tileset(f.source->cache, id);
    assert_int_equal(set->tile_count, 3);
    assert_int_equal(set->tiles[tileset_find(set, "#", 1)].collision, TILE_PASSABLE);
    fixture_destroy(&f);
}

TEST(a_tag_before_an_mp3_adds_nothing_to_its_length)
{
    fixture f = fixture_create();
    fixture_borrow(&f, "beep.mp3");
    asset_id id = load(&f, ASSET_SOUND, "beep.mp3", NULL);
    assert_ok(id, &f.err);
    const sound_file *plain = assets_sound(f.source->cache, id);
    byte_writer out = { assets_memory(f.source->cache) };
    char tag[10 + 130 + 5] = "ID3\4\0\0\0\0\1\2"; // Its size has 7 bits a byte. Padding follows it.
    memset(tag + 10, 'x', 130);
    bytes_put(&out, tag, sizeof tag);
    bytes_put(&out, plain->file.bytes, plain->file.size);
    sound_file tagged = { 0 };
    assert_ok(sound_file_probe((file_data){ (const char *)out.bytes, out.size }, &tagged, &f.err),
              &f.err);
    assert_near(tagged.seconds, plain->seconds, 0);
    fixture_destroy(&f);
}

TEST(a_sound_lasts_an_hour_at_most)
{
    // A byte a second.
    static const char wav[44 + 3601] =
        "RIFF\0\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\1\0\0\0\1\0\0\0\1\0\x08\0data\xff\xff\0\0";
    sound_file sound;
    diag err;
    assert_ok(sound_file_probe((file_data){ wav, sizeof wav - 1 }, &sound, &err), &err);
    assert_false(sound_file_probe((file_data){ wav, sizeof wav }, &sound, &err));
    assert_contains(err.message, "the limit of 60 minutes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_asset_is_loaded_once_and_a_missing_one_is_reported_where_it_was_named),
        cmocka_unit_test(ping_pong_repeats_neither_end),
        cmocka_unit_test(faulty_sheets_and_tilesets_are_explained),
        cmocka_unit_test(the_length_of_a_sound_is_read_from_its_headers),
        cmocka_unit_test(the_font_has_all_of_ascii_and_a_box_for_the_rest),
        cmocka_unit_test(keys_that_contradict_each_other_or_have_the_wrong_shape_are_refused),
        cmocka_unit_test(a_tile_replaces_the_one_that_its_tileset_inherits),
        cmocka_unit_test(a_tag_before_an_mp3_adds_nothing_to_its_length),
        cmocka_unit_test(a_sound_lasts_an_hour_at_most),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
