#include "engine/sound/source.h"

#include "engine/core/hash.h"
#include "engine/core/sort.h"
#include "engine/ecs/transform.h"
#include "engine/sound/music.h"

#define PARTING_SECONDS 0.05 // Over which a loop ends with its entity.

static voice_settings settings_of(world *w, entity e, const sound_source *source)
{
    const pose *place = transform_world(w, e);
    return (voice_settings){ .volume = source->volume,
                             .pitch = source->pitch,
                             .loop = source->loop,
                             .bus = source->bus,
                             .priority = source->priority,
                             .limit = source->limit,
                             .home = source->spatial ? w : NULL,
                             .at = { place->x, place->y },
                             .range = source->range };
}

static bool is_distant_loop(const sound_state *state, const voice_settings *settings)
{
    return settings->loop && sound_bearing(state, settings).gain == 0;
}

// A loop that was crowded out waits for room, or it would take turns with its rival in every tick.
static void seek_voice(sound_state *state, world *w, entity e, sound_source *source)
{
    voice_settings settings = settings_of(w, e, source);
    bool may_steal = !source->begun;
    source->begun = true;
    if (is_distant_loop(state, &settings) ||
        (!may_steal && !sound_has_room(state, source->file, &settings))) {
        return;
    }
    source->voice = sound_play(state, source->file, settings, 0);
    music_cue(state, source->voice, source->on_beat);
    voice *v = sound_find(state, source->voice);
    if (v) {
        v->owner = e;
        v->owner_world = w;
    }
}

void sound_source_stop(world *w, sound_source *source, double fade_seconds)
{
    sound_stop(w->context->sound, source->voice, fade_seconds);
    source->voice = 0;
    source->playing = source->begun = false;
}

void sound_source_play(world *w, entity e, sound_source *source)
{
    sound_source_stop(w, source, 0);
    source->playing = source->file != 0;
    if (source->playing) {
        seek_voice(w->context->sound, w, e, source);
    }
}

// A sound that does not loop plays to its end, where its entity last was.
static void release(world *w, entity e UNUSED, void *data)
{
    const sound_source *source = data;
    voice *v = source->voice ? sound_find(w->context->sound, source->voice) : NULL;
    if (v && (v->settings.loop || v->covered)) {
        sound_stop(w->context->sound, v->id, v->covered ? 0 : PARTING_SECONDS);
    } else if (v) {
        v->owner = ENTITY_NONE;
    }
}

// Returns whether it wants a voice and has none.
static bool follow(sound_state *state, world *w, entity e, sound_source *source)
{
    voice *v = sound_find(state, source->voice);
    if (!source->playing || !source->file || (source->begun && !v && !source->loop)) {
        sound_source_stop(w, source, 0);
        return false;
    }
    voice_settings settings = settings_of(w, e, source);
    bool distant = is_distant_loop(state, &settings);
    if (v && distant) {
        sound_stop(state, v->id, 0);
    } else if (v) {
        v->settings = settings;
    }
    return !v && (!distant || !source->begun);
}

void sound_sources_update(sound_state *state, world *w, rect view, scratch *space)
{
    const pool *sources = world_pool(w, &sound_source_type);
    entity *voiceless = scratch_new(space, entity, sources->count);
    int count = 0;
    state->view = view;
    for (int i = 0; i < sources->count; i++) {
        if (follow(state, w, sources->entities[i], pool_at(sources, i))) {
            voiceless[count++] = sources->entities[i];
        }
    }
    sort_integers(voiceless, count);
    for (int i = 0; i < count; i++) {
        seek_voice(state, w, voiceless[i], pool_get(sources, voiceless[i]));
    }
    for (int i = 0; i < state->count; i++) {
        voice *v = &state->voices[i];
        v->covered = v->owner && v->owner_world != w;
        if (!v->settings.home || v->settings.home == w) {
            v->from = sound_bearing(state, &v->settings);
        }
    }
}

// Another file starts from its beginning. A new edition of the same one carries on.
static bool set_file(world *w, entity e UNUSED, void *data, const value *item, diag *err)
{
    sound_source *source = data;
    assets *cache = w->context->assets;
    bool none = item->kind == VALUE_NULL || (item->kind == VALUE_BOOL && !item->flag);
    asset_id id = none ? 0 : assets_load_value(cache, ASSET_SOUND, item, "sound.file", err);
    if (!id && !none) {
        return false;
    }
    if (id && source->file && strcmp(assets_path(cache, source->file), item->text) != 0) {
        bool playing = source->playing;
        sound_source_stop(w, source, 0);
        source->playing = playing;
    }
    source->file = id;
    return true;
}

static value get_bus(world *w, entity e UNUSED, const void *data, scratch *space UNUSED)
{
    return VALUE_OF_TEXT(w->context->sound->buses.items[((const sound_source *)data)->bus].name);
}

static bool set_bus(world *w, entity e UNUSED, void *data, const value *item, diag *err)
{
    return buses_find(&w->context->sound->buses, item, &((sound_source *)data)->bus, err);
}

static uint64_t hash_voice(uint64_t hash, const void *data)
{
    const sound_source *source = data;
    return hash_integer(hash, source->voice << 1 | source->begun);
}

const component_type sound_source_type = {
    .name = "sound",
    .doc = "Plays a sound from where the entity is. It rests while its scene is covered.",
    .size = sizeof(sound_source),
    .defaults =
        &(const sound_source){
            .volume = 1, .pitch = 1, .bus = BUS_EFFECTS, .spatial = true, .playing = true },
    .fields =
        (const field[]){
            FIELD(ASSET, sound_source, file, .asset = ASSET_SOUND, .set = set_file,
                  .doc = "A WAV, Ogg Vorbis, MP3 or FLAC file."),
            FIELD(BOOL, sound_source, playing,
                  .doc = "Starts and stops it, and turns false when it ends."),
            FIELD(BOOL, sound_source, loop,
                  .doc = "A loop ends with its entity; any other sound plays to its end."),
            FIELD(NUMBER, sound_source, volume, .max = SOUND_LOUDEST, .doc = "1 is as recorded."),
            FIELD(NUMBER, sound_source, pitch, .min = SOUND_LOWEST_PITCH,
                  .max = SOUND_HIGHEST_PITCH, .doc = "2 is twice as fast, and an octave up."),
            { .name = "bus",
              .kind = FIELD_STRING,
              .get = get_bus,
              .set = set_bus,
              .doc = "The name of its bus; at first, `effects`." },
            FIELD(BOOL, sound_source, spatial,
                  .doc = "False has it sound the same wherever it is."),
            FIELD(NUMBER, sound_source, range, .max = TRANSFORM_MAX_COORDINATE,
                  .flags = FIELD_SPECIAL_MIN,
                  .doc = "How far from the view's centre it is heard. 0 is the view's width."),
            FIELD(INTEGER, sound_source, priority, WITHIN(SOUND_TOP_PRIORITY),
                  .doc = "When voices run out, it never gives way to a lower one."),
            FIELD(INTEGER, sound_source, limit, .max = VOICE_LIMIT,
                  .doc = "The most copies of its file that play at once. 0 is no limit."),
            FIELD(NUMBER, sound_source, on_beat, .max = BEAT_LONGEST_STEP,
                  .doc = "It starts on the next multiple of this many beats. 0 is at once."),
            { 0 },
        },
    .release = release,
    .hash = hash_voice,
};
