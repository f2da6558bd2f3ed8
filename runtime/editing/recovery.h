// A copy of the unsaved drafts, for after a crash or a kill. Each running editor locks a slot of
// its own, so a copy in a slot that can be locked was left by one that is gone.
#pragma once

#include "runtime/editing/draft.h"

typedef struct recovered_file {
    const char *path;
    file_data text;
    uint64_t base; // As recovery_hash has it: the file that the text was made from.
} recovered_file;

// Set `memory`, and zero the rest.
typedef struct recovery {
    arena *memory;
    char path[FILE_PATH_SIZE]; // Empty if no slot could be had.
    int lock;
    ARRAY(recovered_file) found; // What was left in the slot. Empty it to let the copy be replaced.
} recovery;

// Takes a slot in `folder` for the game at `root`, and prefers one that holds a copy. A copy that
// cannot be read is put aside, and is a failure that leaves the slot usable.
bool recovery_open(recovery *r, const char *folder, const char *root, diag *err);
// Writes the copy, or removes it if nothing is unsaved.
bool recovery_keep(const recovery *r, const draft_list *all, diag *err);
// The copy stays, as it would after a crash.
void recovery_close(recovery *r);
uint64_t recovery_hash(file_data text);
