// Words, drawn at their entity.
#pragma once

#include "engine/ecs/component.h"
#include "engine/graphics/text_layout.h"

typedef struct text_component {
    char *text;
    color color, outline, shadow;
    int align; // A text_align.
    double scale, origin_y, wrap;
    asset_id font;
    const font_file *font_data; // Follows `font`.
    double size, outline_width, line_spacing, visible_characters;
    double alpha, z;
    bool visible;
} text_component;

extern const component_type text_type;

text_style text_style_of(const text_component *label);
