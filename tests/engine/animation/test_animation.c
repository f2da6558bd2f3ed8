#include "tests/support/studio.h"

#include "engine/animation/animation.h"
#include "engine/animation/tween.h"

TEST(every_curve_runs_without_a_jump_from_0_to_1)
{
    for (int ease = 0; ease_names[ease]; ease++) {
        assert_true(ease_apply(ease, 0) == 0 && ease_apply(ease, 1) == 1);
        for (int i = 0; i < 2000; i++) {
            assert_near(ease_apply(ease, (i + 1) / 2000.0), ease_apply(ease, i / 2000.0), 0.02);
        }
    }
    assert_string_equal(ease_names[2], "out_quad");
    assert_near(ease_apply(2, 0.5), 0.75, 0);
}

TEST(a_yoyo_comes_back)
{
    tween_timing timing = { .seconds = 2, .passes = 4, .yoyo = true };
    bool done;
    assert_near(tween_progress(&timing, 3.5, &done), 0.25, 1e-12);
    assert_false(done);
    assert_near(tween_progress(&timing, 8, &done), 0, 0);
    assert_true(done);
}

TEST(a_clip_keeps_time_at_any_speed)
{
    fixture f = fixture_create();
    fixture_borrow(&f, "strip.png");
    test_folder_write(
        &f.folder, "s.json",
        "{'image':'strip.png','frame_width':4,'clips':{'a':{'frames':[0,1,2],'fps':20}}}");
    fixture_load(&f, "{'entities':[{'animation':{'sheet':'s.json'}},{'animation':{'sheet':'s.json',"
                     "'speed':300}}]}");
    const animation *players = pool_at(world_pool(f.w, &animation_type), 0);
    for (int tick = 1; tick <= 1000; tick++) {
        fixture_step(&f, 1);
        assert_int_equal(players[0].frame, tick / 3 % 3);
        assert_int_equal(players[1].frame, tick * 100 % 3);
    }
    fixture_destroy(&f);
}

TEST(a_clip_that_is_edited_to_another_pace_keeps_its_time)
{
    studio *s = studio_create();
    fixture_borrow(&s->f, "strip.png");
    test_folder_write(
        &s->f.folder, "sheet.json",
        "{'image':'strip.png','frame_width':4,'clips':{'a':{'frames':[0,1,2],'fps':1}}}");
    test_folder_write(
        &s->f.folder, "s.json",
        "{'entities':[{'name':'a','animation':{'sheet':'sheet.json','time':1.25,'speed':0}}]}");
    studio_open(s);
    assert_lua(s, "a.animation.frame, a.animation.time", "1 1.25");
    studio_edit(s, "sheet.json", "'fps':1", "'fps':2");
    assert_lua(s, "a.animation.frame, a.animation.time", "2 1.25");
    studio_destroy(s);
}

TEST(a_clip_or_a_time_without_a_sheet_is_refused_in_its_place)
{
    static const char *const scenes[] = { "{'entities':[{'animation':{'clip':'a'}}]}",
                                          "{'entities':[{'animation':{'time':1}}]}" };
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        fixture f = fixture_create();
        assert_false(fixture_try_load(&f, scenes[i]));
        assert_fault(&f.err, "test.json:1:35", "an animation needs a 'sheet'");
        fixture_destroy(&f);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_curve_runs_without_a_jump_from_0_to_1),
        cmocka_unit_test(a_yoyo_comes_back),
        cmocka_unit_test(a_clip_keeps_time_at_any_speed),
        cmocka_unit_test(a_clip_that_is_edited_to_another_pace_keeps_its_time),
        cmocka_unit_test(a_clip_or_a_time_without_a_sheet_is_refused_in_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
