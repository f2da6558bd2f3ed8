// Each target gives any bytes to one of the engine's readers, and then uses what was read.
#pragma once

#include "engine/core/files.h"

typedef struct fuzz_target {
    const char *name; // For most, the file in tests/fuzz/game that the bytes stand in for.
    bool (*run)(const struct fuzz_target *target, file_data input, diag *err);
    const char *scene;
} fuzz_target;

// Ends at one without a name.
extern const fuzz_target fuzz_targets[];
