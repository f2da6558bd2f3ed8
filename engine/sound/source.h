// The `sound` component: a voice that belongs to an entity and is heard from where that is.
#pragma once

#include "engine/sound/sound.h"

typedef struct sound_source {
    asset_id file;
    double volume, pitch, range, on_beat;
    int bus, priority, limit;
    bool loop, spatial, playing;
    bool begun;     // It has tried for a voice since it was last told to play.
    voice_id voice; // A loop that is out of range, or crowded out, plays on without one.
} sound_source;

extern const component_type sound_source_type;

// Starts it from the beginning.
void sound_source_play(world *w, entity e, sound_source *source);
void sound_source_stop(world *w, sound_source *source, double fade_seconds);

// Starts, stops and places the voices of the world on top, which is seen through `view`. Call it
// once in each tick, after all that moves.
void sound_sources_update(sound_state *state, world *w, rect view, scratch *space);
