// Opening a game, and the steps of editing it. Its dealings with the disk are in workspace_files.c.
#include "runtime/editing/workspace.h"

#include <stdarg.h>
#include <string.h>

#include "engine/media/loaders.h"
#include "runtime/save_path.h"

// Address space, not memory.
#define WORKSPACE_LIMIT (SIZE_MAX > UINT32_MAX ? (size_t)64 << 30 : (size_t)768 << 20)

static void say(workspace *ws, bool bad, const char *format, va_list arguments)
{
    vsnprintf(ws->notice, sizeof ws->notice, format, arguments);
    ws->notice_is_bad = bad;
}

void workspace_tell(workspace *ws, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(ws, false, format, arguments);
    va_end(arguments);
}

bool workspace_refuse(workspace *ws, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(ws, true, format, arguments);
    va_end(arguments);
    return false;
}

void workspace_report(workspace *ws, const diag *fault)
{
    char text[DIAG_TEXT_SIZE];
    workspace_refuse(ws, "%s", diag_format(fault, text));
}

project *workspace_open_project(workspace *ws, bool bare, diag *err)
{
    scratch_mark mark = scratch_save(&ws->space);
    assets_desc desc = loaders_for(ws->root);
    drafts_stand_in(&ws->drafts, &desc, &ws->space);
    project *opened = (bare ? project_open_bare : project_open)(&desc, err);
    scratch_rewind(&ws->space, mark);
    return opened;
}

static void list_files(workspace *ws)
{
    assets *cache = ws->source->cache;
    const char **paths = assets_list(cache, assets_space(cache), &ws->file_count);
    ws->files = scratch_new(assets_space(cache), game_file, ws->file_count);
    for (int i = 0; i < ws->file_count; i++) {
        bool is_start = strcmp(paths[i], ws->source->start->text) == 0;
        ws->files[i] =
            (game_file){ paths[i], is_start ? FILE_SCENE : file_kind_of(ws->source, paths[i]) };
    }
}

static bool open_source(workspace *ws, diag *err)
{
    project *opened = workspace_open_project(ws, false, err);
    ws->outdated = false;
    ws->changes++;
    for (int i = 0; i < ws->drafts.count; i++) {
        ws->drafts.items[i]->revision_in_cache = ws->drafts.items[i]->text.revision;
    }
    if (!opened) {
        return false;
    }
    preview_close(&ws->view);
    project_close(ws->source);
    ws->view.source = ws->source = opened;
    assets_become_tolerant(opened->cache);
    array_free(ws->memory, &ws->watch.files);
    ws->watch = (file_watch){ opened->cache, ws->memory };
    list_files(ws);
    return true;
}

const game_file *workspace_find_file(const workspace *ws, const char *path)
{
    for (int i = 0; i < ws->file_count; i++) {
        if (strcmp(ws->files[i].path, path) == 0) {
            return &ws->files[i];
        }
    }
    return NULL;
}

// The preview reads the shown draft itself, so the cache may have an old one.
static bool is_outdated(const workspace *ws)
{
    for (int i = 0; i < ws->drafts.count; i++) {
        const draft *d = ws->drafts.items[i];
        if (d->revision_in_cache != d->text.revision &&
            (d != ws->shown || !workspace_find_file(ws, d->path))) {
            return true;
        }
    }
    return ws->outdated;
}

bool workspace_renew(workspace *ws)
{
    diag err;
    if (!is_outdated(ws)) {
        return false;
    }
    if (!open_source(ws, &err)) {
        return workspace_refuse(ws,
                                "The editor keeps the old game.json. Line %d of the new one: %s",
                                err.line, err.message);
    }
    workspace_refresh(ws);
    return true;
}

file_kind workspace_kind_of(const workspace *ws, const char *path)
{
    const game_file *file = workspace_find_file(ws, path);
    if (file && file->kind != FILE_OTHER) {
        return file->kind;
    }
    // One that is new, or that cannot be read, goes by its folder.
    const char *dot = strrchr(path, '.');
    return !dot || strcmp(dot, ".json") != 0 || strcmp(path, "game.json") == 0 ? FILE_OTHER
           : strstr(path, "prefabs/")                                          ? FILE_PREFAB
                                                                               : FILE_SCENE;
}

draft *workspace_find_draft(const workspace *ws, const char *path)
{
    for (int i = 0; i < ws->drafts.count; i++) {
        if (strcmp(ws->drafts.items[i]->path, path) == 0) {
            return ws->drafts.items[i];
        }
    }
    return NULL;
}

draft *workspace_draft(workspace *ws, const char *path, bool may_be_new)
{
    draft *known = workspace_find_draft(ws, path);
    if (known) {
        return known;
    }
    diag err;
    draft *opened = draft_open(ws->memory, ws->root, path, may_be_new, &err);
    if (opened) {
        array_push(ws->memory, &ws->drafts, opened);
    } else {
        workspace_refuse(ws, "%s", err.message);
    }
    return opened;
}

