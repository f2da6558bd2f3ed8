// Words in the built-in font, drawn at their entity.
#pragma once

#include "engine/ecs/component.h"
#include "engine/graphics/text_layout.h"

typedef struct text_component {
    char *text;
    color color, outline, shadow;
    int align; // A text_align.
    double scale, origin_y, wrap;
    double alpha, z;
    bool visible;
} text_component;

extern const component_type text_type;

text_style text_style_of(const text_component *label);
