// Plays a game through the real loop, pacer and rewinding, on a wound clock, into a simulated sound
// card. Each sample of its music says where in the music it is, so the error is read off the
// output.
#include "tests/engine/audio/signals.h"

#include <stdlib.h>

#include "tests/support/studio.h"

enum { LOOP_FRAMES = 4 * SOUND_RATE, RAMP = 30000, PILOT = 10000, REQUEST_FRAMES = 512 };

// On the left a ramp through the loop, and on the right a level that shows the gain.
static int ruler(int frame, int side)
{
    return side == 1 ? PILOT : (int)lround(2.0 * RAMP * frame / LOOP_FRAMES) - RAMP;
}

typedef struct card {
    double speed;  // 1 is true.
    double jitter; // The most that a request is late.
    int burst;     // The requests that come together.
} card;

typedef struct trial {
    studio *s;
    card device;
    uint64_t seed;
    double due, asks_at; // When the card's next frame is due, and when it will ask for it.
    double worst;        // Of the errors, in seconds.
    double silence, longest_silence, heard; // In seconds, while the game's clock ran.
    int paused_frames;
} trial;

static int64_t unused_clock(void)
{
    fail_msg("a card that is pulled needs no clock read");
    return 0;
}

static trial trial_open(card device)
{
    studio *s = studio_create();
    s->settings = "'view':{'width':8,'height':8},";
    write_signal(&s->f, "ruler.wav", LOOP_FRAMES, ruler);
    test_folder_write(&s->f.folder, "s.json", "{'entities':[{'scripts':['s.lua']}]}");
    test_folder_write(
        &s->f.folder, "s.lua",
        "return { start = function() audio.music('ruler.wav', { tempo = 120 }) end }");
    studio_open(s);
    assert_true(audio_destroy(s->p.sound, &s->f.err));
    s->p.sound = audio_create(&(audio_desc){ s->f.source->cache, s->p.screen.memory, 60, true,
                                             .clock = unused_clock, .pulled = true },
                              &s->f.err);
    double now = (double)s->now / 1e9;
    return (trial){ s, device, 1, now, now };
}

static void judge(trial *t, const int16_t (*frames)[2], int i, double due)
{
    const player *p = &t->s->p;
    double since = due - (double)t->s->now / 1e9;
    double patience = (double)LONGEST_FRAME / NANOSECONDS;
    if (p->bench.mode == MODE_PAUSED) {
        assert_true(++t->paused_frames <= REQUEST_FRAMES || frames[i][1] == 0);
        return;
    }
    t->paused_frames = 0;
    if (frames[i][1] < PILOT / 2) {
        t->silence = since < patience ? t->silence + 1.0 / SOUND_RATE : 0;
        t->longest_silence = max_of(t->longest_silence, t->silence);
        return;
    }
    t->silence = 0;
    t->heard += 1.0 / SOUND_RATE;
    // Not in a fade, nor where the ramp falls back.
    if (i > 0 && frames[i][1] == PILOT && abs(frames[i][0] - frames[i - 1][0]) <= 1) {
        double music = (frames[i][0] + RAMP) * 4.0 / (2 * RAMP);
        double clock = beat_count(&p->g->sound.beat) / 2 + pacer_alpha(&p->pace) / 60 +
                       min_of(since, patience);
        t->worst = max_of(t->worst, fabs(remainder(music - clock, 4)));
    }
}

// The card plays on for this long, and then the game has its next frame.
static void pass(trial *t, double seconds)
{
    studio *s = t->s;
    int64_t next = s->now + (int64_t)(seconds * 1e9);
    double frame_seconds = 1 / (SOUND_RATE * t->device.speed);
    while (t->asks_at * 1e9 < (double)next) {
        for (int request = 0; request < t->device.burst; request++) {
            int16_t frames[REQUEST_FRAMES][2];
            audio_pull(s->p.sound, (int16_t *)frames, REQUEST_FRAMES, (int64_t)(t->asks_at * 1e9));
            for (int i = 0; i < REQUEST_FRAMES; i++) {
                judge(t, (const int16_t(*)[2])frames, i, t->due + i * frame_seconds);
            }
            t->due += REQUEST_FRAMES * frame_seconds;
        }
        t->asks_at = t->due + test_random(&t->seed, 0, t->device.jitter);
    }
    s->now = next;
    assert_ok(player_step(&s->p, s->now, &s->f.err), &s->f.err);
}

