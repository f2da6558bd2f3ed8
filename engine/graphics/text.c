#include "engine/graphics/text.h"

text_style text_style_of(const text_component *label)
{
    return (text_style){ label->color, label->outline,  label->shadow, (text_align)label->align,
                         label->scale, label->origin_y, label->wrap };
}

static vec2 size_of(const text_component *label)
{
    text_style style = text_style_of(label);
    return text_measure(label->text, &style);
}

static value get_width(world *w UNUSED, entity e UNUSED, const void *data, scratch *space UNUSED)
{
    return VALUE_OF_NUMBER(size_of(data).x);
}

static value get_height(world *w UNUSED, entity e UNUSED, const void *data, scratch *space UNUSED)
{
    return VALUE_OF_NUMBER(size_of(data).y);
}

const component_type text_type = {
    .name = "text",
    .doc = "Words in the built-in font, whose lines are 11 pixels apart.",
    .size = sizeof(text_component),
    .defaults =
        &(const text_component){
            .color = { 255, 255, 255, 255 }, .scale = 1, .alpha = 1, .visible = true },
    .fields =
        (const field[]){
            FIELD(STRING, text_component, text, .doc = "UTF-8. A number is written out."),
            FIELD(ENUM, text_component, align, .names = text_align_names,
                  .doc = "Which part of each line lies on the entity."),
            FIELD(NUMBER, text_component, origin_y, WITHIN(1e6),
                  .doc = "0 puts the top on the entity, and 1 the bottom."),
            FIELD(NUMBER, text_component, scale, POSITIVE(1e6), .doc = "Whole numbers stay sharp."),
            FIELD(NUMBER, text_component, wrap, .max = 1e12,
                  .doc = "The widest line; 0 is no limit."),
            FIELD(COLOR, text_component, outline, .doc = "A rim one pixel wide."),
            FIELD(COLOR, text_component, shadow, .doc = "A copy one pixel down and to the right."),
            LOOK_FIELDS(text_component),
            FIELD_COMPUTED(NUMBER, width, "In pixels."),
            FIELD_COMPUTED(NUMBER, height, "In pixels."),
            { 0 },
        },
};
