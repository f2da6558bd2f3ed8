#include "tests/support/desk.h"

#include "runtime/inspector/panels.h"

static void step(void *context, int64_t nanoseconds)
{
    desk *d = context;
    d->now += nanoseconds;
    if (d->ed->playing) { // It began by the real clock.
        d->ed->playing->pace.last = d->now - nanoseconds;
    }
    d->ed->awake_until = d->now + 1;
    editor_step(d->ed, d->now);
}

static gui *find_gui(void *context)
{
    editor *ed = ((desk *)context)->ed;
    return ed->playing && ed->playing->panels ? &ed->playing->panels->ui : &ed->ui;
}

desk *desk_create(void)
{
    desk *d = SDL_calloc(1, sizeof *d);
    d->f = sample_create();
    snprintf(d->saves, sizeof d->saves, "%s/.saves", d->f.folder.path);
    d->asked =
        (options){ .ticks = -1, .renderer = RENDERER_CPU, .save_dir = d->saves, .threads = 1 };
    d->h.context = d;
    d->h.step = step;
    d->h.find_gui = find_gui;
    return d;
}

void desk_open(desk *d)
{
    SDL_setenv("SDL_VIDEODRIVER", d->h.is_real ? "x11" : "dummy", true);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", true);
    d->ed = editor_open(&d->asked, d->f.folder.path, &d->f.err);
    assert_ok(d->ed, &d->f.err);
    d->ws = d->ed ? d->ed->ws : NULL;
    hand_settle(&d->h);
}

void desk_destroy(desk *d)
{
    editor_close(d->ed);
    SDL_Quit();
    fixture_destroy(&d->f);
    SDL_free(d);
}

vec2 desk_at(desk *d, double x, double y)
{
    sight seen = viewport_sight(d->ed);
    vec2 at = sight_to_window(&seen, (vec2){ x, y });
    assert_true(rect_holds(d->ed->stage, at));
    return at;
}

vec2 desk_cell(desk *d, int col, int row)
{
    return desk_at(d, col * 16 + 8, row * 16 + 8);
}
