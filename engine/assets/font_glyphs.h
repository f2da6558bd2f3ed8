// The built-in proportional pixel font, kept as pictures in strings so that it is edited as text.
#pragma once

#include <stdint.h>

// Row 0 is for accents over capitals, rows 1-7 hold capitals and digits, rows 3-7 the body of
// lower case, and rows 8-9 descenders.
enum { FONT_GLYPH_ROWS = 10 };

// `rows` runs from the top, with one space between rows, '#' for ink and '.' for none. Every row is
// as wide as the glyph, which excludes the 1 px gap between glyphs. Trailing empty rows may be
// left out.
typedef struct font_glyph {
    uint32_t codepoint;
    const char *rows;
} font_glyph;

// Ascending by codepoint; the last is U+FFFD, a box drawn for any other.
extern const font_glyph font_glyphs[];
extern const int font_glyph_count;
