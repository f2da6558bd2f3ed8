// Where entities are in the window, and which of them lie under the pointer.
#pragma once

#include "engine/core/bounds.h"
#include "engine/graphics/compose.h"
#include "engine/graphics/pen.h"

// A world as it is shown. It lasts until the world changes.
typedef struct sight {
    const world *w;
    const compose_locator *locator;
    rect place;        // Of the view, in the window.
    double scale;      // The window's pixels to each of the view's.
    compose_view view; // From the world to the window.
    double reach;      // How near to an entity with no size counts as on it.
} sight;

sight sight_of(draw_list *list, const world *w, const compose_desc *desc, rect place, int ui_scale,
               scratch *space);
vec2 sight_to_window(const sight *s, vec2 point);
vec2 sight_to_world(const sight *s, vec2 point);
// From an entity's own coordinates to the window's, and back.
draw_space sight_space(const sight *s, entity e);
vec2 sight_to_own(const draw_space *space, vec2 point);

// The box of its sprite, text, tiles or collider, in its own coordinates. False if it has none.
bool entity_extent(const world *w, entity e, bounds *out);
// Around that box in the window; or for one that has none, around a small diamond.
bounds sight_bounds(const sight *s, entity e);
// Those shown under a point of the window, smallest first, in `space`.
entity *sight_pick(const sight *s, vec2 point, bool unseen_last, scratch *space, int *count);
void sight_outline(const sight *s, const pen *brush, entity e);
