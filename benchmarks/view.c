#include "benchmarks/view.h"

#include "engine/render/gl_api.h"

bool view_open(bench_view *view, renderer_kind kind)
{
    diag err;
    bench_require(display_open(&view->screen, view->running.source, kind, NULL, &err), &err);
    return renderer_kind_in_use(view->screen.output) == kind;
}

void view_close(bench_view *view)
{
    display_close(&view->screen);
    bench_game_close(&view->running);
}

void view_set_scissor(bool on)
{
    gl_api gl;
    bench_expect(gl_api_load(&gl), "GL is not running");
    gl.Scissor(0, 0, 1, 1);
    (on ? gl.Enable : gl.Disable)(GL_SCISSOR_TEST);
}

void view_compose(void *context)
{
    bench_view *view = context;
    game_picture(view->running.g, view->screen.painter, &view->screen.list, 0.5);
}

void view_tick_and_compose(void *context)
{
    bench_game_tick(&((bench_view *)context)->running);
    view_compose(context);
}

void view_submit(void *context)
{
    bench_view *view = context;
    view_compose(view);
    renderer_draw(view->screen.output, &view->screen.list);
    renderer_present(view->screen.output);
}