static void play(trial *t, double seconds)
{
    for (int64_t end = t->s->now + (int64_t)(seconds * 1e9); t->s->now < end;) {
        pass(t, test_random(&t->seed, 0.01, 0.04));
    }
}

static void hold(trial *t, SDL_Scancode key, double seconds)
{
    studio_key(t->s, key, true);
    play(t, seconds);
    studio_key(t->s, key, false);
    play(t, 0.01);
}

static void disturb(trial *t, int round)
{
    int64_t tick = t->s->p.g->tick;
    if (round % 4 == 0) {
        pass(t, test_random(&t->seed, 0.05, 0.25)); // The game makes this up,
    } else if (round % 4 == 1) {
        pass(t, test_random(&t->seed, 0.25, 3)); // and not this.
    } else if (round % 4 == 2) {
        hold(t, SDL_SCANCODE_F5, test_random(&t->seed, 0.01, 2));
        assert_int_equal(t->s->p.g->tick, tick);
        hold(t, SDL_SCANCODE_F5, 0.01);
    } else {
        hold(t, SDL_SCANCODE_F6, test_random(&t->seed, 0.01, 1.5));
        assert_true(t->s->p.g->tick < tick);
        hold(t, round % 8 == 3 ? SDL_SCANCODE_F5 : SDL_SCANCODE_F8, 0.01);
    }
}

static void play_ten_minutes(card device)
{
    trial t = trial_open(device);
    for (int round = 0; t.s->p.g->tick < 10 * 60 * 60; round++) {
        play(&t, test_random(&t.seed, 1, 15));
        disturb(&t, round);
    }
    print_message("speed %g: worst error %.2f ms, longest silence %.0f ms\n", device.speed,
                  1e3 * t.worst, 1e3 * t.longest_silence);
    assert_true(t.worst > 0 && t.worst < 0.01);
    assert_true(t.heard > 595 && t.longest_silence < 0.06);
    studio_destroy(t.s);
}

TEST(music_keeps_to_the_beat_on_a_fast_card_that_asks_unevenly)
{
    play_ten_minutes((card){ 1.002, 0.006, 1 });
}

TEST(music_keeps_to_the_beat_on_a_slow_card_that_asks_in_bursts)
{
    play_ten_minutes((card){ 0.998, 0.003, 4 });
}

TEST(steady_play_has_no_gap_even_on_a_card_that_is_far_out)
{
    trial t = trial_open((card){ 1.04, 0.002, 1 });
    play(&t, 25);
    t.worst = t.longest_silence = 0;
    play(&t, 20);
    assert_true(t.worst < 0.002 && t.longest_silence == 0);
    studio_destroy(t.s);
}

TEST(music_is_soon_back_on_the_beat_after_the_card_runs_dry)
{
    static const double gaps[] = { 0.012, 0.06, 0.15, 2 };
    trial t = trial_open((card){ 1, 0.002, 1 });
    for (int i = 0; i < COUNT_OF(gaps); i++) {
        play(&t, 1);
        t.due += gaps[i];
        t.asks_at += gaps[i];
        play(&t, gaps[i] < 0.1 ? gaps[i] + 0.22 : 0);
        t.worst = t.heard = 0;
        play(&t, gaps[i] + 1);
        assert_true(t.worst < 0.01 && t.heard > 0.9);
    }
    studio_destroy(t.s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(music_keeps_to_the_beat_on_a_fast_card_that_asks_unevenly),
        cmocka_unit_test(music_keeps_to_the_beat_on_a_slow_card_that_asks_in_bursts),
        cmocka_unit_test(steady_play_has_no_gap_even_on_a_card_that_is_far_out),
        cmocka_unit_test(music_is_soon_back_on_the_beat_after_the_card_runs_dry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
