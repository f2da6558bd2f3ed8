// Decodes image files through SDL2_image, which needs no initialising for this.
#pragma once

#include "engine/assets/assets.h"

// The image_decoder for assets_desc. Reads PNG, JPEG, GIF, BMP and WebP, whatever the file's name,
// and refuses one past IMAGE_MAX_SIDE before decoding it.
bool image_decode(file_data file, arena *memory, image *out, diag *err);
// Frees the pixels of an image that was decoded or loaded into `memory`.
void image_free(arena *memory, image *picture);
// The name of its format, if that is one which only the system's own decoders read; or NULL.
const char *image_rare_format(file_data file);
