// What is playing, as the simulation sees it. Voices advance by ticks and not by the sound card, so
// scripts get the same answers with or without one. A mixer copies this state after each tick.
#pragma once

#include "engine/assets/sound_file.h"
#include "engine/ecs/world.h"
#include "engine/sound/beat.h"
#include "engine/sound/bus.h"

enum { MUSIC_LAYER_LIMIT = 8, SOUND_TOP_PRIORITY = 1000 };

#define SOUND_LOWEST_PITCH 0.01
#define SOUND_HIGHEST_PITCH 100

typedef uint64_t voice_id; // Never reused. 0 is none.

typedef struct voice_settings {
    double volume; // 1 is as recorded.
    double pitch;  // 2 is twice as fast, and an octave up.
    double pan;    // From -1, the left, to 1.
    bool loop, paused;
    int bus;
    int priority; // A voice never takes the place of one with a higher.
    int limit;    // The most copies of its sound at once, as it starts; 0 for no limit.
    world *home;  // NULL unless it has a place in that world,
    vec2 at;      // which is this,
    double range; // and is heard this far. 0 is the width of the view.
} voice_settings;

#define VOICE_DEFAULTS ((voice_settings){ .volume = 1, .pitch = 1, .bus = BUS_EFFECTS })
#define MUSIC_DEFAULTS ((voice_settings){ .volume = 1, .pitch = 1, .loop = true, .bus = BUS_MUSIC })

// How a voice is tied to the clock of the simulation.
typedef enum voice_timing {
    TIMING_LOOSE,  // It starts as soon as it can, and runs at the sound card's pace.
    TIMING_CUED,   // It starts at an exact time, and is loose from then on.
    TIMING_LOCKED, // It is always where the simulation says.
} voice_timing;

// How a place in the world sounds from the view.
typedef struct bearing {
    double gain, pan;
} bearing;

typedef struct voice {
    voice_id id;
    voice_id leader;    // Of a layer: the music whose settings it shares.
    entity owner;       // The entity whose `sound` it is,
    world *owner_world; // and the world that this is in.
    asset_id sound;
    voice_timing timing;
    voice_settings settings;
    bearing from;
    double length, position; // In seconds of the recording.
    double wait;             // Until it starts, in seconds of the music's recording.
    double fade, fade_rate;  // From 0 to 1, and its change in a second. A layer's is its volume,
    double fade_goal;        // which stops at this.
    bool music;
    bool covered;  // Its owner's scene is under another, which pauses it.
    bool finished; // It reached its end. It stays for one tick, to tell that from being stopped.
} voice;

typedef struct music_layer {
    char name[SOUND_NAME_SIZE];
    voice_id id;
} music_layer;

typedef struct sound_state {
    const assets *cache;
    arena *memory;
    voice *voices; // Oldest first. The first sound makes room for VOICE_LIMIT.
    int count;
    voice_id last_id;
    int64_t ticks;
    double now;     // The ticks so far, in seconds.
    double volume;  // Of everything.
    double latency; // The seconds by which the player hears late.
    rect view;      // Sounds with a place are heard from its centre.
    bus_table buses;

    voice_id music;
    beat_clock beat;
    music_layer layers[MUSIC_LAYER_LIMIT];
    int layer_count;
} sound_state;

void sound_start(sound_state *state, const assets *cache, arena *memory);
// Call at the start of each tick, with its unscaled length.
void sound_advance(sound_state *state, double seconds);

// Past a limit, on its sound, its bus or all voices, it takes the place of the one that will be
// missed least. If each of those is music or has a higher priority, it has ended before it began.
voice_id sound_play(sound_state *state, asset_id sound, voice_settings settings,
                    double fade_seconds);
// As sound_play, for music and its layers, which only the limit on all voices applies to.
voice *sound_play_spared(sound_state *state, asset_id sound, voice_settings settings,
                         double fade_seconds);
// Whether such a voice could start without ending one of its own priority.
bool sound_has_room(const sound_state *state, asset_id sound, const voice_settings *settings);
// NULL once it has ended. Its settings may be written.
voice *sound_find(const sound_state *state, voice_id id);
// Harmless once it has ended.
void sound_stop(sound_state *state, voice_id id, double fade_seconds);

bearing sound_bearing(const sound_state *state, const voice_settings *settings);

// All that a mixer needs to know of a voice besides its position.
typedef struct voice_output {
    double left, right; // Gains.
    double pitch;
    double delay; // The seconds until it starts.
    bool loop;
    bool rests; // It is paused, or waits for music that is.
} voice_output;

voice_output sound_output(const sound_state *state, const voice *v);

// Whatever is as it starts adds nothing, so replays outlast new settings.
uint64_t sound_hash(uint64_t hash, const sound_state *state);
