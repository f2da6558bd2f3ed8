#include "engine/sound/sound.h"

#include "engine/core/hash.h"

void sound_start(sound_state *state, const assets *cache)
{
    *state = (sound_state){ .cache = cache, .volume = 1 };
    buses_start(&state->buses);
}

static void remove_voice(sound_state *state, voice *gone)
{
    const voice *end = &state->voices[--state->count];
    memmove(gone, gone + 1, sizeof *gone * (size_t)(end - gone));
}

void sound_advance(sound_state *state, double seconds)
{
    for (int i = state->count - 1; i >= 0; i--) {
        voice *v = &state->voices[i];
        v->fade = min_of(v->fade + v->fade_rate * seconds, 1);
        if (v->finished || (v->fade_rate < 0 && v->fade <= 1e-9)) {
            remove_voice(state, v);
            continue;
        }
        v->position += seconds * v->settings.pitch;
        if (v->settings.loop && v->length > 0) {
            v->position = fmod(v->position, v->length);
        } else {
            v->finished = v->position >= v->length - 1e-9;
        }
    }
}

static voice *least_missed(sound_state *state)
{
    voice *best = state->voices;
    for (voice *v = best; v < state->voices + state->count; v++) {
        if (v->settings.loop + 2 * v->music < best->settings.loop + 2 * best->music) {
            best = v;
        }
    }
    return best;
}

voice_id sound_play(sound_state *state, asset_id sound, voice_settings settings,
                    double fade_seconds)
{
    if (state->count == VOICE_LIMIT) {
        remove_voice(state, least_missed(state));
    }
    state->voices[state->count++] = (voice){
        .id = ++state->last_id,
        .sound = sound,
        .settings = settings,
        .length = assets_sound(state->cache, sound)->seconds,
        .fade = fade_seconds > 0 ? 0 : 1,
        .fade_rate = fade_seconds > 0 ? 1 / max_of(fade_seconds, 1e-6) : 0,
    };
    return state->last_id;
}

voice *sound_find(sound_state *state, voice_id id)
{
    for (int i = 0; i < state->count; i++) {
        if (state->voices[i].id == id && !state->voices[i].finished) {
            return &state->voices[i];
        }
    }
    return NULL;
}

void sound_stop(sound_state *state, voice_id id, double fade_seconds)
{
    voice *v = sound_find(state, id);
    if (v && fade_seconds > 0 && v->fade > 0) {
        v->fade_rate = -v->fade / max_of(fade_seconds, 1e-6);
    } else if (v) {
        remove_voice(state, v);
    }
}

voice_id sound_play_music(sound_state *state, asset_id sound, voice_settings settings,
                          double fade_seconds)
{
    voice *playing = sound_find(state, state->music);
    if (playing && playing->sound == sound && playing->fade_rate >= 0) {
        playing->settings = settings;
        return state->music;
    }
    sound_stop(state, state->music, fade_seconds);
    state->music = sound ? sound_play(state, sound, settings, fade_seconds) : 0;
    if (sound) {
        state->voices[state->count - 1].music = true;
    }
    return state->music;
}

uint64_t sound_hash(uint64_t hash, const sound_state *state)
{
    for (int i = 0; i < state->count; i++) {
        const voice *v = &state->voices[i];
        hash = hash_text(hash_integer(hash, v->id), assets_path(state->cache, v->sound));
        hash = hash_number(hash_number(hash, v->position), v->fade);
    }
    hash = state->latency != 0 ? hash_number(hash, state->latency) : hash;
    return buses_hash(hash, &state->buses);
}
