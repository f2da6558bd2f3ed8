#include "runtime/workbench_picture.h"

#include <inttypes.h>

#include "engine/assets/font.h"
#include "engine/graphics/pen.h"
#include "runtime/overlay.h"

#define INK ((color){ 240, 240, 245, 255 })
#define FAINT_INK ((color){ 165, 170, 190, 255 })
#define ACCENT ((color){ 255, 210, 90, 255 })
#define ALARM ((color){ 255, 130, 120, 255 })
#define PANEL ((color){ 14, 14, 24, 215 })
#define ALARM_PANEL ((color){ 44, 10, 18, 232 })

enum { MARGIN = 4 };

// Its measures are in pixels of the font, which on a large view are several of the view's.
typedef struct page {
    pen brush;
    double scale, width, height;
} page;

static void fill(page *p, rect box, color shade)
{
    p->brush.color = shade;
    pen_rect(
        &p->brush,
        (rect){ box.x * p->scale, box.y * p->scale, box.width * p->scale, box.height * p->scale },
        true);
}

static text_style style_of(const page *p, text_align align)
{
    return (text_style){ .align = align,
                         .scale = p->scale,
                         .wrap = (p->width - 2 * MARGIN) * p->scale };
}

static double height_of(const page *p, const char *text)
{
    text_style style = style_of(p, TEXT_LEFT);
    return text[0] ? text_measure(text, &style).y / p->scale + 3 : 0;
}

// Returns where the next paragraph starts.
static double write_text(page *p, const char *text, double y, color shade, text_align align)
{
    text_style style = style_of(p, align);
    p->brush.color = shade;
    pen_text(&p->brush, text,
             vec2_scale((vec2){ align == TEXT_LEFT ? MARGIN : p->width - MARGIN, y }, p->scale),
             &style);
    return y + height_of(p, text);
}

static void draw_fault(page *p, const diag *fault, const char *detail, const char *advice)
{
    char place[sizeof fault->file + 32];
    snprintf(place, sizeof place,
             fault->col    ? "%s:%d:%d"
             : fault->line ? "%s:%d"
                           : "%s",
             fault->file, fault->line, fault->col);
    const char *const parts[] = { place, fault->message, detail, advice };
    const color shades[] = { ALARM, INK, FAINT_INK, ACCENT };
    double height = MARGIN;
    for (int i = 0; i < COUNT_OF(parts); i++) {
        height += height_of(p, parts[i]);
    }
    fill(p, (rect){ 0, 0, p->width, height }, ALARM_PANEL);
    fill(p, (rect){ 0, height, p->width, 1 }, ALARM);
    double y = MARGIN;
    for (int i = 0; i < COUNT_OF(parts); i++) {
        y = write_text(p, parts[i], y, shades[i], TEXT_LEFT);
    }
}

// Returns the top of what it drew.
static double draw_timeline(page *p, const workbench *bench)
{
    const timeline *past = bench->past;
    int64_t first = timeline_earliest(past), last = past->history->step_count;
    double top = p->height - FONT_LINE_HEIGHT - 4;
    double done =
        clamp((double)(past->place.steps - first) / max_of((double)(last - first), 1), 0, 1);
    fill(p, (rect){ 0, top, p->width, p->height - top }, PANEL);
    fill(p, (rect){ 0, top, p->width, 2 }, (color){ 80, 84, 110, 255 });
    fill(p, (rect){ 0, top, p->width * done, 2 }, ACCENT);
    char text[96];
    double behind = (double)(last - past->place.steps) / past->g->source->tick_rate;
    bool paused = bench->mode == MODE_PAUSED;
    snprintf(text, sizeof text, behind > 0 ? "%s %" PRId64 "  -%.2f s" : "%s %" PRId64,
             paused ? "Tick" : "▶ Tick", past->g->tick, behind);
    if (past->place.steps == 0) {
        snprintf(text, sizeof text, "Before the start");
    }
    write_text(p, text, top + 3, ACCENT, TEXT_LEFT);
    const char *keys = paused ? "F5 play  F6 ◀  F7 ▶  F8 same input" : "recorded input  F5 pause";
    if (text_measure(text, &(text_style){ 0 }).x + text_measure(keys, &(text_style){ 0 }).x +
            4 * MARGIN <
        p->width) {
        write_text(p, keys, top + 3, INK, TEXT_RIGHT);
    }
    return top;
}

void workbench_draw(const workbench *bench, draw_list *list, int64_t now, bool with_timeline)
{
    double scale = overlay_scale(list);
    page p = { pen_on_list(list, bench->past->g->source->cache), scale, list->width / scale,
               list->height / scale };
    if (bench->refused) {
        draw_fault(&p, &bench->refusal, "", "Not reloaded. Mend the file and save it again.");
    } else if (bench->faulted) {
        draw_fault(&p, &bench->fault, bench->fault.detail,
                   "Save a fix to go on from just before this.");
    }
    double bottom =
        bench->mode == MODE_LIVE || !with_timeline ? p.height : draw_timeline(&p, bench);
    if (now < bench->notice_until) {
        double height = height_of(&p, bench->notice);
        fill(&p, (rect){ 0, bottom - height, p.width, height }, PANEL);
        write_text(&p, bench->notice, bottom - height + 2, (color){ 150, 235, 160, 255 },
                   TEXT_LEFT);
    }
}
