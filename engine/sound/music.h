// The music: one voice that crossfades into the next, with layers that play in step with it, and a
// beat for other voices and for scripts to keep.
#pragma once

#include "engine/sound/sound.h"

typedef struct layer_desc {
    char name[SOUND_NAME_SIZE];
    asset_id sound;
} layer_desc;

// Fades from the current music to `sound`, or to silence given 0. Music that is playing already
// carries on with the new settings, and keeps its beat and its layers.
voice_id music_play(sound_state *state, asset_id sound, voice_settings settings,
                    double fade_seconds);

// These two are for the current music, and do nothing without any.
void music_set_grid(sound_state *state, beat_grid grid);
// Those that it has already carry on, new ones are silent, and the rest end.
void music_set_layers(sound_state *state, const layer_desc *layers, int count);

// Sets `*out` to the voice of a layer of the current music, or to NULL if that has ended.
bool music_find_layer(const sound_state *state, const char *name, voice **out, diag *err);
void music_fade_layer(voice *layer, double volume, double seconds);

// Beats in a second, at the music's pitch; 0 while there is no music with a tempo.
double music_beat_rate(const sound_state *state);
// The seconds since the nearest beat as the player hears it, or infinity with no beat.
double music_beat_distance(const sound_state *state);
// Holds a voice that has just been started until the next multiple of `beats`, if there is a beat.
void music_cue(sound_state *state, voice_id id, double beats);

typedef struct beat_event {
    int64_t beat;
    int64_t bar; // -1 unless the beat begins one.
    double late; // The seconds from the beat to this tick.
} beat_event;

// Takes the earliest beat that has passed and was not yet taken, if there is one.
bool music_take_beat(sound_state *state, beat_event *out);
