// Breaks UTF-8 text into lines, and measures it.
#pragma once

#include "engine/assets/font_file.h"
#include "engine/core/geometry.h"

enum { TEXT_DEFAULT_SIZE = 16 };
enum { TEXT_ALL_VISIBLE = -1 }; // For the fields named visible_characters.

typedef enum text_align { TEXT_LEFT, TEXT_CENTER, TEXT_RIGHT } text_align;

// By text_align. Ends with NULL.
extern const char *const text_align_names[];

// A number that is 0 takes its default.
typedef struct text_style {
    color color;
    color outline, shadow; // Clear draws none.
    text_align align;      // Which part of each line is at the text's position.
    double scale;          // Default: 1.
    double origin_y;       // Which part of its height is at its position: 0 the top, 1 the bottom.
    double wrap;           // The widest that a line may be, after scaling. 0 breaks only at "\n".
    const font_file *font; // NULL is the built-in one, which has no use for the next two.
    double size;           // Of the em, before scaling. Default: TEXT_DEFAULT_SIZE.
    double outline_width;  // Before scaling. Default: 1.
    double line_spacing;   // Multiplies the font's own. Default: 1.
    bool partial;          // Whether only the first `shown` characters are drawn. All are laid out.
    int shown;
} text_style;

typedef struct text_line {
    const char *start, *end;
    const char *next; // The start of the next line, or NULL after the last.
    double width;     // Before scaling.
} text_line;

// The heights of a line, in whole pixels before scaling.
typedef struct text_heights {
    double ascent; // From its top to the baseline.
    double height;
    double pitch; // From its top to that of the next.
} text_heights;

// Goes along a line, a character at a time. Set `style` and zero the rest. Lengths are before
// scaling.
typedef struct text_cursor {
    const text_style *style;
    uint32_t codepoint; // The last one passed,
    int glyph;          // its glyph,
    double x;           // where that is drawn,
    double next_x;      // and how far it moves the pen.
} text_cursor;

static inline double text_style_scale(const text_style *style)
{
    return style->scale > 0 ? style->scale : 1;
}

static inline double text_style_size(const text_style *style)
{
    return style->size > 0 ? style->size : TEXT_DEFAULT_SIZE;
}

// A tween may overshoot below 0, which shows nothing and not everything.
static inline void text_style_reveal(text_style *style, double visible_characters)
{
    style->partial = visible_characters != TEXT_ALL_VISIBLE;
    style->shown = (int)visible_characters;
}

text_heights text_style_heights(const text_style *style);
// Passes the character at `text`, and returns what follows it.
const char *text_cursor_pass(text_cursor *cursor, const char *text);
// Of all that it has passed.
double text_cursor_width(const text_cursor *cursor);
// The line that starts at `text`. It breaks between words, or inside one too wide for any line.
text_line text_first_line(const char *text, const text_style *style);
// The width and height after scaling, without outline or shadow. NULL and "" have no size.
vec2 text_measure(const char *text, const text_style *style);
