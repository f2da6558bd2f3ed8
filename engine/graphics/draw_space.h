// How an entity's own coordinates map to the view's, and the rounding that keeps pixel art steady.
#pragma once

#include <math.h>

#include "engine/core/geometry.h"

typedef struct draw_space {
    vec2 origin;
    vec2 across, down; // Where a step along x, and one along y, lead.
    double alpha;      // Multiplies that of whatever is drawn.
    bool snaps;        // Pixel art that is not turned: edges go to whole pixels.
} draw_space;

// Halves are common, and arrive with rounding noise that must not decide which way they go.
#define SNAP_BIAS (1.0 / 4096)

// Positions round halves up and the edges measured from them round halves down, so that a sprite of
// odd width at x = 20.5 lands exactly where it should.
static inline double snap_position(double x)
{
    return floor(x + (0.5 + SNAP_BIAS));
}

static inline double snap_edge(double x)
{
    return floor(x + (0.5 - SNAP_BIAS));
}

static inline vec2 draw_space_point(const draw_space *space, double x, double y)
{
    return (vec2){ space->origin.x + (x * space->across.x + y * space->down.x),
                   space->origin.y + (x * space->across.y + y * space->down.y) };
}

// As draw_space_box has it, for one corner of something upright.
static inline vec2 draw_space_corner(const draw_space *space, vec2 point)
{
    vec2 snapped = { snap_edge(point.x * space->across.x), snap_edge(point.y * space->down.y) };
    return space->snaps ? vec2_add(space->origin, snapped)
                        : draw_space_point(space, point.x, point.y);
}

// The corners of a box, in a quad's order. Boxes that share an edge get exactly the same one.
static inline void draw_space_box(const draw_space *space, vec2 from, vec2 to, vec2 corners[4])
{
    if (space->snaps) {
        double left = space->origin.x + snap_edge(from.x * space->across.x);
        double right = space->origin.x + snap_edge(to.x * space->across.x);
        double top = space->origin.y + snap_edge(from.y * space->down.y);
        double bottom = space->origin.y + snap_edge(to.y * space->down.y);
        corners[0] = (vec2){ left, top };
        corners[1] = (vec2){ right, top };
        corners[2] = (vec2){ right, bottom };
        corners[3] = (vec2){ left, bottom };
    } else {
        corners[0] = draw_space_point(space, from.x, from.y);
        corners[1] = draw_space_point(space, to.x, from.y);
        corners[2] = draw_space_point(space, to.x, to.y);
        corners[3] = draw_space_point(space, from.x, to.y);
    }
}

// `shade` with its alpha multiplied by `alpha`.
static inline color color_fade(color shade, double alpha)
{
    shade.a = (uint8_t)(shade.a * clamp(alpha, 0, 1) + 0.5);
    return shade;
}

// A space inside `parent`, whose origin is at `position` and which is turned by `rotation`.
draw_space draw_space_inside(const draw_space *parent, vec2 position, double rotation);
// The box in `space` that holds all of a view of this size. False if the space has collapsed.
bool draw_space_visible(const draw_space *space, int width, int height, vec2 *from, vec2 *to);
