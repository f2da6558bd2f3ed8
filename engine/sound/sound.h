// What is playing, as the simulation sees it. Voices advance by ticks and not by the sound card, so
// scripts get the same answers with or without one. A mixer copies this state after each tick.
#pragma once

#include "engine/assets/sound_file.h"
#include "engine/sound/bus.h"

typedef uint64_t voice_id; // Never reused. 0 is none.

typedef struct voice_settings {
    double volume; // 1 is as recorded.
    double pitch;  // 2 is twice as fast, and an octave up.
    double pan;    // From -1, the left, to 1.
    bool loop;
} voice_settings;

#define VOICE_DEFAULTS ((voice_settings){ .volume = 1, .pitch = 1 })

typedef struct voice {
    voice_id id;
    asset_id sound;
    voice_settings settings;
    double length, position; // In seconds of the recording.
    double fade, fade_rate;  // From 0 to 1, and its change in a second.
    bool music;
    bool finished; // It reached its end. It stays for one tick, to tell that from being stopped.
} voice;

typedef struct sound_state {
    const assets *cache;
    voice voices[VOICE_LIMIT]; // Oldest first.
    int count;
    voice_id last_id, music;
    double volume; // Of everything.
    bus_table buses;
    double latency; // The seconds by which the player hears and answers late.
} sound_state;

void sound_start(sound_state *state, const assets *cache);
// Call at the start of each tick, with its unscaled length.
void sound_advance(sound_state *state, double seconds);

voice_id sound_play(sound_state *state, asset_id sound, voice_settings settings,
                    double fade_seconds);
// NULL once it has ended. Its settings may be written.
voice *sound_find(sound_state *state, voice_id id);
// Harmless once it has ended.
void sound_stop(sound_state *state, voice_id id, double fade_seconds);
// Fades from the current music to `sound`, or to silence given 0. Music that is playing already
// carries on with the new settings.
voice_id sound_play_music(sound_state *state, asset_id sound, voice_settings settings,
                          double fade_seconds);

uint64_t sound_hash(uint64_t hash, const sound_state *state);
