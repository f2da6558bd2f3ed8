#include "runtime/play.h"

#include <inttypes.h>

#include "engine/core/json.h"
#include "engine/media/image_file.h"
#include "runtime/interruption.h"
#include "runtime/profiler_table.h"
#include "runtime/report.h"

static int explain_no_display(const options *asked)
{
    fputs("error: there is no display to open a window on. To run the game unseen and save a "
          "picture:\n  ",
          stderr);
    options_print_word(asked->program, stderr);
    if (asked->game) {
        fputc(' ', stderr);
        options_print_word(asked->game, stderr);
    }
    if (asked->scene) {
        fputs(" --scene ", stderr);
        options_print_word(asked->scene, stderr);
    }
    fputs(" --headless --ticks 300 --screenshot screenshot.png\n", stderr);
    return EXIT_FAULT;
}

// Headless, this is the only frame, and so the one that is timed.
static image draw_last_frame(player *p)
{
    display *screen = &p->screen;
    game_picture(p->g, screen->painter, &screen->list, 1);
    renderer_prepare(screen->output, &screen->list);
    if (p->times.measures[MEASURE_FRAME].count > 0) {
        return display_capture(screen, p->g);
    }
    int64_t start = clock_now();
    profiler_begin_frame(&p->times.detail);
    game_picture(p->g, screen->painter, &screen->list, 1);
    profiler_begin(&p->times.detail, SYSTEM_RENDER);
    image picture = renderer_capture(screen->output, &screen->list);
    profiler_end_frame(&p->times.detail);
    profile_add(&p->times, MEASURE_FRAME, clock_now() - start);
    report_warning(renderer_take_warning(screen->output));
    return picture;
}

static bool save_stats(player *p, diag *err)
{
    scratch *space = &p->g->space;
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, game_hash(p->g));
    value medians = value_object(space, MEASURE_COUNT);
    for (int i = 0; i < MEASURE_COUNT; i++) {
        value_put(&medians, measure_names[i],
                  VALUE_OF_NUMBER(profile_median_ms(&p->times, (measure)i)));
    }
    bool gl = renderer_kind_in_use(p->screen.output) == RENDERER_GL;
    value stats = value_object(space, 7);
    value_put(&stats, "ticks", VALUE_OF_NUMBER((double)p->g->tick));
    value_put(&stats, "hash", VALUE_OF_TEXT(hash));
    value_put(&stats, "entities", VALUE_OF_NUMBER(game_entity_count(p->g)));
    value_put(&stats, "draw_calls", VALUE_OF_NUMBER(renderer_draw_calls(p->screen.output)));
    value_put(&stats, "renderer", VALUE_OF_TEXT(gl ? "gl" : "cpu"));
    value_put(&stats, "memory_bytes", VALUE_OF_NUMBER((double)arena_live_bytes(p->g->memory)));
    value_put(&stats, "ms", medians);
    return json_save(&stats, p->asked->stats, err);
}

static bool save_results(void *context, diag *err)
{
    player *p = context;
    const options *asked = p->asked;
    image picture = asked->screenshot || asked->stats ? draw_last_frame(p) : (image){ 0 };
    if (!display_check_shaders(&p->screen, err) ||
        (asked->screenshot && !image_save_png(&picture, asked->screenshot, err)) ||
        (asked->stats && !save_stats(p, err))) {
        return false;
    }
    value scene = asked->dump ? game_dump(p->g, &p->g->space) : VALUE_OF_NULL;
    return !asked->dump || json_save(&scene, asked->dump, err);
}

int play_finish(player *p, bool ok, diag *err)
{
    ok = ok && game_guard(p->g, save_results, p, err);
    int status = !ok ? report_fault(err) : p->bench.faulted ? EXIT_FAULT : p->g->exit_status;
    if (!ok && p->host.fail) {
        p->host.fail(p, err);
    }
    if (p->asked->profile) {
        profiler_print(&p->times.detail, stdout);
    }
    return player_close(p, err) ? status : report_fault(err);
}

int play_game(const options *asked, const project *source, player_host host)
{
    if (!asked->headless && !renderer_display_exists()) {
        return explain_no_display(asked);
    }
    if (asked->headless) {
        interruption_watch();
    }
    player p = { asked, source, host };
    diag err;
    bool ok = player_open(&p, &err);
    while (ok && !player_is_done(&p) && !interruption_came()) {
        clock_sleep_until(p.next_frame);
        ok = player_step(&p, clock_now(), &err);
    }
    int status = play_finish(&p, ok, &err);
    if (asked->headless) {
        interruption_pass_on();
    }
    return status;
}
