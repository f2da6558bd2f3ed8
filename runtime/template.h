// The games that `engine-run new` starts from. Each folder of runtime/templates is one, and plays
// as it stands. A copy differs only in its id, its title and its "$schema" keys.
#pragma once

#include "engine/core/value.h"
#include "runtime/built_in.h"

// Where a new game keeps its stubs and schemas. runtime/data/luarc.json names it too.
#define TEMPLATE_API_FOLDER ".engine"

// Ends with NULL.
const char **template_names(scratch *space);
// The path of `file` in a game made from the template `name`, or NULL if it is no part of one.
const char *template_path_of(const built_in_file *file, const char *name);
// Writes the file at `path` of a game called `title`, which may be any bytes.
void template_write(const char *path, file_data original, const char *title, scratch *space,
                    FILE *out);
