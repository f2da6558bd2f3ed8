// Turns a world into quads. It only reads the world, and a steady frame allocates nothing.
//
//     draw_list_reset(&frame);
//     for each stacked scene, from the bottom: compose_world(painter, &frame, w, &desc);
//     renderer_draw(output, &frame);
#pragma once

#include "engine/graphics/camera.h"
#include "engine/graphics/draw_list.h"
#include "engine/graphics/draw_space.h"

typedef struct composer composer;

typedef struct compose_desc {
    const camera_state *camera;
    double alpha;     // From 0 at the tick before the last to 1 at the last. 1 for a covered scene.
    double seconds;   // The scene's time, for animated tiles.
    color background; // Laid over the scenes below. Clear for none.
    const double *y_sort; // The z values that are ordered by y.
    int y_sort_count;
    // For a picture of a whole scene: there is no parallax, light or shader, and what is fixed to
    // the screen lies in the world, as on a view of this size at the origin.
    const vec2 *flat_view;
    bool hides_screen; // What is fixed to the screen is left out.
    bool measuring;    // Nothing is repeated, so that the quads show how far the scene reaches.
} compose_desc;

// It lasts as long as `memory`, which is the presentation's.
composer *composer_create(arena *memory);

// Appends what is in view, in the order that it is painted. World poses must be up to date, and the
// world must have a pool for each built-in component.
void compose_world(composer *painter, draw_list *list, const world *w, const compose_desc *desc);

// A point of the world is drawn at its position times `zoom`, less `corner`.
typedef struct compose_view {
    vec2 corner;
    double zoom;
} compose_view;

compose_view compose_find_view(const draw_list *list, const world *w, const compose_desc *desc);

// For tools that point at entities: how the own coordinates of each map to the view's, with any
// parallax or screen. It lasts until the world or the description changes.
typedef struct compose_locator compose_locator;
const compose_locator *compose_locator_create(draw_list *list, const world *w,
                                              const compose_desc *desc, scratch *space);
draw_space compose_locate(const compose_locator *locator, entity e);
