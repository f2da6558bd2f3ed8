#include "tests/support/fixture.h"

#include "engine/game/timeline.h"
#include "engine/media/image_decode.h"

typedef struct run {
    project *source;
    game *g;
    arena *memory;
    timeline *past;
    input_frame held;
    uint64_t seed;
    diag err;
} run;

static void open_run(run *r, const char *root, timeline_desc desc)
{
    *r = (run){ .seed = 7, .memory = arena_create(1 << 30) };
    r->source = project_open(&(assets_desc){ root, image_decode }, &r->err);
    assert_ok(r->source, &r->err);
    desc.g = r->g = game_create(r->source, NULL, &r->err);
    desc.memory = r->memory;
    desc.rewinds = r->g->context.reloadable = true;
    assert_ok(vm_create(r->g, &(vm_desc){ 0 }, &r->err), &r->err);
    r->past = timeline_create(&desc, &r->err);
}

static void close_run(run *r)
{
    assert_ok(timeline_end_recording(r->past, &r->err), &r->err);
    game_destroy(r->g);
    project_close(r->source);
    arena_destroy(r->memory);
}

static uint64_t step_at_random(run *r)
{
    const int keys[] = { 79, 79, 79, 80, 44, 27, 81 }; // Mostly Right; Left, Space, X and Down.
    int pick = (int)test_random(&r->seed, 0, 40);
    if (pick < COUNT_OF(keys)) {
        r->held.levels[keys[pick]] =
            test_random(&r->seed, 0, 1) < (pick < 3 ? 0.9 : 0.5) ? CONTROL_FULL : 0;
    }
    assert_ok(timeline_step(r->past, &r->held, &r->err), &r->err);
    return game_hash(r->g);
}

static void check_random_restores(const char *root, const char *scene)
{
    enum { STEPS = 900 };
    uint64_t hashes[STEPS + 1];
    run r;
    open_run(&r, root, (timeline_desc){ .start.scene = scene });
    for (int i = 1; i <= STEPS; i++) {
        hashes[i] = step_at_random(&r);
    }
    for (int round = 0; round <= 25; round++) {
        int at = (int)test_random(&r.seed, 1, STEPS);
        assert_ok(timeline_seek(r.past, at, &r.err), &r.err);
        assert_true(game_hash(r.g) == hashes[at]);
        for (int end = round % 5 ? at + 20 : STEPS; at < end && at < STEPS;) {
            assert_ok(timeline_step(r.past, NULL, &r.err), &r.err);
            assert_true(game_hash(r.g) == hashes[++at]);
        }
    }
    assert_false(timeline_has_future(r.past));
    close_run(&r);
}

TEST(restoring_at_random_ticks_reaches_the_hashes_of_the_unbroken_run)
{
    check_random_restores(SOURCE_ROOT "/games/platformer", "scenes/meadow.json");
    check_random_restores(SOURCE_ROOT "/tests/games/engine", "scenes/churn.json");
}

TEST(a_small_budget_still_reaches_back_a_minute)
{
    test_folder folder = test_folder_create();
    test_folder_write(&folder, "game.json",
                      "{'start':'s.json','tick_rate':10,'limits':{'rewind_mb':1}}");
    test_folder_write(&folder, "s.json", "{'entities':[{'body':{'vx':1}}]}");
    run r;
    open_run(&r, folder.path, (timeline_desc){ .start.scene = "s.json" });
    for (int steps = 1; steps <= 4000; steps++) {
        step_at_random(&r);
        assert_true(r.past->kept.bytes <= 1 << 20);
        assert_true(timeline_earliest(r.past) <= (steps > 601 ? steps - 600 : 1));
    }
    assert_true(timeline_earliest(r.past) > 2000);
    for (int steps = 4000; steps >= 3400; steps--) {
        assert_ok(timeline_seek(r.past, steps, &r.err), &r.err);
        assert_int_equal(r.g->tick, steps - 1);
        assert_true(r.past->kept.bytes <= 1 << 20);
    }
    close_run(&r);
    test_folder_destroy(&folder);
}

TEST(a_recording_that_was_rewound_holds_the_history_that_was_kept)
{
    test_folder folder = test_folder_create();
    char path[FILE_PATH_SIZE];
    snprintf(path, sizeof path, "%s/a.replay", folder.path);
    const char *root = SOURCE_ROOT "/tests/games/engine";
    run r;
    uint64_t hash = 0;
    open_run(&r, root,
             (timeline_desc){
                 .start.scene = "scenes/churn.json", .record = path, .save_folder = folder.path });
    for (int i = 1; i <= 290; i++) {
        hash = step_at_random(&r);
        assert_ok(i % 100 || timeline_seek(r.past, i == 100 ? 2 : 70, &r.err), &r.err);
    }
    close_run(&r);
    arena *memory = arena_create(1 << 20);
    open_run(&r, root, (timeline_desc){ .source = replay_file_read(path, path, memory, &r.err) });
    while (timeline_has_future(r.past)) {
        assert_ok(timeline_step(r.past, NULL, &r.err), &r.err);
    }
    assert_int_equal(r.past->place.steps, 160);
    assert_true(game_hash(r.g) == hash);
    close_run(&r);
    arena_destroy(memory);
    test_folder_destroy(&folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(restoring_at_random_ticks_reaches_the_hashes_of_the_unbroken_run),
        cmocka_unit_test(a_small_budget_still_reaches_back_a_minute),
        cmocka_unit_test(a_recording_that_was_rewound_holds_the_history_that_was_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
