#include "tests/support/test.h"

#include "engine/input/input.h"
#include "engine/input/input_queue.h"

enum { SPACE = 44, KEY_W = 26, LEFT_X = 15, JUMP = 0, LEFT = 1 };

static input_state *begin(const char *settings)
{
    scratch space = { arena_create(1 << 20) };
    input_state *input = arena_new(space.memory, input_state);
    diag err;
    assert_ok(input_configure(input, space.memory, test_json(&space, settings), &err), &err);
    return input;
}

static const char usual[] = "{'actions':{'jump':['key:Space','pad:a'],'left':['pad:leftx-']}}";

TEST(each_tap_is_seen_in_exactly_one_tick_however_frames_fall)
{
    input_state *input = begin(usual);
    input_queue queue = { 0 };
    const int ticks_in_frame[] = { 0, 1, 3, 0, 0, 1, 3, 3, 3, 3 };
    int presses = 0, releases = 0;
    for (int frame = 0; frame < COUNT_OF(ticks_in_frame); frame++) {
        if (frame < 6) {
            input_queue_set(&queue, SPACE, CONTROL_FULL);
            input_queue_set(&queue, SPACE, 0);
        }
        for (int tick = 0; tick < ticks_in_frame[frame]; tick++) {
            input_advance(input, input_queue_next(&queue));
            presses += input_pressed(input, JUMP, ANY_PLAYER);
            releases += input_released(input, JUMP, ANY_PLAYER);
        }
    }
    assert_int_equal(presses, 6);
    assert_int_equal(releases, 6);
    arena_destroy(input->memory);
}

TEST(a_flood_of_taps_leaves_no_key_stuck)
{
    input_queue queue = { 0 };
    for (int i = 1; i <= 5 * INPUT_QUEUE_SIZE; i++) {
        input_queue_set(&queue, SPACE, i % 2 * CONTROL_FULL);
    }
    for (int i = 0; i < INPUT_QUEUE_SIZE; i++) {
        input_queue_next(&queue);
    }
    assert_int_equal(queue.count + queue.frame.levels[SPACE], 0);
}

TEST(a_stick_rises_from_the_edge_of_its_dead_zone)
{
    input_state *input = begin(usual);
    const double cases[][3] = {
        { 1, 0, 0 }, { -0.19, 0, 0 }, { -0.4, 0.25, 0 }, { -0.6, 0.5, 1 }, { -1, 1, 1 }
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        input_frame frame = { 0 };
        frame.levels[control_of_pad(1, LEFT_X)] = (int16_t)(cases[i][0] * CONTROL_FULL);
        input_advance(input, &frame);
        assert_near(input_value(input, LEFT, 1), cases[i][1], 1e-4);
        assert_int_equal(input_down(input, LEFT, ANY_PLAYER), (int)cases[i][2]);
        assert_near(input_value(input, LEFT, 0), 0, 0);
    }
    arena_destroy(input->memory);
}

TEST(players_can_share_a_keyboard)
{
    input_state *input =
        begin("{'actions':{'jump':['key:Space']},'players':[{'devices':['keyboard']},"
              "{'devices':['keyboard'],'actions':{'jump':['key:W']}}]}");
    input_frame frame = { .levels[KEY_W] = CONTROL_FULL };
    input_advance(input, &frame);
    assert_true(!input_down(input, JUMP, 0) && input_pressed(input, JUMP, 1));
    frame.levels[SPACE] = CONTROL_FULL;
    input_advance(input, &frame);
    assert_true(input_pressed(input, JUMP, ANY_PLAYER) && !input_pressed(input, JUMP, 1));
    arena_destroy(input->memory);
}

TEST(a_flood_of_taps_loses_no_typed_text)
{
    input_queue queue = { 0 };
    input_queue_type(&queue, "kept");
    for (int i = 1; i <= 2 * INPUT_QUEUE_SIZE; i++) {
        input_queue_set(&queue, SPACE, i % 2 * CONTROL_FULL);
    }
    assert_string_equal(input_queue_next(&queue)->typed, "kept");
}

