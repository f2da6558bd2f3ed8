// Pictures in files outside the asset cache, such as screenshots. Paths are the system's, and a
// fault's message names the path.
#pragma once

#include "engine/media/image_decode.h"

// Writes a PNG file, and creates its folders.
bool image_save_png(const image *picture, const char *path, diag *err);

// How many pixels differ by more than `tolerance` in some channel. The sizes must be equal.
int image_count_differences(const image *a, const image *b, int tolerance);
