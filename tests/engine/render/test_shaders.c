#include "tests/support/gl_scene.h"
#include "tests/support/studio.h"

#include "engine/render/gl_programs.h"

#define assert_pixel(s, x, y, red, green, blue)                         \
    assert_memory_equal(&(s)->seen.pixels[(y) * (s)->seen.width + (x)], \
                        ((uint8_t[]){ red, green, blue }), 3)

static const char mirror[] =
    "\xEF\xBB\xBF"
    "uniform vec3 extra;\r\n"
    "vec4 shade(vec2 uv) { return picture(vec2(1.0 - uv.x, uv.y)) + vec4(extra, 0.0); }";

TEST(a_sprite_is_painted_through_its_shader_with_its_own_uniforms)
{
    gl_scene s;
    gl_scene_open(&s, "");
    fixture_write_image(&s.f, "t.png", 2, 1, (color[]){ { 255, 0, 0, 255 }, { 0, 255, 0, 255 } });
    test_folder_write(&s.f.folder, "a.glsl", mirror);
    test_folder_write(&s.f.folder, "p.json",
                      "{'sprite':{'image':'t.png','origin_x':0,'origin_y':0}}");
    gl_scene_show(
        &s,
        "{'entities':[{'prefab':'p.json','shader':{'file':'a.glsl','uniforms':{'extra':'#004'}}},"
        "{'transform':{'y':1},'shader':{'file':'a.glsl'},'children':[{'prefab':'p.json','sprite':{'"
        "color':'#888'}}]},"
        "{'transform':{'y':2},'prefab':'p.json','shader':{'file':'a.glsl','enabled':false}}]}");
    assert_pixel(&s, 0, 0, 0, 255, 0x44);
    assert_pixel(&s, 1, 0, 255, 0, 0x44);
    assert_pixel(&s, 0, 1, 0, 0x88, 0);
    assert_pixel(&s, 0, 2, 255, 0, 0);
    assert_ok(display_check_shaders(&s.screen, &s.f.err), &s.f.err);
    gl_scene_close(&s);
}

TEST(every_type_of_uniform_arrives)
{
    gl_scene s;
    gl_scene_open(&s, "");
    test_folder_write(&s.f.folder, "a.glsl",
                      "uniform highp float a, /* uniform int b; */ b; uniform int n;\n// uniform "
                      "vec2 c;\nuniform vec4 c; uniform vec2 d; uniform bool on;\n"
                      "vec4 shade(vec2 uv) { return vec4(vec3(a + b + float(n), c.w + d.y + "
                      "size.x, on ? time * 600.0 : 0.0) / 255.0, 1.0); }");
    gl_scene_show(&s, "{'entities':[{'shader':{'file':'a.glsl','target':'view','uniforms':"
                      "{'a':1,'b':2,'n':4,'c':[0,0,0,-300],'d':[0,5],'on':true}}}]}");
    assert_pixel(&s, 9, 9, 7, 25, 10);
    gl_scene_close(&s);
}

TEST(shaders_of_the_world_come_before_the_screen_and_those_of_the_view_after)
{
    gl_scene s;
    gl_scene_open(&s, "");
    test_folder_write(&s.f.folder, "a.glsl", mirror);
    gl_scene_show(&s, "{'entities':[{'sprite':{'color':'#f00'}},{'transform':{'y':50},'sprite':{'"
                      "color':'#0f0'},'screen':{}},"
                      "{'shader':{'file':'a.glsl','target':'view'}},{'shader':{'file':'a.glsl','"
                      "target':'world','uniforms':{'extra':[0,0,1]}}}]}");
    assert_pixel(&s, 0, 0, 255, 0, 255);
    assert_pixel(&s, 319, 50, 0, 255, 0);
    assert_pixel(&s, 0, 50, 0, 0, 255);
    gl_scene_close(&s);
}

TEST(a_wrong_uniform_is_refused_in_its_place_without_gl)
{
    static const char *const cases[][3] = {
        { "'ammount':1", "test.json:1:53",
          "a.glsl declares no uniform 'ammount' (did you mean 'amount'?)" },
        { "'amount':[1]", "test.json:1:62", "the uniform 'amount' must be a number" },
        { "'at':[1,2,3]", "test.json:1:58", "[x, y]" },
        { "'many':1", "test.json:1:60", "can be set only if it is a float" },
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        fixture f = fixture_create();
        char scene[200];
        test_folder_write(
            &f.folder, "a.glsl",
            "uniform float amount; uniform vec2 at; uniform float many[3]; uniform /*");
        snprintf(scene, sizeof scene, "{'entities':[{'shader':{'file':'a.glsl','uniforms':{%s}}}]}",
                 cases[i][0]);
        assert_false(fixture_try_load(&f, scene));
        assert_fault(&f.err, cases[i][1], cases[i][2]);
        fixture_destroy(&f);
    }
}

