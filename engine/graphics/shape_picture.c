// The shapes that show parts of images: sprites and text.
#include "engine/graphics/shape.h"

#include "engine/assets/font.h"
#include "engine/core/utf8.h"

static rect source_of(const sprite *look, vec2 image_size)
{
    if (!look->image) {
        return (rect){ 0, 0, SPRITE_DEFAULT_SIZE, SPRITE_DEFAULT_SIZE };
    }
    bool whole = look->source.width == 0 && look->source.height == 0;
    rect kept = whole ? (rect){ 0, 0, image_size.x, image_size.y } : look->source;
    return (rect){ kept.x - look->trim[0], kept.y - look->trim[1],
                   kept.width + look->trim[0] + look->trim[2],
                   kept.height + look->trim[1] + look->trim[3] };
}

vec2 shape_sprite_size(const sprite *look, vec2 image_size)
{
    rect source = source_of(look, image_size);
    return (vec2){ look->width > 0 ? look->width : source.width,
                   look->height > 0 ? look->height : source.height };
}

// One axis of a sprite: its two edges, and the texels between them.
typedef struct span {
    double from, to;
    uint16_t first, end;
} span;

// Cuts the source down to whole texels inside the image, and the edges with it.
static bool fit_span(span *s, double start, double length, double image_length, const int16_t *trim)
{
    double first = clamp(start + trim[0], 0, image_length);
    double end = clamp(start + length - trim[2], 0, image_length);
    if (first != start || end != start + length) {
        double scale = (s->to - s->from) / length;
        s->to = s->from + (end - start) * scale;
        s->from += (first - start) * scale;
    }
    s->first = (uint16_t)(first + 0.5);
    s->end = (uint16_t)(end + 0.5);
    return s->first < s->end;
}

void shape_draw_sprite(draw_list *list, const draw_space *space, const sprite *look,
                       vec2 image_size)
{
    rect source = source_of(look, image_size);
    vec2 size = shape_sprite_size(look, image_size);
    size = (vec2){ look->flip_x ? -size.x : size.x, look->flip_y ? -size.y : size.y };
    span across = { -look->origin_x * size.x, (1 - look->origin_x) * size.x };
    span down = { -look->origin_y * size.y, (1 - look->origin_y) * size.y };
    if (look->image && (!fit_span(&across, source.x, source.width, image_size.x, look->trim) ||
                        !fit_span(&down, source.y, source.height, image_size.y, look->trim + 1))) {
        return;
    }
    paint fill = { { across.first, down.first, across.end, down.end },
                   look->image,
                   color_fade(look->color, space->alpha * look->alpha),
                   (uint8_t)look->blend };
    vec2 corners[4];
    draw_space_box(space, (vec2){ across.from, down.from }, (vec2){ across.to, down.to }, corners);
    draw_list_add(list, corners, &fill);
}

// One coat of a text: its shadow, its outline or its ink.
typedef struct coat {
    color shade;
    int shift;
    bool outline;
} coat;

static void draw_line(draw_list *list, const draw_space *space, text_line line, vec2 at, coat layer,
                      blend_mode blend)
{
    paint fill = { .image = ASSET_FONT_IMAGE,
                   color_fade(layer.shade, space->alpha),
                   (uint8_t)blend,
                   .crisp = true };
    int rim = layer.outline;
    for (const char *next = line.start; next < line.end;) {
        uint32_t codepoint;
        next += utf8_decode(next, &codepoint);
        glyph g = font_find_glyph(codepoint);
        if (!g.blank && codepoint != '\t' && codepoint != '\r') {
            int y = layer.outline ? g.outline_y : g.y;
            fill.source =
                (texel_box){ (uint16_t)(g.x - rim), (uint16_t)(y - rim),
                             (uint16_t)(g.x + g.width + rim), (uint16_t)(y + FONT_HEIGHT + rim) };
            vec2 corners[4];
            draw_space_box(space, (vec2){ at.x - rim, at.y - rim },
                           (vec2){ at.x + g.width + rim, at.y + FONT_HEIGHT + rim }, corners);
            draw_list_add(list, corners, &fill);
        }
        at.x += text_advance(codepoint);
    }
}

void shape_draw_text(draw_list *list, const draw_space *space, const char *text,
                     const text_style *style, blend_mode blend)
{
    double scale = text_style_scale(style);
    double top =
        style->origin_y ? floor(-style->origin_y * text_measure(text, style).y / scale) : 0;
    draw_space scaled = *space;
    scaled.across = vec2_scale(space->across, scale);
    scaled.down = vec2_scale(space->down, scale);
    const coat coats[] = { { style->shadow, 1, style->outline.a > 0 },
                           { style->outline, 0, true },
                           { style->color, 0, false } };
    for (int i = 0; i < COUNT_OF(coats); i++) {
        double y = top + coats[i].shift;
        for (const char *next = coats[i].shade.a ? text : NULL; next;) {
            text_line line = text_first_line(next, style);
            int x = coats[i].shift - line.width * (int)style->align / 2;
            draw_line(list, &scaled, line, (vec2){ x, y }, coats[i], blend);
            next = line.next;
            y += FONT_LINE_HEIGHT;
        }
    }
}
