// What scripts ask for, as it comes out in the samples.
#include "tests/engine/audio/signals.h"

#include <stdlib.h>

#include "engine/audio/audio.h"
#include "tests/support/shell.h"

enum { LEVEL = 10000, CLICK = 20000, BEAT_FRAMES = 21000, OFFSET_FRAMES = 4410 }; // 126 a minute.

static int level(int frame UNUSED, int side UNUSED)
{
    return LEVEL;
}

static int left_level(int frame UNUSED, int side)
{
    return side == 0 ? LEVEL : 0;
}

static int right_level(int frame UNUSED, int side)
{
    return side == 1 ? LEVEL : 0;
}

static int right_click(int frame, int side)
{
    return frame == 0 && side == 1 ? CLICK : 0;
}

static int left_beats(int frame, int side)
{
    return frame % BEAT_FRAMES == OFFSET_FRAMES && side == 0 ? CLICK : 0;
}

static int noise(int frame, int side)
{
    return (int)((uint32_t)(2 * frame + side) * 2654435761u >> 18) - 8192;
}

static int antinoise(int frame, int side)
{
    return -noise(frame, side);
}

typedef struct take {
    recording sound;
    size_t decoded_bytes;
    char warning[256];
} take;

// Runs `update`, in which `tick` is the tick's number, and records it.
static take record(fixture *f, const char *settings, const char *update, int ticks)
{
    char text[2048], path[FILE_PATH_SIZE];
    snprintf(text, sizeof text, "return { update = function(self) local tick = game.tick %s end }",
             update);
    test_folder_write(&f->folder, "s.lua", text);
    write_signal(f, "level.wav", SOUND_RATE / 2, level);
    assert_ok(fixture_open(f, settings), &f->err);
    fixture_load(f, "{'entities':[{'scripts':['s.lua']}]}");
    snprintf(path, sizeof path, "%s/out.wav", f->folder.path);
    audio *output =
        audio_create(&(audio_desc){ f->source->cache, f->g->memory, 60, .file = path }, &f->err);
    assert_ok(output, &f->err);
    take result = { 0 };
    for (int tick = 0; tick < ticks; tick++) {
        fixture_step(f, 1);
        audio_follow(output, &f->g->sound);
        const char *warning = audio_take_warning(output);
        if (warning) {
            assert_string_equal(result.warning, "");
            snprintf(result.warning, sizeof result.warning, "%s", warning);
        }
    }
    result.decoded_bytes = audio_decoded_bytes(output);
    assert_ok(audio_destroy(output, &f->err), &f->err);
    result.sound = read_recording(f, "out.wav", f->g->memory);
    return result;
}

// Once what the tick asked for has settled.
static int after(recording sound, int tick, int side)
{
    return sound.frames[(tick + 1) * TICK_FRAMES - 1][side];
}

static int largest_step(recording sound, int first_tick)
{
    int largest = 0;
    for (int i = first_tick * TICK_FRAMES; i < sound.count; i++) {
        largest = (int)max_of(largest, abs(sound.frames[i][0] - sound.frames[i - 1][0]));
    }
    return largest;
}

TEST(the_beats_in_audio_out_are_where_the_events_say)
{
    fixture f = shell_game("if game.tick ~= 7 then return end\n"
                           "audio.music('beats.wav', { tempo = 126, offset = 0.1 })\n"
                           "self:on('beat', function(beat, late)\n"
                           "  print(beat, game.time, late)\n"
                           "  audio.play('click.wav', { on_beat = 0.5 })\n"
                           "end)");
    write_signal(&f, "beats.wav", 4 * BEAT_FRAMES, left_beats);
    write_signal(&f, "click.wav", 100, right_click);
    shell_expect(&f, "run . --headless --ticks 1205 --audio-out out.wav > beats.txt", 0, "");
    arena *memory = arena_create(16 << 20);
    recording sound = read_recording(&f, "out.wav", memory);
    char path[FILE_PATH_SIZE];
    file_data said;
    snprintf(path, sizeof path, "%s/beats.txt", f.folder.path);
    assert_ok(file_read(path, path, memory, &said, &f.err), &f.err);
    char *next = (char *)said.bytes;
    int beats = 0, cues = 0;
    for (int i = 0; i < sound.count; i++) {
        if (sound.frames[i][0] != 0) {
            assert_int_equal(strtol(next, &next, 10), beats++);
            double time = strtod(next, &next), late = strtod(next, &next);
            assert_true(late >= 0 && late < 1.0 / 60);
            assert_near(i, (time - late) * SOUND_RATE, 0.01);
            assert_int_equal(sound.frames[i][0], CLICK);
        }
        if (sound.frames[i][1] != 0) {
            assert_int_equal(sound.frames[i][1], CLICK);
            assert_int_equal(sound.frames[i - BEAT_FRAMES / 2][0], CLICK);
            cues++;
        }
    }
    assert_string_equal(next, "\n");
    assert_true(beats == 42 && cues == 42);
    arena_destroy(memory);
    fixture_destroy(&f);
}

