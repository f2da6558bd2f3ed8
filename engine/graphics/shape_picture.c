// Sprites, which show parts of images.
#include "engine/graphics/shape.h"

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

bool shape_fit_sprite(const sprite *look, vec2 image_size, sprite_box *out)
{
    rect source = source_of(look, image_size);
    vec2 size = shape_sprite_size(look, image_size);
    size = (vec2){ look->flip_x ? -size.x : size.x, look->flip_y ? -size.y : size.y };
    span across = { -look->origin_x * size.x, (1 - look->origin_x) * size.x };
    span down = { -look->origin_y * size.y, (1 - look->origin_y) * size.y };
    if (look->image && (!fit_span(&across, source.x, source.width, image_size.x, look->trim) ||
                        !fit_span(&down, source.y, source.height, image_size.y, look->trim + 1))) {
        return false;
    }
    *out = (sprite_box){ { across.from, down.from },
                         { across.to, down.to },
                         { across.first, down.first, across.end, down.end } };
    return true;
}

void shape_draw_sprite(draw_list *list, const draw_space *space, const sprite *look,
                       vec2 image_size)
{
    sprite_box box;
    if (shape_fit_sprite(look, image_size, &box)) {
        paint fill = { box.source, look->image, color_fade(look->color, space->alpha * look->alpha),
                       (uint8_t)look->blend };
        vec2 corners[4];
        draw_space_box(space, box.from, box.to, corners);
        draw_list_add(list, corners, &fill);
    }
}
