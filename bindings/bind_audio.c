#include "bindings/bind_audio.h"

#include "engine/ecs/transform.h"
#include "engine/sound/music.h"
#include "engine/sound/source.h"

#define VOICE_HANDLE "Voice"
#define VOICE_KEYS "volume", "pitch", "pan", "loop", "paused", "bus", "fade"
#define PLACE_KEYS "x", "y", "range"

static sound_state *sound_of(lua_State *L)
{
    return &vm_of(L)->g->sound;
}

static void require(lua_State *L, bool ok, const diag *err)
{
    if (!ok) {
        raise_fault(L, err);
    }
}

static double check_fade(lua_State *L, int index)
{
    return lua_isnoneornil(L, index) ? 0 : check_number(L, index, 0, SOUND_LONGEST_FADE);
}

static bool read_place(lua_State *L, const value *options, voice_settings *settings, diag *err)
{
    const double far = TRANSFORM_MAX_COORDINATE;
    int given = (value_get(options, "x") != NULL) + (value_get(options, "y") != NULL);
    if (given == 1 && !settings->home) {
        return diag_fail(err, NOWHERE, "a sound's place needs both 'x' and 'y'");
    }
    settings->home = given > 0 ? vm_stage(vm_of(L))->w : settings->home;
    return value_option_number(options, "x", -far, far, &settings->at.x, err) &&
           value_option_number(options, "y", -far, far, &settings->at.y, err) &&
           value_option_number(options, "range", 0, far, &settings->range, err);
}

// Lays the options over `settings`, and returns their fade.
static double check_settings(lua_State *L, const value *options, voice_settings *settings)
{
    const value *named = value_get(options, "bus");
    double fade = 0;
    diag err;
    bool ok = value_option_number(options, "volume", 0, SOUND_LOUDEST, &settings->volume, &err) &&
              value_option_number(options, "pitch", SOUND_LOWEST_PITCH, SOUND_HIGHEST_PITCH,
                                  &settings->pitch, &err) &&
              value_option_number(options, "pan", -1, 1, &settings->pan, &err) &&
              value_option_bool(options, "loop", &settings->loop, &err) &&
              value_option_bool(options, "paused", &settings->paused, &err) &&
              (!named || buses_find(&sound_of(L)->buses, named, &settings->bus, &err)) &&
              value_option_int(options, "priority", -SOUND_TOP_PRIORITY, SOUND_TOP_PRIORITY,
                               &settings->priority, &err) &&
              value_option_int(options, "limit", 0, VOICE_LIMIT, &settings->limit, &err) &&
              read_place(L, options, settings, &err) &&
              value_option_number(options, "fade", 0, SOUND_LONGEST_FADE, &fade, &err);
    require(L, ok, &err);
    return fade;
}

static asset_id check_sound(lua_State *L, int index)
{
    diag err;
    asset_id id =
        assets_load(vm_of(L)->g->source->cache, ASSET_SOUND, check_text(L, index), NOWHERE, &err);
    require(L, id, &err);
    return id;
}

static int push_voice(lua_State *L, voice_id id)
{
    *(voice_id *)handle_create(L, sizeof id, HANDLE_VOICE) = id;
    luaL_setmetatable(L, VOICE_HANDLE);
    return 1;
}

static int play(lua_State *L)
{
    static const char *const keys[] = {
        VOICE_KEYS, PLACE_KEYS, "priority", "limit", "on_beat", NULL
    };
    scratch_mark mark = scratch_save(&vm_of(L)->g->space);
    asset_id sound = check_sound(L, 1);
    value options = check_options(L, 2, "a sound's options", keys);
    voice_settings settings = VOICE_DEFAULTS;
    double fade = check_settings(L, &options, &settings);
    double beats = 0;
    diag err;
    require(L, value_option_number(&options, "on_beat", 0, BEAT_LONGEST_STEP, &beats, &err), &err);
    scratch_rewind(&vm_of(L)->g->space, mark);
    voice_id id = sound_play(sound_of(L), sound, settings, fade);
    music_cue(sound_of(L), id, beats);
    return push_voice(L, id);
}

