// Tells the user of trouble, on stderr and in step with what scripts have printed.
#pragma once

#include "engine/assets/assets.h"

// Returns the exit status for a fault.
int report_fault(const diag *err);
// Harmless given NULL.
void report_warning(const char *text);
// Something that is no trouble, but is not the game's own output.
void report_note(const char *text);
// Prints the cache's notes from `*told` on, and counts them in that.
void report_notes(const assets *cache, int *told);