TEST(music_that_starts_with_its_scene_is_heard_from_its_first_sample)
{
    fixture f = shell_game("");
    test_folder_write(&f.folder, "s.lua",
                      "return { start = function() audio.music('noise.wav', { tempo = 90 }) end }");
    write_signal(&f, "noise.wav", 5000, noise);
    shell_expect(&f, "run . --headless --ticks 30 --audio-out out.wav", 0, "");
    arena *memory = arena_create(1 << 20);
    recording sound = read_recording(&f, "out.wav", memory);
    assert_int_equal(sound.count, 30 * TICK_FRAMES);
    for (int i = 0; i < sound.count; i++) {
        assert_int_equal(sound.frames[i][1], noise(i % 5000, 1));
    }
    arena_destroy(memory);
    fixture_destroy(&f);
}

TEST(a_layer_that_is_the_opposite_of_the_music_cancels_it)
{
    fixture f = fixture_create();
    write_signal(&f, "a.wav", 12345, noise);
    write_signal(&f, "b.wav", 12345, antinoise);
    recording sound =
        record(&f, "",
               "if tick == 1 then self.tune = audio.music('a.wav', { tempo = 100 }) end "
               "if tick == 40 then audio.music('a.wav', { layers = { b = 'b.wav' } }) end "
               "if tick == 50 then audio.layer('b', 1, 0.1) end "
               "if tick > 60 then self.tune:set({ pitch = 1 + tick % 7 / 9, paused = tick == 99 }) "
               "end",
               200)
            .sound;
    for (int i = TICK_FRAMES; i < 50 * TICK_FRAMES; i++) {
        assert_int_equal(sound.frames[i][0], noise((i - TICK_FRAMES) % 12345, 0));
    }
    for (int i = 58 * TICK_FRAMES; i < sound.count; i++) {
        assert_true(sound.frames[i][0] == 0 && sound.frames[i][1] == 0);
    }
    fixture_destroy(&f);
}

TEST(buses_set_and_duck_the_level_without_a_click)
{
    fixture f = fixture_create();
    write_signal(&f, "right.wav", SOUND_RATE / 2, right_level);
    recording sound =
        record(&f,
               "'buses':{'music':{'volume':0.8,'duck':{'by':['talk'],'volume':0.25}},'talk':{}},",
               "if tick == 1 then audio.music('level.wav') end "
               "if tick == 10 then audio.play('right.wav', { bus = 'talk' }) end "
               "if tick == 80 then audio.volume(0.5) audio.bus_volume('effects', 0) end "
               "if tick == 90 then audio.bus_volume('music', 0.2) audio.play('level.wav') end "
               "if tick == 95 then audio.music(nil) end",
               100)
            .sound;
    assert_int_equal(after(sound, 9, 0), 8000);
    assert_int_equal(after(sound, 20, 0), 2000);
    assert_int_equal(after(sound, 20, 1), 2000 + LEVEL);
    assert_near(after(sound, 52, 0), 5000, 1); // Half of its release after the talk has ended.
    assert_int_equal(after(sound, 70, 0), 8000);
    assert_int_equal(after(sound, 80, 0), 4000);
    assert_int_equal(after(sound, 90, 0), 1000);
    assert_int_equal(after(sound, 95, 0), 0);
    assert_in_range(largest_step(sound, 2), 1, 10);
    fixture_destroy(&f);
}

TEST(a_crossfade_keeps_its_power)
{
    fixture f = fixture_create();
    write_signal(&f, "left.wav", 1000, left_level);
    write_signal(&f, "right.wav", 1000, right_level);
    recording sound =
        record(&f, "",
               "audio.music(tick < 10 and 'left.wav' or 'right.wav', { fade = tick // 10 })", 80)
            .sound;
    for (int i = TICK_FRAMES; i < sound.count; i++) {
        assert_near(hypot(sound.frames[i][0], sound.frames[i][1]), LEVEL, 5);
    }
    assert_near(after(sound, 40, 0), after(sound, 40, 1), 1);
    assert_int_equal(after(sound, 70, 0), 0);
    fixture_destroy(&f);
}

TEST(a_sound_is_heard_from_its_place_in_the_view)
{
    fixture f = fixture_create();
    recording sound =
        record(&f, "",
               "if tick == 1 then "
               "  self.eye = world.spawn({ camera = {} }) "
               "  self.hum = world.spawn({ sound = { file = 'level.wav', loop = true } }) end "
               "if tick == 5 then self.hum.transform.x = 160 end "
               "if tick == 10 then self.eye.transform.x = 320 end "
               "if tick == 15 then self.hum.transform.y = 300 end "
               "if tick == 20 then audio.play('level.wav', { x = 320, y = 500, range = 1000 }) end "
               "if tick == 25 then self.eye.transform.y = -500 end",
               30)
            .sound;
    static const int expected[][3] = {
        { 2, LEVEL, LEVEL }, { 5, 1406, 5625 },  { 10, 5625, 1406 },
        { 15, 0, 0 },        { 20, 5625, 5625 }, { 25, 0, 0 },
    };
    for (int i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal(after(sound, expected[i][0], 0), expected[i][1]);
        assert_int_equal(after(sound, expected[i][0], 1), expected[i][2]);
    }
    fixture_destroy(&f);
}

