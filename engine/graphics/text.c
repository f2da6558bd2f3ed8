#include "engine/graphics/text.h"

#include "engine/ecs/world.h"

text_style text_style_of(const text_component *label)
{
    text_style style = {
        label->color, label->outline,       label->shadow,      (text_align)label->align,
        label->scale, label->origin_y,      label->wrap,        label->font_data,
        label->size,  label->outline_width, label->line_spacing
    };
    text_style_reveal(&style, label->visible_characters);
    return style;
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

static void changed(world *w, entity e UNUSED, void *data, const field *written UNUSED)
{
    text_component *label = data;
    label->font_data = assets_font(w->context->assets, label->font);
}

const component_type text_type = {
    .name = "text",
    .doc =
        "Words, in a font of the game's or in the built-in one, whose lines are 11 pixels apart.",
    .size = sizeof(text_component),
    .defaults = &(const text_component){ .color = { 255, 255, 255, 255 },
                                         .scale = 1,
                                         .size = TEXT_DEFAULT_SIZE,
                                         .outline_width = 1,
                                         .line_spacing = 1,
                                         .visible_characters = TEXT_ALL_VISIBLE,
                                         .alpha = 1,
                                         .visible = true },
    .fields =
        (const field[]){
            FIELD(STRING, text_component, text, .doc = "UTF-8. A number is written out."),
            FIELD(ASSET, text_component, font, .asset = ASSET_FONT,
                  .doc = "A TrueType or OpenType file; by default the built-in font."),
            FIELD(NUMBER, text_component, size, .min = 1, .max = 1e4,
                  .doc = "The height of the em of `font`, in pixels."),
            FIELD(ENUM, text_component, align, .names = text_align_names,
                  .doc = "Which part of each line lies on the entity."),
            FIELD(NUMBER, text_component, origin_y, WITHIN(1e6),
                  .doc = "0 puts the top on the entity, and 1 the bottom."),
            FIELD(NUMBER, text_component, scale, POSITIVE(1e6), .doc = "Whole numbers stay sharp."),
            FIELD(NUMBER, text_component, wrap, .max = 1e12, .flags = FIELD_SPECIAL_MIN,
                  .doc = "The widest line; 0 is no limit."),
            FIELD(NUMBER, text_component, line_spacing, POSITIVE(100),
                  .doc = "Multiplies the distance between lines."),
            FIELD(COLOR, text_component, outline, .doc = "A rim around the letters."),
            FIELD(NUMBER, text_component, outline_width, POSITIVE(FONT_WIDEST_RIM),
                  .doc = "In pixels. That of the built-in font is always 1."),
            FIELD(COLOR, text_component, shadow, .doc = "A copy just below and to the right."),
            FIELD(
                NUMBER, text_component, visible_characters, .min = TEXT_ALL_VISIBLE, .max = 1e9,
                .flags = FIELD_SPECIAL_MIN,
                .doc =
                    "How many characters are drawn, each where the whole text has it; -1 is all."),
            LOOK_FIELDS(text_component),
            FIELD_COMPUTED(NUMBER, width, "In pixels."),
            FIELD_COMPUTED(NUMBER, height, "In pixels."),
            { 0 },
        },
    .changed = changed,
};
