#include "engine/graphics/text_layout.h"

#include "engine/assets/font.h"
#include "engine/core/utf8.h"

enum { SPACES_IN_A_TAB = 4 };
// Text must fit in a `wrap` that is its own measured width, whatever scaling did to the last bit.
#define WRAP_SLACK 1e-6

const char *const text_align_names[] = { "left", "center", "right", NULL };

static double pixels_of(const text_style *style, int units)
{
    return units * text_style_size(style) / style->font->metrics.units_per_em;
}

text_heights text_style_heights(const text_style *style)
{
    text_heights line = { FONT_HEIGHT - 2, FONT_HEIGHT, FONT_LINE_HEIGHT };
    if (style->font) {
        line.ascent = round(pixels_of(style, style->font->metrics.ascent));
        line.height = line.ascent + round(pixels_of(style, style->font->metrics.descent));
        line.pitch = line.height + round(pixels_of(style, style->font->metrics.line_gap));
    }
    line.pitch = style->line_spacing > 0 ? round(line.pitch * style->line_spacing) : line.pitch;
    return line;
}

const char *text_cursor_pass(text_cursor *cursor, const char *text)
{
    const font_file *font = cursor->style->font;
    text += utf8_decode(text, &cursor->codepoint);
    uint32_t shown = cursor->codepoint == '\t' ? ' ' : cursor->codepoint;
    int repeats = cursor->codepoint == '\t' ? SPACES_IN_A_TAB : cursor->codepoint != '\r';
    double advance;
    cursor->x = cursor->next_x;
    if (font) {
        int index = font_metrics_glyph(&font->metrics, shown);
        if (cursor->glyph && index) {
            int kerning = font_metrics_kerning(&font->metrics, cursor->glyph, index);
            cursor->x += pixels_of(cursor->style, kerning);
        }
        cursor->glyph = index;
        advance = pixels_of(cursor->style, font_metrics_advance(&font->metrics, index));
    } else {
        advance = font_find_glyph(shown).width + FONT_SPACING;
    }
    cursor->next_x = cursor->x + repeats * advance;
    return text;
}

double text_cursor_width(const text_cursor *cursor)
{
    return max_of(cursor->next_x - (cursor->style->font ? 0 : FONT_SPACING), 0);
}

// Kana and ideographs are written without spaces, and a line may break before any of them.
static bool starts_a_word(uint32_t codepoint)
{
    return (codepoint >= 0x3041 && codepoint <= 0x30fa) ||
           (codepoint >= 0x3400 && codepoint <= 0x9fff);
}

text_line text_first_line(const char *text, const text_style *style)
{
    double widest = style->wrap > 0 ? style->wrap / text_style_scale(style) + WRAP_SLACK : INFINITY;
    text_line at_gap = { 0 }; // The line if it broke at the last gap between words.
    text_cursor cursor = { style };
    const char *end = text;
    while (*end && *end != '\n') {
        text_line so_far = { text, end, end, text_cursor_width(&cursor) };
        const char *next = text_cursor_pass(&cursor, end);
        bool space = cursor.codepoint == ' ';
        if ((space || starts_a_word(cursor.codepoint)) && end > text && end[-1] != ' ') {
            at_gap = so_far;
        }
        if (space) {
            at_gap.next = next;
        } else if (text_cursor_width(&cursor) > widest && end > text) {
            return at_gap.start ? at_gap : so_far;
        }
        end = next;
    }
    return (text_line){ text, end, *end ? end + 1 : NULL, text_cursor_width(&cursor) };
}

vec2 text_measure(const char *text, const text_style *style)
{
    if (!text || !*text) {
        return (vec2){ 0 };
    }
    text_heights heights = text_style_heights(style);
    vec2 size = { 0, heights.height - heights.pitch };
    while (text) {
        text_line line = text_first_line(text, style);
        size = (vec2){ max_of(size.x, line.width), size.y + heights.pitch };
        text = line.next;
    }
    return vec2_scale(size, text_style_scale(style));
}
