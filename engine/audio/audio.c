#include "engine/audio/audio.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <fcntl.h>
#include <unistd.h>

#include "engine/audio/device_clock.h"
#include "engine/audio/listener.h"
#include "engine/audio/wav_writer.h"

enum { FILE_FRAMES = 1024 };

#ifdef __EMSCRIPTEN__
enum { DEVICE_FRAMES = 2048 }; // It is mixed between frames, so it must outlast one.
#else
enum { DEVICE_FRAMES = 512 };
#endif

struct audio {
    audio_desc desc;
    sound_bank *bank; // NULL when nothing can be decoded.
    listener *speaker, *recorder;
    wav_writer wav;
    uint64_t ticks;    // In that file.
    int64_t next_tick; // Of the game, unless it has been rewound.
    double game_time;  // As of the last tick.
    device_clock card;
    _Atomic double game_offset; // The game's time less the clock's,
    _Atomic double paced_until; // which holds until the clock reads this.
    char warning[640];
    bool warning_waits;
};

void audio_pull(audio *output, int16_t *out, int frames, int64_t now)
{
    frame_times due = device_clock_take(&output->card, (double)now / 1e9, frames);
    double until = output->paced_until; // Read first, as it is written last.
    double offset = output->game_offset;
    mixer_render(&output->speaker->mix, out, frames,
                 (mixer_time){ due.first + offset, due.step, until + offset });
}

static void feed_device(void *context, Uint8 *stream, int size)
{
    audio *output = context;
    audio_pull(output, (int16_t *)(void *)stream, size / 4,
               output->desc.clock ? output->desc.clock() : 0);
}

// `driver` is SDL's name for one, or NULL for the user's own.
static bool open_device(const char *driver)
{
    if (driver) {
        SDL_SetHintWithPriority("SDL_AUDIODRIVER", driver, SDL_HINT_OVERRIDE);
        SDL_setenv("SDL_AUDIODRIVER", driver, true); // Before SDL 2.0.22, only this counts.
    }
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        return false;
    }
    if (Mix_OpenAudioDevice(SOUND_RATE, AUDIO_S16SYS, 2, DEVICE_FRAMES, NULL, 0) != 0) {
        char reason[256];
        SDL_strlcpy(reason, SDL_GetError(), sizeof reason);
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        SDL_SetError("%s", reason);
        return false;
    }
    return true;
}

// ALSA prints a page of its own about a missing card, which the one warning says better.
static bool open_sound_card(void)
{
    fflush(stderr);
    int real_stderr = dup(STDERR_FILENO);
    int nowhere = open("/dev/null", O_WRONLY);
    bool muted = real_stderr >= 0 && nowhere >= 0 && dup2(nowhere, STDERR_FILENO) >= 0;
    bool opened = open_device(NULL);
    if (muted) {
        dup2(real_stderr, STDERR_FILENO);
    }
    close(nowhere);
    close(real_stderr);
    return opened;
}

audio *audio_create(const audio_desc *desc, diag *err)
{
    audio *output = arena_new(desc->memory, audio);
    output->desc = *desc;
    output->paced_until = -INFINITY;
    if (desc->device && (desc->pulled ? open_device("dummy") : open_sound_card())) {
        output->speaker = arena_new(desc->memory, listener);
        output->speaker->timing = desc->clock ? LISTENER_PACED : LISTENER_UNPACED;
        Mix_HookMusic(desc->pulled ? NULL : feed_device, output);
    } else if (desc->device) {
        snprintf(output->warning, sizeof output->warning, "there is no sound (%s)", SDL_GetError());
        output->warning_waits = true;
    }
    // SDL2_mixer decodes only while some device is open.
    if (output->speaker || (desc->file && open_device("dummy"))) {
        output->bank = sound_bank_create(desc->cache, desc->memory);
    }
    if (!desc->file) {
        return output;
    }
    bool ok = output->bank ? wav_writer_open(&output->wav, desc->file, err)
                           : diag_fail(err, NOWHERE, "cannot decode sounds: %s", SDL_GetError());
    if (!ok) {
        audio_destroy(output, err);
        return NULL;
    }
    output->recorder = arena_new(desc->memory, listener);
    output->recorder->timing = LISTENER_EXACT;
    return output;
}

bool audio_destroy(audio *output, diag *err)
{
    if (!output) {
        return true;
    }
    arena *memory = output->desc.memory;
    bool ok = !output->recorder || wav_writer_close(&output->wav, err);
    if (output->bank) {
        Mix_HookMusic(NULL, NULL);
        sound_bank_destroy(output->bank);
        Mix_CloseAudio();
        Mix_Quit();
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    arena_free(memory, output->speaker, sizeof(listener));
    arena_free(memory, output->recorder, sizeof(listener));
    arena_free(memory, output, sizeof *output);
    return ok;
}

// Writes the sound of the tick that has just ended, so that a time in the file is that of the game.
static void record_tick(audio *output)
{
    uint64_t end = ++output->ticks * SOUND_RATE / (uint64_t)output->desc.tick_rate;
    double offset = output->game_time - (double)output->ticks / output->desc.tick_rate;
    while (output->wav.frames < end) {
        int16_t frames[2 * FILE_FRAMES];
        int count = (int)SDL_min(end - output->wav.frames, FILE_FRAMES);
        double first = offset + (double)output->wav.frames / SOUND_RATE;
        mixer_render(&output->recorder->mix, frames, count,
                     (mixer_time){ first, 1.0 / SOUND_RATE, INFINITY });
        wav_writer_add(&output->wav, frames, count);
    }
}

void audio_follow(audio *output, const sound_state *state)
{
    bool jumped = state->ticks != output->next_tick;
    bool at_once = output->recorder || output->desc.pulled;
    output->next_tick = state->ticks + 1;
    output->game_time = state->now;
    if (jumped) {
        audio_hush(output);
    }
    if (output->speaker) {
        listener_tell(output->speaker, state, output->bank, at_once);
    }
    if (output->recorder && jumped) {
        listener_hush(output->recorder);
        listener_tell(output->recorder, state, output->bank, at_once);
    }
    if (output->recorder) {
        record_tick(output);
        listener_tell(output->recorder, state, output->bank, at_once);
    }
    if (output->bank) {
        sound_bank_tidy(output->bank);
    }
}

void audio_pace(audio *output, int64_t now, double ahead, double patience)
{
    output->game_offset = output->game_time + ahead - (double)now / 1e9;
    output->paced_until = (double)now / 1e9 + patience;
}

void audio_hush(audio *output)
{
    output->paced_until = -INFINITY;
    if (output->speaker) {
        listener_hush(output->speaker);
    }
}

size_t audio_decoded_bytes(const audio *output)
{
    return output->bank ? sound_bank_decoded_bytes(output->bank) : 0;
}

const char *audio_take_warning(audio *output)
{
    asset_id damaged =
        output->bank && !output->warning_waits ? sound_bank_take_failure(output->bank) : 0;
    if (damaged) {
        snprintf(output->warning, sizeof output->warning,
                 "'%s' cannot be decoded, and plays as silence",
                 assets_path(output->desc.cache, damaged));
    }
    bool waits = damaged || output->warning_waits;
    output->warning_waits = false;
    return waits ? output->warning : NULL;
}
