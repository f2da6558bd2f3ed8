// Each picture is checked on both back ends. GL needs no display, but it does need Mesa or a
// driver. Without one only the CPU is checked, unless REQUIRE_GL is set.
#include "tests/support/gl_scene.h"

#include <stdlib.h>

#include "engine/ecs/transform.h"
#include "engine/graphics/pen.h"
#include "engine/media/image_file.h"
#include "engine/render/view_fit.h"
#include "runtime/display.h"

static void open_both(const fixture *f, display screens[2])
{
    diag err;
    assert_ok(display_open(&screens[0], f->source, RENDERER_CPU, NULL, &err), &err);
    assert_ok(display_open(&screens[1], f->source, RENDERER_GL, NULL, &err), &err);
    gl_scene_is_available(&screens[1]);
}

static void close_all(fixture *f, display screens[2])
{
    display_close(&screens[0]);
    display_close(&screens[1]);
    fixture_destroy(f);
}

static int count_color(image picture, color wanted)
{
    int count = 0;
    for (int i = 0; i < picture.width * picture.height; i++) {
        count += memcmp(&picture.pixels[i], &wanted, 3) == 0;
    }
    return count;
}

static void check_no_bleeding(const char *settings)
{
    const color green = { 0, 255, 0, 255 };
    color pixels[24 * 24];
    for (int i = 0; i < 24 * 24; i++) {
        pixels[i] = i % 24 / 8 == 1 && i / 24 / 8 == 1 ? green : (color){ 255, 0, 255, 255 };
    }
    fixture f = fixture_create();
    display screens[2];
    fixture_write_image(&f, "t.png", 24, 24, pixels);
    assert_ok(fixture_open(&f, settings), &f.err);
    open_both(&f, screens);
    for (int i = 0; i < 3 * 16; i++) {
        char scene[400];
        snprintf(scene, sizeof scene,
                 "{'entities':[{'tilemap':{'tileset':{'image':'t.png','tile_size':8,'tiles':{'#':{'"
                 "index':4}}},"
                 "'rows':['#######','#######','#######','#######','#######']}},"
                 "{'camera':{'zoom':%g},'transform':{'x':%g,'y':%g}}]}",
                 ((double[]){ 1, 1.37, 3.33 })[i / 16], 27 + i % 16 / 16.0, 19 + i * 7 % 16 / 16.0);
        fixture_load(&f, scene);
        assert_int_equal(count_color(display_capture(&screens[0], f.g), green), 40 * 30);
        assert_int_equal(count_color(display_capture(&screens[1], f.g), green), 40 * 30);
    }
    close_all(&f, screens);
}

TEST(a_tile_never_shows_its_neighbours_in_the_image_or_a_seam)
{
    check_no_bleeding("'view':{'width':40,'height':30},");
    check_no_bleeding("'view':{'width':40,'height':30,'filter':'linear'},");
}

static void scribble(draw_list *list, const assets *cache, asset_id picture, uint64_t seed,
                     bool turning)
{
    draw_list_reset(list);
    pen brush = pen_on_list(list, cache);
    for (int i = 0; i < 40; i++) {
        vec2 at = { test_random(&seed, -9, 140), test_random(&seed, -9, 100) };
        sprite look = sprite_defaults();
        look.image = i % 4 ? picture : 0;
        look.width = floor(test_random(&seed, 0, 60));
        look.flip_x = i % 3 == 0;
        brush.color = (color){ (uint8_t)(255 - i), 200, (uint8_t)(i * 6), i % 2 ? 255 : 140 };
        brush.blend = (blend_mode)(i % 7 % 3);
        pen_image(&brush, &look, at, turning ? test_random(&seed, 0, 7) : 0);
        pen_circle(&brush, at, turning ? i / 4.0 : 0, i % 2);
        pen_text(&brush, "Ag", at, &(text_style){ .scale = 1 + i % 2 });
    }
}

TEST(both_back_ends_paint_the_same_picture)
{
    for (int round = 0; round < 4; round++) {
        fixture f = fixture_create();
        display screens[2];
        fixture_borrow(&f, "strip.png");
        assert_ok(fixture_open(&f, round < 2
                                       ? "'view':{'width':128,'height':96},"
                                       : "'view':{'width':128,'height':96,'filter':'linear'},"),
                  &f.err);
        open_both(&f, screens);
        if (renderer_kind_in_use(screens[1].output) != RENDERER_GL) {
            close_all(&f, screens);
            skip();
        }
        asset_id picture = assets_load(f.source->cache, ASSET_IMAGE, "strip.png", NOWHERE, &f.err);
        for (uint64_t seed = 0; seed < 10; seed++) {
            scribble(&screens[0].list, f.source->cache, picture, seed, round % 2);
            image cpu = renderer_capture(screens[0].output, &screens[0].list);
            image gl = renderer_capture(screens[1].output, &screens[0].list);
            assert_true(count_color(cpu, (color){ 0 }) < 128 * 96 * 9 / 10);
            // A slanting edge may pass so near a pixel's centre that rounding decides.
            assert_in_range(image_count_differences(&cpu, &gl, 3), 0, round == 0 ? 0 : 12);
            assert_int_equal(renderer_draw_calls(screens[0].output),
                             renderer_draw_calls(screens[1].output));
        }
        close_all(&f, screens);
    }
}