TEST(long_music_is_streamed_and_sounds_as_it_does_decoded_whole)
{
    fixture f = fixture_create();
    fixture_borrow(&f, "sweep.ogg");
    take played = record(&f, "",
                         "audio.music('sweep.ogg', { layers = { twin = 'sweep.ogg' } }) "
                         "if tick == 300 then audio.layer('twin', 1) end",
                         700);
    audio *decoder = audio_create(
        &(audio_desc){ f.source->cache, f.g->memory, 60, .device = true, .pulled = true }, &f.err);
    asset_id id = assets_find(f.source->cache, ASSET_SOUND, "sweep.ogg");
    samples whole = { 0 };
    _Atomic bool cancel = false;
    assert_true(sound_decode(assets_sound(f.source->cache, id), &whole, &cancel));
    assert_int_equal(whole.ready, 9 * SOUND_RATE);
    for (int i = TICK_FRAMES; i < played.sound.count; i++) {
        int sample = whole.data[(i - TICK_FRAMES) % whole.ready * whole.channels];
        if (i / TICK_FRAMES != 300) {
            assert_int_equal(played.sound.frames[i][0], (i / TICK_FRAMES > 300 ? 2 : 1) * sample);
        }
    }
#ifdef ENGINE_HAS_VORBISFILE
    assert_int_equal(played.decoded_bytes, 0);
#else
    assert_int_equal(played.decoded_bytes, 4 * whole.ready);
#endif
    samples_free(&whole);
    assert_true(audio_destroy(decoder, &f.err));
    fixture_destroy(&f);
}

#ifdef ENGINE_HAS_VORBISFILE
TEST(a_stream_that_is_damaged_halfway_warns_once_and_loops_on)
{
    fixture f = fixture_create();
    arena *memory = arena_create(1 << 20);
    file_data file;
    assert_ok(
        file_read(SOURCE_ROOT "/tests/games/engine/assets/sweep.ogg", "", memory, &file, &f.err),
        &f.err);
    ((char *)file.bytes)[file.size / 2] ^= 1;
    test_folder_write_bytes(&f.folder, "torn.ogg", file.bytes, file.size);
    take played = record(&f, "", "audio.music('torn.ogg', { pitch = 9 })", 130);
    assert_contains(played.warning, "'torn.ogg' cannot be decoded");
    assert_true(after(played.sound, 10, 0) != 0);
    assert_int_equal(after(played.sound, 55, 0), 0);
    assert_int_equal(after(played.sound, 70, 0), after(played.sound, 10, 0));
    arena_destroy(memory);
    fixture_destroy(&f);
}
#endif

TEST(a_storm_of_loud_sounds_at_every_pitch_does_not_clip)
{
    fixture f = fixture_create();
    fixture_borrow(&f, "sweep.ogg");
    fixture_borrow(&f, "beep.ogg");
    write_signal(&f, "empty.wav", 0, level);
    write_signal(&f, "one.wav", 1, level);
    recording sound =
        record(&f, "",
               "local files = { 'beep.ogg', 'level.wav', 'empty.wav', 'one.wav', 'sweep.ogg' } "
               "local function options() return { volume = 16, loop = math.random(2) == 1, "
               "  pitch = ({ 0.01, 0.7, 1, 3, 100 })[math.random(5)] } end "
               "for i = 1, 20 do "
               "  local how = options() how.on_beat = math.random(0, 2) / 8 "
               "  audio.play(files[math.random(4)], how) end "
               "local how = options() how.tempo, how.fade = 200, 9 "
               "how.layers = { a = files[math.random(5)], b = files[math.random(5)] } "
               "audio.music(files[math.random(5)], how) audio.layer('a', 1)",
               60)
            .sound;
    int peak = 0;
    for (int i = 0; i < sound.count; i++) {
        peak = (int)max_of(peak, abs(sound.frames[i][0]));
    }
    assert_in_range(peak, 31000, 32001);
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_beats_in_audio_out_are_where_the_events_say),
        cmocka_unit_test(music_that_starts_with_its_scene_is_heard_from_its_first_sample),
        cmocka_unit_test(a_layer_that_is_the_opposite_of_the_music_cancels_it),
        cmocka_unit_test(buses_set_and_duck_the_level_without_a_click),
        cmocka_unit_test(a_crossfade_keeps_its_power),
        cmocka_unit_test(a_sound_is_heard_from_its_place_in_the_view),
        cmocka_unit_test(long_music_is_streamed_and_sounds_as_it_does_decoded_whole),
#ifdef ENGINE_HAS_VORBISFILE
        cmocka_unit_test(a_stream_that_is_damaged_halfway_warns_once_and_loops_on),
#endif
        cmocka_unit_test(a_storm_of_loud_sounds_at_every_pitch_does_not_clip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
