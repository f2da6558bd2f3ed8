#include "engine/audio/sound_bank.h"

#include <SDL.h>

#include "engine/core/array.h"

// Shorter sounds decode in less time than a thread takes to start.
#define LONG_SECONDS 2.0
// Shorter ones are likely to be played often, and each stream takes a moment to open.
#define STREAMED_SECONDS 8.0

typedef struct entry {
    sound_feed whole;
    const sound_file *source;
    asset_id id;
    sound_bank *bank;
    SDL_Thread *decoder;
    bool begun;    // To be decoded whole.
    bool reported; // As damaged, by a stream.
} entry;

typedef struct open_stream {
    sound_feed *feed;
    entry *of;
} open_stream;

struct sound_bank {
    const assets *cache;
    arena *memory;
    ARRAY(entry *) entries; // By asset id.
    ARRAY(open_stream) streams;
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

void sound_bank_tidy(sound_bank *bank)
{
    for (int i = bank->streams.count - 1; i >= 0; i--) {
        open_stream one = bank->streams.items[i];
        bool over = one.feed->released || bank->closing;
        if (one.feed->damaged && !one.of->reported) {
            one.of->reported = true;
            bank->failure = one.of->id;
        }
        if (over) {
            sound_stream_close(one.feed->stream);
            arena_free(bank->memory, one.feed, sizeof *one.feed);
            bank->streams.items[i] = bank->streams.items[--bank->streams.count];
        }
    }
}

void sound_bank_destroy(sound_bank *bank)
{
    bank->closing = true;
    sound_bank_tidy(bank);
    for (int i = 0; i < bank->entries.count; i++) {
        entry *sound = bank->entries.items[i];
        if (sound) {
            finish(sound);
            samples_free(&sound->whole.sound);
            arena_free(bank->memory, sound, sizeof *sound);
        }
    }
    array_free(bank->memory, &bank->streams);
    array_free(bank->memory, &bank->entries);
    arena_free(bank->memory, bank, sizeof *bank);
}

static void decode(entry *sound)
{
    if (!sound_decode(sound->source, &sound->whole.sound, &sound->bank->closing)) {
        sound->bank->failure = sound->id;
    }
}

static int decode_in_background(void *context)
{
    SDL_SetThreadPriority(SDL_THREAD_PRIORITY_LOW); // On few cores, frames come first.
    decode(context);
    return 0;
}

static sound_feed *decode_whole(entry *sound, bool at_once)
{
    if (!sound->begun) {
        sound->begun = true;
        if (!at_once && sound->source->seconds > LONG_SECONDS) {
            sound->decoder = SDL_CreateThread(decode_in_background, "sound decoder", sound);
        }
        if (!sound->decoder) {
            decode(sound);
        }
    }
    if (at_once || sound->whole.sound.complete) {
        finish(sound);
    }
    return &sound->whole;
}

sound_feed *sound_bank_get(sound_bank *bank, asset_id sound, bool at_once)
{
    array_resize(bank->memory, &bank->entries, (int)assets_count(bank->cache) + 1);
    entry *known = bank->entries.items[sound];
    if (!known) {
        known = bank->entries.items[sound] = arena_new(bank->memory, entry);
        known->source = assets_sound(bank->cache, sound);
        known->id = sound;
        known->bank = bank;
    }
    stream_format format;
    sound_stream *stream = !known->begun && known->source->seconds > STREAMED_SECONDS
                               ? sound_stream_open(known->source, &format)
                               : NULL;
    if (!stream) {
        return decode_whole(known, at_once);
    }
    sound_feed *feed = arena_new(bank->memory, sound_feed);
    *feed = (sound_feed){ { NULL, format.channels, format.rate, format.frames, true }, stream };
    array_push(bank->memory, &bank->streams, (open_stream){ feed, known });
    return feed;
}

asset_id sound_bank_take_failure(sound_bank *bank)
{
    return atomic_exchange(&bank->failure, 0);
}

size_t sound_bank_decoded_bytes(const sound_bank *bank)
{
    size_t bytes = 0;
    for (int i = 0; i < bank->entries.count; i++) {
        const entry *known = bank->entries.items[i];
        size_t frames = known ? (size_t)known->whole.sound.ready : 0;
        bytes += frames ? frames * sizeof(int16_t) * (size_t)known->whole.sound.channels : 0;
    }
    return bytes;
}

int sound_feed_read(sound_feed *feed, int first, const int16_t **data)
{
    if (feed->stream) {
        int count = sound_stream_read(feed->stream, first, data);
        if (count == 0 && sound_stream_is_damaged(feed->stream)) {
            feed->damaged = true;
        }
        return count;
    }
    int count = feed->sound.ready - first;
    if (count > 0) {
        *data = feed->sound.data + (size_t)first * (size_t)feed->sound.channels;
    }
    return SDL_max(count, 0);
}
