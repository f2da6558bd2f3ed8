#include "bindings/bind.h"

#define VOICE_HANDLE "Voice"

static sound_state *sound_of(lua_State *L)
{
    return &vm_of(L)->g->sound;
}

// Lays the options at `index` over `settings`, and returns their fade.
static double check_settings(lua_State *L, int index, voice_settings *settings)
{
    static const char *const keys[] = { "volume", "pitch", "pan", "loop", "fade", NULL };
    scratch *space = &vm_of(L)->g->space;
    scratch_mark mark = scratch_save(space);
    value options = check_options(L, index, "a sound's options", keys);
    double fade = 0;
    diag err;
    if (!value_option_number(&options, "volume", 0, SOUND_LOUDEST, &settings->volume, &err) ||
        !value_option_number(&options, "pitch", 0.01, 100, &settings->pitch, &err) ||
        !value_option_number(&options, "pan", -1, 1, &settings->pan, &err) ||
        !value_option_bool(&options, "loop", &settings->loop, &err) ||
        !value_option_number(&options, "fade", 0, 1e6, &fade, &err)) {
        raise_fault(L, &err);
    }
    scratch_rewind(space, mark);
    return fade;
}

static asset_id check_sound(lua_State *L, int index)
{
    diag err;
    asset_id id =
        assets_load(vm_of(L)->g->source->cache, ASSET_SOUND, check_text(L, index), NOWHERE, &err);
    if (!id) {
        raise_fault(L, &err);
    }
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
    asset_id sound = check_sound(L, 1);
    voice_settings settings = VOICE_DEFAULTS;
    double fade = check_settings(L, 2, &settings);
    return push_voice(L, sound_play(sound_of(L), sound, settings, fade));
}

static int music(lua_State *L)
{
    asset_id sound = lua_toboolean(L, 1) ? check_sound(L, 1) : 0;
    voice_settings settings = VOICE_DEFAULTS;
    settings.loop = true;
    double fade = check_settings(L, 2, &settings);
    voice_id id = sound_play_music(sound_of(L), sound, settings, fade);
    return id ? push_voice(L, id) : 0;
}

static bus *check_bus(lua_State *L, int index)
{
    bus_table *buses = &sound_of(L)->buses;
    int found;
    diag err;
    if (!buses_find(buses, &VALUE_OF_TEXT(check_text(L, index)), &found, &err)) {
        raise_fault(L, &err);
    }
    return &buses->items[found];
}

// Takes the first argument, if there is one, and returns what the setting then is.
static int set_or_read(lua_State *L, double *setting, double min, double max)
{
    if (!lua_isnoneornil(L, 1)) {
        *setting = check_number(L, 1, min, max);
    }
    push_number(L, *setting);
    return 1;
}

static int volume(lua_State *L)
{
    double *setting = lua_isnoneornil(L, 2) ? &sound_of(L)->volume : &check_bus(L, 2)->volume;
    return set_or_read(L, setting, 0, SOUND_LOUDEST);
}

static int latency(lua_State *L)
{
    return set_or_read(L, &sound_of(L)->latency, -1, 1);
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

static voice_id check_voice(lua_State *L)
{
    return *(const voice_id *)luaL_checkudata(L, 1, VOICE_HANDLE);
}

static int stop(lua_State *L)
{
    voice_id id = check_voice(L);
    sound_stop(sound_of(L), id, lua_isnoneornil(L, 2) ? 0 : check_number(L, 2, 0, 1e6));
    return 0;
}

static int set(lua_State *L)
{
    voice *playing = sound_find(sound_of(L), check_voice(L));
    voice_settings settings = playing ? playing->settings : VOICE_DEFAULTS;
    if (check_settings(L, 2, &settings) > 0) {
        raise_error(L, "'fade' is only for starting a sound, and :stop(seconds) for ending one");
    }
    if (playing) {
        playing->settings = settings;
    }
    return 0;
}

static int is_playing(lua_State *L)
{
    lua_pushboolean(L, sound_find(sound_of(L), check_voice(L)) != NULL);
    return 1;
}

const api_module audio_module = {
    "audio",
    "Plays WAV, Ogg Vorbis, MP3 and FLAC files. Options are `volume` (1), `pitch` (1), `pan` (-1 "
    "to 1), "
    "`loop`, and `fade` in seconds. Sounds outlive their scene and ignore `game.time_scale`. Past "
    "64 at "
    "once, a new one replaces the oldest.",
    (const api_function[]){
        { "play(path: string, options?: table): Voice", play, "Starts a sound." },
        { "music(path?: string, options?: table): Voice?", music,
          "Fades from the present music to this, or with nil to silence. It loops unless told not "
          "to, "
          "and carries on if it is already playing." },
        { "volume(volume?: number, bus?: string): number", volume,
          "Sets or reads the volume of a bus, or with none named of everything." },
        { "buses(): string[]", list_buses,
          "The names of the buses: `music`, `effects`, and then the game's own." },
        { "latency(seconds?: number): number", latency,
          "Sets or reads how late the player hears the sound, from -1 to 1." },
        { 0 },
    },
};

const api_module voice_module = {
    "voice",
    "A sound that was started. It is timed in ticks, so it behaves the same with no sound card.",
    (const api_function[]){
        { "stop(fade?: number)", stop, "Ends it, at once or over that many seconds." },
        { "set(options: table)", set, "Changes its `volume`, `pitch`, `pan` or `loop`." },
        { "playing(): boolean", is_playing, "Whether it has yet to end." },
        { 0 },
    },
};

void audio_open(lua_State *L)
{
    api_register_class(L, VOICE_HANDLE, &voice_module);
}
