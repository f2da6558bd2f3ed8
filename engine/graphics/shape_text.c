// Text, as a quad for each glyph.
#include "engine/graphics/shape.h"

#include "engine/assets/font.h"
#include "engine/core/utf8.h"

// Smooth text has glyphs for each whole size up to this. Above it the sizes are further apart, so
// that text which grows does not fill the memory with them.
enum { LARGEST_EXACT_EM = 64 };

// One coat of a text: its shadow, its outline or its ink.
typedef struct coat {
    color shade;
    double shift;
    bool outline;
} coat;

typedef struct typesetter {
    draw_list *list;
    draw_space space; // With the text's scale.
    const text_style *style;
    paint fill;
    bool outline;
    const char *hidden; // The first character that is not drawn, or NULL.

    // For a game's own font.
    glyph_style glyphs;
    double texels;  // Of a glyph's picture, in a unit of the space.
    double density; // Pixels of the target in one of the view, if each texel can fall on one; or 0.
} typesetter;

static void put_built_in(typesetter *t, uint32_t codepoint, vec2 top_left)
{
    glyph g = font_find_glyph(codepoint);
    int rim = t->outline;
    int y = t->outline ? g.outline_y : g.y;
    if (g.blank) {
        return;
    }
    vec2 corners[4];
    t->fill.source =
        (texel_box){ (uint16_t)(g.x - rim), (uint16_t)(y - rim), (uint16_t)(g.x + g.width + rim),
                     (uint16_t)(y + FONT_HEIGHT + rim) };
    draw_space_box(&t->space, (vec2){ top_left.x - rim, top_left.y - rim },
                   (vec2){ top_left.x + g.width + rim, top_left.y + FONT_HEIGHT + rim }, corners);
    draw_list_add(t->list, corners, &t->fill);
}

static vec2 snap(vec2 point, double scale)
{
    return (vec2){ snap_position(point.x * scale), snap_position(point.y * scale) };
}

// Glyphs that are never seen are never made.
static bool may_be_seen(const typesetter *t, vec2 pen)
{
    vec2 at = draw_space_point(&t->space, pen.x, pen.y);
    double reach = (4 * t->glyphs.em + t->glyphs.rim + 1) / t->texels *
                   (vec2_length(t->space.across) + vec2_length(t->space.down));
    return at.x > -reach && at.y > -reach && at.x < t->list->width + reach &&
           at.y < t->list->height + reach;
}

static void put_own(typesetter *t, uint32_t codepoint, vec2 pen)
{
    glyph_picture g = font_file_picture(t->style->font, t->glyphs, codepoint);
    if (!g.image) {
        return;
    }
    draw_space space = t->space;
    double texels = t->texels;
    vec2 from = t->list->pixel_art ? snap(pen, texels) : vec2_scale(pen, texels);
    if (t->density > 0) { // The two are rounded apart, so that moving text keeps its spacing.
        from = vec2_add(snap(space.origin, t->density), snap(pen, space.across.x * t->density));
        space = (draw_space){ .across.x = 1, .down.y = 1 };
        texels = t->density;
    }
    from = vec2_add(from, (vec2){ g.left, g.top });
    vec2 corners[4];
    draw_space_box(&space, vec2_scale(from, 1 / texels),
                   vec2_scale(vec2_add(from, (vec2){ g.width, g.height }), 1 / texels), corners);
    t->fill.image = g.image;
    t->fill.source = (texel_box){ 0, 0, g.width, g.height };
    draw_list_add(t->list, corners, &t->fill);
}

// Pixel art enlarges its glyphs as it does its sprites. Smooth text has them at the size seen.
static void choose_glyphs(typesetter *t)
{
    const draw_space *space = &t->space;
    double size = text_style_size(t->style);
    double density = t->list->density > 0 ? t->list->density : 1;
    double zoom = max_of(vec2_length(space->across), vec2_length(space->down)) * density;
    double wanted = round(t->list->pixel_art ? size : size * zoom);
    double step = t->list->pixel_art || wanted <= LARGEST_EXACT_EM ? 1 : 16;
    t->glyphs.em = (int)clamp(ceil(wanted / step) * step, 1, FONT_LARGEST_EM);
    t->texels = t->glyphs.em / (t->list->pixel_art ? max_of(wanted, 1) : size);
    bool upright = space->across.x > 0 && space->across.x == space->down.y && space->across.y == 0;
    t->density = !t->list->pixel_art && upright && t->glyphs.em == wanted ? density : 0;
}

static void draw_coat(typesetter *t, const char *text, double top, coat layer)
{
    const text_style *style = t->style;
    text_heights heights = text_style_heights(style);
    double rim = (style->outline_width > 0 ? style->outline_width : 1) * t->texels;
    t->fill.tint = color_fade(layer.shade, t->space.alpha);
    t->outline = layer.outline;
    t->glyphs.rim = layer.outline ? (int)clamp(round(rim), 1, FONT_WIDEST_RIM) : 0;
    t->glyphs.square_rim = layer.outline && t->list->pixel_art;
    vec2 at = { 0, top + layer.shift };
    while (text) {
        text_line line = text_first_line(text, style);
        text_cursor cursor = { style };
        double left = layer.shift - floor(line.width * style->align / 2);
        if (t->hidden && (!line.next || t->hidden < line.next)) {
            line.end = t->hidden < line.end ? t->hidden : line.end;
            line.next = NULL;
        }
        for (const char *next = line.start; next < line.end;) {
            next = text_cursor_pass(&cursor, next);
            at.x = left + cursor.x;
            if (cursor.codepoint == '\t' || cursor.codepoint == '\r') {
                continue;
            }
            if (!style->font) {
                put_built_in(t, cursor.codepoint, at);
            } else if (may_be_seen(t, (vec2){ at.x, at.y + heights.ascent })) {
                put_own(t, cursor.codepoint, (vec2){ at.x, at.y + heights.ascent });
            }
        }
        text = line.next;
        at.y += heights.pitch;
    }
}

static const char *skip_characters(const char *text, int count)
{
    for (uint32_t codepoint; *text && count > 0; count--) {
        text += utf8_decode(text, &codepoint);
    }
    return text;
}

void shape_draw_text(draw_list *list, const draw_space *space, const char *text,
                     const text_style *style, blend_mode blend)
{
    double scale = text_style_scale(style);
    double top =
        style->origin_y ? floor(-style->origin_y * text_measure(text, style).y / scale) : 0;
    typesetter t = {
        list,
        *space,
        style,
        { .image = ASSET_FONT_IMAGE, .blend = (uint8_t)blend, .crisp = !style->font }
    };
    t.hidden = style->partial ? skip_characters(text, style->shown) : NULL;
    t.space.across = vec2_scale(space->across, scale);
    t.space.down = vec2_scale(space->down, scale);
    if (style->font) {
        choose_glyphs(&t);
    }
    double drop = style->font ? max_of(round(text_style_size(style) / TEXT_DEFAULT_SIZE), 1) : 1;
    const coat coats[] = { { style->shadow, drop, style->outline.a > 0 },
                           { style->outline, 0, true },
                           { style->color, 0, false } };
    for (int i = 0; i < COUNT_OF(coats); i++) {
        if (coats[i].shade.a) {
            draw_coat(&t, text, top, coats[i]);
        }
    }
}
