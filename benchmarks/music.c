// What sound costs: the main thread's longest wait as music starts, and the mixer's work when full.
#include "benchmarks/bench.h"

#include <SDL.h>

#include "engine/audio/audio.h"
#include "engine/media/sound_decode.h"
#include "engine/sound/music.h"
#include "runtime/pacer.h"

enum { REQUEST_FRAMES = 512, MIXED_TICKS = 1200, LAYERS = 4 };

static asset_id load(assets *cache, const char *path)
{
    diag err;
    asset_id id = assets_load(cache, ASSET_SOUND, path, NOWHERE, &err);
    bench_require(id, &err);
    return id;
}

// Each of the platformer's tunes starts over the one before.
static void start_tunes(results *out, sound_state *state, assets *cache, audio *output,
                        const char **tunes, int count)
{
    int64_t longest = 0;
    for (int tick = 0; tick < 10 * count; tick++) {
        int64_t start = clock_now();
        sound_advance(state, 1.0 / 60);
        music_play(state, load(cache, tunes[tick / 10]), MUSIC_DEFAULTS, 1);
        audio_follow(output, state);
        longest = SDL_max(longest, clock_now() - start);
        clock_sleep_until(start + NANOSECONDS / 60);
    }
    results_add_cost(out, &(comparison){ "The longest stall as new music starts",
                                         SERIES_OF((double)longest / 1e6), "a tick",
                                         SERIES_OF(TICK_MS), 0.5 });
}

// Every voice is in use: five stream tunes in step, and the rest loop an effect, each at its pitch.
static void mix_all_voices(results *out, sound_state *state, assets *cache, audio *output,
                           const char **tunes)
{
    layer_desc layers[LAYERS] = { { "a" }, { "b" }, { "c" }, { "d" } };
    for (int i = 0; i < LAYERS; i++) {
        layers[i].sound = load(cache, tunes[i + 1]);
    }
    music_play(state, load(cache, tunes[0]), MUSIC_DEFAULTS, 0);
    music_set_layers(state, layers, LAYERS);
    for (int i = 0; i < LAYERS; i++) {
        music_fade_layer(sound_find(state, state->layers[i].id), 1, 0);
    }
    for (int i = LAYERS + 1; i < VOICE_LIMIT; i++) {
        voice_settings settings = { 0.1, 0.5 + i / 64.0, .loop = true, .bus = BUS_EFFECTS };
        sound_play(state, load(cache, "assets/sounds/boss_die.wav"), settings, 0);
    }
    double spent = 0;
    int64_t frames = 0;
    for (int64_t tick = 0; tick < MIXED_TICKS; tick++) {
        sound_advance(state, 1.0 / 60);
        audio_follow(output, state);
        audio_pace(output, tick * NANOSECONDS / 60, 0, 1);
        double start = bench_now_ms();
        for (; frames * 60 < (tick + 1) * SOUND_RATE; frames += REQUEST_FRAMES) {
            int16_t mixed[2 * REQUEST_FRAMES];
            audio_pull(output, mixed, REQUEST_FRAMES, frames * NANOSECONDS / SOUND_RATE);
        }
        spent += bench_now_ms() - start;
    }
    results_add_cost(out, &(comparison){ "Mix a second of 64 voices, 5 of them streamed",
                                         SERIES_OF(spent * 60 / MIXED_TICKS), "a second",
                                         SERIES_OF(1000), 0.05 });
}

void bench_music(results *out)
{
    SDL_setenv("SDL_AUDIODRIVER", "dummy", true);
    for (int pulled = 0; pulled < 2; pulled++) {
        bench_game running = bench_game_open("games/platformer", "scenes/splash.json");
        assets *cache = running.source->cache;
        arena *memory = arena_create(16 << 20);
        diag err;
        audio *output = audio_create(
            &(audio_desc){ cache, memory, 60, true, .clock = clock_now, .pulled = pulled }, &err);
        bench_require(output, &err);
        int count;
        const char **tunes =
            file_list(assets_root(cache), "assets/music", ".ogg", assets_space(cache), &count);
        if (pulled) {
            mix_all_voices(out, &running.g->sound, cache, output, tunes);
        } else {
            start_tunes(out, &running.g->sound, cache, output, tunes, count);
        }
        audio_destroy(output, &err);
        arena_destroy(memory);
        bench_game_close(&running);
    }
}