static beat_grid check_grid(lua_State *L, const value *options)
{
    beat_grid grid = { .beats_per_bar = 4 };
    diag err;
    bool ok = value_option_number(options, "tempo", 1, 1000, &grid.tempo, &err) &&
              value_option_number(options, "offset", -3600, 3600, &grid.offset, &err) &&
              value_option_int(options, "beats_per_bar", 1, 64, &grid.beats_per_bar, &err);
    require(L, ok, &err);
    if (grid.tempo == 0 && (value_get(options, "offset") || value_get(options, "beats_per_bar"))) {
        raise_error(L, "'offset' and 'beats_per_bar' need a 'tempo'");
    }
    return grid;
}

static int check_layers(lua_State *L, const value *named, layer_desc *layers)
{
    diag err;
    require(L, value_expect_object(named, "layers", &err), &err);
    if (named->count > MUSIC_LAYER_LIMIT) {
        raise_error(L, "more layers of music than the limit of %d", MUSIC_LAYER_LIMIT);
    }
    for (int i = 0; i < named->count; i++) {
        const member *entry = &named->members[i];
        value name = VALUE_OF_TEXT(entry->key);
        require(L, sound_name_read(&name, "the name of a layer", layers[i].name, &err), &err);
        layers[i].sound = assets_load_value(vm_of(L)->g->source->cache, ASSET_SOUND, &entry->value,
                                            "each layer", &err);
        require(L, layers[i].sound, &err);
    }
    return named->count;
}

static int music(lua_State *L)
{
    static const char *const keys[] = { VOICE_KEYS,      "tempo",  "offset",
                                        "beats_per_bar", "layers", NULL };
    sound_state *state = sound_of(L);
    scratch_mark mark = scratch_save(&vm_of(L)->g->space);
    asset_id sound = lua_toboolean(L, 1) ? check_sound(L, 1) : 0;
    value options = check_options(L, 2, "the music's options", keys);
    voice_settings settings = MUSIC_DEFAULTS;
    double fade = check_settings(L, &options, &settings);
    beat_grid grid = check_grid(L, &options);
    const value *named = value_get(&options, "layers");
    layer_desc layers[MUSIC_LAYER_LIMIT] = { 0 };
    int count = named ? check_layers(L, named, layers) : 0;

    voice_id id = music_play(state, sound, settings, fade);
    if (grid.tempo > 0) {
        music_set_grid(state, grid);
    }
    if (named) {
        music_set_layers(state, layers, count);
    }
    scratch_rewind(&vm_of(L)->g->space, mark);
    return id ? push_voice(L, id) : 0;
}

static int layer(lua_State *L)
{
    voice *found;
    diag err;
    require(L, music_find_layer(sound_of(L), check_text(L, 1), &found, &err), &err);
    if (!lua_isnoneornil(L, 2)) {
        double goal = check_number(L, 2, 0, SOUND_LOUDEST);
        double seconds = check_fade(L, 3);
        if (found) {
            music_fade_layer(found, goal, seconds);
        }
    }
    push_number(L, found ? found->fade : 0);
    return 1;
}

static int beat(lua_State *L)
{
    push_number(L, music_beat_rate(sound_of(L)) > 0 ? beat_count(&sound_of(L)->beat) : 0);
    return 1;
}

static int beat_distance(lua_State *L)
{
    push_number(L, music_beat_distance(sound_of(L)));
    return 1;
}

static int tempo(lua_State *L)
{
    const sound_state *state = sound_of(L);
    const voice *playing = sound_find(state, state->music);
    push_number(L, playing ? state->beat.grid.tempo * playing->settings.pitch : 0);
    return 1;
}

