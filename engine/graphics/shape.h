// One thing that a pen drew, as data. It becomes quads only once its size in the view is known.
#pragma once

#include "engine/graphics/draw_list.h"
#include "engine/graphics/draw_space.h"
#include "engine/graphics/sprite.h"
#include "engine/graphics/text_layout.h"

typedef enum shape_kind {
    SHAPE_RECT,
    SHAPE_CIRCLE,
    SHAPE_LINE,
    SHAPE_POLYGON,
    SHAPE_TEXT,
    SHAPE_IMAGE,
} shape_kind;

typedef struct shape {
    shape_kind kind;
    blend_mode blend;
    color color;
    bool filled;
    double line_width;
    double corner_radius; // Of a rectangle.
    vec2 position;        // Of a circle, text or an image.
    union {
        rect box;
        double radius;
        struct {
            const vec2 *points;
            int count;
        } path; // Of a line or a polygon.
        struct {
            const char *text;
            text_style style;
        } words;
        struct {
            sprite look;
            vec2 image_size;
            double rotation;
        } picture;
    };
} shape;

// The size at which `look` is drawn, before its entity's scale.
vec2 shape_sprite_size(const sprite *look, vec2 image_size);

// A sprite's rectangle in its entity's own coordinates, and the texels that fill it.
typedef struct sprite_box {
    vec2 from, to;
    texel_box source;
} sprite_box;

// False if none of its source lies inside its image.
bool shape_fit_sprite(const sprite *look, vec2 image_size, sprite_box *out);
// These two are in the colours of `look` and `style`, and lie at the origin of `space`.
void shape_draw_sprite(draw_list *list, const draw_space *space, const sprite *look,
                       vec2 image_size);
void shape_draw_text(draw_list *list, const draw_space *space, const char *text,
                     const text_style *style, blend_mode blend);
// For shape_draw: a rectangle with a `corner_radius`.
void shape_draw_rounded(draw_list *list, const draw_space *space, const shape *figure);
void shape_draw(draw_list *list, const draw_space *space, const shape *figure);
