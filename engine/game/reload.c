// Moves a running game on to a new edition of its files.
#include "engine/game/game.h"

// An edited prefab is read even if nothing is made from it now, so that its faults show at once.
static bool check_prefabs(game *g, scratch *space, diag *err)
{
    assets *cache = g->source->cache;
    for (asset_id id = 1, last = assets_count(cache); id <= last; id++) {
        const value path = VALUE_OF_TEXT(assets_path(cache, id));
        if (assets_kind(cache, id) == ASSET_PREFAB &&
            assets_changed_since(cache, path.text, g->edition) &&
            !blueprint_read(&g->context, &path, NULL, space, err)) {
            return false;
        }
    }
    return true;
}

static bool renew_voices(game *g, diag *err)
{
    assets *cache = g->source->cache;
    for (voice *v = g->sound.voices; v < g->sound.voices + g->sound.count; v++) {
        v->sound = assets_load(cache, ASSET_SOUND, assets_path(cache, v->sound), NOWHERE, err);
        if (!v->sound) {
            return false;
        }
        v->length = assets_sound(cache, v->sound)->seconds;
    }
    return true;
}

static bool reload_stage(game *g, stage *current, scratch *space, diag *err)
{
    const value *before = current->scene;
    const value *after =
        current->source->kind == VALUE_TEXT
            ? assets_load_json(g->source->cache, current->source->text, NOWHERE, err)
            : before;
    revision edits = { { current->w, space }, g->edition };
    return after && stage_revise(current, after, &g->input, g->source->gravity, err) &&
           revise_world(&edits, value_get(before, "entities"), value_get(after, "entities"), err) &&
           g->host.refit(g->host.context, current, &edits, err) &&
           g->host.populate(g->host.context, current, &edits.batch, err) &&
           game_remove_dead(g, current, err);
}

bool game_reload(game *g, scratch *space, diag *err)
{
    int newest = assets_edition(g->source->cache);
    scratch_mark mark = scratch_save(&g->space);
    assets_view(g->source->cache, newest);
    bool ok = check_prefabs(g, space, err) && renew_voices(g, err) &&
              g->host.reload(g->host.context, err);
    for (int i = 0; ok && i < g->depth; i++) {
        ok = reload_stage(g, g->stack[i], space, err);
    }
    if (ok) {
        g->edition = newest;
        game_settle(g);
    }
    scratch_rewind(&g->space, mark);
    return ok;
}
