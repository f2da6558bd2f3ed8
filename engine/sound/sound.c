#include "engine/sound/sound.h"

#include "engine/core/hash.h"
#include "engine/core/maths.h"

#define FADED 1e-9
#define EDGE_PAN 0.75 // Of a sound at the side of the view. One ear alone would sound wrong.

void sound_start(sound_state *state, const assets *cache, arena *memory)
{
    *state = (sound_state){ .cache = cache, .memory = memory, .volume = 1 };
    buses_start(&state->buses);
}

static voice *find_even_finished(const sound_state *state, voice_id id)
{
    for (int i = 0; i < state->count && state->voices[i].id <= id; i++) {
        if (state->voices[i].id == id) {
            return &state->voices[i];
        }
    }
    return NULL;
}

voice *sound_find(const sound_state *state, voice_id id)
{
    voice *v = find_even_finished(state, id);
    return v && !v->finished ? v : NULL;
}

// With its layers, which all come after it.
static void remove_voice(sound_state *state, voice *gone)
{
    voice_id id = gone->id;
    voice *kept = gone;
    for (const voice *v = gone + 1; v < state->voices + state->count; v++) {
        if (v->leader != id) {
            *kept++ = *v;
        }
    }
    state->count = (int)(kept - state->voices);
}

static const voice *leader_of(const sound_state *state, const voice *v)
{
    return v->leader ? find_even_finished(state, v->leader) : v;
}

// Seconds of its recording in a second.
static double pace_of(const voice *v)
{
    return v->settings.paused || v->covered ? 0 : v->settings.pitch;
}

static double music_pace(const sound_state *state)
{
    const voice *music = sound_find(state, state->music);
    return music ? pace_of(music) : 1;
}

// Returns how many of the seconds are left once it has started.
static double count_down(voice *v, double seconds, double pace)
{
    if (v->wait == 0) {
        return seconds;
    }
    double over = seconds * pace - v->wait;
    v->wait = over < -TIME_TOLERANCE ? -over : 0;
    return over > TIME_TOLERANCE ? over / pace : 0;
}

// Returns false once it has faded away.
static bool advance_fade(voice *v, double seconds)
{
    double fade = v->fade + v->fade_rate * seconds;
    v->fade = v->fade_rate < 0 ? max_of(fade, v->fade_goal) : min_of(fade, v->fade_goal);
    return v->leader || v->fade_rate >= 0 || v->fade > FADED;
}

static bus_mask buses_heard(const sound_state *state)
{
    bus_mask heard = 0;
    for (int i = 0; i < state->count; i++) {
        const voice *v = &state->voices[i];
        double gain =
            v->settings.volume * v->from.gain * state->buses.items[v->settings.bus].volume;
        if (!v->leader && !v->finished && v->wait == 0 && pace_of(v) > 0 && gain > 0) {
            heard |= 1u << v->settings.bus;
        }
    }
    return heard;
}

void sound_advance(sound_state *state, double seconds)
{
    double pace = music_pace(state);
    state->now = (double)++state->ticks * seconds;
    buses_advance(&state->buses, buses_heard(state), seconds);
    if (sound_find(state, state->music)) {
        step_clock_advance(&state->beat.played, seconds * pace);
    }
    for (int i = state->count - 1; i >= 0; i--) {
        voice *v = &state->voices[i];
        double sounding = count_down(v, seconds, pace);
        if (v->finished || !advance_fade(v, v->fade_rate < 0 ? seconds : sounding)) {
            remove_voice(state, v);
            continue;
        }
        const voice *leader = leader_of(state, v);
        v->position += sounding * pace_of(leader);
        if (leader->settings.loop && v->length > 0) {
            v->position = fmod(v->position, v->length);
        } else {
            v->finished = v->position >= v->length - TIME_TOLERANCE;
        }
    }
}

// Music is missed most, then a higher priority, then a loop.
static int worth(const voice *v)
{
    return v->music ? 4 * SOUND_TOP_PRIORITY : 2 * v->settings.priority + v->settings.loop;
}

typedef enum crowd { CROWD_OF_SOUND, CROWD_OF_BUS, CROWD_OF_ALL } crowd;

// The oldest of those worth least in a crowd that is at its limit, or NULL while it has room.
static voice *least_missed(const sound_state *state, crowd among, asset_id sound,
                           const voice_settings *settings)
{
    const int limits[] = { settings->limit, state->buses.items[settings->bus].voices, VOICE_LIMIT };
    voice *best = NULL;
    int count = 0;
    for (int i = 0; i < state->count; i++) {
        voice *v = &state->voices[i];
        bool alike = among == CROWD_OF_SOUND ? v->sound == sound : v->settings.bus == settings->bus;
        if (among == CROWD_OF_ALL || (alike && !v->music && !v->finished)) {
            best = !best || worth(v) < worth(best) ? v : best;
            count++;
        }
    }
    return limits[among] > 0 && count >= limits[among] ? best : NULL;
}

