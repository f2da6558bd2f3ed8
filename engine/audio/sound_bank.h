// The decoded form of each sound that has been played. Long ones are decoded on a thread of their
// own, so that starting music stalls no frame.
#pragma once

#include "engine/media/sound_decode.h"

typedef struct sound_bank sound_bank;

sound_bank *sound_bank_create(const assets *cache, arena *memory);
// Nothing may still be playing its samples.
void sound_bank_destroy(sound_bank *bank);

// Unless `whole` is set, the samples may still be on their way.
const samples *sound_bank_get(sound_bank *bank, asset_id sound, bool whole);
// A sound that could not be decoded, given out once; or 0.
asset_id sound_bank_take_failure(sound_bank *bank);
