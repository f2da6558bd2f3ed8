// Aseprite's exported sheets, and its own files as images.
#pragma once

#include "engine/assets/sheet.h"

bool aseprite_is_sheet(const value *root);
// As sheet_parse.
const sheet *aseprite_read_sheet(assets *cache, const value *root, diag *err);

bool aseprite_is_image(file_data file);
// An image_decoder. It gives the first frame, with its visible layers merged.
bool aseprite_decode(file_data file, arena *memory, image *out, diag *err);