TEST(seventy_thousand_sprites_are_all_drawn_in_one_call)
{
    fixture f = fixture_create();
    display screens[2];
    assert_ok(fixture_open(&f, "'view':{'width':350,'height':200},"), &f.err);
    fixture_load(&f, "{}");
    open_both(&f, screens);
    for (int i = 0; i < 70000; i++) {
        entity e = world_spawn(f.w);
        sprite *look = world_add(f.w, e, &sprite_type);
        look->width = look->height = 1;
        look->z = i % 3;
        transform_teleport(f.w, e, (vec2){ i % 350 + 0.5, floor(i / 350.0) + 0.5 });
    }
    game_settle(f.g);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(count_color(display_capture(&screens[i], f.g), COLOR_WHITE), 70000);
        assert_int_equal(renderer_draw_calls(screens[i].output), 1);
    }
    close_all(&f, screens);
}

TEST(a_tiny_turn_shows_on_a_long_sprite_and_a_vast_one_is_cut_to_the_view)
{
    fixture f = fixture_create();
    display screens[2];
    fixture_borrow(&f, "strip.png");
    fixture_load(&f, "{'entities':[{'sprite':{'image':'strip.png','width':1e10,'height':1e10}},"
                     "{'transform':{'x':-20000,'y':20,'rotation':0.0005},'sprite':{'width':50000,'"
                     "height':2}}]}");
    open_both(&f, screens);
    for (int i = 0; i < 2; i++) {
        image seen = display_capture(&screens[i], f.g);
        assert_int_equal(seen.pixels[30 * 320 + 5].r, 255);
        assert_int_equal(count_color(seen, COLOR_WHITE), 2 * 320);
        assert_int_equal(count_color(seen, (color){ 0, 255, 0 }), 178 * 320);
    }
    close_all(&f, screens);
}

TEST(an_image_larger_than_a_page_gets_one_of_its_own)
{
    enum { WIDE = 3000 };
    color pixels[WIDE];
    for (int i = 0; i < WIDE; i++) {
        pixels[i] = (color){ 0, 0, i < WIDE - 10 ? 0 : 255, 255 };
    }
    fixture f = fixture_create();
    display screens[2];
    fixture_write_image(&f, "wide.png", WIDE, 1, pixels);
    fixture_load(&f, "{'entities':[{'transform':{'x':50,'y':100},'sprite':{'image':'wide.png','"
                     "origin_x':1}},{'text':{'text':'a'}}]}");
    open_both(&f, screens);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(count_color(display_capture(&screens[i], f.g), (color){ 0, 0, 255 }), 10);
        assert_int_equal(renderer_draw_calls(screens[i].output), 2);
    }
    close_all(&f, screens);
}

TEST(a_page_that_grows_keeps_the_images_that_it_had)
{
    enum { TALL = 700 };
    color tall[TALL];
    for (int i = 0; i < TALL; i++) {
        tall[i] = (color){ 0, 0, i < TALL - 10 ? 0 : 255, 255 };
    }
    fixture f = fixture_create();
    display screens[2];
    fixture_write_image(&f, "dot.png", 1, 1, &(color){ 0, 255, 0, 255 });
    fixture_write_image(&f, "tall.png", 1, TALL, tall);
    fixture_load(&f, "{'entities':[{'sprite':{'image':'dot.png'}}]}");
    open_both(&f, screens);
    display_capture(&screens[1], f.g);
    fixture_load(&f, "{'entities':[{'transform':{'x':9,'y':9},'sprite':{'image':'dot.png'}},"
                     "{'transform':{'x':50,'y':100},'sprite':{'image':'tall.png','origin_y':1}}]}");
    image seen = display_capture(&screens[1], f.g);
    assert_int_equal(count_color(seen, (color){ 0, 255, 0 }), 1);
    assert_int_equal(count_color(seen, (color){ 0, 0, 255 }), 10);
    close_all(&f, screens);
}

TEST(the_view_fits_the_window_and_the_window_the_desktop)
{
    view_desc view = { 320, 180, SCALING_INTEGER };
    pixel_box place = view_fit(&view, 1000, 700);
    assert_memory_equal(&place, (&(pixel_box){ 20, 80, 960, 540 }), sizeof place);
    assert_int_equal(view_fit(&view, 160, 160).height, 90);
    assert_int_equal(view_fit_window(&view, &(window_desc){ 0 }, 1920, 1080).width, 1280);
    assert_int_equal(
        view_fit_window(&view, &(window_desc){ .width = 1280, .height = 720 }, 1024, 600).width,
        640);
    view.scaling = SCALING_FIT;
    assert_int_equal(view_fit(&view, 1000, 700).width, 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tile_never_shows_its_neighbours_in_the_image_or_a_seam),
        cmocka_unit_test(both_back_ends_paint_the_same_picture),
        cmocka_unit_test(seventy_thousand_sprites_are_all_drawn_in_one_call),
        cmocka_unit_test(a_tiny_turn_shows_on_a_long_sprite_and_a_vast_one_is_cut_to_the_view),
        cmocka_unit_test(an_image_larger_than_a_page_gets_one_of_its_own),
        cmocka_unit_test(a_page_that_grows_keeps_the_images_that_it_had),
        cmocka_unit_test(the_view_fits_the_window_and_the_window_the_desktop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
