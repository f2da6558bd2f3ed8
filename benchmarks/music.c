// The main thread's longest wait while each of the platformer's tunes starts over the one before.
#include "benchmarks/bench.h"

#include <SDL.h>

#include "engine/audio/audio.h"
#include "runtime/pacer.h"

void bench_music(void)
{
    bench_game running = bench_game_open("games/platformer", "scenes/splash.json");
    assets *cache = running.source->cache;
    arena *memory = arena_create(16 << 20);
    diag err;
    SDL_setenv("SDL_AUDIODRIVER", "dummy", true);
    audio *output = audio_create(&(audio_desc){ cache, memory, 60, .device = true }, &err);
    bench_require(output, &err);
    int count;
    const char **tunes =
        file_list(assets_root(cache), "assets/music", ".ogg", assets_space(cache), &count);
    int64_t longest = 0;
    for (int tick = 0; tick < 10 * count; tick++) {
        int64_t start = clock_now();
        asset_id tune = assets_load(cache, ASSET_SOUND, tunes[tick / 10], NOWHERE, &err);
        bench_require(tune, &err);
        sound_advance(&running.g->sound, 1.0 / 60);
        sound_play_music(&running.g->sound, tune, VOICE_DEFAULTS, 1);
        audio_follow(output, &running.g->sound);
        longest = SDL_max(longest, clock_now() - start);
        clock_sleep_until(start + NANOSECONDS / 60);
    }
    bench_report_cost("The longest stall as new music starts", (double)longest / 1e6, "one frame",
                      1000.0 / 60, 0.5);
    audio_destroy(output, &err);
    arena_destroy(memory);
    bench_game_close(&running);
}
