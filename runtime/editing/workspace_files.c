// Saving, and all that happens to a game's files behind the editor's back.
#include "runtime/editing/workspace.h"

#include <string.h>

#include "engine/core/hash.h"
#include "runtime/pacer.h"

#define LOOK_EVERY (NANOSECONDS / 8)
#define LIST_EVERY NANOSECONDS

bool workspace_is_unsaved(const workspace *ws)
{
    for (int i = 0; i < ws->drafts.count; i++) {
        if (draft_is_unsaved(ws->drafts.items[i])) {
            return true;
        }
    }
    return false;
}

draft *workspace_conflict(const workspace *ws)
{
    for (int i = 0; i < ws->drafts.count; i++) {
        if (ws->drafts.items[i]->conflicts) {
            return ws->drafts.items[i];
        }
    }
    return NULL;
}

static void begin_reload(workspace *ws, const draft *d)
{
    char label[FILE_PATH_SIZE];
    snprintf(label, sizeof label, "reload %s", d->path);
    workspace_begin(ws, arena_copy_text(ws->memory, label));
}

// The spots of a text that someone else has written may be other entities.
static void take_outside_change(workspace *ws, const draft *d)
{
    int roots = ws->view.roots.count;
    workspace_refresh(ws);
    ws->selection.count = roots == ws->view.roots.count ? ws->selection.count : 0;
    workspace_commit(ws);
    workspace_tell(ws, "Reloaded %s", d->path);
}

static void look_at(workspace *ws, draft *d, bool patient)
{
    bool reloaded = draft_look(d, patient);
    if (d == ws->shown || d->has_history) {
        if (reloaded) {
            begin_reload(ws, d);
            take_outside_change(ws, d);
        }
        return;
    }
    // It was only looked at, so undoing and saving must leave it to whoever changed it.
    bool has_gone = !d->stamp && d->text.size > 0;
    if (has_gone) {
        draft_forget(d);
    }
    if (reloaded || has_gone) {
        history_settle(d);
    }
}

bool workspace_save(workspace *ws)
{
    workspace_commit(ws);
    diag err, first;
    const char *last = NULL;
    int saved = 0, failed = 0;
    // From the last opened, so that a new prefab is there before the scene that names it.
    for (int i = ws->drafts.count - 1; i >= 0; i--) {
        draft *d = ws->drafts.items[i];
        if (draft_is_unsaved(d)) {
            look_at(ws, d, false);
        }
        if (draft_is_unsaved(d) && draft_save(d, failed ? &err : &first)) {
            saved++;
            last = d->path;
        }
        failed += draft_is_unsaved(d);
    }
    recovery_keep(&ws->spare, &ws->drafts, &err);
    if (failed) {
        return workspace_refuse(ws, "Not saved: %s", first.message);
    }
    if (saved > 1) {
        workspace_tell(ws, "Saved %d files", saved);
    } else {
        workspace_tell(ws, "%s%s", last ? "Saved " : "There is nothing to save", last ? last : "");
    }
    return true;
}

void workspace_resolve(workspace *ws, draft *d, bool keeps_ours)
{
    diag err;
    workspace_commit(ws);
    file_data ours = file_copy(ws->memory, json_text_data(&d->text));
    begin_reload(ws, d);
    d->conflicts = false;
    if (!draft_reload(d, &err)) {
        workspace_refuse(ws, "%s", err.message);
    } else if (keeps_ours) {
        workspace_commit(ws);
        workspace_begin(ws, "keep my version");
        json_text_set(&d->text, ours);
        workspace_refresh(ws);
    } else {
        take_outside_change(ws, d);
    }
    workspace_commit(ws);
    file_free(ws->memory, &ours);
}

void workspace_recover(workspace *ws, bool restores)
{
    diag err;
    const char *to_show = NULL;
    int count = ws->spare.found.count;
    workspace_begin(ws, "recover");
    for (int i = 0; restores && i < count; i++) {
        const recovered_file *file = &ws->spare.found.items[i];
        draft *d = workspace_draft(ws, file->path, true);
        if (!d) { // The copy stays, and is offered again at the next start.
            workspace_cancel(ws);
            recovery_close(&ws->spare);
            ws->spare.found.count = 0;
            return;
        }
        json_text_set(&d->text, file->text);
        to_show = (!to_show || d == ws->shown) && d->text.size > 0 ? d->path : to_show;
    }
    ws->spare.found.count = 0;
    if (to_show) {
        workspace_show(ws, to_show);
        workspace_tell(ws, "Recovered. Save to keep it, or undo to see what is on the disk.");
    }
    workspace_refresh(ws);
    workspace_commit(ws);
    recovery_keep(&ws->spare, &ws->drafts, &err);
}

// Of every path, and of the stamps of scripts, which the cache may not have read.
static uint64_t hash_listing(workspace *ws)
{
    scratch_mark mark = scratch_save(&ws->space);
    int count;
    const char **paths = file_list(ws->root, "", "", &ws->space, &count);
    uint64_t hash = HASH_START;
    for (int i = 0; i < count; i++) {
        const char *dot = strrchr(paths[i], '.');
        bool is_lua = dot && strcmp(dot, ".lua") == 0;
        hash =
            hash_integer(hash_text(hash, paths[i]), is_lua ? file_stamp_of(ws->root, paths[i]) : 0);
    }
    scratch_rewind(&ws->space, mark);
    return hash;
}

void workspace_attend(workspace *ws, int64_t now)
{
    if (ws->doing || now < ws->next_look) {
        return;
    }
    ws->next_look = now + LOOK_EVERY;
    for (int i = 0; i < ws->drafts.count; i++) {
        if (!ws->drafts.items[i]->conflicts) {
            look_at(ws, ws->drafts.items[i], true);
        }
    }
    if (file_watch_poll(&ws->watch, now)) {
        for (int i = 0; i < ws->watch.files.count; i++) {
            const watched_file *file = &ws->watch.files.items[i];
            // A draft's own changes are known from its text.
            ws->outdated |= file->outdated && !workspace_find_draft(ws, file->path);
        }
    }
    if (now >= ws->next_listing) {
        uint64_t listing = hash_listing(ws);
        ws->outdated |= ws->listing && listing != ws->listing;
        ws->listing = listing;
        ws->next_listing = now + LIST_EVERY;
    }
}
