// The profiler's figures: each measure over the last few seconds, and where the time goes.
#include "runtime/inspector/panels.h"

enum { LISTED = 12 };

void graphs_sample(inspector *in)
{
    for (int i = 0; i < MEASURE_COUNT && in->p->bench.mode != MODE_PAUSED; i++) {
        const histogram *times = &in->p->times.measures[i];
        time_graph *line = &in->graphs[i];
        if (line->seen != times->count) {
            line->seen = times->count;
            line->ms[line->count++ % GRAPH_LENGTH] = (float)times->last_ms;
        }
    }
}

static void draw_graph(inspector *in, measure what, rect box)
{
    const time_graph *line = &in->graphs[what];
    int count = line->count < GRAPH_LENGTH ? line->count : GRAPH_LENGTH;
    double worst = 0, budget = 1000.0 / in->p->source->tick_rate, width = box.width / GRAPH_LENGTH;
    for (int i = 0; i < count; i++) {
        worst = max_of(worst, line->ms[i]);
    }
    double top = exp2(ceil(log2(max_of(worst * 1.5, 0.125))));
    im_draw_box(box, WELL_FILL, true);
    for (int age = 1; age <= count; age++) {
        double ms = line->ms[(line->count - age) % GRAPH_LENGTH],
               height = ceil(box.height * ms / top);
        im_draw_box(
            (rect){ box.x + box.width - age * width, box.y + box.height - height, width, height },
            ms > budget ? ALARM : (color){ 70, 130, 230, 255 }, true);
    }
    im_draw_text((vec2){ box.x + 4, box.y + 2 }, box.width - 4, INK,
                 gui_format(&in->ui, "%s %.2f ms, worst %.2f", measure_names[what],
                            in->p->times.measures[what].recent_ms, worst));
}

static void show_systems(inspector *in, const profiler *pr)
{
    system_time ranked[SYSTEM_COUNT];
    int count = profiler_rank_systems(pr, ranked);
    im_paragraph(ACCENT, "    ms  system");
    for (int i = 0; i < count && i < LISTED / 2; i++) {
        im_paragraph(
            INK, gui_format(&in->ui, "%6.2f  %s", ranked[i].ms, system_names[ranked[i].system]));
    }
}

static void show_functions(inspector *in, const profiler *pr)
{
    const script_function *best[LISTED];
    int count = script_profile_rank(&pr->scripts, PERIOD_SHOWN, best, LISTED);
    im_paragraph(ACCENT, "    ms  script function");
    for (int i = 0; i < count; i++) {
        double ms =
            profiler_mean(pr, best[i]->costs[PERIOD_SHOWN].own, ROUND_TICK, PERIOD_SHOWN) / 1e6;
        im_paragraph(INK, gui_format(&in->ui, "%6.2f  %s", ms, best[i]->name));
    }
}

void graphs_show(inspector *in)
{
    rect room = im_room();
    double gap = 4 * in->ui.scale;
    vec2 size = { floor(room.width * 0.32), floor((room.height - gap) / 2) };
    for (int i = 0; i < MEASURE_COUNT; i++) {
        int col = i % 2, row = i / 2;
        draw_graph(
            in, (measure)i,
            (rect){ room.x + col * (size.x + gap), room.y + row * (size.y + gap), size.x, size.y });
    }
    im_move_to((vec2){ room.x + 2 * (size.x + gap), room.y });
    im_begin_scroller("costs", 0);
    show_systems(in, &in->p->times.detail);
    show_functions(in, &in->p->times.detail);
    im_end_scroller();
}
