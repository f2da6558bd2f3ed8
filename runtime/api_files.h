// The files that describe the engine to people and to editors.
#pragma once

#include "bindings/catalog.h"

typedef enum api_format { API_LUA, API_SCHEMA, API_MARKDOWN } api_format;

typedef struct api_file {
    const char *name;
    api_format format;
    const char *kind; // Of file that a schema describes. NULL is every kind in one document.
} api_file;

// Ends at an entry without a name.
extern const api_file api_files[];

void api_file_write(const api_file *file, catalog *known, FILE *out);
