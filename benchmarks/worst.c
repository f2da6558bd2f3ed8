// The worst tick in ten minutes of each game, played as a window plays it: on a timeline that keeps
// snapshots to rewind to. A game begins with its longest test's input, and goes on with seeded
// keys.
//
// The same ten minutes are played twice, and each tick counts at the less of its two times. That
// keeps all of the engine's work, which is the same in both, and drops the machine's own stalls.
#include "benchmarks/bench.h"

#include "benchmarks/process.h"
#include "engine/game/timeline.h"

enum { TICKS = 10 * 60 * 60, PASSES = 2, KEY_LIMIT = 10, STRESS_TICKS = 120 };

typedef struct plan {
    const char *game;
    const char *test;            // May be NULL.
    const char *keys[KEY_LIMIT]; // Held and let go at random.
    const char *now_and_then; // Tapped every `pace` ticks, or every STRESS_TICKS in a stress scene.
    int pace;
} plan;

static const plan plans[] = {
    { "asteroids",
      "a bot starts from the title",
      { "key:Left", "key:Right", "key:Up", "key:X" },
      "key:Return",
      60 },
    { "neon",
      "three waves are cleared",
      { "key:W", "key:A", "key:S", "key:D", "key:I", "key:J", "key:K", "key:L", "mouse:left" },
      "key:Return",
      60 },
    { "platformer",
      "the whole game",
      { "key:Right", "key:D", "key:A", "key:K", "key:X" },
      "key:Return",
      60 },
    { "playground", NULL, { "mouse:left", "key:Left", "key:Right", "key:Space" }, "key:N", 1200 },
    { "snake", NULL, { "key:Left", "key:Right", "key:Up", "key:Down" }, "key:Return", 30 },
};

typedef struct tick_note {
    double ms;
    bool changed_scene, kept_snapshot;
    char scene[30];
} tick_note;

typedef struct hands {
    const plan *wanted;
    const replay *recorded; // May be NULL.
    replay_cursor place;
    unsigned short seed[3];
    input_frame frame;
} hands;

static int16_t *level_of(input_frame *frame, const char *name)
{
    binding control = { 0 };
    diag err;
    bench_require(binding_read(&VALUE_OF_TEXT(name), &control, &err), &err);
    return &frame->levels[control.control];
}

static bool is_menu(const char *scene)
{
    return strstr(scene, "title") || strstr(scene, "splash") || strstr(scene, "pause") ||
           strstr(scene, "end") || strstr(scene, "game_over");
}

// The playground's two, whose purpose is to fill a tick.
static bool is_stress(const char *scene)
{
    return strstr(scene, "/balls.json") || strstr(scene, "/sprites.json");
}

// In a menu they only accept its first choice, which plays.
static const input_frame *next_input(hands *h, const game *g, const char *scene)
{
    if (h->recorded && replay_has_step(h->recorded, &h->place)) {
        replay_take_input(h->recorded, &h->place, &h->frame);
        replay_take_digest(h->recorded, &h->place);
        return &h->frame;
    }
    if (h->recorded || is_menu(scene)) {
        h->recorded = NULL;
        h->frame = (input_frame){ 0 };
    }
    for (const char *const *key = h->wanted->keys; *key && !is_menu(scene); key++) {
        if (erand48(h->seed) < 0.06) {
            *level_of(&h->frame, *key) ^= CONTROL_FULL;
        }
    }
    double seconds = (double)g->tick / 60;
    h->frame.mouse_x = (float)(g->source->view.width * (0.5 + 0.4 * sin(seconds * 0.9)));
    h->frame.mouse_y = (float)(g->source->view.height * (0.6 + 0.3 * sin(seconds * 1.3)));
    int pace = is_stress(scene) ? STRESS_TICKS : h->wanted->pace;
    *level_of(&h->frame, h->wanted->now_and_then) = g->tick % pace ? 0 : CONTROL_FULL;
    return &h->frame;
}

static const char *scene_of(const game *g)
{
    const value *source = game_top(g)->source;
    return source && source->kind == VALUE_TEXT ? source->text : "a scene from a table";
}

