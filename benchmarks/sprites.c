// The main thread's time to hand 50,000 sprites to GL. Both sides draw through a scissor of one
// pixel, or the figure would be only how fast this machine fills pixels. Ours includes finding the
// sprites in the world, interpolating, culling and ordering them.
#include "benchmarks/bench.h"

#include "engine/render/gl_api.h"
#include "runtime/display.h"

enum { FRAMES = 41 };

typedef struct workload {
    bench_game running;
    display screen;
} workload;

static void submit(void *context)
{
    workload *work = context;
    game_picture(work->running.g, work->screen.painter, &work->screen.list, 0.5);
    renderer_draw(work->screen.output, &work->screen.list);
    renderer_present(work->screen.output);
}

void bench_sprites(void)
{
    workload work = { bench_game_open("benchmarks/game", "scenes/sprites.json") };
    gl_api gl;
    diag err;
    bench_require(display_open(&work.screen, work.running.source, RENDERER_GL, NULL, &err), &err);
    bool has_gl = renderer_kind_in_use(work.screen.output) == RENDERER_GL && gl_api_load(&gl);
    if (!has_gl) {
        bench_require(diag_fail(&err, NOWHERE, "this benchmark needs GL"), &err);
        return;
    }
    gl.Scissor(0, 0, 1, 1);
    gl.Enable(GL_SCISSOR_TEST);
    contender engine = { submit, &work };
    double theirs = bench_race_love(&engine, FRAMES, "love");
    bench_report_lead("Submit 50,000 sprites to GL", engine.ms, "LÖVE", theirs, 2);
    display_close(&work.screen);
    bench_game_close(&work.running);
}
