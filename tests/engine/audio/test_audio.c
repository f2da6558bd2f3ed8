#include "tests/support/fixture.h"

#include <SDL.h>

#include "engine/audio/audio.h"
#include "engine/audio/mixer.h"

enum { HEADER = 44, TICK_FRAMES = SOUND_RATE / 60 };

typedef struct measurement {
    int peak[2];
    int crossings, length; // Of the left channel, in frames until it falls silent.
} measurement;

static measurement measure(const int16_t *frames, int count)
{
    measurement m = { 0 };
    int sign = 0;
    for (int i = 0; i < 2 * count; i++) {
        m.peak[i % 2] = SDL_max(m.peak[i % 2], abs(frames[i]));
        if (i % 2 == 0 && abs(frames[i]) > 2000) {
            m.crossings += sign != (frames[i] > 0 ? 1 : -1);
            sign = frames[i] > 0 ? 1 : -1;
            m.length = i / 2;
        }
    }
    return m;
}

// Plays `copies` of a sound at once into a file, from the end of its first tick to the end of a
// second, and measures that.
static measurement record(const char *name, voice_settings settings, int copies)
{
    fixture f = fixture_create();
    char path[FILE_PATH_SIZE];
    fixture_borrow(&f, name);
    assert_ok(fixture_open(&f, ""), &f.err);
    snprintf(path, sizeof path, "%s/out.wav", f.folder.path);
    audio *output =
        audio_create(&(audio_desc){ f.source->cache, f.g->memory, 60, .file = path }, &f.err);
    assert_ok(output, &f.err);
    for (int tick = 0; tick < 60; tick++) {
        fixture_step(&f, 1);
        for (int i = 0; tick == 0 && i < copies; i++) {
            sound_play(&f.g->sound,
                       assets_load(f.source->cache, ASSET_SOUND, name, NOWHERE, &f.err), settings,
                       0);
        }
        audio_follow(output, &f.g->sound);
    }
    assert_null(audio_take_warning(output));
    file_data file;
    assert_ok(audio_destroy(output, &f.err) && file_read(path, path, f.g->memory, &file, &f.err),
              &f.err);
    assert_int_equal(file.size, HEADER + 4 * SOUND_RATE);
    measurement m = measure((const int16_t *)(const void *)(file.bytes + HEADER), SOUND_RATE);
    fixture_destroy(&f);
    return m;
}

TEST(every_format_plays_at_its_own_pitch_and_level)
{
    static const char *const names[] = { "beep.wav", "beep.ogg", "beep.flac", "beep.mp3" };
    for (int i = 0; i < COUNT_OF(names); i++) {
        measurement m = record(names[i], VOICE_DEFAULTS, 1);
        assert_in_range(m.crossings, 215, 225);
        assert_in_range(m.peak[0], 15000, 18500);
        assert_int_equal(m.peak[1], m.peak[0]);
    }
}

TEST(volume_pitch_pan_and_loop_do_what_they_say)
{
    measurement m = record("beep.wav", (voice_settings){ .volume = 0.5, .pitch = 2, .pan = -1 }, 1);
    assert_in_range(m.peak[0], 8000, 8500);
    assert_int_equal(m.peak[1], 0);
    assert_near(m.length, TICK_FRAMES + SOUND_RATE / 8.0, 30);
    assert_in_range(record("beep.ogg", (voice_settings){ 1, 1, .loop = true }, 1).crossings, 860,
                    870);
}

TEST(a_crowd_of_voices_does_not_clip)
{
    measurement m = record("beep.wav", VOICE_DEFAULTS, 200);
    assert_in_range(m.peak[0], 30000, 32001);
    assert_in_range(m.crossings, 215, 225);
}

TEST(a_full_queue_refuses_and_recovers)
{
    mixer *m = SDL_calloc(1, sizeof *m);
    int16_t frames[2 * TICK_FRAMES];
    for (int i = 0; i < MIXER_QUEUE_SIZE; i++) {
        assert_true(mixer_send(m, &(mixer_order){ MIXER_STOP, .id = 1 }));
    }
    assert_false(mixer_send(m, &(mixer_order){ MIXER_STOP, .id = 1 }));
    mixer_render(m, frames, TICK_FRAMES, (mixer_time){ 0 });
    assert_true(mixer_send(m, &(mixer_order){ MIXER_STOP, .id = 1 }));
    SDL_free(m);
}

TEST(with_no_device_there_is_one_warning_and_memory_stays_flat)
{
    fixture f = fixture_create();
    fixture_borrow(&f, "beep.wav");
    assert_ok(fixture_open(&f, ""), &f.err);
    SDL_SetHintWithPriority("SDL_AUDIODRIVER", "absent", SDL_HINT_OVERRIDE);
    SDL_setenv("SDL_AUDIODRIVER", "absent", true);
    audio *output =
        audio_create(&(audio_desc){ f.source->cache, f.g->memory, 60, .device = true }, &f.err);
    asset_id beep = assets_load(f.source->cache, ASSET_SOUND, "beep.wav", NOWHERE, &f.err);
    assert_contains(audio_take_warning(output), "there is no sound");
    sound_play(&f.g->sound, beep, VOICE_DEFAULTS, 0); // The first makes room for all.
    size_t live = arena_live_bytes(f.g->memory);
    for (int i = 0; i < 10000; i++) {
        sound_play(&f.g->sound, beep, VOICE_DEFAULTS, 0);
        audio_follow(output, &f.g->sound);
        assert_null(audio_take_warning(output));
    }
    assert_int_equal(arena_live_bytes(f.g->memory), live);
    assert_true(audio_destroy(output, &f.err));
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_plays_at_its_own_pitch_and_level),
        cmocka_unit_test(volume_pitch_pan_and_loop_do_what_they_say),
        cmocka_unit_test(a_crowd_of_voices_does_not_clip),
        cmocka_unit_test(a_full_queue_refuses_and_recovers),
        cmocka_unit_test(with_no_device_there_is_one_warning_and_memory_stays_flat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