TEST(a_shader_that_does_not_compile_is_a_fault_and_is_left_out)
{
    gl_scene s;
    gl_scene_open(&s, "");
    test_folder_write(&s.f.folder, "a.glsl", "vec4 shade(vec2 uv) {\n\n  return pictur(uv);\n}");
    test_folder_write(&s.f.folder, "b.glsl", "");
    gl_scene_show(&s, "{'entities':[{'sprite':{},'shader':{'file':'a.glsl'}}]}");
    assert_pixel(&s, 0, 0, 255, 255, 255);
    assert_false(display_check_shaders(&s.screen, &s.f.err));
    assert_string_equal(s.f.err.file, "a.glsl");
    assert_int_equal(s.f.err.line, 3);
    assert_contains(s.f.err.message, "pictur");
    gl_scene_show(&s, "{'entities':[{'shader':{'file':'b.glsl','target':'view'}}]}");
    assert_false(display_check_shaders(&s.screen, &s.f.err));
    assert_contains(s.f.err.message, "must define vec4 shade(vec2 uv)");
    test_folder_write(&s.f.folder, "c.glsl", "// Pasted.\n#version 300 es\n");
    test_folder_write(&s.f.folder, "d.glsl",
                      "\nuniform float a, b = 1.0;\nvec4 shade(vec2 uv) { return vec4(b); }");
    gl_scene_show(&s, "{'entities':[{'sprite':{},'shader':{'file':'c.glsl'}}]}");
    assert_false(display_check_shaders(&s.screen, &s.f.err));
    assert_fault(&s.f.err, "c.glsl:2:1", "remove #version");
    gl_scene_show(&s, "{'entities':[{'sprite':{},'shader':{'file':'d.glsl'}}]}");
    assert_false(display_check_shaders(&s.screen, &s.f.err));
    assert_fault(&s.f.err, "d.glsl:2:20", "give 'b' one in shader.uniforms");
    gl_scene_close(&s);
}

TEST(the_faults_of_each_driver_are_read_alike)
{
    static const char *const logs[][2] = {
        { "0:3(1): warning: unused\n0:12(5): error: no x\n0:13(1): error: more\n", "a.glsl:12:5" },
        { "0(12) : error C1008: no x\r\n", "a.glsl:12:0" },
        { "WARNING: 0:1: odd\nERROR: 0:12: no x\n", "a.glsl:12:0" },
    };
    for (int i = 0; i < COUNT_OF(logs); i++) {
        diag err;
        gl_programs_describe_fault("a.glsl", logs[i][0], &err);
        assert_fault(&err, logs[i][1], "no x");
        assert_string_equal(err.message, "no x");
    }
}

TEST(a_saved_shader_shows_at_once_and_a_faulty_one_leaves_the_last)
{
    studio *s = studio_create();
    s->asked.renderer = RENDERER_GL;
    test_folder_write(&s->f.folder, "a.glsl",
                      "uniform float a;\nvec4 shade(vec2 uv) { return vec4(a, 0, 0, 1); }");
    test_folder_write(&s->f.folder, "s.json",
                      "{'entities':[{'name':'a','shader':{'file':'a.glsl','target':'view'}}]}");
    studio_open(s);
    if (!gl_scene_is_available(&s->p.screen)) {
        studio_destroy(s);
        skip();
    }
    studio_ask(s, "a.shader:set('a', 0.2)");
    assert_int_equal(display_capture(&s->p.screen, s->p.g).pixels[0].r, 51);
    studio_edit(s, "a.glsl", "vec4(a, 0", "vec4(0, a");
    assert_int_equal(display_capture(&s->p.screen, s->p.g).pixels[0].g, 51);
    studio_edit(s, "a.glsl", "vec4(0, a", "vec4(b, 0");
    assert_true(s->p.bench.refused);
    assert_int_equal(s->p.bench.refusal.line, 2);
    assert_int_equal(display_capture(&s->p.screen, s->p.g).pixels[0].g, 51);
    studio_edit(s, "a.glsl", "vec4(b, 0, 0", "vec4(0, 0, a");
    assert_false(s->p.bench.refused);
    assert_int_equal(display_capture(&s->p.screen, s->p.g).pixels[0].b, 51);
    studio_destroy(s);
}

TEST(the_uniforms_after_an_array_in_one_declaration_can_be_set)
{
    fixture f = fixture_create();
    test_folder_write(&f.folder, "a.glsl", "uniform float before, many[2 * 3], after;");
    fixture_load(&f,
                 "{'entities':[{'shader':{'file':'a.glsl','uniforms':{'before':1,'after':2}}}]}");
    fixture_destroy(&f);
}

TEST(a_uniform_without_a_file_is_refused)
{
    fixture f = fixture_create();
    assert_false(fixture_try_load(&f, "{'entities':[{'shader':{'uniforms':{'a':1}}}]}"));
    assert_contains(f.err.message, "this shader has no file, and so no uniform 'a'");
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sprite_is_painted_through_its_shader_with_its_own_uniforms),
        cmocka_unit_test(every_type_of_uniform_arrives),
        cmocka_unit_test(shaders_of_the_world_come_before_the_screen_and_those_of_the_view_after),
        cmocka_unit_test(a_wrong_uniform_is_refused_in_its_place_without_gl),
        cmocka_unit_test(a_shader_that_does_not_compile_is_a_fault_and_is_left_out),
        cmocka_unit_test(the_faults_of_each_driver_are_read_alike),
        cmocka_unit_test(a_saved_shader_shows_at_once_and_a_faulty_one_leaves_the_last),
        cmocka_unit_test(the_uniforms_after_an_array_in_one_declaration_can_be_set),
        cmocka_unit_test(a_uniform_without_a_file_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
