#include "engine/game/game.h"

#include <assert.h>

#include "engine/core/hash.h"
#include "engine/graphics/perch.h"
#include "engine/scene/dump.h"
#include "engine/scene/fields.h"

arena *game_reserve(const project *source, diag *err)
{
    // With room for what a reload has to remember, which does not count against the limit.
    uint64_t asked = (uint64_t)source->memory_mb << 20;
    size_t limit = asked < SIZE_MAX / 2 ? (size_t)asked : SIZE_MAX / 2;
    arena *memory = arena_create(SIZE_MAX > UINT32_MAX ? 4 * limit : limit);
    if (memory) {
        arena_set_limit(memory, limit);
    } else {
        diag_set(err, NOWHERE, "the system cannot spare the %d MB of limits.memory_mb",
                 source->memory_mb);
    }
    return memory;
}

static bool start(void *context, diag *err)
{
    game *g = context;
    const project *source = g->source;
    sound_start(&g->sound, source->cache, g->memory);
    bool ok = (buses_configure(&g->sound.buses, value_get(source->settings, "buses"), err) ||
               assets_tolerate(source->cache, err)) &&
              (input_configure(&g->input, g->memory, source->settings, err) ||
               assets_tolerate(source->cache, err)) &&
              game_load(g, &(value){ .kind = VALUE_OBJECT }, err);
    g->input.fullscreen = source->window.fullscreen;
    return ok;
}

game *game_create(const project *source, job_pool *jobs, diag *err)
{
    arena *memory = game_reserve(source, err);
    if (!memory) {
        return NULL;
    }
    game *g = arena_new(memory, game);
    g->source = source;
    g->memory = g->space.memory = memory;
    g->context = (world_context){ memory,        source->types, &source->layers,
                                  source->cache, &g->sound,     .jobs = jobs };
    g->time_scale = 1;
    g->saves.memory = memory;
    g->edition = assets_edition(source->cache);
    if (!game_guard(g, start, g, err)) {
        arena_destroy(memory);
        return NULL;
    }
    return g;
}

void game_destroy(game *g)
{
    if (g) {
        arena_destroy(g->memory);
    }
}

void game_set_host(game *g, const script_host *host)
{
    g->host = *host;
    for (int i = 0; i < g->depth; i++) {
        host->enter(host->context, g->stack[i]);
    }
}

void game_abandon(game *g, const diag *fault)
{
    g->abandoned = true;
    *g->escape_fault = *fault;
    longjmp(*g->escape, 1);
}

void game_describe_memory_limit(const game *g, source_pos at, diag *err)
{
    if (arena_is_starved(g->memory)) {
        diag_set(err, at, "the game needs more memory than %s",
                 arena_describe_limit(g->memory).text);
        return;
    }
    diag_set(err, at,
             "the game needs more memory than the limit of %d MB (limits.memory_mb in game.json)",
             g->source->memory_mb);
}

// The running line of script, or else the scene.
static source_pos busy_at(const game *g)
{
    source_pos at = g->running_at ? g->running_at(g->host.context) : NOWHERE;
    return at.file || g->depth == 0 || !game_top(g)->scene ? at : game_top(g)->scene->at;
}

void game_out_of_memory(void *context)
{
    diag fault;
    game_describe_memory_limit(context, busy_at(context), &fault);
    game_abandon(context, &fault);
}

static void out_of_asset_memory(void *context)
{
    game *g = context;
    diag fault;
    diag_set(&fault, busy_at(g), "the assets need more memory than %s",
             arena_describe_limit(assets_memory(g->source->cache)).text);
    game_abandon(g, &fault);
}

static void set_escape(game *g, jmp_buf *escape, diag *fault)
{
    g->escape = escape;
    g->escape_fault = fault;
    arena_on_exhausted(g->memory, escape ? game_out_of_memory : NULL, g);
    arena_on_exhausted(assets_memory(g->source->cache), escape ? out_of_asset_memory : NULL, g);
}

bool game_guard(game *g, bool (*work)(void *context, diag *err), void *context, diag *err)
{
    assert(!g->escape);
    jmp_buf escape;
    if (setjmp(escape) != 0) {
        assets_set_busy(g->source->cache, false);
        set_escape(g, NULL, NULL);
        return false;
    }
    set_escape(g, &escape, err);
    bool ok = work(context, err);
    set_escape(g, NULL, NULL);
    return ok;
}

void game_settle(game *g)
{
    for (int i = 0; i < g->depth; i++) {
        physics_sync(g->stack[i]->physics);
        perches_settle(g->stack[i]->w);
    }
}

void game_digest(game *g, digest *out)
{
    *out = (digest){ 0 };
    uint64_t hash = hash_number(hash_integer(HASH_START, g->quitting), g->time_scale);
    for (int i = 0; i < g->depth; i++) {
        const stage *one = g->stack[i];
        hash = hash_text(hash, one->source->kind == VALUE_TEXT ? one->source->text : "");
        hash = hash_number(hash_number(hash, one->gravity.x), one->gravity.y);
        digest_add(out, DIGEST_CAMERA, ENTITY_NONE,
                   camera_state_hash(HASH_START + (uint64_t)i, &one->camera));
        digest_add_world(out, one->w, &g->space);
    }
    digest_add(out, DIGEST_GAME, ENTITY_NONE, hash);
    digest_add(out, DIGEST_SOUND, ENTITY_NONE, sound_hash(HASH_START, &g->sound));
    if (g->host.context) {
        g->host.digest(g->host.context, out);
    }
}

uint64_t game_hash(game *g)
{
    digest state;
    game_digest(g, &state);
    uint64_t hash = hash_number(hash_integer(HASH_START, (uint64_t)g->tick), g->time.now);
    for (int i = 0; i < DIGEST_PART_LIMIT; i++) {
        hash = state.parts[i] ? hash_integer(hash, state.parts[i]) : hash;
    }
    return hash;
}

void game_restore(game *g, const void *snapshot)
{
    jmp_buf *escape = g->escape;
    diag *escape_fault = g->escape_fault;
    tick_observer observer = g->observer;
    uint64_t restores = g->restores + 1;
    arena_restore_image(g->memory, snapshot);
    g->restores = restores;
    g->escape = escape;
    g->escape_fault = escape_fault;
    g->observer = observer;
    assets_view(g->source->cache, g->edition);
    // Whatever has cached a place in a pool must not meet the same version in another history.
    for (int i = 0; i < SCENE_STACK_LIMIT && g->stack[i]; i++) {
        for (int type = 0; type < g->stack[i]->w->pool_count; type++) {
            uint64_t *version = &g->stack[i]->w->pools[type].version;
            *version = restores << 40 | (*version & ((UINT64_C(1) << 40) - 1));
        }
    }
}

int game_entity_count(const game *g)
{
    int count = 0;
    for (int i = 0; i < g->depth; i++) {
        count += g->stack[i]->w->alive_count;
    }
    return count;
}

static void add_scripts(void *context, entity e, value *object, scratch *space)
{
    game *g = context;
    g->host.describe(g->host.context, game_top(g), e, object, space);
}

value game_dump(game *g, scratch *space)
{
    game_settle(g);
    dump_desc desc = { g, g->host.context ? add_scripts : NULL };
    value entities = dump_entities(game_top(g)->w, &desc, space);
    return stage_describe(game_top(g), entities, g->source->gravity, space);
}
