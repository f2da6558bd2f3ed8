// Finds every fault of a game without playing it. Each file is loaded by the code that would load
// it in play, with the cache set to note a fault and go on.
#pragma once

#include "engine/game/project.h"

// `source` is bare. The faults become its cache's notes. Returns how many files there are.
int checker_run(project *source);
