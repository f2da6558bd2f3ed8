#include "engine/game/game.h"

#include <assert.h>

#include "engine/core/hash.h"
#include "engine/scene/dump.h"
#include "engine/scene/fields.h"

game *game_create(const project *source, diag *err)
{
    arena *memory = arena_create((size_t)source->memory_mb << 20);
    if (!memory) {
        diag_set(err, NOWHERE, "the system cannot spare the %d MB of limits.memory_mb",
                 source->memory_mb);
        return NULL;
    }
    game *g = arena_new(memory, game);
    g->source = source;
    g->memory = g->space.memory = memory;
    g->context = (world_context){ memory, source->types, &source->layers, source->cache };
    g->time_scale = 1;
    sound_start(&g->sound, source->cache);
    if (!input_configure(&g->input, memory, source->settings, err) ||
        !game_load(g, &(value){ .kind = VALUE_OBJECT }, err)) {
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

static void out_of_memory(void *context)
{
    diag fault;
    game_describe_memory_limit(context, busy_at(context), &fault);
    game_abandon(context, &fault);
}

static void out_of_asset_memory(void *context)
{
    game *g = context;
    diag fault;
    diag_set(&fault, busy_at(g), "the assets need more memory than the limit of %zu MB",
             arena_limit(assets_memory(g->source->cache)) >> 20);
    game_abandon(g, &fault);
}

static void set_escape(game *g, jmp_buf *escape, diag *fault)
{
    g->escape = escape;
    g->escape_fault = fault;
    arena_on_exhausted(g->memory, escape ? out_of_memory : NULL, g);
    arena_on_exhausted(assets_memory(g->source->cache), escape ? out_of_asset_memory : NULL, g);
}

bool game_guard(game *g, bool (*work)(void *context, diag *err), void *context, diag *err)
{
    assert(!g->escape);
    jmp_buf escape;
    if (setjmp(escape) != 0) {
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
    }
}

uint64_t game_hash(game *g)
{
    uint64_t hash = hash_number(hash_integer(HASH_START, (uint64_t)g->tick), g->time.now);
    for (int i = 0; i < g->depth; i++) {
        hash = fields_hash_world(hash, g->stack[i]->w, &g->space);
        hash = camera_state_hash(hash, &g->stack[i]->camera);
    }
    return sound_hash(hash, &g->sound);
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
    return stage_describe(game_top(g), dump_entities(game_top(g)->w, &desc, space), space);
}
