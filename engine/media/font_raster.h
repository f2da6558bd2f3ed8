// Draws the glyphs of a game's own fonts, through SDL2_ttf.
#pragma once

#include "engine/assets/font_file.h"

// For assets_desc. NULL in a build without the library.
const font_rasterizer *font_raster(void);
