#include "engine/graphics/text_layout.h"

#include "engine/assets/font.h"
#include "engine/core/utf8.h"

// A line breaks here whatever its style, so that its width stays an int.
enum { WIDEST_LINE = 1 << 24 };

const char *const text_align_names[] = { "left", "center", "right", NULL };

int text_advance(uint32_t codepoint)
{
    if (codepoint == '\t') {
        return 4 * text_advance(' ');
    }
    return codepoint == '\r' ? 0 : font_find_glyph(codepoint).width + FONT_SPACING;
}

static text_line line_of(const char *start, const char *end, const char *next, int advance)
{
    return (text_line){ start, end, next, advance > 0 ? advance - FONT_SPACING : 0 };
}

text_line text_first_line(const char *text, const text_style *style)
{
    double widest = style->wrap > 0 ? style->wrap / text_style_scale(style) : WIDEST_LINE;
    text_line at_space = { 0 }; // The line if it broke at the last gap between words.
    int advance = 0;
    const char *end = text;
    while (*end && *end != '\n') {
        uint32_t codepoint;
        int length = utf8_decode(end, &codepoint);
        int reach = advance + text_advance(codepoint);
        if (codepoint == ' ' && reach < WIDEST_LINE) {
            if (end > text && end[-1] != ' ') {
                at_space = line_of(text, end, NULL, advance);
            }
            at_space.next = end + 1;
        } else if (reach - FONT_SPACING > min_of(widest, WIDEST_LINE) && end > text) {
            return at_space.start ? at_space : line_of(text, end, end, advance);
        }
        advance = reach;
        end += length;
    }
    return line_of(text, end, *end ? end + 1 : NULL, advance);
}

vec2 text_measure(const char *text, const text_style *style)
{
    if (!text || !*text) {
        return (vec2){ 0 };
    }
    vec2 size = { 0, FONT_HEIGHT - FONT_LINE_HEIGHT };
    while (text) {
        text_line line = text_first_line(text, style);
        size = (vec2){ max_of(size.x, line.width), size.y + FONT_LINE_HEIGHT };
        text = line.next;
    }
    return vec2_scale(size, text_style_scale(style));
}
