// What a shipped game does on every platform: it opens its pack, and accounts for a fault.
#pragma once

#include "engine/assets/pack.h"
#include "runtime/play.h"

// NULL on failure. Close the project, and then its pack.
project *shipped_open(const char *path, pack **packed, diag *err);
// Writes log.txt and fault.replay in the save folder, and shows a message.
extern const player_host shipped_host;

// Each platform has its own. `folder` holds the two files, or is NULL.
void shipped_show_fault(const options *asked, const char *title, const char *text,
                        const char *folder);
