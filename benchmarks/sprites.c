// The main thread's time to hand moving sprites to GL, against LÖVE: alone, and in a crowd that
// animates and collides. Ours includes finding the sprites in the world, interpolating, culling and
// ordering them. LÖVE's is the better of its two ways to draw.
#include "benchmarks/love.h"
#include "benchmarks/view.h"

enum { SPRITES = 50000, SPINNERS = 10000 };

// One scene, in both engines. Each series has the engine's times, and then LÖVE's.
typedef struct match {
    bench_view view;
    process love;
    series ticks[2], submits[2];
} match;

static bool start_match(match *m, results *out, const char *work, const char *workload,
                        const char *kind, int count)
{
    if (!love_start(&m->love, out, workload, kind)) {
        results_skip(out, work, "LÖVE and GL");
        return false;
    }
    m->view.running = bench_crowd_open(kind, count);
    if (!view_open(&m->view, RENDERER_GL)) {
        results_skip(out, work, "GL ES 3");
        process_finish(&m->love);
        view_close(&m->view);
        return false;
    }
    game_top(m->view.running.g)->background = (color){ 0, 0, 0, 255 };
    return true;
}

static void end_match(match *m)
{
    process_finish(&m->love);
    view_close(&m->view);
}

static void advance(match *m, int ticks)
{
    bench_turn(bench_game_tick, &m->view.running, ticks);
    love_turn(&m->love, "update", ticks);
}

static void expect_same_picture(match *m, const results *out)
{
    image ours = display_capture(&m->view.screen, m->view.running.g);
    love_expect_picture(&m->love, out, &ours);
}

// A turn is a few frames, each of a tick and a submit, and the median of each counts.
static void race(match *m, int rounds, int count)
{
    enum { TURN = 3 };
    series batched = { 0 }, singly = { 0 };
    view_set_scissor(true);
    for (int round = 0; round < rounds; round++) {
        series ticks[2] = { 0 }, submits[3] = { 0 };
        for (int i = 0; i < TURN; i++) {
            series_add(&ticks[0], bench_turn(bench_game_tick, &m->view.running, 1));
            series_add(&submits[0], bench_turn(view_submit, &m->view, 1));
            bench_expect_same("the number of quads", m->view.screen.list.quads.count, count, 0);
        }
        for (int i = 0; i < TURN; i++) {
            series_add(&ticks[1], love_turn(&m->love, "update", 1));
            series_add(&submits[1], love_turn(&m->love, "submit_batched", 1));
            series_add(&submits[2], love_turn(&m->love, "submit_singly", 1));
        }
        series_add(&m->ticks[0], series_median(&ticks[0]));
        series_add(&m->ticks[1], series_median(&ticks[1]));
        series_add(&m->submits[0], series_median(&submits[0]));
        series_add(&batched, series_median(&submits[1]));
        series_add(&singly, series_median(&submits[2]));
    }
    view_set_scissor(false);
    m->submits[1] = series_median(&batched) < series_median(&singly) ? batched : singly;
}

static void add_whole_frame(results *out, const match *m, comparison measured)
{
    series ours = series_sums(&m->ticks[0], &m->submits[0]);
    series theirs = series_sums(&m->ticks[1], &m->submits[1]);
    measured.ours = &ours;
    measured.theirs = &theirs;
    results_add_lead(out, &measured);
    printf("  of which the tick: engine %.2f ms, LÖVE %.2f ms\n", series_median(&m->ticks[0]),
           series_median(&m->ticks[1]));
}

void bench_sprites(results *out)
{
    static const comparison rows[] = {
        { "Submit 50,000 moving sprites to GL", .goal = 2.5, "Submit 50,000 sprites to GL" },
        { "Submit them rotated and tinted" },
    };
    for (int turned = 0; turned < 2; turned++) {
        match m = { 0 };
        if (!start_match(&m, out, rows[turned].work, "sprites", turned ? "turned" : "sprites",
                         SPRITES)) {
            return;
        }
        race(&m, 15, SPRITES);
        bench_expect_same("the sum of every x", bench_game_ask(&m.view.running, SUM_X_OF("body")),
                          love_ask(&m.love, "sum_x"), 1e-6);
        results_add_lead(out,
                         &(comparison){ rows[turned].work, &m.submits[0], "LÖVE", &m.submits[1],
                                        rows[turned].goal, rows[turned].headline });
        expect_same_picture(&m, out);
        if (!turned) {
            add_whole_frame(out, &m, (comparison){ "Move and submit them", .peer = "LÖVE" });
        }
        end_match(&m);
    }
}

// The pictures are compared before many have collided. After that the two take different courses,
// and only their totals can agree.
void bench_crowd(results *out)
{
    static const char work[] =
        "Tick and submit 10,000 animated, colliding entities, a tenth scripted";
    match m = { 0 };
    if (!start_match(&m, out, work, "crowd", "spinners", SPINNERS)) {
        return;
    }
    advance(&m, 4);
    expect_same_picture(&m, out);
    advance(&m, 116);
    race(&m, 31, SPINNERS);
    double hits[] = { bench_game_ask(&m.view.running, "return game.state.hits"),
                      love_ask(&m.love, "hits") };
    double energy[] = { bench_game_ask(&m.view.running,
                                       "local sum = 0 for e in world.each('body') do "
                                       "sum = sum + e.body.vx ^ 2 + e.body.vy ^ 2 end return sum"),
                        love_ask(&m.love, "energy") };
    bench_expect_same("the number of collisions that scripts heard", hits[0], hits[1], 0.1);
    bench_expect_same("the energy", energy[0], energy[1], 0.1);
    add_whole_frame(
        out, &m,
        (comparison){ work, .peer = "LÖVE", .goal = 3, "10,000 animated, colliding entities" });
    printf("  collisions heard: engine %.0f, LÖVE %.0f; energy: %.1f%% of LÖVE's\n", hits[0],
           hits[1], 100 * energy[0] / energy[1]);
    end_match(&m);
}