static void announce(lua_State *L, const char *name, int64_t number, double late)
{
    lua_pushcfunction(L, events_emit);
    lua_pushstring(L, name);
    lua_pushinteger(L, number);
    push_number(L, late);
    lua_call(L, 3, 0);
}

void audio_announce_beats(lua_State *L)
{
    sound_state *state = sound_of(L);
    beat_event event;
    // Music that a listener starts waits for the next tick, or two could take turns for ever.
    for (voice_id id = state->music; id == state->music && music_take_beat(state, &event);) {
        announce(L, "beat", event.beat, event.late);
        if (event.bar >= 0) {
            announce(L, "bar", event.bar, event.late);
        }
    }
}

static bus *check_bus(lua_State *L, int index)
{
    bus_table *buses = &sound_of(L)->buses;
    int found;
    diag err;
    require(L, buses_find(buses, &VALUE_OF_TEXT(check_text(L, index)), &found, &err), &err);
    return &buses->items[found];
}

// Takes the argument, if there is one, and returns what the setting then is.
static int set_or_read(lua_State *L, int index, double *setting, double min, double max)
{
    if (!lua_isnoneornil(L, index)) {
        *setting = check_number(L, index, min, max);
    }
    push_number(L, *setting);
    return 1;
}

static int volume(lua_State *L)
{
    return set_or_read(L, 1, &sound_of(L)->volume, 0, SOUND_LOUDEST);
}

static int bus_volume(lua_State *L)
{
    return set_or_read(L, 2, &check_bus(L, 1)->volume, 0, SOUND_LOUDEST);
}

static int latency(lua_State *L)
{
    return set_or_read(L, 1, &sound_of(L)->latency, -1, 1);
}

