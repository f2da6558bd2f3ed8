#include "tests/fuzz/targets.h"

#include <string.h>

#include "bindings/bind.h"
#include "bindings/save_data.h"
#include "engine/assets/pack.h"
#include "engine/core/envelope.h"
#include "engine/core/hash.h"
#include "engine/core/json.h"
#include "engine/game/timeline.h"
#include "engine/media/loaders.h"
#include "runtime/display.h"

// A game may ask for much time and memory and get them. That is no fault, and is not waited for.
enum { MEMORY_LIMIT = 64 << 20, MOST_PIXELS = 1 << 18, TICKS = 3 };

typedef struct trial {
    const fuzz_target *target;
    file_data input;
    game *g;
    display screen;
    arena *memory;
} trial;

static bool with_game(trial t, bool (*work)(void *context, diag *err), diag *err)
{
    assets_desc desc = loaders_for(SOURCE_ROOT "/tests/fuzz/game");
    desc.unsaved = &(unsaved_file){ t.target->name, t.input };
    desc.unsaved_count = 1;
    project *source = project_open(&desc, err);
    t.g = source ? game_create(source, NULL, err) : NULL;
    t.memory = arena_create(MEMORY_LIMIT);
    bool ok = false;
    if (t.g) {
        arena_set_limit(t.g->memory, MEMORY_LIMIT);
        arena_set_limit(assets_memory(source->cache), MEMORY_LIMIT);
        ok = game_guard(t.g, work, &t, err);
    }
    display_close(&t.screen);
    arena_destroy(t.memory);
    game_destroy(t.g);
    project_close(source);
    return ok;
}

static bool play_scene(void *context, diag *err)
{
    trial *t = context;
    const project *source = t->g->source;
    const char *text = t->target->scene;
    const value *scene = text ? json_parse(text, strlen(text), "", assets_space(source->cache), err)
                              : &VALUE_OF_TEXT("scene.json");
    // Starting Lua takes most of the time, and only the game's own scene has a script.
    bool ok =
        scene && (text || vm_create(t->g, &(vm_desc){ 0 }, err)) && game_load(t->g, scene, err);
    for (int i = 0; ok && i < TICKS; i++) {
        ok = game_tick(t->g, &(input_frame){ 0 }, err);
    }
    if (ok && source->view.width * source->view.height <= MOST_PIXELS &&
        display_open(&t->screen, source, RENDERER_CPU, NULL, err)) {
        game_hash(t->g);
        game_dump(t->g, &t->g->space);
        display_capture(&t->screen, t->g);
    }
    return ok;
}

static bool run_file(const fuzz_target *target, file_data input, diag *err)
{
    return with_game((trial){ target, input }, play_scene, err);
}

static int decode_save(lua_State *L)
{
    const trial *t = lua_touserdata(L, 1);
    if (!save_data_decode(L, t->input)) {
        raise_error(L, "it is no save");
    }
    save_data_encode(L, lua_gettop(L));
    return 0;
}

static bool load_save(void *context, diag *err)
{
    trial *t = context;
    vm *scripts = vm_create(t->g, &(vm_desc){ 0 }, err);
    return scripts && vm_protect(scripts, NULL, decode_save, t, err);
}

// These three take the body of the file, since a checksum would stop nearly every change at the
// door.
static bool run_save(const fuzz_target *target, file_data input, diag *err)
{
    return with_game((trial){ target, input }, load_save, err);
}

static bool play_replay(void *context, diag *err)
{
    trial *t = context;
    replay *source = replay_parse(t->memory, t->input);
    if (!source) {
        return diag_fail(err, NOWHERE, "it is no replay");
    }
    timeline *past =
        vm_create(t->g, &(vm_desc){ source->start.seed, source->start.date }, err)
            ? timeline_create(&(timeline_desc){ t->g, t->memory, .source = source }, err)
            : NULL;
    bool ok = past != NULL;
    for (int i = 0; ok && i < 20 && timeline_has_future(past); i++) {
        ok = timeline_step(past, NULL, err);
    }
    return ok;
}

static bool run_replay(const fuzz_target *target, file_data input, diag *err)
{
    return with_game((trial){ target, input }, play_replay, err);
}

static bool run_pack(const fuzz_target *target UNUSED, file_data input, diag *err)
{
    arena *memory = arena_create((size_t)2 << 30);
    uint8_t *whole = arena_alloc(memory, ENVELOPE_SIZE + input.size);
    memcpy(whole + ENVELOPE_SIZE, input.bytes, input.size);
    envelope_seal(&(envelope_kind){ "ERUNPACK", 1 }, input.size,
                  hash_crc32(0, input.bytes, input.size), whole);
    pack *packed =
        pack_parse((file_data){ (char *)whole, ENVELOPE_SIZE + input.size }, "pack", err);
    bool ok = packed != NULL;
    for (int i = 0; ok && i < packed->count; i++) {
        file_data file;
        ok = pack_read(packed, packed->entries[i].path, memory, &file, err);
    }
    pack_close(packed);
    arena_destroy(memory);
    return ok;
}

#define MAP(path)                                                                           \
    "{\"entities\":[{\"tilemap\":{\"map\":\"" path "\",\"solid\":[\"Ground\",\"Walls\"]}}," \
    "{\"collider\":{},\"body\":{}},{\"camera\":{}}]}"

const fuzz_target fuzz_targets[] = {
    { "game.json", run_file },
    { "scene.json", run_file },
    { "prefab.json", run_file },
    { "tileset.json", run_file },
    { "sheet.json", run_file },
    { "map.tmx", run_file, MAP("map.tmx") },
    { "map.tmj", run_file, MAP("map.tmj") },
    { "world.ldtk", run_file, MAP("world.ldtk") },
    { "aseprite.json", run_file,
      "{\"entities\":[{\"animation\":{\"sheet\":\"aseprite.json\",\"clip\":\"idle\"}}]}" },
    { "picture.aseprite", run_file,
      "{\"entities\":[{\"sprite\":{\"image\":\"picture.aseprite\"}}]}" },
    { "save", run_save },
    { "replay", run_replay },
    { "pack", run_pack },
    { 0 },
};
