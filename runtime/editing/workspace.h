// A game that is being edited: its drafts and their history, the one that is shown, and what is
// selected in it. It knows nothing of windows.
//
// An edit (see edits.h) changes the text and the preview at once. Any number of them become one
// step of the history at the next workspace_commit, which is how a whole drag is undone together.
#pragma once

#include "runtime/editing/history.h"
#include "runtime/editing/recovery.h"
#include "runtime/editing/subject.h"
#include "runtime/file_kinds.h"
#include "runtime/file_watch.h"

typedef struct game_file {
    const char *path;
    file_kind kind;
} game_file;

typedef ARRAY(spot) spot_list;

typedef struct workspace {
    arena *memory;
    scratch space; // Whoever uses it rewinds it.
    const char *root;

    project *source;  // As the drafts have it, with a tolerant cache. See workspace_renew.
    game_file *files; // All of its own, sorted.
    int file_count;
    file_watch watch;
    uint64_t listing; // A hash of the paths on the disk.
    int64_t next_look, next_listing;
    bool outdated;

    draft_list drafts;
    history past;
    recovery spare;
    uint64_t changes; // Counts whatever may have changed the game's faults.

    draft *shown;
    preview view;
    spot_list selection; // Sorted.

    const char *doing;          // The edit that is not committed yet, if any,
    draft *shown_before;        // and how things stood
    spot_list selection_before; // before it.

    char notice[sizeof(diag)]; // For the user: what was last done, or why it was not.
    bool notice_is_bad;
} workspace;

// Shows `path`, or else the game's first scene. Recovery copies go in `save_dir`, or else in the
// game's usual folder for saves. NULL on failure.
workspace *workspace_open(const char *root, const char *path, const char *save_dir, diag *err);
// Unsaved work stays in the recovery copy, unless it is to be discarded.
void workspace_close(workspace *ws, bool discards);

// The game as the drafts have it, for a caller that will close it. It is bare if asked.
project *workspace_open_project(workspace *ws, bool bare, diag *err);
// Replaces `source` if any file that it has read has changed, and returns whether it did. Nothing
// from the old one may be used after that.
bool workspace_renew(workspace *ws);
// Call often, between edits: takes in what has changed on the disk.
void workspace_attend(workspace *ws, int64_t now);

void workspace_tell(workspace *ws, const char *format, ...) PRINTF_LIKE(2);
// The same, for what went wrong. Returns false.
bool workspace_refuse(workspace *ws, const char *format, ...) PRINTF_LIKE(2);
// The same, for a fault and its place.
void workspace_report(workspace *ws, const diag *fault);

// These open nothing, and give NULL if there is none.
const game_file *workspace_find_file(const workspace *ws, const char *path);
draft *workspace_find_draft(const workspace *ws, const char *path);

// These leave the cause of a failure in `notice`.

draft *workspace_draft(workspace *ws, const char *path, bool may_be_new);
// A draft for a file that must not exist yet.
draft *workspace_new_draft(workspace *ws, const char *path);
bool workspace_show(workspace *ws, const char *path);
file_kind workspace_kind_of(const workspace *ws, const char *path);
// Saves every draft that can be saved.
bool workspace_save(workspace *ws);
bool workspace_is_unsaved(const workspace *ws);
// A draft that has changed both here and on the disk, or NULL.
draft *workspace_conflict(const workspace *ws);
// Either way, one undo brings back the side that lost.
void workspace_resolve(workspace *ws, draft *d, bool keeps_ours);
// Takes in or drops what `spare` has found.
void workspace_recover(workspace *ws, bool restores);

// Names the next step of the history, unless that has a name already. `label` must last.
void workspace_begin(workspace *ws, const char *label);
// Brings the preview and the selection up to date with the text. Every edit ends with this.
void workspace_refresh(workspace *ws);
void workspace_commit(workspace *ws);
// Puts back all since the last commit.
void workspace_cancel(workspace *ws);
bool workspace_undo(workspace *ws);
bool workspace_redo(workspace *ws);

// selection.c

bool selection_has(const workspace *ws, spot id);
// `ids` may be in any order. Those that do not exist are left out.
void selection_set(workspace *ws, const spot *ids, int count);
// Does the same to the list as it is, for a caller that has pushed onto it or zeroed some of it.
void selection_tidy(workspace *ws);
void selection_toggle(workspace *ws, spot id);
// Those that no other selected entity carries along, in `ws->space`.
spot *selection_tops(workspace *ws, int *count);
// Selects the entities whose texts start at the marks of the shown text from `first` on, and drops
// every mark.
void selection_take_marks(workspace *ws, int first);
