#include "tests/support/fixture.h"

#include "engine/ecs/labels.h"
#include "engine/ecs/transform.h"
#include "engine/game/game_picture.h"
#include "engine/graphics/pen.h"

// Its memory goes with the fixture.
static draw_list picture(const fixture *f, double alpha)
{
    arena *memory = assets_memory(f->source->cache);
    draw_list list = game_picture_list(f->source, memory);
    game_picture(f->g, composer_create(memory), &list, alpha);
    return list;
}

// Each sprite's red is its place in the order.
static void assert_order(const fixture *f, int count)
{
    draw_list list = picture(f, 1);
    assert_int_equal(list.quads.count, count);
    for (int i = 0; i < count; i++) {
        assert_int_equal(list.quads.items[i].paint.tint.r, 17 * (i + 1));
    }
}

TEST(draws_go_by_z_then_id_with_the_screen_on_top_and_the_unseen_left_out)
{
    fixture f = fixture_create();
    fixture_load(
        &f, "{'entities':[{'sprite':{'color':'#500','z':-9},'screen':{}},"
            "{'sprite':{'color':'#300','z':2},'children':[{'sprite':{'color':'#100','z':-2.5}}]},"
            "{'sprite':{'color':'#400','z':2}},{'sprite':{'color':'#200'}},"
            "{'sprite':{'visible':false},'children':[{'sprite':{}}]},"
            "{'sprite':{},'transform':{'x':-9}}]}");
    assert_order(&f, 5);
    fixture_destroy(&f);
}

TEST(what_belongs_between_two_sprites_of_a_run_is_drawn_there)
{
    fixture f = fixture_create();
    fixture_load(&f,
                 "{'entities':[{'sprite':{'color':'#200'}},{'text':{'text':'a','color':'#300'}},"
                 "{'sprite':{'color':'#400'}},{'sprite':{'color':'#500'}},"
                 "{'sprite':{'color':'#700','z':1}},{'sprite':{'color':'#100','z':-1}},"
                 "{'children':[{'sprite':{'color':'#600'}}]}]}");
    assert_order(&f, 7);
    fixture_destroy(&f);
}

TEST(y_sort_keeps_a_family_together)
{
    fixture f = fixture_create();
    fixture_load(
        &f, "{'y_sort':[10],'entities':[{'transform':{'y':50},'sprite':{'color':'#400','z':10}},"
            "{'transform':{'y':20},'sprite':{'color':'#200','z':10},'children':["
            "{'transform':{'y':99},'sprite':{'color':'#300','z':5}}]},"
            "{'sprite':{'color':'#500','z':11}},{'transform':{'y':99},'sprite':{'color':'#100','z':"
            "9}}]}");
    assert_order(&f, 5);
    fixture_destroy(&f);
}

TEST(still_sprites_keep_their_distance_while_a_pixel_art_camera_pans)
{
    fixture f = fixture_create();
    fixture_load(&f, "{'entities':[{'sprite':{}},{'sprite':{},'transform':{'x':20.5}},{'camera':{},"
                     "'body':{'vx':6}}]}");
    for (int frame = 0; frame < 200; frame++) {
        fixture_step(&f, 1);
        draw_list list = picture(&f, frame % 4 / 3.0);
        assert_near(list.quads.items[1].corners[0].x - list.quads.items[0].corners[0].x, 21, 0);
    }
    fixture_destroy(&f);
}

TEST(what_a_smooth_camera_follows_does_not_tremble)
{
    fixture f = fixture_create();
    fixture_load(&f, "{'entities':[{'sprite':{},'camera':{'smoothing':0.1},'body':{'vx':77}}]}");
    fixture_step(&f, 300);
    float x = picture(&f, 1).quads.items[0].corners[0].x;
    for (int frame = 0; frame < 100; frame++) {
        fixture_step(&f, 1);
        assert_near(picture(&f, frame % 7 / 6.0).quads.items[0].corners[0].x, x, 0);
    }
    fixture_destroy(&f);
}

TEST(a_camera_halves_its_distance_and_keeps_to_its_bounds)
{
    fixture f = fixture_create();
    fixture_load(&f, "{'entities':[{'name':'eye','camera':{'smoothing':0.5,'priority':1,'bounds':[-"
                     "500,0,2000,100]}},"
                     "{'camera':{}}]}");
    entity eye = labels_find(f.w, "eye");
    transform_of(f.w, eye)->x = 100;
    transform_touch(f.w, eye, transform_of(f.w, eye));
    fixture_step(&f, 30);
    assert_near(game_top(f.g)->camera.current.center.x, 50, 1e-9);
    transform_teleport(f.w, eye, (vec2){ -900, 0 });
    fixture_step(&f, 600);
    rect seen = camera_visible_rect(&game_top(f.g)->camera);
    assert_near(seen.x, -500, 1e-3);
    assert_near(seen.y, -40, 0);
    fixture_destroy(&f);
}

