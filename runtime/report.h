// Tells the user of trouble, on stderr and in step with what scripts have printed.
#pragma once

#include "engine/assets/assets.h"

// Returns the exit status for a fault.
int report_fault(const diag *err);
// The same, for one that kept the game in this folder from opening.
int report_unopened(const char *root, diag *err);
// Harmless given NULL.
void report_warning(const char *text);
// Something that is no trouble, but is not the game's own output.
void report_note(const char *text);
void report_asset_note(const asset_note *note);
// Prints the cache's notes from `*told` on, and counts them in that.
void report_notes(const assets *cache, int *told);

typedef enum report_level { REPORT_NOTE, REPORT_WARNING, REPORT_FAULT } report_level;

typedef struct report_listener {
    void *context;
    void (*hear)(void *context, report_level level, const diag *said);
} report_listener;

// It hears all that this thread reports, until a zeroed one takes its place.
void report_listen(report_listener listener);
