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
