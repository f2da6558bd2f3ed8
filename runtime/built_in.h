// The files of runtime/data and runtime/templates. They are part of the program, so that it needs
// nothing beside it wherever it is installed.
#pragma once

#include "engine/core/files.h"

typedef struct built_in_file {
    const char *path; // From runtime/.
    file_data data;
} built_in_file;

// The build writes this list, sorted by path. It ends at an entry without one.
extern const built_in_file built_in_files[];

// The file must exist.
file_data built_in_read(const char *path);