TEST(long_text_is_cut_between_characters)
{
    input_queue queue = { 0 };
    for (int i = 0; i < INPUT_TYPED_SIZE / 2; i++) {
        input_queue_type(&queue, "é");
    }
    assert_int_equal(strlen(input_queue_next(&queue)->typed), INPUT_TYPED_SIZE - 2);
    assert_string_equal(input_queue_next(&queue)->typed, "é");
}

TEST(a_stick_gives_its_latest_tilt_and_unplugging_another_pad_keeps_it)
{
    input_queue queue = { 0 };
    for (int level = 20000; level <= 30000; level += 5000) {
        input_queue_set(&queue, control_of_pad(0, LEFT_X), level);
        input_queue_set(&queue, control_of_pad(1, LEFT_X), level);
    }
    input_queue_unplug(&queue, 1);
    const input_frame *frame = input_queue_next(&queue);
    assert_int_equal(frame->levels[control_of_pad(0, LEFT_X)], 30000);
    assert_int_equal(frame->levels[control_of_pad(1, LEFT_X)], 0);
}

#define FOUR_KEYS "'key:A','key:B','key:C','key:D',"

TEST(faulty_actions_and_players_are_explained)
{
    static const char *const cases[][3] = {
        { "{'actions':{'jump':'key:A'}}", "test.json:1:20", "a list such as" },
        { "{'actions':{'jump':[" FOUR_KEYS FOUR_KEYS FOUR_KEYS FOUR_KEYS "]}}", "test.json:1:20",
          "more bindings than the limit of 15" },
        { "{'players':[]}", "test.json:1:12", "a list of 1 to 8 players" },
        { "{'players':[{'devices':['mose']}]}", "test.json:1:25", "did you mean 'mouse'?" },
    };
    scratch space = { arena_create(1 << 20) };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        diag err;
        assert_false(input_configure(arena_new(space.memory, input_state), space.memory,
                                     test_json(&space, cases[i][0]), &err));
        assert_fault(&err, cases[i][1], cases[i][2]);
    }
    arena_destroy(space.memory);
}

TEST(a_device_that_is_no_players_still_works_the_usual_ui_actions)
{
    input_state *input = begin("{'players':[{'devices':['pad1']},{'devices':['pad2']}]}");
    diag err;
    int accept = input_find_action(input, "ui_accept", &err);
    input_advance(input, &(input_frame){ .levels[SPACE] = CONTROL_FULL });
    assert_true(input_pressed(input, accept, ANY_PLAYER));
    input_frame second = { 0 };
    second.levels[control_of_pad(1, 0)] = CONTROL_FULL;
    input_advance(input, &second);
    assert_true(input_pressed(input, accept, 1));
    assert_false(input_down(input, accept, 0));
    arena_destroy(input->memory);
}

TEST(actions_stop_at_their_limit_and_can_still_be_bound_again)
{
    input_state *input = begin("{}");
    const value none = { VALUE_LIST };
    diag err;
    for (int i = 0; i <= ACTION_LIMIT; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        assert_int_equal(input_bind(input, name, &none, 0, &err), i < ACTION_LIMIT);
    }
    assert_contains(err.message, "more actions than the limit of 256");
    assert_ok(input_bind(input, "7", &none, 0, &err), &err);
    arena_destroy(input->memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_tap_is_seen_in_exactly_one_tick_however_frames_fall),
        cmocka_unit_test(a_flood_of_taps_leaves_no_key_stuck),
        cmocka_unit_test(a_stick_rises_from_the_edge_of_its_dead_zone),
        cmocka_unit_test(players_can_share_a_keyboard),
        cmocka_unit_test(a_flood_of_taps_loses_no_typed_text),
        cmocka_unit_test(long_text_is_cut_between_characters),
        cmocka_unit_test(a_stick_gives_its_latest_tilt_and_unplugging_another_pad_keeps_it),
        cmocka_unit_test(faulty_actions_and_players_are_explained),
        cmocka_unit_test(a_device_that_is_no_players_still_works_the_usual_ui_actions),
        cmocka_unit_test(actions_stop_at_their_limit_and_can_still_be_bound_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
