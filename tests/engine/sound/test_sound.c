#include "tests/support/test.h"

#include "engine/sound/sound.h"

static const sound_file one_second = { .seconds = 1 };

TEST(ten_thousand_sounds_spare_the_music)
{
    assets *cache = assets_create(&(assets_desc){ "." });
    asset_id beep = assets_store(cache, ASSET_SOUND, "beep", &one_second);
    sound_state sounds;
    sound_start(&sounds, cache);
    voice_id music = sound_play_music(&sounds, beep, VOICE_DEFAULTS, 0);
    voice_id last = 0;
    for (int i = 0; i < 10000; i++) {
        last = sound_play(&sounds, beep, VOICE_DEFAULTS, 0);
    }
    assert_int_equal(sounds.count, VOICE_LIMIT);
    assert_true(sound_find(&sounds, music) && sound_find(&sounds, last) &&
                !sound_find(&sounds, last - VOICE_LIMIT));
    assets_destroy(cache);
}

TEST(music_crossfades_and_the_same_tune_carries_on)
{
    assets *cache = assets_create(&(assets_desc){ "." });
    asset_id first = assets_store(cache, ASSET_SOUND, "first", &one_second);
    asset_id second = assets_store(cache, ASSET_SOUND, "second", &one_second);
    voice_settings looping = { 1, 1, .loop = true };
    sound_state sounds;
    sound_start(&sounds, cache);
    voice_id old = sound_play_music(&sounds, first, looping, 0);
    assert_int_equal(sound_play_music(&sounds, first, looping, 2), old);
    voice_id new = sound_play_music(&sounds, second, looping, 2);
    sound_advance(&sounds, 1.5);
    assert_near(sound_find(&sounds, old)->fade, 0.25, 1e-12);
    assert_near(sound_find(&sounds, new)->fade, 0.75, 1e-12);
    sound_advance(&sounds, 0.5);
    assert_true(sounds.count == 1 && sound_find(&sounds, new));
    assets_destroy(cache);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_thousand_sounds_spare_the_music),
        cmocka_unit_test(music_crossfades_and_the_same_tune_carries_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