// Lowers each tick's time to that of this pass, and returns the hash at the end.
static uint64_t play(const char *root, hands player, tick_note *notes)
{
    diag err;
    bench_game running = bench_game_create(root);
    game *g = running.g;
    arena *memory = arena_create((size_t)2 << 30);
    timeline_desc desc = { g, memory, { .scene = g->source->start->text }, .rewinds = true };
    desc.start = player.recorded ? player.recorded->start : desc.start;
    bench_require(vm_create(g, &(vm_desc){ desc.start.seed, desc.start.date }, &err), &err);
    timeline *past = timeline_create(&desc, &err);
    bench_require(past && timeline_step(past, next_input(&player, g, ""), &err), &err);
    for (tick_note *note = notes; note < notes + TICKS; note++) {
        const input_frame *input = next_input(&player, g, scene_of(g));
        note->changed_scene = g->requests.count > 0;
        note->kept_snapshot = keyframes_is_due(&past->kept, past->place.steps);
        double start = bench_now_ms();
        bench_require(timeline_step(past, input, &err), &err);
        double ms = bench_now_ms() - start;
        note->ms = note->ms > 0 ? min_of(note->ms, ms) : ms;
        snprintf(note->scene, sizeof note->scene, "%s", scene_of(g));
    }
    uint64_t hash = game_hash(g);
    arena_destroy(memory);
    bench_game_close(&running);
    return hash;
}

static const replay *record_test(const results *out, const char *root, const char *test,
                                 arena *memory)
{
    char path[128];
    snprintf(path, sizeof path, "%s/worst.replay", out->folder);
    process tests = process_start(
        (const char *[]){ ENGINE_PROGRAM, "test", root, test, "--record", path, NULL });
    process_finish(&tests);
    diag err;
    const replay *recorded = replay_file_read(path, path, memory, &err);
    bench_require(recorded, &err);
    return recorded;
}

static void report(results *out, const char *name, const tick_note *notes, bool with_stress)
{
    int worst = 0, counted = 0, over = 0, in_menus = 0, changes = 0;
    double sum = 0, worst_steady = 0;
    for (int i = 0; i < TICKS; i++) {
        if (!with_stress &&
            (is_stress(notes[i].scene) || (i > 0 && is_stress(notes[i - 1].scene)))) {
            continue;
        }
        worst = notes[i].ms > notes[worst].ms ? i : worst;
        worst_steady = max_of(worst_steady,
                              notes[i].changed_scene || notes[i].kept_snapshot ? 0 : notes[i].ms);
        counted++;
        over += notes[i].ms > TICK_MS / 4;
        in_menus += is_menu(notes[i].scene);
        changes += notes[i].changed_scene;
        sum += notes[i].ms;
    }
    if (!with_stress && counted == TICKS) {
        return;
    }
    char work[128];
    snprintf(work, sizeof work, "The worst tick in ten minutes of games/%s%s", name,
             with_stress ? "" : ", less its two stress scenes");
    results_add_cost(
        out, &(comparison){ work, SERIES_OF(notes[worst].ms), "a tick", SERIES_OF(TICK_MS), 0.25 });
    printf("  it was tick %d, which %s %s%s\n  the worst with no change of scene and no snapshot "
           "took %.2f ms\n"
           "  mean %.3f ms; ticks over the goal: %d; scene changes: %d; in menus: %.0f%%\n",
           worst + 1, notes[worst].changed_scene ? "changed to" : "stayed in", notes[worst].scene,
           notes[worst].kept_snapshot ? " and kept a snapshot" : "", worst_steady, sum / counted,
           over, changes, 100.0 * in_menus / counted);
    bench_expect(in_menus < counted / 4, "the game was hardly played");
}

void bench_worst(results *out)
{
    for (const plan *p = plans; p < plans + COUNT_OF(plans); p++) {
        char root[FILE_PATH_SIZE];
        snprintf(root, sizeof root, SOURCE_ROOT "/games/%s", p->game);
        arena *memory = arena_create(1 << 26);
        tick_note *notes = arena_alloc(memory, sizeof *notes * TICKS);
        hands player = { p, p->test ? record_test(out, root, p->test, memory) : NULL,
                         .seed = { 1, 2, 3 } };
        uint64_t hash = play(root, player, notes);
        for (int pass = 1; pass < PASSES; pass++) {
            bench_expect(play(root, player, notes) == hash, "%s played differently", p->game);
        }
        report(out, p->game, notes, true);
        report(out, p->game, notes, false);
        arena_destroy(memory);
    }
}
