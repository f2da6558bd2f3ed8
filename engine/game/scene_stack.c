// Loading and leaving scenes. Scripts only ask for these, since they run inside what is to go.
#include "engine/game/game.h"

#include "engine/game/interface.h"

static void release(game *g, const value *owned)
{
    if (owned && g->host.context) {
        g->host.release(g->host.context, owned);
    }
    value_free(g->memory, owned);
}

static void release_request(game *g, scene_request request)
{
    release(g, request.scene);
    release(g, request.arguments);
}

// The scene that `source` is or names.
static const value *scene_of(game *g, const value *source, diag *err)
{
    return source->kind == VALUE_TEXT
               ? assets_load_json(g->source->cache, source->text, source->at, err)
               : source;
}

static void set_depth(game *g, int depth)
{
    g->depth = depth;
    g->input.scene_actions = depth > 0 ? &game_top(g)->actions : NULL;
}

static void make_stage(game *g, int index)
{
    if (!g->stack[index]) {
        g->stack[index] = arena_new(g->memory, stage);
        g->stack[index]->w = world_create(&g->context);
    }
}

void game_make_stages(game *g)
{
    for (int i = 0; i < SCENE_STACK_LIMIT; i++) {
        make_stage(g, i);
        g->host.enter(g->host.context, g->stack[i]);
    }
}

// Takes over the request's values. Even if the scene fails, there is a new stage on the stack.
static bool push(game *g, scene_request request, diag *err)
{
    make_stage(g, g->depth);
    set_depth(g, g->depth + 1);
    stage *top = game_top(g);
    vec2 view_size = { g->source->view.width, g->source->view.height };
    top->source = request.scene;
    top->arguments = request.arguments;
    top->scene = scene_of(g, top->source, err); // It was loaded for the request, so it is cached.
    top->gravity = g->source->gravity;
    top->physics = physics_create(top->w);
    game_begin_stage(g);
    camera_update(&top->camera, top->w, view_size, 0);
    if (g->host.context) {
        g->host.enter(g->host.context, top);
    }
    scratch_mark mark = scratch_save(&g->space);
    spawn_batch batch = { top->w, &g->space };
    bool ok = stage_load(top, &g->input, &batch, err) &&
              (!g->host.context || g->host.populate(g->host.context, top, &batch, err));
    scratch_rewind(&g->space, mark);
    interface_paint(g);
    physics_sync(top->physics);
    camera_update(&top->camera, top->w, view_size, 0);
    return ok;
}

// Tells the scenes above `depth` that they are about to go, from the top down.
static bool announce_unload(game *g, int depth, diag *err)
{
    bool ok = true;
    for (int i = g->depth - 1; ok && i >= depth && g->host.context; i--) {
        // Every entity hears of its end once: the destroyed as that, and the rest as an unloading.
        ok = game_remove_dead(g, g->stack[i], err) &&
             g->host.broadcast(g->host.context, g->stack[i], SCRIPTS_UNLOAD, 0, err) &&
             game_remove_dead(g, g->stack[i], err);
    }
    return ok;
}

// Returns what the stage was loaded with, which is then the caller's.
static scene_request pop(game *g)
{
    stage *top = game_top(g);
    scene_request loaded = { SCENE_PUSH, top->source, top->arguments };
    if (g->host.context) {
        g->host.leave(g->host.context, top);
    }
    stage_clear(top);
    set_depth(g, g->depth - 1);
    return loaded;
}

static bool carry_out(game *g, scene_request request, diag *err)
{
    int kept = request.action == SCENE_CHANGE ? 0 : g->depth - (request.action != SCENE_PUSH);
    if (!announce_unload(g, kept, err)) {
        release_request(g, request);
        return false;
    }
    if (request.action == SCENE_RELOAD) {
        return push(g, pop(g), err);
    }
    while (g->depth > kept) {
        release_request(g, pop(g));
    }
    if (request.action != SCENE_POP) {
        return push(g, request, err);
    }
    game_begin_stage(g);
    bool ok =
        !g->host.context || g->host.resume(g->host.context, game_top(g), request.arguments, err);
    release_request(g, request);
    return ok;
}

bool game_request(game *g, scene_action action, const value *scene, const value *arguments,
                  diag *err)
{
    if ((action == SCENE_CHANGE || action == SCENE_PUSH) && !scene_of(g, scene, err)) {
        return false;
    }
    int depth = action == SCENE_CHANGE
                    ? 1
                    : g->depth_to_be + (action == SCENE_PUSH) - (action == SCENE_POP);
    if (depth == 0) {
        return diag_fail(err, NOWHERE,
                         "the last scene cannot be popped (use scene.change or game.quit)");
    }
    if (depth > SCENE_STACK_LIMIT) {
        return diag_fail(err, NOWHERE, "more stacked scenes than the limit of %d",
                         SCENE_STACK_LIMIT);
    }
    g->depth_to_be = depth;
    source_pos at = g->running_at ? g->running_at(g->host.context) : NOWHERE;
    scene_request request = { action, scene ? value_copy(g->memory, scene) : NULL,
                              arguments && arguments->count > 0 ? value_copy(g->memory, arguments)
                                                                : NULL,
                              at.file ? arena_copy_text(g->memory, at.file) : NULL, at.line };
    array_push(g->memory, &g->requests, request);
    return true;
}

static void drop_requests(game *g)
{
    while (g->requests.count > 0) {
        scene_request request = g->requests.items[--g->requests.count];
        release_request(g, request);
        arena_free_text(g->memory, request.file);
    }
    g->depth_to_be = g->depth;
}

bool game_change_scenes(game *g, diag *err)
{
    // What the new scenes ask for as they start waits for the next tick.
    int count = g->requests.count;
    for (int i = 0; i < count; i++) {
        scene_request request = g->requests.items[i];
        g->requests.items[i] = (scene_request){ request.action };
        // A scene that was given as a table has no file of its own to be blamed.
        bool ok = carry_out(g, request, err) ||
                  diag_locate(err, (source_pos){ request.file, request.line });
        arena_free_text(g->memory, request.file);
        if (!ok) {
            drop_requests(g);
            return false;
        }
    }
    g->requests.count -= count;
    for (int i = 0; count > 0 && i < g->requests.count; i++) {
        g->requests.items[i] = g->requests.items[i + count];
    }
    return true;
}

bool game_load_with(game *g, const value *scene, const value *arguments, diag *err)
{
    drop_requests(g);
    return game_request(g, SCENE_CHANGE, scene, arguments, err) && game_change_scenes(g, err);
}

bool game_load(game *g, const value *scene, diag *err)
{
    return game_load_with(g, scene, NULL, err);
}