bool sound_has_room(const sound_state *state, asset_id sound, const voice_settings *settings)
{
    for (crowd among = CROWD_OF_SOUND; among <= CROWD_OF_ALL; among++) {
        const voice *rival = least_missed(state, among, sound, settings);
        if (rival) {
            return !rival->music && rival->settings.priority < settings->priority;
        }
    }
    return true;
}

static voice *add_voice(sound_state *state, asset_id sound, voice_settings settings,
                        double fade_seconds)
{
    if (!state->voices) {
        state->voices = arena_alloc(state->memory, sizeof(voice) * VOICE_LIMIT);
    }
    state->voices[state->count] = (voice){
        .id = ++state->last_id,
        .sound = sound,
        .settings = settings,
        .from = sound_bearing(state, &settings),
        .length = assets_sound(state->cache, sound)->seconds,
        .fade = fade_seconds > 0 ? 0 : 1,
        .fade_rate = fade_seconds > 0 ? 1 / max_of(fade_seconds, 1e-6) : 0,
        .fade_goal = 1,
    };
    return &state->voices[state->count++];
}

voice_id sound_play(sound_state *state, asset_id sound, voice_settings settings,
                    double fade_seconds)
{
    for (crowd among = CROWD_OF_SOUND; among <= CROWD_OF_ALL; among++) {
        voice *rival = least_missed(state, among, sound, &settings);
        if (rival && (rival->music || rival->settings.priority > settings.priority)) {
            return ++state->last_id;
        }
        if (rival) {
            remove_voice(state, rival);
        }
    }
    return add_voice(state, sound, settings, fade_seconds)->id;
}

voice *sound_play_spared(sound_state *state, asset_id sound, voice_settings settings,
                         double fade_seconds)
{
    if (state->count == VOICE_LIMIT) {
        remove_voice(state, least_missed(state, CROWD_OF_ALL, sound, &settings));
    }
    voice *v = add_voice(state, sound, settings, fade_seconds);
    v->music = true;
    return v;
}

void sound_stop(sound_state *state, voice_id id, double fade_seconds)
{
    voice *v = sound_find(state, id);
    if (v && fade_seconds > 0 && v->fade > 0 && v->wait == 0) {
        v->fade_rate = -v->fade / max_of(fade_seconds, 1e-6);
        v->fade_goal = 0;
    } else if (v) {
        remove_voice(state, v);
    }
}

bearing sound_bearing(const sound_state *state, const voice_settings *settings)
{
    rect view = state->view;
    if (!settings->home || view.width == 0) {
        return (bearing){ .gain = 1 };
    }
    vec2 away = vec2_sub(settings->at, (vec2){ view.x + view.width / 2, view.y + view.height / 2 });
    double range = settings->range > 0 ? settings->range : view.width;
    double far = min_of(vec2_length(away) / range, 1);
    return (bearing){ (1 - far * far) * (1 - far * far),
                      EDGE_PAN * clamp(2 * away.x / view.width, -1, 1) };
}

voice_output sound_output(const sound_state *state, const voice *v)
{
    const voice *leader = leader_of(state, v);
    const bus *group = &state->buses.items[leader->settings.bus];
    // Two tunes add in power, so this curve keeps a crossfade as loud in its middle as at its ends.
    double fade = v->music ? maths_sin(leader->fade * MATHS_PI / 2) : v->fade;
    double gain = state->volume * group->volume * group->duck.gain * leader->settings.volume *
                  leader->from.gain * fade * (v->leader ? v->fade : 1);
    // Panning turns the far side down and leaves the near one, so the centre is as recorded.
    double pan = clamp(leader->settings.pan + leader->from.pan, -1, 1);
    double countdown = v->wait > 0 ? music_pace(state) : 1;
    return (voice_output){ gain * min_of(1 - pan, 1), gain * min_of(1 + pan, 1),
                           leader->settings.pitch,    countdown > 0 ? v->wait / countdown : 0,
                           leader->settings.loop,     pace_of(leader) == 0 || countdown == 0 };
}

static uint64_t hash_unless_zero(uint64_t hash, const double *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        hash = numbers[i] != 0 ? hash_number(hash_integer(hash, (uint64_t)i), numbers[i]) : hash;
    }
    return hash;
}

uint64_t sound_hash(uint64_t hash, const sound_state *state)
{
    for (int i = 0; i < state->count; i++) {
        const voice *v = &state->voices[i];
        const voice_settings *s = &v->settings;
        const double rest[] = { s->paused,   s->bus - (v->music ? BUS_MUSIC : BUS_EFFECTS),
                                s->priority, s->at.x,
                                s->at.y,     s->range,
                                v->wait,     v->leader ? v->fade_goal : 0 };
        hash = hash_text(hash_integer(hash, v->id), assets_path(state->cache, v->sound));
        hash = hash_number(hash_number(hash, v->position), v->fade);
        hash = hash_unless_zero(hash, rest, COUNT_OF(rest));
    }
    hash = state->latency != 0 ? hash_number(hash, state->latency) : hash;
    return beat_hash(buses_hash(hash, &state->buses), &state->beat);
}
