#include "engine/audio/audio.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <fcntl.h>
#include <unistd.h>

#include "engine/audio/mixer.h"
#include "engine/audio/sound_bank.h"
#include "engine/audio/wav_writer.h"

enum { DEVICE_FRAMES = 512, FILE_FRAMES = 1024 };

// A mixer, and what it has been told of each voice, in order of id.
typedef struct listener {
    mixer mix;
    mixer_order told[VOICE_LIMIT];
    int count;
} listener;

struct audio {
    audio_desc desc;
    sound_bank *bank; // NULL when nothing can be decoded.
    listener *speaker, *recorder;
    wav_writer wav;
    uint64_t ticks;
    char warning[640];
    bool warning_waits;
};

static void feed_device(void *context, Uint8 *stream, int size)
{
    mixer_render(context, (int16_t *)(void *)stream, size / 4);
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
    if (desc->device && open_sound_card()) {
        output->speaker = arena_new(desc->memory, listener);
        Mix_HookMusic(feed_device, &output->speaker->mix);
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

// Panning turns the far side down and leaves the near one, so the centre is as loud as recorded.
static mixer_order order_for(const sound_state *state, const voice *v)
{
    double gain = state->volume * state->buses.items[v->music ? BUS_MUSIC : BUS_EFFECTS].volume *
                  v->settings.volume * v->fade;
    return (mixer_order){ MIXER_CHANGE,
                          v->sound,
                          v->id,
                          .seconds = v->position,
                          .left = (float)(gain * min_of(1 - v->settings.pan, 1)),
                          .right = (float)(gain * min_of(1 + v->settings.pan, 1)),
                          .pitch = (float)v->settings.pitch,
                          .loop = v->settings.loop };
}

static bool differ(const mixer_order *a, const mixer_order *b)
{
    return a->left != b->left || a->right != b->right || a->pitch != b->pitch || a->loop != b->loop;
}

static void tell(audio *output, listener *to, const sound_state *state)
{
    // With no room for all of it, none is sent, and the next tick's difference covers this one's.
    if (MIXER_QUEUE_SIZE - (to->mix.sent - to->mix.received) < 2 * VOICE_LIMIT) {
        return;
    }
    mixer_order told[VOICE_LIMIT];
    int count = 0;
    int old = 0;
    for (int i = 0; i <= state->count; i++) {
        const voice *v = i < state->count ? &state->voices[i] : NULL;
        for (; old < to->count && (!v || to->told[old].id < v->id); old++) {
            mixer_send(&to->mix, &(mixer_order){ MIXER_STOP, .id = to->told[old].id });
        }
        const mixer_order *before =
            v && old < to->count && to->told[old].id == v->id ? &to->told[old++] : NULL;
        if (!v || v->finished) {
            continue; // The mixer runs a little behind, and is left to reach the end by itself.
        }
        mixer_order now = told[count++] = order_for(state, v);
        if (before && before->source != now.source) { // Its file was reloaded.
            mixer_send(&to->mix, &(mixer_order){ MIXER_STOP, .id = v->id });
            before = NULL;
        }
        if (!before) {
            now.action = MIXER_START;
            now.sound = sound_bank_get(output->bank, v->sound, output->recorder != NULL);
        }
        if (!before || differ(before, &now)) {
            mixer_send(&to->mix, &now);
        }
    }
    memcpy(to->told, told, sizeof(mixer_order) * (size_t)count);
    to->count = count;
}

static void record_tick(audio *output)
{
    uint64_t end = ++output->ticks * SOUND_RATE / (uint64_t)output->desc.tick_rate;
    while (output->wav.frames < end) {
        int16_t frames[2 * FILE_FRAMES];
        int count = (int)SDL_min(end - output->wav.frames, FILE_FRAMES);
        mixer_render(&output->recorder->mix, frames, count);
        wav_writer_add(&output->wav, frames, count);
    }
}

void audio_follow(audio *output, const sound_state *state)
{
    if (output->speaker) {
        tell(output, output->speaker, state);
    }
    if (output->recorder) {
        tell(output, output->recorder, state);
        record_tick(output);
    }
}

void audio_hush(audio *output)
{
    if (output->speaker) {
        tell(output, output->speaker, &(sound_state){ 0 });
    }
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
