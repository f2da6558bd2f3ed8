// Saves on disk. A slot is the file NAME.save, with the one before it as NAME.save.old. Whenever
// the process or the power stops, the slot reads as the old save or the new one, whole.
#pragma once

#include "engine/core/bytes.h"
#include "engine/game/saves.h"

// Appends the slot's data, if it has any. False means that `err` has a problem to tell of, though
// there may be older data all the same.
bool save_folder_read(const char *folder, const char *slot, byte_writer *out, diag *err);
// Empty data deletes the slot. `memory` is for its work.
bool save_folder_write(const char *folder, const char *slot, file_data data, arena *memory,
                       diag *err);
// Appends the name of each slot, with its NUL.
void save_folder_list(const char *folder, byte_writer *out);