TEST(parallax_scrolls_at_its_rate_and_repeats_across_the_view)
{
    fixture f = fixture_create();
    fixture_load(&f, "{'entities':[{'sprite':{'width':100,'origin_x':0},'parallax':{'x':0.5,'y':0,'"
                     "repeat_x':true}},"
                     "{'camera':{},'transform':{'x':1220}}]}");
    draw_list list = picture(&f, 1);
    assert_int_equal(list.quads.count, 4);
    for (int i = 0; i < 4; i++) {
        assert_near(list.quads.items[i].corners[0].x, -30 + 100 * i, 0);
    }
    fixture_destroy(&f);
}

// Roots take the short way, and the same sprites as children of a bare entity the general one.
static void check_both_ways(const char *settings)
{
    static const char sprites[] =
        "{'transform':{'x':9.4,'y':7.5,'scale_x':-1.3},'sprite':{'image':'strip.png',"
        "'source':[4,0,5,3],'flip_y':true,'height':7,'origin_x':0.2,'alpha':0.5}},"
        "{'transform':{'x':3.3,'rotation':2,'scale_y':3},'sprite':{'image':'strip.png','color':'#"
        "123'}},"
        "{'transform':{'y':1.6},'sprite':{'image':'strip.png','color':'#456'}},"
        "{'sprite':{'image':'strip.png','source':[-2,-1,7,30],'blend':'add'}},"
        "{'sprite':{'image':'strip.png','source':[900,0,7,3]}},{'sprite':{'color':'#ffffff00'}},"
        "{'transform':{'x':0.5},'sprite':{'width':3}},{'sprite':{'width':1e9}}";
    fixture f = fixture_create();
    fixture_borrow(&f, "strip.png");
    assert_ok(fixture_open(&f, settings), &f.err);
    char scene[2048];
    snprintf(scene, sizeof scene, "{'entities':[%s,{'children':[%s]},{'camera':{'zoom':1.7}}]}",
             sprites, sprites);
    fixture_load(&f, scene);
    draw_list list = picture(&f, 1);
    assert_int_equal(list.quads.count, 2 * 6);
    for (int i = 0; i < 6; i++) {
        assert_memory_equal(&list.quads.items[i], &list.quads.items[6 + i],
                            offsetof(draw_quad, paint.crisp));
    }
    fixture_destroy(&f);
}

TEST(the_short_way_for_usual_sprites_gives_the_same_quad)
{
    check_both_ways("'view':{'filter':'nearest'},");
    check_both_ways("'view':{'filter':'linear'},");
}

TEST(what_shines_and_what_blocks_go_by_id_whatever_was_removed)
{
    fixture f = fixture_create();
    test_folder_write(&f.folder, "w.json", "{'sprite':{},'occluder':{},'emissive':{},'light':{}}");
    fixture_load(
        &f, "{'entities':[{'lighting':{}},{'prefab':'w.json','name':'first'},"
            "{'prefab':'w.json','transform':{'x':20}},{'prefab':'w.json','transform':{'x':30}}]}");
    world_destroy(f.w, labels_find(f.w, "first"));
    fixture_step(&f, 1);
    draw_list list = picture(&f, 1);
    assert_int_equal(list.light_quads.count, 4);
    for (int i = 0; i < 4; i += 2) {
        const light_quad *pair = &list.light_quads.items[i];
        assert_near(pair[1].quad.corners[0].x - pair[0].quad.corners[0].x, 10, 0);
    }
    assert_near(list.lamps.items[1].center.x - list.lamps.items[0].center.x, 10, 0);
    fixture_destroy(&f);
}

TEST(text_wraps_between_words)
{
    double word = text_measure("hello", &(text_style){ 0 }).x;
    text_style style = { .scale = 2, .wrap = 2 * word + 4 };
    vec2 size = text_measure("hello hello\nhello", &style);
    assert_near(size.x, 2 * word, 0);
    assert_near(size.y, 2 * (3 * 11 - 1), 0);
    assert_true(text_measure("hellohellohello", &style).x <= style.wrap);
}

