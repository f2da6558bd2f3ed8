#include "runtime/profiler_panel.h"

#include "engine/assets/font.h"
#include "engine/graphics/pen.h"
#include "runtime/overlay.h"

#define INK ((color){ 240, 240, 245, 255 })
#define FAINT_INK ((color){ 165, 170, 190, 255 })
#define HEADING ((color){ 255, 210, 90, 255 })
#define BAR ((color){ 70, 130, 230, 150 })
#define PANEL ((color){ 14, 14, 24, 205 })

// In pixels of the font, which on a large view are several of the view's.
enum { MARGIN = 4, NARROWEST = 200, WIDEST = 320, COLUMN = 32, ROW = FONT_LINE_HEIGHT + 1 };
enum { MOST_ROWS = 10, FRAME_ROWS = SYSTEM_COUNT - SYSTEM_COMPOSE, HEADINGS = 3 };

typedef struct panel {
    pen brush;
    double scale, left, right, y;
    double budget_ms; // The length of a tick, which a full bar stands for.
} panel;

static void fill(panel *p, rect box, color shade)
{
    double scale = p->scale;
    p->brush.color = shade;
    pen_rect(&p->brush,
             (rect){ box.x * scale, box.y * scale, box.width * scale, box.height * scale }, true);
}

static void write_text(panel *p, const char *text, double x, text_align align, color shade)
{
    p->brush.color = shade;
    pen_text(&p->brush, text, vec2_scale((vec2){ x, p->y + 1 }, p->scale),
             &(text_style){ .scale = p->scale, .align = align });
}

static double width_of(const char *text)
{
    return text_measure(text, &(text_style){ 0 }).x;
}

// Columns count from the right.
static void write_cell(panel *p, int column, const char *text, color shade)
{
    write_text(p, text, p->right - column * COLUMN, TEXT_RIGHT, shade);
}

static void write_number(panel *p, int column, double number, int decimals, color shade)
{
    char text[32];
    snprintf(text, sizeof text, "%.*f", decimals, number);
    write_cell(p, column, text, shade);
}

static void draw_bar(panel *p, double ms)
{
    double width = (p->right - p->left) * min_of(ms / p->budget_ms, 1);
    fill(p, (rect){ p->left - 1, p->y, width, ROW - 1 }, BAR);
}

static void draw_systems(panel *p, const profiler *pr, round_kind kind, int rows)
{
    system_time ranked[SYSTEM_COUNT];
    int count = profiler_rank_systems(pr, ranked);
    double all = 0;
    for (int i = 0; i < count; i++) {
        all += system_round(ranked[i].system) == kind ? ranked[i].ms : 0;
    }
    write_text(p, kind == ROUND_TICK ? "Tick, ms" : "Frame, ms", p->left, TEXT_LEFT, HEADING);
    write_number(p, 0, all, 2, HEADING);
    p->y += ROW;
    for (const system_time *one = ranked; one < ranked + count && rows > 0; one++) {
        if (system_round(one->system) == kind) {
            draw_bar(p, one->ms);
            write_text(p, system_names[one->system], p->left, TEXT_LEFT, INK);
            write_number(p, 0, one->ms, 2, INK);
            p->y += ROW;
            rows--;
        }
    }
    p->y += MARGIN;
}

// The name loses its end if it must, and the place is there only if it fits.
static void write_function(panel *p, const script_function *function)
{
    char name[64], place[96];
    double room = p->right - p->left - 3 * COLUMN;
    snprintf(name, sizeof name, "%s", function->name);
    for (size_t length = strlen(name); length > 0 && width_of(name) > room;) {
        name[--length] = '\0';
    }
    write_text(p, name, p->left, TEXT_LEFT, INK);
    const char *slash = strrchr(function->defined.file, '/');
    snprintf(place, sizeof place, "%.64s:%d", slash ? slash + 1 : function->defined.file,
             function->defined.line);
    double indent = width_of(name) + 2 * MARGIN;
    if (function->defined.line > 0 && indent + width_of(place) <= room) {
        write_text(p, place, p->left + indent, TEXT_LEFT, FAINT_INK);
    }
}

static void draw_functions(panel *p, const profiler *pr, const script_function **best, int count)
{
    write_text(p, "Scripts, a tick", p->left, TEXT_LEFT, HEADING);
    write_cell(p, 2, "calls", HEADING);
    write_cell(p, 1, "total", HEADING);
    write_cell(p, 0, "own", HEADING);
    for (int i = 0; i < count; i++) {
        const function_cost *cost = &best[i]->costs[PERIOD_SHOWN];
        double calls = profiler_mean(pr, cost->calls, ROUND_TICK, PERIOD_SHOWN);
        double total = profiler_mean(pr, cost->total, ROUND_TICK, PERIOD_SHOWN) / 1e6;
        double own = profiler_mean(pr, cost->own, ROUND_TICK, PERIOD_SHOWN) / 1e6;
        p->y += ROW;
        draw_bar(p, own);
        write_function(p, best[i]);
        write_number(p, 2, calls, calls < 10, FAINT_INK);
        write_number(p, 1, total, 2, FAINT_INK);
        write_number(p, 0, own, 2, INK);
    }
}

void profiler_draw(const profiler *pr, draw_list *list)
{
    const project *source = pr->scripts.g->source;
    double scale = overlay_scale(list);
    double width = list->width / scale;
    double left = max_of(floor(width - clamp(width / 2, NARROWEST, WIDEST)), 0);
    double spare = (list->height / scale - 4 * MARGIN) / ROW - HEADINGS - FRAME_ROWS;
    int rows = (int)clamp(spare / 2, 1, MOST_ROWS);
    const script_function *best[MOST_ROWS];
    int count = script_profile_rank(&pr->scripts, PERIOD_SHOWN, best, rows);

    panel p = { pen_on_list(list, source->cache), scale, left + MARGIN, width - MARGIN, MARGIN,
                1000.0 / source->tick_rate };
    double height = (HEADINGS + FRAME_ROWS + rows + count) * ROW + 4 * MARGIN;
    fill(&p, (rect){ left, 0, width - left, height }, PANEL);
    draw_systems(&p, pr, ROUND_TICK, rows);
    draw_systems(&p, pr, ROUND_FRAME, FRAME_ROWS);
    draw_functions(&p, pr, best, count);
}
