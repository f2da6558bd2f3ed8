#include "tests/support/studio.h"

static void write_image(studio *s, const char *name, color shade)
{
    fixture_write_image(&s->f, name, 2, 1, (color[]){ shade, shade });
}

TEST(a_prefabs_edits_reach_the_entities_that_do_not_override_them)
{
    studio *s = studio_create();
    test_folder_write(&s->f.folder, "s.json",
                      "{'entities':[{'name':'a','prefab':'p.json'},{'scripts':['m.lua']}]}");
    test_folder_write(&s->f.folder, "m.lua",
                      "return { start = function() world.spawn('p.json', "
                      "{ name = 'b', sprite = { width = 9 }, properties = { n = {} } }) end }");
    test_folder_write(&s->f.folder, "base.json",
                      "{'body':{'vx':60},'tags':['old'],'scripts':['n.lua']}");
    test_folder_write(&s->f.folder, "p.json",
                      "{'prefab':'base.json','sprite':{'width':1,'z':2},"
                      "'children':[{'name':'eye'},{'name':'ear','text':{'text':'x'}}]}");
    test_folder_write(&s->f.folder, "n.lua", "return { n = false }");
    test_folder_write(&s->f.folder, "more.lua",
                      "return { m = 1, start = function(self) self.began = self.m end }");
    studio_open(s);
    studio_play(s, 60);
    studio_tap(s, SDL_SCANCODE_F5);
    studio_edit(s, "p.json", "'width':1,'z':2}",
                "'width':5},'camera':{},'properties':{'n':{'$entity':'ear'}}");
    assert_lua(s,
               "a.sprite.width, b.sprite.width, b.sprite.z, math.floor(a.transform.x + 0.5), "
               "b.camera.zoom",
               "5 9 0 60 1");
    assert_lua(s, "a.n == a:child('ear'), next(b.n)", "true nil");
    studio_edit(s, "base.json", "'body':{'vx':60},'tags':['old'],'scripts':['n.lua'",
                "'tags':['new'],'scripts':['n.lua','more.lua'");
    assert_lua(s, "a.body, #world.tagged('old'), #world.tagged('new'), b.began", "nil 0 2 1");
    studio_edit(s, "p.json", "{'name':'eye'},{'name':'ear','text':{'text':'x'}}",
                "{'name':'ear','text':{'text':'y'}},{'name':'nose'}");
    assert_lua(s, "a.n.text.text, a:child('eye'), b:child('nose').alive, world.count()",
               "y nil true 7");
    studio_edit(s, "p.json", "'width':5", "'width':6,'height':-1");
    assert_fault(&s->p.bench.refusal, "p.json:1:52", "sprite.height must be");
    assert_lua(s, "a.sprite.width", "5");
    studio_destroy(s);
}

TEST(a_scenes_entities_are_recognised_when_the_list_around_them_changes)
{
    studio *s = studio_create();
    test_folder_write(
        &s->f.folder, "s.json",
        "{'entities':[{'sprite':{'z':1}},{'sprite':{'z':2}},{'name':'a','body':{}},{'name':'b'}]}");
    studio_open(s);
    assert_lua(s, "b:destroy(), physics.gravity(0, 0.5)", "nil 0 0.5");
    studio_edit(s, "s.json", "{'sprite':{'z':1}},", "");
    studio_edit(s, "s.json", "[{'sprite':{'z':2}},", "[{'name':'first'},{'sprite':{'z':3}},");
    studio_edit(s, "s.json", "'b'}]", "'b','text':{}}],'background':'#f00'");
    assert_lua(s,
               "world.each('sprite')().id, world.each('sprite')().sprite.z, a.id, b, "
               "world.count(), physics.gravity()",
               "2 3 3 nil 3 0 0.5");
    studio_edit(s, "s.json", "'background'", "'gravity':[1,2],'background'");
    assert_lua(s, "physics.gravity()", "1 2");
    assert_int_equal(display_capture(&s->p.screen, s->p.g).pixels[320 * 90].r, 255);
    studio_destroy(s);
}

TEST(edited_cells_change_and_the_games_own_changes_stay)
{
    studio *s = studio_create();
    test_folder_write(&s->f.folder, "s.json",
                      "{'gravity':[0,900],'entities':[{'name':'a','tilemap':{'tileset':'t.json','"
                      "rows':['bcc.','####']}}]}");
    test_folder_write(
        &s->f.folder, "t.json",
        "{'tiles':{'#':{'collision':'solid'},'c':{'prefab':'c.json'},'b':{'prefab':'b.json'}}}");
    test_folder_write(&s->f.folder, "c.json", "{'tags':['coin']}");
    test_folder_write(&s->f.folder, "b.json", "{'name':'b','collider':{},'character':{}}");
    studio_open(s);
    assert_lua(s, "world.tagged('coin')[1]:destroy(), a.tilemap:set(3, 1, '.'), b.id", "nil nil 2");
    studio_edit(s, "s.json", "'bcc.','####'", "'.c.bc','#####'");
    assert_lua(s, "b.id, b.transform.x, #world.tagged('coin'), world.tagged('coin')[1].transform.x",
               "2 56 1 72");
    assert_lua(s, "table.unpack(a.tilemap.rows)", "..... ###.#");
    studio_edit(s, "s.json", "'.c.bc'", "'bc..c'");
    assert_lua(s, "b:teleport(8, 0)", "");
    studio_edit(s, "t.json", "{'#'", "{'~':{},'#'");
    studio_edit(s, "t.json", "'c.json'", "'c.json','name':'coin','transform':{'x':1}");
    assert_lua(s, "a.tilemap.rows[2], b.character.on_floor, world.find('coin').transform.x",
               "###.# true 73");
    studio_edit(s, "t.json", "'solid'", "'none'");
    assert_lua(s, "b.character.on_floor", "false");
    studio_edit(s, "s.json", "#####", "##?##");
    assert_fault(&s->p.bench.refusal, "s.json:1:93", "the tileset has no tile '?'");
    studio_destroy(s);
}

