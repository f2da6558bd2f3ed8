// Breaks UTF-8 text into lines of the built-in font, and measures it.
#pragma once

#include "engine/core/geometry.h"

typedef enum text_align { TEXT_LEFT, TEXT_CENTER, TEXT_RIGHT } text_align;

// By text_align. Ends with NULL.
extern const char *const text_align_names[];

typedef struct text_style {
    color color;
    color outline, shadow; // Clear draws none.
    text_align align;      // Which part of each line is at the text's position.
    double scale;          // Default: 1.
    double origin_y;       // Which part of its height is at its position: 0 the top, 1 the bottom.
    double wrap;           // The widest that a line may be, after scaling. 0 breaks only at "\n".
} text_style;

typedef struct text_line {
    const char *start, *end;
    const char *next; // The start of the next line, or NULL after the last.
    int width;        // Before scaling.
} text_line;

static inline double text_style_scale(const text_style *style)
{
    return style->scale > 0 ? style->scale : 1;
}

// The line that starts at `text`. It breaks between words, or inside one too wide for any line.
text_line text_first_line(const char *text, const text_style *style);
// How far a character moves the next one along, before scaling.
int text_advance(uint32_t codepoint);
// The width and height after scaling, without outline or shadow. NULL and "" have no size.
vec2 text_measure(const char *text, const text_style *style);
