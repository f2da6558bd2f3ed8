// The built-in font: its picture, and where each glyph lies in it.
#pragma once

#include "engine/assets/assets.h"
#include "engine/assets/font_glyphs.h"

// In pixels.
enum {
    FONT_HEIGHT = FONT_GLYPH_ROWS,
    FONT_LINE_HEIGHT = FONT_HEIGHT + 1,
    FONT_SPACING = 1, // Between one glyph and the next.
};

// A glyph's place in the picture. Its ink is `width` by FONT_HEIGHT at (x, y). Its outline, the
// ring of pixels that touch the ink, lies likewise at (x, outline_y) and spills a pixel on every
// side.
typedef struct glyph {
    int x, y, outline_y;
    int width;
    bool blank;
} glyph;

// A character that the font lacks gives a box.
glyph font_find_glyph(uint32_t codepoint);

// The picture, white on clear, with its pixels in `memory`. It is the asset ASSET_FONT_IMAGE.
image font_build_image(arena *memory);
