// A draft is one of a game's JSON files as the editor has it, and what it knows of the one on the
// disk. The text is the only truth: whatever is shown is loaded from it. An empty text is no file.
#pragma once

#include "engine/assets/assets.h"
#include "runtime/editing/json_text.h"

typedef enum text_encoding {
    ENCODING_UTF8,
    ENCODING_UTF16_LITTLE,
    ENCODING_UTF16_BIG
} text_encoding;

typedef struct draft {
    const char *root, *path;
    json_text text;

    file_data saved; // The file when it was last read or written, in UTF-8.
    text_encoding encoding;
    file_stamp stamp; // Of that file; 0 if it has gone since.
    file_stamp seen;  // At the last look.
    bool conflicts;   // Both have changed, and the user has yet to choose.

    file_data settled;          // For the history: the text as of its last step,
    uint64_t settled_revision;  // and which revision that was.
    bool has_history;           // Whether any step has changed it.
    uint64_t revision_in_cache; // For the workspace.
} draft;

typedef ARRAY(draft *) draft_list;

// Reads the file; or if it `may_be_new` and there is none, starts empty. NULL on failure.
draft *draft_open(arena *memory, const char *root, const char *path, bool may_be_new, diag *err);
bool draft_is_unsaved(const draft *d);

// Takes in a change on the disk, and returns whether that has replaced the text. If the text has
// changed too, it `conflicts` instead. When `patient`, a file must have been still since the last
// look, so that one which is halfway through being written is left alone.
bool draft_look(draft *d, bool patient);
// Empties one whose file has gone, as if there had never been any.
void draft_forget(draft *d);
// Replaces the text with the file's, whatever has been done to it.
bool draft_reload(draft *d, diag *err);
// For one that is unsaved. It fails if the file has a change that no look has taken in.
bool draft_save(draft *d, diag *err);

// The drafts that differ from their files, for an assets_desc, in `space`.
void drafts_stand_in(const draft_list *all, assets_desc *desc, scratch *space);

bool file_data_equal(file_data a, file_data b);
