#include "tests/support/test.h"

#include "engine/sound/music.h"

static const sound_file one_second = { .seconds = 1 };

TEST(ten_thousand_sounds_spare_the_music)
{
    assets *cache = assets_create(&(assets_desc){ "." });
    asset_id beep = assets_store(cache, ASSET_SOUND, "beep", &one_second);
    sound_state sounds;
    sound_start(&sounds, cache, assets_memory(cache));
    voice_id music = music_play(&sounds, beep, VOICE_DEFAULTS, 0);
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
    sound_start(&sounds, cache, assets_memory(cache));
    voice_id old = music_play(&sounds, first, looping, 0);
    assert_int_equal(music_play(&sounds, first, looping, 2), old);
    voice_id new = music_play(&sounds, second, looping, 2);
    sound_advance(&sounds, 1.5);
    assert_near(sound_find(&sounds, old)->fade, 0.25, 1e-12);
    assert_near(sound_find(&sounds, new)->fade, 0.75, 1e-12);
    sound_advance(&sounds, 0.5);
    assert_true(sounds.count == 1 && sound_find(&sounds, new));
    assets_destroy(cache);
}

// Buses that are as they start, for one, must leave the hashes of older replays alone.
TEST(each_new_setting_shows_in_the_hash_and_none_does_by_default)
{
    assets *cache = assets_create(&(assets_desc){ "." });
    asset_id beep = assets_store(cache, ASSET_SOUND, "beep", &one_second);
    uint64_t hashes[9];
    for (int i = 0; i < COUNT_OF(hashes); i++) {
        sound_state sounds;
        sound_start(&sounds, cache, assets_memory(cache));
        assert_int_equal(sound_hash(7, &sounds), 7);
        music_play(&sounds, beep, MUSIC_DEFAULTS, 0);
        music_set_grid(&sounds, (beat_grid){ i == 1 ? 100 : 120, i == 2 ? 0.1 : 0, 4 });
        voice_id id = sound_play(&sounds, beep, VOICE_DEFAULTS, 0);
        music_cue(&sounds, id, i == 3);
        sound_find(&sounds, id)->settings.paused = i == 4;
        sound_find(&sounds, id)->settings.at.x = i == 5;
        sounds.latency = i == 6;
        sounds.buses.items[BUS_MUSIC].volume = i != 7;
        bus_duck(&sounds.buses.items[BUS_EFFECTS], 0, i == 8);
        hashes[i] = sound_hash(7, &sounds);
        for (int other = 0; other < i; other++) {
            assert_int_not_equal(hashes[i], hashes[other]);
        }
    }
    assets_destroy(cache);
}

TEST(a_sound_is_dropped_when_every_voice_is_music)
{
    assets *cache = assets_create(&(assets_desc){ "." });
    asset_id tunes[] = { assets_store(cache, ASSET_SOUND, "first", &one_second),
                         assets_store(cache, ASSET_SOUND, "second", &one_second) };
    sound_state sounds;
    sound_start(&sounds, cache, assets_memory(cache));
    for (int i = 0; i < VOICE_LIMIT; i++) {
        music_play(&sounds, tunes[i % 2], MUSIC_DEFAULTS, 10);
        sound_advance(&sounds, 0.01);
    }
    assert_int_equal(sounds.count, VOICE_LIMIT);
    assert_null(sound_find(&sounds, sound_play(&sounds, tunes[0], VOICE_DEFAULTS, 0)));
    assets_destroy(cache);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_thousand_sounds_spare_the_music),
        cmocka_unit_test(music_crossfades_and_the_same_tune_carries_on),
        cmocka_unit_test(each_new_setting_shows_in_the_hash_and_none_does_by_default),
        cmocka_unit_test(a_sound_is_dropped_when_every_voice_is_music),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