static double area_of(const draw_quad *quad)
{
    const draw_point *c = quad->corners;
    return fabs(vec2_cross((vec2){ c[2].x - c[0].x, c[2].y - c[0].y },
                           (vec2){ c[3].x - c[1].x, c[3].y - c[1].y })) /
           2;
}

// Of all that was drawn since the last call.
static double take_area(draw_list *list)
{
    double sum = 0;
    for (int i = 0; i < list->quads.count; i++) {
        sum += area_of(&list->quads.items[i]);
    }
    draw_list_reset(list);
    return sum;
}

TEST(a_repeated_point_changes_neither_the_fill_nor_the_outline_of_a_polygon)
{
    draw_list list = { arena_create(1 << 24), 100, 100 };
    draw_list_reset(&list);
    pen ink = pen_on_list(&list, NULL);
    const vec2 dart[] = { { 10, 10 }, { 50, 30 }, { 10, 50 }, { 30, 30 }, { 30, 30 } };
    const vec2 tip_first[] = { dart[2], dart[3], dart[4], dart[0], dart[1] };
    pen_polygon(&ink, dart, 5, true);
    assert_near(take_area(&list), 400, 1e-3);
    pen_polygon(&ink, tip_first, 5, true);
    assert_near(take_area(&list), 400, 1e-3);

    const vec2 closed[] = { { 10, 10 }, { 50, 10 }, { 50, 50 }, { 10, 50 }, { 10, 10 } };
    ink.line_width = 8;
    pen_polygon(&ink, closed, 4, false);
    double unrepeated = take_area(&list);
    pen_polygon(&ink, closed, 5, false);
    assert_near(take_area(&list), unrepeated, 0);
    arena_destroy(list.memory);
}

TEST(a_rounded_outline_may_be_thicker_than_its_corners)
{
    draw_list list = { arena_create(1 << 24), 100, 100, .pixel_art = true };
    draw_list_reset(&list);
    pen ink = pen_on_list(&list, NULL);
    ink.corner_radius = 2;
    ink.line_width = 5;
    pen_rect(&ink, (rect){ 10, 10, 40, 30 }, true);
    double filled = take_area(&list);
    pen_rect(&ink, (rect){ 10, 10, 40, 30 }, false);
    assert_near(take_area(&list), filled - 30 * 20, 0);
    arena_destroy(list.memory);
}

TEST(children_cast_shadows_and_shine_with_their_parent_unless_they_are_on_the_screen)
{
    fixture f = fixture_create();
    fixture_load(&f, "{'entities':[{'lighting':{}},{'transform':{'x':50,'y':50},'occluder':{"
                     "'shape':'collider'},'children':[{'collider':{},'screen':{}},"
                     "{'collider':{'shape':'polygon','points':[0,0,20,0,0,10]}}]},"
                     "{'emissive':{'intensity':3},'children':[{'text':{'text':'a\\tb'}},"
                     "{'sprite':{},'screen':{}}]}]}");
    draw_list list = picture(&f, 1);
    assert_int_equal(list.passes.items[0].light.first_emissive, 1);
    assert_near(area_of(&list.light_quads.items[0].quad), 100, 0);
    assert_int_equal(list.light_quads.count, 3);
    assert_near(list.light_quads.items[2].intensity, 3, 0);
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(draws_go_by_z_then_id_with_the_screen_on_top_and_the_unseen_left_out),
        cmocka_unit_test(what_belongs_between_two_sprites_of_a_run_is_drawn_there),
        cmocka_unit_test(y_sort_keeps_a_family_together),
        cmocka_unit_test(still_sprites_keep_their_distance_while_a_pixel_art_camera_pans),
        cmocka_unit_test(what_a_smooth_camera_follows_does_not_tremble),
        cmocka_unit_test(a_camera_halves_its_distance_and_keeps_to_its_bounds),
        cmocka_unit_test(parallax_scrolls_at_its_rate_and_repeats_across_the_view),
        cmocka_unit_test(the_short_way_for_usual_sprites_gives_the_same_quad),
        cmocka_unit_test(what_shines_and_what_blocks_go_by_id_whatever_was_removed),
        cmocka_unit_test(text_wraps_between_words),
        cmocka_unit_test(a_repeated_point_changes_neither_the_fill_nor_the_outline_of_a_polygon),
        cmocka_unit_test(a_rounded_outline_may_be_thicker_than_its_corners),
        cmocka_unit_test(
            children_cast_shadows_and_shine_with_their_parent_unless_they_are_on_the_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
