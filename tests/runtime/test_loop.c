#include "tests/support/fixture.h"

#include "runtime/player.h"

static const char hero_on_floor[] =
    "{'gravity':[0,900],'entities':[{'collider':{},'character':{}},"
    "{'transform':{'y':16},'collider':{'width':400}},{'transform':{'x':50,'y':-90},'body':{'vx':1},"
    "'collider':{'restitution':1}}]}";

TEST(an_hour_of_frames_is_the_same_hour_at_any_rate)
{
    const int rates[] = { 30, 60, 144 };
    uint64_t hashes[3];
    for (int i = 0; i < COUNT_OF(rates); i++) {
        fixture f = fixture_create();
        pacer pace = { .tick_rate = 60 };
        fixture_load(&f, "{'entities':[{'body':{'vx':1.1,'drag':0.001}}]}");
        for (int64_t frame = 1; frame <= 3600 * rates[i]; frame++) {
            fixture_step(&f, pacer_advance(&pace, frame * NANOSECONDS / rates[i]));
        }
        assert_int_equal(f.g->tick, 216000);
        hashes[i] = game_hash(f.g);
        fixture_destroy(&f);
    }
    assert_true(hashes[0] == hashes[1] && hashes[1] == hashes[2]);
}

TEST(a_stalled_frame_runs_a_quarter_of_a_second_and_the_hero_still_stands)
{
    fixture f = fixture_create();
    test_folder_write(&f.folder, "start.json", hero_on_floor);
    assert_ok(fixture_open(&f, ""), &f.err);
    SDL_setenv("SDL_VIDEODRIVER", "dummy", true);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", true);
    player p = { &(options){ .ticks = -1, .renderer = RENDERER_CPU }, f.source,
                 .shows_overlay = true };
    assert_ok(player_open(&p, &f.err) && player_step(&p, p.pace.last, &f.err), &f.err);
    assert_int_equal(p.g->tick, 1);
    assert_ok(player_step(&p, p.pace.last + 10 * NANOSECONDS, &f.err), &f.err);
    assert_int_equal(p.g->tick, 1 + 15);
    assert_true(
        ((const character *)pool_at(world_pool(game_top(p.g)->w, &character_type), 0))->on_floor);
    assert_true(p.next_frame > p.pace.last); // So the caller sleeps, and does not spin.
    assert_true(player_close(&p, &f.err));
    SDL_Quit();
    fixture_destroy(&f);
}

TEST(medians_are_right_to_a_hundredth)
{
    profile *times = SDL_calloc(1, sizeof *times);
    for (int i = 1; i <= 999; i++) {
        profile_add(times, MEASURE_FRAME, i * 4000);
    }
    assert_near(profile_median_ms(times, MEASURE_FRAME), 2, 0.02);
    assert_near(profile_median_ms(times, MEASURE_TICK), 0, 0);
    SDL_free(times);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_hour_of_frames_is_the_same_hour_at_any_rate),
        cmocka_unit_test(a_stalled_frame_runs_a_quarter_of_a_second_and_the_hero_still_stands),
        cmocka_unit_test(medians_are_right_to_a_hundredth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
