// Finds what was installed, or built, along with this program.
#pragma once

#include "engine/core/files.h"

// The program's own file.
bool installation_find_program(char out[FILE_PATH_SIZE]);
// `name` is as in "platformer" or "games/platformer".
bool installation_find_example(const char *name, char out[FILE_PATH_SIZE]);
// The folder of the runtime for a target of `pack`.
bool installation_find_runtime(const char *target, char out[FILE_PATH_SIZE]);
