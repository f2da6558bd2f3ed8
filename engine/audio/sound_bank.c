#include "engine/audio/sound_bank.h"

#include <SDL.h>

#include "engine/core/array.h"

// Shorter sounds decode in less time than a thread takes to start.
#define LONG_SECONDS 2.0

typedef struct entry {
    samples decoded;
    const sound_file *source;
    asset_id id;
    sound_bank *bank;
    SDL_Thread *decoder;
} entry;

struct sound_bank {
    const assets *cache;
    arena *memory;
    ARRAY(entry *) entries; // By asset id.
    _Atomic bool closing;
    _Atomic asset_id failure;
};

sound_bank *sound_bank_create(const assets *cache, arena *memory)
{
    sound_bank *bank = arena_new(memory, sound_bank);
    bank->cache = cache;
    bank->memory = memory;
    return bank;
}

static void finish(entry *sound)
{
    SDL_WaitThread(sound->decoder, NULL);
    sound->decoder = NULL;
}

void sound_bank_destroy(sound_bank *bank)
{
    bank->closing = true;
    for (int i = 0; i < bank->entries.count; i++) {
        entry *sound = bank->entries.items[i];
        if (sound) {
            finish(sound);
            samples_free(&sound->decoded);
            arena_free(bank->memory, sound, sizeof *sound);
        }
    }
    array_free(bank->memory, &bank->entries);
    arena_free(bank->memory, bank, sizeof *bank);
}

static void decode(entry *sound)
{
    if (!sound_decode(sound->source, &sound->decoded, &sound->bank->closing)) {
        sound->bank->failure = sound->id;
    }
}

static int decode_in_background(void *context)
{
    SDL_SetThreadPriority(SDL_THREAD_PRIORITY_LOW); // On few cores, frames come first.
    decode(context);
    return 0;
}

const samples *sound_bank_get(sound_bank *bank, asset_id sound, bool whole)
{
    array_resize(bank->memory, &bank->entries, (int)assets_count(bank->cache) + 1);
    entry *known = bank->entries.items[sound];
    if (!known) {
        known = bank->entries.items[sound] = arena_new(bank->memory, entry);
        known->source = assets_sound(bank->cache, sound);
        known->id = sound;
        known->bank = bank;
        if (!whole && known->source->seconds > LONG_SECONDS) {
            known->decoder = SDL_CreateThread(decode_in_background, "sound decoder", known);
        }
        if (!known->decoder) {
            decode(known);
        }
    }
    if (whole || known->decoded.complete) {
        finish(known);
    }
    return &known->decoded;
}

asset_id sound_bank_take_failure(sound_bank *bank)
{
    return atomic_exchange(&bank->failure, 0);
}
