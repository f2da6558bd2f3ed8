#include "tests/support/gl_scene.h"

#define VIEW "'view':{'width':256,'height':180,'filter':'linear'},"
#define WALLS "'tileset':{'tile_size':%d,'tiles':{'#':{'collision':'solid'}}}"

static int brightest(const gl_scene *s, rect area)
{
    int most = 0;
    for (int y = (int)area.y; y < area.y + area.height; y++) {
        for (int x = (int)area.x; x < area.x + area.width; x++) {
            color seen = gl_scene_pixel(s, x, y);
            most = (int)max_of(most, max_of(seen.r, max_of(seen.g, seen.b)));
        }
    }
    return most;
}

// The room's corners are left out, so its walls meet only at points.
TEST(no_light_gets_through_a_wall_one_tile_thick)
{
    gl_scene s;
    uint64_t seed = 3;
    gl_scene_open(&s, VIEW);
    for (int run = 0; run < 18; run++) {
        int side = (int[]){ 4, 8, 2 }[run / 2 % 3];
        vec2 at = { 100, 60 };
        bool aligned = run < 6;
        at.x += aligned ? 0 : test_random(&seed, 0, 8);
        at.y += aligned ? 0 : test_random(&seed, 0, 8);
        gl_scene_show(
            &s,
            "{'background':'#fff','entities':[{'lighting':{'ambient':'#000','quality':'%s','"
            "bounces':2,'margin':8}},"
            "{'transform':{'x':%f,'y':%f},'occluder':{'color':'#fff'},'tilemap':{" WALLS
            ",'rows':['%s','#......#','#......#','#......#','#......#','#......#','%s']}},"
            "{'transform':{'x':%f,'y':%f},'light':{'intensity':1000,'radius':2}},"
            "{'transform':{'x':190,'y':140},'light':{'intensity':1000}}]}",
            run % 2 ? "low" : "medium", at.x, at.y, side, aligned ? ".######." : "########",
            aligned ? ".######." : "########", at.x - 3, at.y - 3);
        assert_int_equal(brightest(&s, (rect){ ceil(at.x + side), ceil(at.y + side), 6 * side - 1,
                                               5 * side - 1 }),
                         0);
        assert_int_equal(gl_scene_pixel(&s, 90, 70).r, 255);
    }
    gl_scene_close(&s);
}

// Returns the largest change of a point of the world, as the camera goes `steps` times by `stride`.
static int pan(gl_scene *s, const char *lamps, int steps, vec2 stride)
{
    static color before[256 * 180];
    int most = 0;
    for (int i = 0; i < steps; i++) {
        gl_scene_show(s,
                      "{'background':'#fff','entities':[{'lighting':{'quality':'low'}},{'camera':{}"
                      ",'transform':{'x':%g,'y':%g}},"
                      "{'transform':{'x':20,'y':9},'collider':{'shape':'capsule','width':40,'"
                      "radius':7},'occluder':{}},%s]}",
                      -9 + i * stride.x, -7 + i * stride.y, lamps);
        for (int y = 0; y < 180 - stride.y && i > 0; y++) {
            for (int x = 0; x < 256 - stride.x; x++) {
                int old = before[(y + (int)stride.y) * 256 + x + (int)stride.x].g;
                most = (int)max_of(most, fabs((double)gl_scene_pixel(s, x, y).g - old));
            }
        }
        memcpy(before, s->seen.pixels, sizeof before);
    }
    return most;
}

TEST(light_stays_still_as_the_camera_moves)
{
    gl_scene s;
    gl_scene_open(&s, VIEW);
    assert_in_range(pan(&s,
                        "{'transform':{'x':-30.4,'y':-21.7},'light':{'radius':1}},"
                        "{'transform':{'x':70,'y':40,'rotation':1},'sprite':{},'emissive':{}}",
                        20, (vec2){ 1, 1 }),
                    0, 2);
    // This one comes in through the margin, and gets no brighter by a jump.
    assert_int_equal(brightest(&s, (rect){ 0, 0, 256, 180 }), 255);
    assert_in_range(pan(&s, "{'transform':{'x':190},'light':{'intensity':1}}", 24, (vec2){ 2, 0 }),
                    1, 16);
    assert_true(gl_scene_pixel(&s, 255, 97).g > 128);
    gl_scene_close(&s);
}

TEST(every_one_of_many_lights_counts)
{
    char lamps[8192] = "";
    for (int i = 0; i < 64; i++) {
        snprintf(lamps + strlen(lamps), 128,
                 "{'transform':{'x':%d,'y':%d},'light':{'intensity':0.05,'color':'#%s'}},",
                 16 + i % 8 * 32, 12 + i / 8 * 22, (i + i / 8) % 2 ? "f00" : "00f");
    }
    gl_scene s;
    gl_scene_open(&s, VIEW);
    gl_scene_show(
        &s, "{'background':'#fff','entities':[%s{'lighting':{'ambient':'#000','haze':4}}]}", lamps);
    for (int i = 0; i < 64; i++) {
        color seen = gl_scene_pixel(&s, 16 + i % 8 * 32, 12 + i / 8 * 22);
        assert_true(((i + i / 8) % 2 ? seen.r - seen.b : seen.b - seen.r) > 30);
        assert_int_equal(seen.g, 0);
    }
    assert_int_equal(renderer_draw_calls(s.screen.output), 1);
    gl_scene_close(&s);
}

