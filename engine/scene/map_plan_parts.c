#include "engine/scene/map_plan.h"

#include "engine/assets/font.h"

enum { ROOM = 24 };

void put_color(scratch *space, value *object, color shade)
{
    char *text = scratch_alloc(space, COLOR_TEXT_SIZE);
    color_format(shade, text);
    value_put(object, "color", VALUE_OF_TEXT(text));
}

value map_plan_picture(const map_planner *m, const level_item *item)
{
    const level_picture *picture = &item->picture;
    value fields = value_object(m->space, ROOM);
    if (picture->image) {
        value_put(&fields, "image", VALUE_OF_TEXT(assets_path(m->context->assets, picture->image)));
        value_put(&fields, "source", value_of_rect(m->space, picture->source));
    }
    if (picture->place.width > 0 && picture->place.height > 0) {
        put_number(&fields, "width", picture->place.width);
        put_number(&fields, "height", picture->place.height);
        put_number(&fields, "origin_x", -picture->place.x / picture->place.width + 0.0);
        put_number(&fields, "origin_y", -picture->place.y / picture->place.height + 0.0);
    }
    value_put(&fields, "flip_x", VALUE_OF_BOOL(picture->flip_x));
    value_put(&fields, "flip_y", VALUE_OF_BOOL(picture->flip_y));
    return fields;
}

value map_plan_text(const map_planner *m, const level_item *item, vec2 *offset)
{
    const level_text *text = &item->text;
    value fields = value_object(m->space, ROOM);
    value_put(&fields, "text", VALUE_OF_TEXT(text->words));
    value_put(&fields, "align",
              VALUE_OF_TEXT(text->align.x == 0  ? "left"
                            : text->align.x < 1 ? "center"
                                                : "right"));
    put_number(&fields, "origin_y", text->align.y);
    put_number(&fields, "scale", max_of(round(text->size / FONT_LINE_HEIGHT), 1));
    put_number(&fields, "wrap", text->wraps ? item->size.x : 0);
    put_color(m->space, &fields, color_multiply(text->shade, item->tint));
    *offset = (vec2){ (text->align.x - 0.5) * item->size.x, (text->align.y - 0.5) * item->size.y };
    return fields;
}

value map_plan_points(scratch *space, level_outline line)
{
    value list = value_list(space, 2 * line.count);
    for (int i = 0; i < line.count; i++) {
        list.items[2 * i] = VALUE_OF_NUMBER(line.points[i].x);
        list.items[2 * i + 1] = VALUE_OF_NUMBER(line.points[i].y);
    }
    return list;
}

value map_plan_collider(const map_planner *m, const level_item *item, int which, tile_collision how)
{
    value fields = value_object(m->space, ROOM);
    const char *shape = which >= 0                      ? "polygon"
                        : item->shape == OBJECT_ELLIPSE ? "circle"
                        : item->shape == OBJECT_CAPSULE ? "capsule"
                                                        : "box";
    value_put(&fields, "shape", VALUE_OF_TEXT(shape));
    if (which >= 0) {
        value_put(&fields, "points", map_plan_points(m->space, item->outlines[which]));
    } else if (item->shape == OBJECT_ELLIPSE) {
        put_number(&fields, "radius", max_of(item->size.x / 2, 0.5));
    } else { // A rectangle may be drawn as a line.
        put_number(&fields, "width", max_of(item->size.x, 0.1));
        put_number(&fields, "height", max_of(item->size.y, 0.1));
    }
    if (how == TILE_TRIGGER || how == TILE_ONE_WAY) {
        value_put(&fields, how == TILE_TRIGGER ? "trigger" : "one_way", VALUE_OF_BOOL(true));
    }
    return fields;
}
