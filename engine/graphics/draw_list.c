#include "engine/graphics/draw_list.h"

#include <string.h>

const char *const blend_mode_names[] = { "alpha", "add", "multiply", NULL };

static void empty(draw_list *list)
{
    list->quads.count = list->materials.count = list->passes.count = 0;
    list->light_quads.count = list->lamps.count = 0;
}

void draw_list_reset(draw_list *list)
{
    empty(list);
    list->clear = (color){ 0, 0, 0, 255 };
    list->space.memory = list->memory;
}

void draw_list_free(draw_list *list)
{
    array_free(list->memory, &list->quads);
    array_free(list->memory, &list->materials);
    array_free(list->memory, &list->passes);
    array_free(list->memory, &list->light_quads);
    array_free(list->memory, &list->lamps);
    scratch_free(&list->space);
}

static void append(draw_list *list, const vec2 corners[4], const paint *fill)
{
    if (list->quads.count < DRAW_LIST_LIMIT) {
        draw_quad *quad = array_add(list->memory, &list->quads);
        for (int i = 0; i < 4; i++) {
            quad->corners[i] = (draw_point){ (float)corners[i].x, (float)corners[i].y };
        }
        quad->paint = *fill;
    }
}

// Keeps the part of a polygon where x, or y, times `sign` is at most `limit`. Returns its size.
static int clip_side(vec2 *points, int count, bool vertical, double sign, double limit)
{
    vec2 kept[16];
    int size = 0;
    for (int i = 0; i < count && size < 14; i++) {
        vec2 a = points[i];
        vec2 b = points[(i + 1) % count];
        double over_a = (vertical ? a.y : a.x) * sign - limit;
        double over_b = (vertical ? b.y : b.x) * sign - limit;
        if (over_a <= 0) {
            kept[size++] = a;
        }
        if ((over_a <= 0) != (over_b <= 0)) {
            vec2 cut = vec2_along(a, vec2_sub(b, a), over_a / (over_a - over_b));
            *(vertical ? &cut.y : &cut.x) = limit * sign;
            kept[size++] = cut;
        }
    }
    memcpy(points, kept, sizeof(vec2) * (size_t)size);
    return size;
}

// For a quad of one colour, which may therefore take any shape.
static void add_clipped(draw_list *list, const vec2 corners[4], const paint *fill)
{
    vec2 points[16] = { corners[0], corners[1], corners[2], corners[3] };
    int count = clip_side(points, 4, false, -1, 1);
    count = clip_side(points, count, false, 1, list->width + 1);
    count = clip_side(points, count, true, -1, 1);
    count = clip_side(points, count, true, 1, list->height + 1);
    for (int i = 0; i < count; i++) { // Cutting something vast is not exact.
        points[i] = (vec2){ clamp(points[i].x, -1, list->width + 1),
                            clamp(points[i].y, -1, list->height + 1) };
    }
    for (int i = 1; i + 1 < count; i += 2) {
        vec2 last = points[i + 2 < count ? i + 2 : i + 1];
        append(list, (vec2[]){ points[0], points[i], points[i + 1], last }, fill);
    }
}

// Halves a picture between texels until its parts are in reach, out of view, or of one colour.
COLD static void add_vast(draw_list *list, const vec2 corners[4], const paint *fill)
{
    int width = fill->source.right - fill->source.left;
    int height = fill->source.bottom - fill->source.top;
    if (!fill->image || width * height == 1) {
        add_clipped(list, corners, fill);
        return;
    }
    vec2 across = vec2_sub(corners[1], corners[0]);
    vec2 down = vec2_sub(corners[3], corners[0]);
    paint first = *fill;
    paint second = *fill;
    if (height == 1 || (width > 1 && vec2_length(across) > vec2_length(down))) {
        int half = width / 2;
        first.source.right = second.source.left = (uint16_t)(fill->source.left + half);
        vec2 top = vec2_along(corners[0], across, (double)half / width);
        vec2 bottom = vec2_add(top, down);
        draw_list_add(list, (vec2[]){ corners[0], top, bottom, corners[3] }, &first);
        draw_list_add(list, (vec2[]){ top, corners[1], corners[2], bottom }, &second);
    } else {
        int half = height / 2;
        first.source.bottom = second.source.top = (uint16_t)(fill->source.top + half);
        vec2 left = vec2_along(corners[0], down, (double)half / height);
        vec2 right = vec2_add(left, across);
        draw_list_add(list, (vec2[]){ corners[0], corners[1], right, left }, &first);
        draw_list_add(list, (vec2[]){ left, right, corners[2], corners[3] }, &second);
    }
}

void draw_list_add(draw_list *list, const vec2 corners[4], const paint *fill)
{
    vec2 low = corners[0];
    vec2 high = corners[0];
    double sum = low.x + low.y;
    for (int i = 1; i < 4; i++) {
        low = (vec2){ min_of(low.x, corners[i].x), min_of(low.y, corners[i].y) };
        high = (vec2){ max_of(high.x, corners[i].x), max_of(high.y, corners[i].y) };
        sum += corners[i].x + corners[i].y;
    }
    if (high.x <= 0 || high.y <= 0 || low.x >= list->width || low.y >= list->height ||
        !isfinite(sum) || fill->tint.a == 0) {
        return;
    }
    if (max_of(max_of(high.x, high.y), -min_of(low.x, low.y)) > DRAW_LIST_REACH) {
        add_vast(list, corners, fill);
    } else {
        append(list, corners, fill);
    }
}

void draw_list_cover(draw_list *list, color shade)
{
    double right = list->width;
    double bottom = list->height;
    if (shade.a == 255) {
        empty(list);
        list->clear = shade;
    } else {
        draw_list_add(list, (vec2[]){ { 0, 0 }, { right, 0 }, { right, bottom }, { 0, bottom } },
                      &(paint){ .tint = shade });
    }
}