static int list_buses(lua_State *L)
{
    const bus_table *buses = &sound_of(L)->buses;
    lua_createtable(L, buses->count, 0);
    for (int i = 0; i < buses->count; i++) {
        lua_pushstring(L, buses->items[i].name);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int define_bus(lua_State *L)
{
    value name = VALUE_OF_TEXT(check_text(L, 1));
    value options = check_object(L, 2, CONVERT_PLAIN);
    diag err;
    require(L, buses_define(&sound_of(L)->buses, &name, &options, &err), &err);
    return 0;
}

static int duck(lua_State *L)
{
    bus *target = check_bus(L, 1);
    if (!lua_isnoneornil(L, 2)) {
        double level = check_number(L, 2, 0, 1);
        bus_duck(target, level, check_number(L, 3, 0, SOUND_LONGEST_FADE));
    }
    push_number(L, target->duck.gain);
    return 1;
}

// NULL once it has ended.
static voice *check_voice(lua_State *L)
{
    const voice_id *id = luaL_testudata(L, 1, VOICE_HANDLE);
    check_self(L, id, "a voice");
    return sound_find(sound_of(L), *id);
}

static int stop(lua_State *L)
{
    const voice *playing = check_voice(L);
    sound_stop(sound_of(L), playing ? playing->id : 0, check_fade(L, 2));
    return 0;
}

static int set(lua_State *L)
{
    static const char *const keys[] = { VOICE_KEYS, PLACE_KEYS, "priority", NULL };
    scratch_mark mark = scratch_save(&vm_of(L)->g->space);
    voice *playing = check_voice(L);
    value options = check_options(L, 2, "a sound's options", keys);
    // One that has ended may have had a place, so `x` alone must not become a mistake.
    voice_settings settings =
        playing ? playing->settings : (voice_settings){ .home = vm_stage(vm_of(L))->w };
    if (check_settings(L, &options, &settings) > 0) {
        raise_error(L, "'fade' is only for starting a sound, and :stop(seconds) for ending one");
    }
    if (playing) {
        playing->settings = settings;
    }
    scratch_rewind(&vm_of(L)->g->space, mark);
    return 0;
}

static int is_playing(lua_State *L)
{
    lua_pushboolean(L, check_voice(L) != NULL);
    return 1;
}

static int voice_time(lua_State *L)
{
    const voice *playing = check_voice(L);
    if (playing) {
        push_number(L, playing->position);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static int play_source(lua_State *L)
{
    void *data;
    const component_ref *ref = check_component(L, &sound_source_type, &data);
    sound_source_play(ref->home->w, ref->e, data);
    return 0;
}

static int stop_source(lua_State *L)
{
    void *data;
    const component_ref *ref = check_component(L, &sound_source_type, &data);
    sound_source_stop(ref->home->w, data, check_fade(L, 2));
    return 0;
}

const api_module audio_module = {
    "audio",
    "Plays WAV, Ogg Vorbis, MP3 and FLAC files. Options are `volume` (1), `pitch` (1), `pan` (-1 "
    "to 1), `loop`, `paused`, `bus`, and `fade` in seconds. Sounds outlive their scene and ignore "
    "`game.time_scale`. See [audio](audio.md).",
    (const api_function[]){
        { "play(path: string, options?: table): Voice", play,
          "Starts a sound. `x`, `y` and `range` place it in the world, `on_beat` holds it for the "
          "next multiple of that many beats, and `priority` and `limit` decide what gives way when "
          "voices run out." },
        { "music(path?: string, options?: table): Voice?", music,
          "Fades from the present music to this, or with nil to silence. It loops unless told not "
          "to, and carries on if it is already playing. `tempo`, `offset` and `beats_per_bar` "
          "give it a beat, with the events `beat` and `bar`. `layers` names files that play in "
          "step with it." },
        { "layer(name: string, volume?: number, fade?: number): number", layer,
          "Moves a layer of the music, which starts at 0, to a volume. Returns where it is now." },
        { "beat(): number", beat, "The music's beats so far, with the fraction. 0 with no beat." },
        { "beat_distance(): number", beat_distance,
          "The seconds from the nearest beat as the player hears it: negative is early. "
          "`math.huge` with no beat." },
        { "tempo(): number", tempo, "Beats a minute, at the music's pitch. 0 with no beat." },
        { "latency(seconds?: number): number", latency,
          "Sets or reads how late the player hears, from -1 to 1, for `beat_distance`." },
        { "volume(volume?: number): number", volume, "Sets or reads the volume of everything." },
        { "bus_volume(bus: string, volume?: number): number", bus_volume,
          "The same, for one bus." },
        { "buses(): string[]", list_buses,
          "The names of the buses: `music`, `effects`, and then the game's own." },
        { "bus(name: string, options?: table)", define_bus,
          "Makes or changes a bus, with the options that `buses` takes in game.json." },
        { "duck(bus: string, volume?: number, seconds?: number): number", duck,
          "Turns a bus down to `volume` for a while. Returns how far down it is now: 1 is not at "
          "all." },
        { 0 },
    },
};

const api_module voice_module = {
    "voice",
    "A sound that was started. It is timed in ticks, so it behaves the same with no sound card.",
    (const api_function[]){
        { "stop(fade?: number)", stop, "Ends it, at once or over that many seconds." },
        { "set(options: table)", set,
          "Changes its `volume`, `pitch`, `pan`, `loop`, `paused`, `bus`, `priority` or place." },
        { "playing(): boolean", is_playing, "Whether it has yet to end." },
        { "time(): number?", voice_time, "The seconds into its file, or nil once it has ended." },
        { 0 },
    },
};

const api_module sound_methods = {
    "sound",
    NULL,
    (const api_function[]){
        { "play()", play_source, "Starts it from the beginning." },
        { "stop(fade?: number)", stop_source, "Ends it, at once or over that many seconds." },
        { 0 },
    },
};

void audio_open(lua_State *L)
{
    api_register_class(L, VOICE_HANDLE, &voice_module);
}
