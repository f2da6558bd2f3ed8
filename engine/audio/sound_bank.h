// Gives each voice its samples. A long Ogg file is streamed. Any other sound is decoded once and
// kept, on a thread of its own if that takes long, so that starting music stalls no frame.
#pragma once

#include "engine/media/sound_decode.h"
#include "engine/media/sound_stream.h"

typedef struct sound_bank sound_bank;

// Where a voice reads from. The mixer's thread has it until it calls sound_feed_release.
typedef struct sound_feed {
    samples sound;        // Of a stream, all but `data`.
    sound_stream *stream; // NULL unless it is one, and then that voice's alone.
    _Atomic bool released, damaged;
} sound_feed;

sound_bank *sound_bank_create(const assets *cache, arena *memory);
// Nothing may still be playing its samples.
void sound_bank_destroy(sound_bank *bank);

// Unless `at_once` is set, the samples may still be on their way.
sound_feed *sound_bank_get(sound_bank *bank, asset_id sound, bool at_once);
// Closes the streams that have been released.
void sound_bank_tidy(sound_bank *bank);
// A sound that could not be decoded, given out once; or 0.
asset_id sound_bank_take_failure(sound_bank *bank);
// The bytes of the sounds that it holds decoded whole.
size_t sound_bank_decoded_bytes(const sound_bank *bank);

// As sound_stream_read, of either kind.
int sound_feed_read(sound_feed *feed, int first, const int16_t **data);

static inline void sound_feed_release(sound_feed *feed)
{
    feed->released = true;
}
