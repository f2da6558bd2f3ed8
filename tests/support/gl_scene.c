#include "tests/support/gl_scene.h"

#include <stdlib.h>

// Mesa keeps memory to the end, and is unloaded before a leak could be traced to it. Ours is in
// arenas.
const char *__lsan_default_options(void); // NOLINT: the sanitizer looks for this name.
const char *__lsan_default_options(void)  // NOLINT
{
    return "detect_leaks=0";
}

bool gl_scene_is_available(const display *screen)
{
    bool has_gl = renderer_kind_in_use(screen->output) == RENDERER_GL;
    assert_true(has_gl || !getenv("REQUIRE_GL"));
    return has_gl;
}

void gl_scene_open(gl_scene *s, const char *settings)
{
    *s = (gl_scene){ fixture_create() };
    assert_ok(fixture_open(&s->f, settings), &s->f.err);
    assert_ok(display_open(&s->screen, s->f.source, RENDERER_GL, NULL, &s->f.err), &s->f.err);
    if (!gl_scene_is_available(&s->screen)) {
        gl_scene_close(s);
        skip();
    }
}

void gl_scene_close(gl_scene *s)
{
    display_close(&s->screen);
    fixture_destroy(&s->f);
}

void gl_scene_show(gl_scene *s, const char *format, ...)
{
    char scene[16384];
    va_list arguments;
    va_start(arguments, format);
    assert_in_range(vsnprintf(scene, sizeof scene, format, arguments), 0, sizeof scene - 1);
    va_end(arguments);
    fixture_load(&s->f, scene);
    fixture_step(&s->f, 1);
    s->seen = display_capture(&s->screen, s->f.g);
}
