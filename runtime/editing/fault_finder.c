#include "runtime/editing/fault_finder.h"

#include <string.h>

#include "runtime/checker.h"
#include "runtime/pacer.h"

#define STILL_FOR (NANOSECONDS / 4)

// As much as a program's first thread has, which is what the limits on nesting are made for.
enum { STACK_SIZE = 8 << 20 };

static int check(void *context)
{
    fault_finder *finder = context;
    checker_run(finder->checking);
    finder->done = true;
    return 0;
}

static void take_result(fault_finder *finder)
{
    SDL_WaitThread(finder->thread, NULL);
    project_close(finder->checked);
    finder->checked = finder->checking;
    finder->checking = NULL;
    finder->thread = NULL;
    finder->done = false;
}

void fault_finder_attend(fault_finder *finder, workspace *ws, int64_t now)
{
    if (finder->done) {
        take_result(finder);
    }
    if (finder->seen != ws->changes) {
        finder->seen = ws->changes;
        finder->seen_since = now;
    }
    bool due = finder->changes != ws->changes && now - finder->seen_since >= STILL_FOR;
    diag ignored;
    if (due && !finder->checking && !ws->doing &&
        (finder->checking = workspace_open_project(ws, true, &ignored))) {
        finder->changes = ws->changes;
        finder->thread = SDL_CreateThreadWithStackSize(check, "check", STACK_SIZE, finder);
        if (!finder->thread) {
            check(finder);
        }
    }
}

bool fault_finder_is_current(const fault_finder *finder, const workspace *ws)
{
    return finder->changes == ws->changes && !finder->checking;
}

const asset_note *fault_finder_notes(const fault_finder *finder, int *count)
{
    *count = 0;
    return finder->checked ? assets_notes(finder->checked->cache, count) : NULL;
}

void fault_finder_close(fault_finder *finder)
{
    if (finder->checking) {
        take_result(finder);
    }
    project_close(finder->checked);
    finder->checked = NULL;
}

// A level of a map is named by the map's path, and then a mark.
static bool names(const value *item, const char *path)
{
    size_t length = strlen(path);
    return item && item->kind == VALUE_TEXT && strncmp(item->text, path, length) == 0 &&
           (!item->text[length] || item->text[length] == '#');
}

static bool uses(const preview *view, const blueprint *plan, const char *path)
{
    bool found = false;
    for (int i = 0; i < plan->scripts.count; i++) {
        found |= names(&plan->scripts.items[i], path);
    }
    for (int type = 0; view->source->types[type]; type++) {
        const value **given = plan->components[type].fields;
        for (int i = 0; given && view->source->types[type]->fields[i].name; i++) {
            found |= names(given[i], path);
        }
    }
    return found;
}

static void select_users(workspace *ws, const char *path)
{
    preview *view = &ws->view;
    ws->selection.count = 0;
    for (int root = 0; root < view->roots.count; root++) {
        for (int part = 0; part < view->roots.items[root].parts.count; part++) {
            const subject *who = subject_of(view, spot_of(root, part));
            const origin *from = world_get(view->w, preview_entity(view, who->id), &origin_type);
            diag ignored;
            const blueprint *plan = who->kind == SUBJECT_TILE
                                        ? blueprint_read(view->w->context, &from->stood_for->spawn,
                                                         NULL, &view->space, &ignored)
                                        : who->plan;
            if (plan && uses(view, plan, path)) {
                array_push(ws->memory, &ws->selection, who->id);
            }
        }
    }
}

void fault_finder_select(workspace *ws, source_pos at)
{
    if (!at.file) {
        return;
    }
    file_kind kind = workspace_kind_of(ws, at.file);
    if (kind != FILE_SCENE && kind != FILE_PREFAB) {
        select_users(ws, at.file);
        workspace_tell(ws, "Mend this in %s, with your text editor%s", at.file,
                       ws->selection.count > 0 ? ". What uses that file is selected." : "");
    } else if (workspace_show(ws, at.file)) {
        spot culprit = subject_at(&ws->view, json_offset_of(ws->shown->text.bytes, at));
        selection_set(ws, &culprit, 1);
    }
}
