// Pictures of scenes on GL. Without GL the test is skipped, or fails if REQUIRE_GL is set.
#pragma once

#include "tests/support/fixture.h"

#include "runtime/display.h"

typedef struct gl_scene {
    fixture f;
    display screen;
    image seen; // The last picture.
} gl_scene;

// Whether this display draws with GL. If not, and REQUIRE_GL is set, the test fails.
bool gl_scene_is_available(const display *screen);
// `settings` is as for fixture_open. Files may be written into `f.folder` afterwards.
void gl_scene_open(gl_scene *s, const char *settings);
void gl_scene_close(gl_scene *s);
// Loads the scene, as for fixture_load, runs a tick and takes its picture.
void gl_scene_show(gl_scene *s, const char *format, ...) PRINTF_LIKE(2);

static inline color gl_scene_pixel(const gl_scene *s, int x, int y)
{
    return s->seen.pixels[y * s->seen.width + x];
}
