// Runs `check` on the drafts, on a thread of its own, so that editing never waits for it.
#pragma once

#include <SDL.h>

#include "runtime/editing/workspace.h"

// A zeroed one has found nothing yet. It must not move.
typedef struct fault_finder {
    project *checked; // Its notes are the faults, and last until the next are found.
    project *checking;
    SDL_Thread *thread;
    _Atomic bool done;
    uint64_t changes;   // Of the workspace, as the last check began.
    uint64_t seen;      // The same, at the last call,
    int64_t seen_since; // and since when.
} fault_finder;

// Call often. A check begins once the workspace has been still for a moment.
void fault_finder_attend(fault_finder *finder, workspace *ws, int64_t now);
// Whether its faults are those of the workspace as it is.
bool fault_finder_is_current(const fault_finder *finder, const workspace *ws);
const asset_note *fault_finder_notes(const fault_finder *finder, int *count);
void fault_finder_close(fault_finder *finder);

// Shows and selects whatever a fault at this place belongs to. For one in a script, a tileset or
// the like, that is each entity which uses the file.
void fault_finder_select(workspace *ws, source_pos at);
