// Plays the scene in the editor's own window. The game is a fresh one, opened on the drafts, so
// stopping it has nothing to put back.
#include "runtime/editor/editor.h"

#include "engine/ecs/hierarchy.h"
#include "engine/ecs/labels.h"
#include "runtime/inspector/inspector.h"

entity playtest_find_player(const world *w, scratch *space)
{
    static const char *const names[] = { "player", "hero" };
    for (int i = 0; i < COUNT_OF(names); i++) {
        int count;
        const entity *tagged = labels_tagged(w, names[i], space, &count);
        entity found = count > 0 ? tagged[0] : labels_find(w, names[i]);
        if (found) {
            return found;
        }
    }
    return ENTITY_NONE;
}

// What carries the camera about, if anything does; or else the camera itself.
static entity find_viewer(const stage *top)
{
    entity lens = world_is_alive(top->w, top->camera.active) ? top->camera.active : ENTITY_NONE;
    for (entity e = lens; e; e = hierarchy_parent(top->w, e)) {
        if (world_get(top->w, e, &character_type) || world_get(top->w, e, &body_type)) {
            return e;
        }
    }
    return lens;
}

static bool move_player(void *context, diag *err)
{
    editor *ed = context;
    const stage *top = game_top(ed->playing->g);
    entity found = playtest_find_player(top->w, &ed->ui.space);
    found = found ? found : find_viewer(top);
    if (found) {
        transform_teleport(top->w, found, ed->here);
    }
    return found ||
           diag_fail(
               err, NOWHERE,
               "nothing is tagged or named 'player' or 'hero', and there is no camera to move");
}

static void refuse(editor *ed, const diag *err)
{
    if (err->file[0]) {
        workspace_report(ed->ws, err);
    } else {
        workspace_refuse(ed->ws, "It cannot be played: %s", err->message);
    }
    playtest_stop(ed);
}

void playtest_start(editor *ed)
{
    workspace *ws = ed->ws;
    diag err;
    ed->wants_play = false;
    if (ws->view.is_prefab) {
        workspace_refuse(ws, "A prefab cannot be played: open a scene that has it");
        return;
    }
    ws->notice[0] = '\0';
    ed->played = workspace_open_project(ws, false, &err);
    if (!ed->played) {
        refuse(ed, &err);
        return;
    }
    ed->play_options = *ed->asked;
    ed->play_options.scene = ws->shown->path;
    ed->playing = arena_new(ws->memory, player);
    *ed->playing = (player){ &ed->play_options, ed->played, inspector_host, ed->screen.output };
    bool ok = player_open(ed->playing, &err), moved = true;
    if (ok && ed->starts_here && !ed->playing->bench.faulted) {
        ok = workbench_alter(&ed->playing->bench, move_player, ed, &moved, &err);
    }
    if (!ok || !moved) {
        refuse(ed, &err);
    }
}

bool playtest_step(editor *ed, int64_t now)
{
    player *p = ed->playing;
    diag err;
    if (!player_step(p, now, &err)) {
        refuse(ed, &err);
    } else if (player_is_done(p)) {
        ed->closing = p->closed;
        if (p->bench.faulted) {
            refuse(ed, &p->bench.fault);
        }
        playtest_stop(ed);
    }
    return ed->playing != NULL;
}

void playtest_stop(editor *ed)
{
    diag ignored; // It has no files to finish.
    if (ed->playing) {
        player_close(ed->playing, &ignored);
        arena_free(ed->ws->memory, ed->playing, sizeof(player));
        renderer_use_jobs(ed->screen.output, NULL);
        renderer_set_cache(ed->screen.output, ed->ws->source->cache);
        gui_release_all(&ed->ui);
        SDL_StartTextInput();
    }
    project_close(ed->played);
    ed->playing = NULL;
    ed->played = NULL;
}
