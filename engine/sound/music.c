#include "engine/sound/music.h"

#include <string.h>

voice_id music_play(sound_state *state, asset_id sound, voice_settings settings,
                    double fade_seconds)
{
    voice *playing = sound_find(state, state->music);
    if (playing && playing->sound == sound && playing->fade_rate >= 0) {
        playing->settings = settings;
        return state->music;
    }
    sound_stop(state, state->music, fade_seconds);
    state->music = sound ? sound_play_spared(state, sound, settings, fade_seconds)->id : 0;
    state->beat = (beat_clock){ 0 };
    state->layer_count = 0;
    return state->music;
}

void music_set_grid(sound_state *state, beat_grid grid)
{
    voice *music = sound_find(state, state->music);
    if (music) {
        music->timing = TIMING_LOCKED;
        beat_set_grid(&state->beat, grid);
    }
}

static const music_layer *layer_named(const sound_state *state, const char *name)
{
    for (int i = 0; i < state->layer_count; i++) {
        if (strcmp(state->layers[i].name, name) == 0) {
            return &state->layers[i];
        }
    }
    return NULL;
}

// Any other music is older, so making room for a layer never ends its own.
static voice_id add_layer(sound_state *state, asset_id sound, bool loop)
{
    voice *layer = sound_play_spared(state, sound, MUSIC_DEFAULTS, 0);
    double played = state->beat.played.now;
    layer->leader = state->music;
    layer->timing = TIMING_LOCKED;
    layer->position = loop && layer->length > 0 ? fmod(played, layer->length) : played;
    layer->fade = layer->fade_goal = 0;
    return layer->id;
}

void music_set_layers(sound_state *state, const layer_desc *layers, int count)
{
    voice *music = sound_find(state, state->music);
    if (!music) {
        return;
    }
    bool loop = music->settings.loop;
    music->timing = count > 0 ? TIMING_LOCKED : music->timing;
    music_layer next[MUSIC_LAYER_LIMIT] = { 0 };
    unsigned kept = 0;
    for (int i = 0; i < count; i++) {
        const music_layer *old = layer_named(state, layers[i].name);
        const voice *playing = old ? sound_find(state, old->id) : NULL;
        bool same = playing && playing->sound == layers[i].sound;
        kept |= same ? 1u << (old - state->layers) : 0;
        next[i].id = same ? old->id : add_layer(state, layers[i].sound, loop);
        memcpy(next[i].name, layers[i].name, SOUND_NAME_SIZE);
    }
    for (int i = 0; i < state->layer_count; i++) {
        if (!(kept >> i & 1)) {
            sound_stop(state, state->layers[i].id, 0);
        }
    }
    memcpy(state->layers, next, sizeof next);
    state->layer_count = count;
}

bool music_find_layer(const sound_state *state, const char *name, voice **out, diag *err)
{
    const music_layer *found = layer_named(state, name);
    *out = found ? sound_find(state, found->id) : NULL;
    if (found || !sound_find(state, state->music)) {
        return true;
    }
    suggestion search = { name };
    for (int i = 0; i < state->layer_count; i++) {
        suggestion_offer(&search, state->layers[i].name);
    }
    diag_set(err, NOWHERE, "the music has no layer '%s'", name);
    return diag_suggest(err, &search);
}

void music_fade_layer(voice *layer, double volume, double seconds)
{
    // A script may well ask in every tick, which must not draw the fade out.
    if (seconds == 0 || volume != layer->fade_goal) {
        layer->fade = seconds > 0 ? layer->fade : volume;
        layer->fade_goal = volume;
        layer->fade_rate = (volume - layer->fade) / max_of(seconds, 1e-6);
    }
}

double music_beat_rate(const sound_state *state)
{
    const voice *music = sound_find(state, state->music);
    return music ? state->beat.grid.tempo / 60 * music->settings.pitch : 0;
}

double music_beat_distance(const sound_state *state)
{
    double rate = music_beat_rate(state);
    if (rate == 0) {
        return INFINITY;
    }
    double heard = beat_count(&state->beat) - state->latency * rate;
    return (heard - max_of(floor(heard + 0.5), 0)) / rate;
}

void music_cue(sound_state *state, voice_id id, double beats)
{
    voice *v = sound_find(state, id);
    if (!v || beats < 1e-6 || music_beat_rate(state) == 0) {
        return;
    }
    // The margin is for steps such as a third, which no count is exactly a multiple of.
    double now = beat_count(&state->beat);
    double due = max_of(floor((now + 1e-8) / beats) + 1, 0) * beats;
    v->wait = (due - now) * 60 / state->beat.grid.tempo;
    v->timing = v->settings.loop ? TIMING_LOCKED : TIMING_CUED;
}

bool music_take_beat(sound_state *state, beat_event *out)
{
    beat_clock *clock = &state->beat;
    double rate = music_beat_rate(state);
    double since = beat_count(clock) - (double)clock->announced;
    if (rate == 0 || since < 0) {
        return false;
    }
    int64_t beat = clock->announced++;
    int per_bar = clock->grid.beats_per_bar;
    *out = (beat_event){ beat, beat % per_bar == 0 ? beat / per_bar : -1, since / rate };
    return true;
}
