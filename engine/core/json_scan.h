// What cJSON lacks: a check of the syntax that explains itself, and the place of every value.
#pragma once

#include "engine/core/array.h"
#include "engine/core/diag.h"

typedef struct json_mark {
    int line, col;
    int parts; // The items or members of a list or object that is very long. Otherwise 0.
} json_mark;

typedef ARRAY(json_mark) json_marks;

// Checks `text`, which has a NUL after its `size` bytes, and overwrites with spaces all that strict
// JSON forbids. Adds to `marks` the place of each key and each value, in the order written.
bool json_scan(char *text, size_t size, const char *file, arena *memory, json_marks *marks,
               diag *err);

// Aseprite repeats keys, and leaves line ends in its strings.
bool json_is_loose(const char *text);