draft *workspace_new_draft(workspace *ws, const char *path)
{
    draft *made = workspace_draft(ws, path, true);
    if (made && made->text.size > 0) {
        workspace_refuse(ws, "'%s' exists already: choose another name", path);
        return NULL;
    }
    return made;
}

bool workspace_show(workspace *ws, const char *path)
{
    draft *chosen = workspace_draft(ws, path, false);
    file_kind kind = workspace_kind_of(ws, path);
    if (chosen && kind != FILE_SCENE && kind != FILE_PREFAB) {
        return workspace_refuse(
            ws,
            kind == FILE_MAP
                ? "'%s' is a map, which only its own editor changes: open a scene that shows it"
                : "'%s' is not a scene or a prefab",
            path);
    }
    if (chosen && chosen != ws->shown) {
        ws->shown = chosen;
        ws->selection.count = 0;
        workspace_refresh(ws);
    }
    return chosen != NULL;
}

// Without a home folder, the copy goes in the game's own, where packs and checks pass it over.
static void open_recovery(workspace *ws, const char *save_dir)
{
    char folder[FILE_PATH_SIZE];
    diag err;
    if (!save_path_find(ws->source, save_dir, folder)) {
        snprintf(folder, sizeof folder, "%s/.engine-run", ws->root);
    }
    if (!recovery_open(&ws->spare, folder, ws->root, &err)) {
        workspace_refuse(ws, "%s", err.message);
    }
}

workspace *workspace_open(const char *root, const char *path, const char *save_dir, diag *err)
{
    arena *memory = arena_create(WORKSPACE_LIMIT);
    if (!memory) {
        diag_set(err, NOWHERE, "the system has no memory to spare for editing");
        return NULL;
    }
    workspace *ws = arena_new(memory, workspace);
    ws->memory = ws->space.memory = ws->past.memory = ws->spare.memory = ws->view.memory = memory;
    ws->root = arena_copy_text(memory, root);
    if (!open_source(ws, err) || !(workspace_show(ws, path ? path : ws->source->start->text) ||
                                   diag_fail(err, NOWHERE, "%s", ws->notice))) {
        workspace_close(ws, false);
        return NULL;
    }
    open_recovery(ws, save_dir);
    return ws;
}

void workspace_close(workspace *ws, bool discards)
{
    diag ignored;
    if (ws) {
        recovery_keep(&ws->spare, discards ? &(draft_list){ 0 } : &ws->drafts, &ignored);
        recovery_close(&ws->spare);
        preview_close(&ws->view);
        project_close(ws->source);
        arena_destroy(ws->memory);
    }
}

void workspace_begin(workspace *ws, const char *label)
{
    if (ws->doing) {
        return;
    }
    ws->doing = label;
    ws->notice[0] = '\0';
    ws->shown_before = ws->shown;
    array_resize(ws->memory, &ws->selection_before, ws->selection.count);
    for (int i = 0; i < ws->selection.count; i++) {
        ws->selection_before.items[i] = ws->selection.items[i];
    }
}

void workspace_refresh(workspace *ws)
{
    bool is_prefab = ws->view.shown == ws->shown
                         ? ws->view.is_prefab
                         : workspace_kind_of(ws, ws->shown->path) == FILE_PREFAB;
    preview_follow(&ws->view, ws->shown, is_prefab);
    selection_tidy(ws);
}

static void note_change(workspace *ws)
{
    diag err;
    ws->changes++;
    if (!recovery_keep(&ws->spare, &ws->drafts, &err)) {
        workspace_refuse(ws, "There is no recovery copy: %s", err.message);
    }
}

static focus focus_before(const workspace *ws)
{
    return (focus){ ws->shown_before, ws->selection_before.items, ws->selection_before.count };
}

void workspace_commit(workspace *ws)
{
    if (ws->doing &&
        history_commit(&ws->past, &ws->drafts, ws->doing, focus_before(ws),
                       (focus){ ws->shown, ws->selection.items, ws->selection.count })) {
        note_change(ws);
    }
    ws->doing = NULL;
}

static void turn_to(workspace *ws, focus wanted)
{
    ws->shown = wanted.shown;
    workspace_refresh(ws);
    selection_set(ws, wanted.selection, wanted.count);
}

void workspace_cancel(workspace *ws)
{
    if (ws->doing) {
        history_cancel(&ws->drafts);
        turn_to(ws, focus_before(ws));
    }
    ws->doing = NULL;
}

static bool cross(workspace *ws, bool forward)
{
    workspace_commit(ws);
    const history_step *step = (forward ? history_redo : history_undo)(&ws->past);
    if (!step) {
        workspace_tell(ws, "There is nothing to %s", forward ? "redo" : "undo");
        return false;
    }
    turn_to(ws, step->sides[forward]);
    workspace_tell(ws, "%s: %s", forward ? "Redone" : "Undone", step->label);
    note_change(ws);
    return true;
}

bool workspace_undo(workspace *ws)
{
    return cross(ws, false);
}

bool workspace_redo(workspace *ws)
{
    return cross(ws, true);
}