TEST(images_sheets_and_sounds_are_replaced_and_a_rewind_brings_the_old_ones_back)
{
    studio *s = studio_create();
    write_image(s, "i.png", (color){ 255, 0, 0, 255 });
    fixture_borrow(&s->f, "beep.wav");
    test_folder_write(
        &s->f.folder, "sheet.json",
        "{'image':'i.png','frame_width':1,'clips':{'run':{'frames':[0,1],'fps':0.1}}}");
    test_folder_write(&s->f.folder, "m.lua",
                      "return { start = function() audio.music('beep.wav') end }");
    test_folder_write(&s->f.folder, "s.json",
                      "{'entities':[{'name':'a','animation':{'sheet':'sheet.json'},'sprite':{'"
                      "width':9,'height':9},'scripts':['m.lua']}]}");
    studio_open(s);
    studio_play(s, 20);
    write_image(s, "i.png", (color){ 0, 255, 0, 255 });
    studio_play(s, 20);
    assert_int_equal(display_capture(&s->p.screen, s->p.g).pixels[0].g, 255);
    studio_edit(s, "sheet.json", "{'run':{'frames':[0,1]",
                "{'idle':{'frames':[0]},'run':{'frames':[1,0]");
    assert_lua(s, "a.animation.clip, a.animation.frame, ('%.2f'):format(a.animation.time)",
               "run 1 1.00");

    asset_id before = s->p.g->sound.voices[0].sound;
    file_data file = assets_sound(s->f.source->cache, before)->file;
    test_folder_write_bytes(&s->f.folder, "beep.wav", file.bytes, file.size / 2);
    studio_play(s, 20);
    assert_near(s->p.g->sound.voices[0].length,
                assets_sound(s->f.source->cache, before)->seconds / 2, 0.01);
    studio_save(s, "i.png", "not a picture");
    assert_contains(s->p.bench.refusal.message, "cannot load 'i.png'");

    studio_key(s, SDL_SCANCODE_F6, true);
    studio_play(s, 90);
    assert_int_equal(s->p.g->tick, 0);
    assert_int_equal(display_capture(&s->p.screen, s->p.g).pixels[0].r, 255);
    studio_tap(s, SDL_SCANCODE_F5);
    assert_int_equal(display_capture(&s->p.screen, s->p.g).pixels[0].g, 255);
    studio_destroy(s);
}

TEST(a_field_that_is_no_longer_given_is_worked_out_again)
{
    studio *s = studio_create();
    test_folder_write(&s->f.folder, "s.json",
                      "{'gravity':[0,0],'entities':["
                      "{'name':'a','collider':{'shape':'capsule','width':6,'radius':2}},"
                      "{'name':'b','transform':{'x':30},'body':{},"
                      "'joint':{'type':'spring','to_x':0,'to_y':0,'frequency':9,'length':30}}]}");
    studio_open(s);
    studio_play(s, 2);
    studio_edit(s, "s.json", ",'radius':2", "");
    studio_edit(s, "s.json", ",'frequency':9,'length':30", "");
    assert_lua(s, "a.collider.radius, b.joint.frequency, b.joint.length, b.transform.x",
               "3 2 30 30");
    studio_destroy(s);
}

TEST(an_entity_goes_with_its_tile_or_its_map)
{
    studio *s = studio_create();
    test_folder_write(&s->f.folder, "s.json",
                      "{'entities':[{'name':'b','transform':{'x':7}},"
                      "{'name':'a','tilemap':{'tileset':'t.json','rows':['ccd']}}]}");
    test_folder_write(&s->f.folder, "t.json",
                      "{'tiles':{'c':{'prefab':'c.json'},'d':{'prefab':'c.json'}}}");
    test_folder_write(&s->f.folder, "c.json", "{'tags':['coin']}");
    studio_open(s);
    studio_edit(s, "s.json", "ccd", "c.d");
    assert_lua(s, "#world.tagged('coin')", "2");
    studio_edit(s, "t.json", "'d':{'prefab':'c.json'}", "'d':{}");
    assert_lua(s, "#world.tagged('coin'), a.tilemap.rows[1]", "1 ..d");
    studio_edit(s, "s.json", ",'transform':{'x':7}", "");
    assert_lua(s, "b.transform.x", "0");
    studio_edit(s, "s.json", ",{'name':'a','tilemap':{'tileset':'t.json','rows':['c.d']}}", "");
    assert_lua(s, "#world.tagged('coin'), world.count()", "0 1");
    studio_destroy(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_prefabs_edits_reach_the_entities_that_do_not_override_them),
        cmocka_unit_test(a_scenes_entities_are_recognised_when_the_list_around_them_changes),
        cmocka_unit_test(edited_cells_change_and_the_games_own_changes_stay),
        cmocka_unit_test(
            images_sheets_and_sounds_are_replaced_and_a_rewind_brings_the_old_ones_back),
        cmocka_unit_test(a_field_that_is_no_longer_given_is_worked_out_again),
        cmocka_unit_test(an_entity_goes_with_its_tile_or_its_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
