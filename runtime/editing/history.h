// Undo and redo. Edits need know nothing of it: a step is whatever has changed in the drafts' texts
// since the last, so everything can be undone, and undoing gives back the very bytes.
#pragma once

#include "runtime/editing/draft.h"

// What was shown and selected.
typedef struct focus {
    draft *shown;
    const uint64_t *selection;
    int count;
} focus;

typedef struct text_change {
    draft *file;
    size_t at;          // With the step's earlier changes made.
    file_data sides[2]; // Before, and after.
} text_change;

typedef struct history_step {
    const char *label;
    focus sides[2];
    ARRAY(text_change) changes;
} history_step;

// Set `memory`, and zero the rest.
typedef struct history {
    arena *memory;
    ARRAY(history_step) steps;
    int done; // The rest can be redone.
} history;

// Makes a step of all that has changed, and returns whether anything has. `label` must last.
bool history_commit(history *past, const draft_list *all, const char *label, focus before,
                    focus after);
// Takes a draft's text as it is, with no step. No step may have changed it.
void history_settle(draft *d);
// Puts back all that has changed since the last step.
void history_cancel(const draft_list *all);
// These need every change committed or cancelled. Each returns its step, or NULL if there is none.
const history_step *history_undo(history *past);
const history_step *history_redo(history *past);
