// Chooses a game's files, and makes a pack of them.
#pragma once

#include "engine/assets/pack.h"
#include "engine/game/project.h"

// Whether `path`, or a folder above it, fits a pattern of pack.exclude. A pattern with no slash
// fits a name at any depth, and `*` is any part of one name.
bool packer_fits(const char *pattern, const char *path);

// For its name: it is a test, or an editor's leftover, or is excluded.
bool packer_leaves_out(const project *source, const char *path);

typedef struct packing_job {
    const project *source;
    const char *notices;
    bool portable; // Its runtime has only the decoders that are built into it.
    byte_writer out;
    int files;
} packing_job;

// Fills in `out`, whose memory is set, and `files`.
bool packer_run(packing_job *job, diag *err);
