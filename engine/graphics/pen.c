#include "engine/graphics/pen.h"

#include "engine/graphics/canvas.h"

pen pen_on_canvas(world *w, entity e)
{
    return (pen){ COLOR_WHITE, .line_width = 1, .cache = w->context->assets, .w = w, .owner = e };
}

pen pen_on_list(draw_list *list, const assets *cache)
{
    return (pen){ COLOR_WHITE, .line_width = 1, .cache = cache, .list = list };
}

static void put(const pen *p, shape figure)
{
    figure.color = p->color;
    figure.blend = p->blend;
    figure.line_width = p->line_width;
    figure.corner_radius = p->corner_radius;
    if (p->list) {
        draw_space view = { .across.x = 1, .down.y = 1, .alpha = 1, .snaps = p->list->pixel_art };
        shape_draw(p->list, &view, &figure);
    } else {
        canvas_add(p->w, p->owner, &figure);
    }
}

void pen_rect(const pen *p, rect box, bool filled)
{
    put(p, (shape){ SHAPE_RECT, .filled = filled, .box = box });
}

void pen_circle(const pen *p, vec2 center, double radius, bool filled)
{
    put(p, (shape){ SHAPE_CIRCLE, .filled = filled, .position = center, .radius = radius });
}

void pen_line(const pen *p, const vec2 *points, int count)
{
    if (count >= 2 && count <= PEN_POINT_LIMIT) {
        put(p, (shape){ SHAPE_LINE, .path = { points, count } });
    }
}

void pen_polygon(const pen *p, const vec2 *points, int count, bool filled)
{
    if (count >= 3 && count <= PEN_POINT_LIMIT) {
        put(p, (shape){ SHAPE_POLYGON, .filled = filled, .path = { points, count } });
    }
}

void pen_text(const pen *p, const char *text, vec2 position, const text_style *style)
{
    shape figure = { SHAPE_TEXT, .position = position, .words.text = text };
    figure.words.style = style ? *style : (text_style){ 0 };
    figure.words.style.color = p->color;
    put(p, figure);
}

void pen_image(const pen *p, const sprite *look, vec2 position, double rotation)
{
    shape figure = { SHAPE_IMAGE, .position = position,
                     .picture = { *look, .image_size = sprite_image_size(look, p->cache),
                                  .rotation = rotation } };
    figure.picture.look.color = p->color;
    figure.picture.look.blend = (int)p->blend;
    put(p, figure);
}
