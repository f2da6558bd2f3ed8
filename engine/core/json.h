// JSON to and from values. The reader takes comments, trailing commas, a byte order mark and any
// line ends; it drops a `$schema` key at the top, and refuses a repeated key.
#pragma once

#include "engine/core/value.h"

// The result is allocated in `space`, and its positions borrow `file`. NULL on failure.
const value *json_parse(const char *text, size_t size, const char *file, scratch *space, diag *err);

// Writes indented JSON whose numbers read back exactly. What JSON cannot hold becomes null.
void json_write(const value *item, FILE *out);
// These write one number, and one string in its quotes.
void json_write_number(double number, FILE *out);
void json_write_text(const char *text, FILE *out);
// As json_write, to a file of the system's.
bool json_save(const value *item, const char *path, diag *err);