TEST(a_wall_lends_its_colour_to_a_shadow)
{
    gl_scene s;
    gl_scene_open(&s, VIEW);
    for (int bounces = 0; bounces < 2; bounces++) {
        gl_scene_show(
            &s,
            "{'background':'#fff','entities':[{'lighting':{'ambient':'#000','bounces':%d}},"
            "{'transform':{'x':60,'y':80},'light':{}},"
            "{'transform':{'x':128,'y':120},'collider':{'height':120},'occluder':{'color':'#000'}},"
            "{'transform':{'x':128,'y':16},'sprite':{'width':200,'color':'#f00'},'occluder':{'"
            "color':'#fff'}}]}",
            bounces);
        color shadow = gl_scene_pixel(&s, 160, 110);
        assert_in_range(shadow.r, bounces ? 20 : 0, bounces ? 100 : 0);
        assert_int_equal(shadow.g, 0);
    }
    gl_scene_close(&s);
}

TEST(what_is_emissive_or_on_the_screen_is_not_shaded)
{
    const color pixels[] = { { 0, 200, 0, 255 }, { 200, 0, 0, 255 }, { 0 }, { 0 } };
    gl_scene s;
    gl_scene_open(&s, VIEW);
    fixture_write_image(&s.f, "t.png", 2, 2, pixels);
    gl_scene_show(&s, "{'background':'#fff','entities':[{'lighting':{'ambient':'#000'}},"
                      "{'transform':{'scale_x':16,'scale_y':16},'emissive':{'tag':'lava'},'tilemap'"
                      ":{'rows':['','.g...r'],'tileset':"
                      "{'image':'t.png','tile_size':1,'tiles':{'g':{'index':0,'tags':['lava']},'r':"
                      "{'index':1}}}}},"
                      "{'transform':{'x':200,'y':100},'sprite':{'color':'#f0f'},'screen':{},'"
                      "emissive':{},'light':{}},"
                      "{'transform':{'x':200,'y':150},'emissive':{'intensity':0},'children':[{'"
                      "sprite':{'color':'#00f'}}]},"
                      "{'transform':{'x':100,'y':150},'sprite':{'visible':false},'light':{}}]}");
    assert_int_equal(gl_scene_pixel(&s, 24, 24).g, 200);
    assert_int_equal(gl_scene_pixel(&s, 88, 24).r, 0);
    assert_int_equal(gl_scene_pixel(&s, 200, 100).r, 255);
    assert_int_equal(gl_scene_pixel(&s, 200, 150).b, 255);
    color floor = gl_scene_pixel(&s, 24, 88); // Four units from the one tile that shines.
    assert_near(floor.g, 200 / 2.0, 6);
    assert_int_equal(floor.r + floor.b, 0);
    gl_scene_close(&s);
}

TEST(zooming_keeps_the_light_of_a_place)
{
    gl_scene s;
    gl_scene_open(&s, VIEW);
    for (int zoom = 1; zoom <= 3; zoom++) {
        gl_scene_show(&s,
                      "{'background':'#fff','entities':[{'camera':{'zoom':%d}},{'lighting':{'"
                      "ambient':'#000','haze':2.5}},"
                      "{'light':{'intensity':1}}]}",
                      zoom);
        assert_near(gl_scene_pixel(&s, 128 + 36 * zoom, 90 + 17 * zoom).r,
                    255 * sqrt(16.0 / 40 / 2), 7);
    }
    gl_scene_close(&s);
}

TEST(bloom_spreads_only_what_is_bright)
{
    gl_scene s;
    gl_scene_open(&s, VIEW);
    gl_scene_show(&s, "{'entities':[{'bloom':{'strength':2}},{'transform':{'x':50,'y':50},'sprite':"
                      "{'color':'#f00'}},"
                      "{'transform':{'x':200,'y':50},'sprite':{'color':'#080'}},{'transform':{'x':"
                      "200,'y':140},'sprite':{},'screen':{}}]}");
    assert_true(gl_scene_pixel(&s, 62, 50).r > gl_scene_pixel(&s, 72, 50).r + 10);
    assert_true(gl_scene_pixel(&s, 72, 50).r > 0);
    assert_near(gl_scene_pixel(&s, 62, 50).r, gl_scene_pixel(&s, 50, 37).r, 8);
    assert_int_equal(brightest(&s, (rect){ 209, 0, 40, 180 }), 0);
    gl_scene_close(&s);
}

TEST(without_gl_it_is_unlit_with_one_warning)
{
    fixture f = fixture_create();
    display screen;
    fixture_load(&f, "{'background':'#789','entities':[{'lighting':{}},{'bloom':{}}]}");
    assert_ok(display_open(&screen, f.source, RENDERER_AUTOMATIC, NULL, &f.err), &f.err);
    game_picture(f.g, screen.painter, &screen.list, 1);
    assert_int_equal(renderer_capture(screen.output, &screen.list).pixels[0].g, 0x88);
    assert_contains(renderer_take_warning(screen.output), "\"renderer\": \"gl\"");
    renderer_capture(screen.output, &screen.list);
    assert_null(renderer_take_warning(screen.output));
    display_close(&screen);
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_light_gets_through_a_wall_one_tile_thick),
        cmocka_unit_test(light_stays_still_as_the_camera_moves),
        cmocka_unit_test(every_one_of_many_lights_counts),
        cmocka_unit_test(a_wall_lends_its_colour_to_a_shadow),
        cmocka_unit_test(what_is_emissive_or_on_the_screen_is_not_shaded),
        cmocka_unit_test(zooming_keeps_the_light_of_a_place),
        cmocka_unit_test(bloom_spreads_only_what_is_bright),
        cmocka_unit_test(without_gl_it_is_unlit_with_one_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
