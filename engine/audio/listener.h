// A mixer, and what it has been told of each voice. It compares each tick's voices with the last
// and sends the difference, so the simulation needs no events.
#pragma once

#include "engine/audio/mixer.h"

typedef enum listener_timing {
    LISTENER_UNPACED, // Its frames have no place on the game's clock, so every voice is loose.
    LISTENER_PACED,
    LISTENER_EXACT, // It renders only what has been simulated, so every voice can start on time.
} listener_timing;

// Set `timing` and zero the rest.
typedef struct listener {
    listener_timing timing;
    mixer mix;
    mixer_order told[VOICE_LIMIT]; // In order of id.
    int count;
} listener;

// With `at_once`, it waits for new sounds to be decoded.
void listener_tell(listener *to, const sound_state *state, sound_bank *bank, bool at_once);
// Stops every voice. Those that it is then told of start from wherever they are.
void listener_hush(listener *to);
