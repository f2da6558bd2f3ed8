#include "tests/support/test.h"

#include <SDL.h>
#include <SDL_mixer.h>

#include "engine/core/bytes.h"
#include "engine/media/sound_decode.h"
#include "engine/media/sound_stream.h"

// The first page of an Ogg Vorbis file holds its rate, under a checksum.
static void set_vorbis_rate(uint8_t *page, int rate)
{
    uint32_t sum = 0;
    bytes_store(page + 40, 4, (uint64_t)rate);
    bytes_store(page + 22, 4, 0);
    for (int i = 0; i < 58; i++) {
        sum ^= (uint32_t)page[i] << 24;
        for (int bit = 0; bit < 8; bit++) {
            sum = sum >> 31 ? sum << 1 ^ 0x04c11db7 : sum << 1;
        }
    }
    bytes_store(page + 22, 4, sum);
}

TEST(an_ogg_file_that_cannot_be_streamed_is_decoded_whole_at_its_own_rate)
{
    enum { RATE = 200000 };
    arena *memory = arena_create(1 << 20);
    file_data file = { "" };
    sound_file sound = { 0 };
    diag err;
    assert_ok(
        file_read(SOURCE_ROOT "/tests/games/engine/assets/beep.ogg", "beep", memory, &file, &err),
        &err);
    set_vorbis_rate((uint8_t *)file.bytes, RATE);
    assert_ok(sound_file_probe(file, &sound, &err), &err);
    assert_null(sound_stream_open(&sound, &(stream_format){ 0 }));

    SDL_setenv("SDL_AUDIODRIVER", "dummy", true);
    assert_int_equal(Mix_OpenAudioDevice(SOUND_RATE, AUDIO_S16SYS, 2, 512, NULL, 0), 0);
    samples decoded = { 0 };
    _Atomic bool cancel = false;
    assert_true(sound_decode(&sound, &decoded, &cancel));
    assert_int_equal(decoded.rate, RATE);
    assert_near(decoded.ready, sound.seconds * RATE, 0.5);
    samples_free(&decoded);
    Mix_CloseAudio();
    SDL_Quit();
    arena_destroy(memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_ogg_file_that_cannot_be_streamed_is_decoded_whole_at_its_own_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
