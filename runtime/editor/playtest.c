// Plays the scene in the editor's own window. The game is a fresh one, opened on the drafts, so
// stopping it has nothing to put back.
#include "runtime/editor/editor.h"

#include "engine/ecs/hierarchy.h"
#include "engine/ecs/labels.h"
#include "runtime/inspector/inspector.h"

typedef struct playtest {
    player p; // First, since its host is given nothing else.
    bool wants_save;
} playtest;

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

// The game sees Ctrl+S and Ctrl+Q too, as it does the engine's other keys.
static bool take_event(player *p, const SDL_Event *event)
{
    if (event->type == SDL_KEYDOWN && !event->key.repeat) {
        SDL_Keysym key = event->key.keysym;
        bool ctrl = key.mod & (KMOD_CTRL | KMOD_GUI) && !(key.mod & (KMOD_SHIFT | KMOD_ALT));
        ((playtest *)p)->wants_save |= ctrl && key.sym == SDLK_s;
        p->closed |= ctrl && key.sym == SDLK_q;
    }
    return inspector_host.take(p, event);
}

// What keeps it from saving needs a dialog, which only the editor's own panels can show.
static void save(editor *ed, int64_t now)
{
    editor_save(ed);
    if (workspace_is_unsaved(ed->ws)) {
        ed->playing->stopped = true;
    } else {
        workbench_notify(&ed->playing->bench, now, "%s", ed->ws->notice);
    }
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
    ed->playing = &arena_new(ws->memory, playtest)->p;
    *ed->playing = (player){ &ed->play_options, ed->played, inspector_host, ed->screen.output };
    ed->playing->host.take = take_event;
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
        return false;
    }
    playtest *own = (playtest *)p;
    if (own->wants_save) {
        own->wants_save = false;
        save(ed, now);
    }
    if (player_is_done(p)) {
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
        arena_free(ed->ws->memory, ed->playing, sizeof(playtest));
        renderer_use_jobs(ed->screen.output, NULL);
        renderer_set_cache(ed->screen.output, ed->ws->source->cache);
        gui_release_all(&ed->ui);
        SDL_StartTextInput();
    }
    project_close(ed->played);
    ed->playing = NULL;
    ed->played = NULL;
}
