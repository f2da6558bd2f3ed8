#include "tests/support/test.h"

#include "runtime/devices.h"

// How often a control goes down, or up, over the next few ticks.
static int count_edges(devices *held, int control, bool down)
{
    int edges = 0;
    for (int tick = 0; tick < 10; tick++) {
        bool before = held->queue.frame.levels[control] != 0;
        bool after = input_queue_next(&held->queue)->levels[control] != 0;
        edges += before != down && after == down;
    }
    return edges;
}

TEST(a_repeated_key_is_one_press_and_losing_focus_one_release)
{
    devices held = { 0 };
    for (int i = 0; i < 5; i++) {
        devices_handle(&held, &(SDL_Event){ .key = { SDL_KEYDOWN, .repeat = i > 0,
                                                     .keysym.scancode = SDL_SCANCODE_A } });
    }
    assert_int_equal(count_edges(&held, SDL_SCANCODE_A, true), 1);
    devices_handle(
        &held, &(SDL_Event){ .window = { SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST } });
    assert_int_equal(count_edges(&held, SDL_SCANCODE_A, false), 1);
}

TEST(our_names_for_keys_and_pads_are_sdls)
{
    int known = 0;
    for (int code = 0; code < CONTROL_FIRST_MOUSE + PAD_BUTTON_COUNT; code++) {
        bool key = code < CONTROL_FIRST_MOUSE;
        char name[64];
        snprintf(name, sizeof name, "%s:%s", key ? "key" : "pad",
                 key ? SDL_GetScancodeName((SDL_Scancode)code)
                     : SDL_GameControllerGetStringForButton(
                           (SDL_GameControllerButton)(code - CONTROL_FIRST_MOUSE)));
        binding read;
        diag err;
        if (code != SDL_SCANCODE_RETURN2 && binding_read(&VALUE_OF_TEXT(name), &read, &err)) {
            assert_int_equal(read.control,
                             key ? code : control_of_pad(0, code - CONTROL_FIRST_MOUSE));
            known++;
        }
    }
    assert_int_equal(known, 105 + PAD_BUTTON_COUNT);
}

static const input_frame *pump(devices *held)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        devices_handle(held, &event);
    }
    return input_queue_next(&held->queue);
}

static int attach_pad(void)
{
    return SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, PAD_AXIS_COUNT,
                                     PAD_BUTTON_COUNT, 0);
}

TEST(pads_keep_their_players_and_an_unplugged_one_is_still_at_once)
{
    devices held = { 0 };
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    assert_int_equal(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    if (SDL_NumJoysticks() > 0) {
        SDL_Quit();
        skip(); // A real pad would take the first place.
    }
    int a = attach_pad();
    attach_pad();
    pump(&held);
    const SDL_GameController *b = held.pads[1];
    SDL_JoystickSetVirtualAxis(SDL_GameControllerGetJoystick(held.pads[0]), 0, -32768);
    assert_int_equal(pump(&held)->levels[control_of_pad(0, PAD_BUTTON_COUNT)], -CONTROL_FULL);
    SDL_JoystickDetachVirtual(a);
    assert_int_equal(pump(&held)->levels[control_of_pad(0, PAD_BUTTON_COUNT)], 0);
    attach_pad();
    assert_true(pump(&held)->levels[control_of_pad(0, PAD_CONNECTED)]);
    assert_true(b && held.pads[1] == b);
    SDL_JoystickSetVirtualButton(SDL_GameControllerGetJoystick(held.pads[1]), 0, 1);
    assert_true(pump(&held)->levels[control_of_pad(1, 0)]);
    devices_close(&held);
    SDL_Quit();
}

static void click_at(devices *held, double x, Uint32 type)
{
    held->queue.mouse.x = x;
    devices_handle(held, &(SDL_Event){ .button = { type, .button = SDL_BUTTON_LEFT } });
}

TEST(a_drag_within_one_tick_is_seen_where_it_began_and_ended)
{
    devices held = { 0 };
    click_at(&held, 10, SDL_MOUSEBUTTONDOWN);
    click_at(&held, 20, SDL_MOUSEBUTTONUP);
    held.queue.mouse.x = 30;
    for (int tick = 1; tick <= 3; tick++) {
        const input_frame *frame = input_queue_next(&held.queue);
        assert_int_equal(frame->mouse_x, 10 * tick);
        assert_int_equal(frame->levels[CONTROL_FIRST_MOUSE + MOUSE_LEFT] != 0, tick == 1);
    }
}

TEST(every_notch_of_a_fast_wheel_is_counted)
{
    devices held = { 0 };
    for (int i = 0; i < 20; i++) {
        devices_handle(&held, &(SDL_Event){ .wheel = { SDL_MOUSEWHEEL, .y = -2 } });
    }
    assert_int_equal(input_queue_next(&held.queue)->levels[CONTROL_WHEEL_NOTCHES], -40);
    assert_int_equal(input_queue_next(&held.queue)->levels[CONTROL_WHEEL_NOTCHES], 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_repeated_key_is_one_press_and_losing_focus_one_release),
        cmocka_unit_test(our_names_for_keys_and_pads_are_sdls),
        cmocka_unit_test(pads_keep_their_players_and_an_unplugged_one_is_still_at_once),
        cmocka_unit_test(a_drag_within_one_tick_is_seen_where_it_began_and_ended),
        cmocka_unit_test(every_notch_of_a_fast_wheel_is_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
