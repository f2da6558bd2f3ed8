// Draws shapes, on an entity's canvas or straight into a frame. Any numbers are safe: what is huge
// is cut to the view, and what is empty or not finite draws nothing. Arguments are copied.
//
//     pen overlay = pen_on_list(&frame, cache);
//     overlay.color = (color){ 255, 0, 0, 128 };
//     pen_circle(&overlay, (vec2){ 40, 30 }, 8, true);
#pragma once

#include "engine/ecs/world.h"
#include "engine/graphics/draw_list.h"
#include "engine/graphics/sprite.h"
#include "engine/graphics/text_layout.h"

// A line or polygon with more points than this draws nothing.
enum { PEN_POINT_LIMIT = 4096 };

// A pen starts white, with alpha blending and lines 1 pixel wide. Change those freely.
typedef struct pen {
    color color;
    blend_mode blend;
    double line_width;
    double corner_radius; // Of rectangles.

    const assets *cache;
    draw_list *list; // Either this,
    world *w;        // or these two.
    entity owner;
} pen;

// Draws in the space of `e`, which must exist while the pen is used.
pen pen_on_canvas(world *w, entity e);
// Draws in view coordinates, over what the list holds. Only images need `cache`.
pen pen_on_list(draw_list *list, const assets *cache);

// Draws a rectangle, circle, line or polygon in the pen's colour. The outline of a rectangle or a
// circle lies just inside it; lines, and the outline of a polygon, are centred on their points. A
// polygon may be concave, and may cross itself: all that it winds around is filled.
void pen_rect(const pen *p, rect box, bool filled);
void pen_circle(const pen *p, vec2 center, double radius, bool filled);
void pen_line(const pen *p, const vec2 *points, int count);
void pen_polygon(const pen *p, const vec2 *points, int count, bool filled);

// In the pen's colour, whatever the style's. `style` may be NULL.
void pen_text(const pen *p, const char *text, vec2 position, const text_style *style);
// Draws `look` as its component would be, turned about its origin; start from sprite_defaults. The
// pen's colour and blend mode stand in for the sprite's, and its z is ignored.
void pen_image(const pen *p, const sprite *look, vec2 position, double rotation);
