// Axis-aligned boxes, by their corners.
#pragma once

#include "engine/core/geometry.h"

typedef struct bounds {
    vec2 low, high;
} bounds;

static inline bounds bounds_of_rect(rect box)
{
    return (bounds){ { box.x, box.y }, { box.x + box.width, box.y + box.height } };
}

static inline rect rect_of_bounds(bounds box)
{
    return (rect){ box.low.x, box.low.y, box.high.x - box.low.x, box.high.y - box.low.y };
}

static inline bounds bounds_around(vec2 center, vec2 reach)
{
    return (bounds){ vec2_sub(center, reach), vec2_add(center, reach) };
}

static inline bounds bounds_around_turned(vec2 center, vec2 half, vec2 turn)
{
    vec2 lean = { fabs(turn.x), fabs(turn.y) };
    return bounds_around(
        center, (vec2){ half.x * lean.x + half.y * lean.y, half.x * lean.y + half.y * lean.x });
}

static inline bounds bounds_grow(bounds box, double margin)
{
    return (bounds){ { box.low.x - margin, box.low.y - margin },
                     { box.high.x + margin, box.high.y + margin } };
}

static inline bounds bounds_include(bounds box, vec2 point)
{
    return (bounds){ { min_of(box.low.x, point.x), min_of(box.low.y, point.y) },
                     { max_of(box.high.x, point.x), max_of(box.high.y, point.y) } };
}

// All that `box` covers as it moves by `step`.
static inline bounds bounds_sweep(bounds box, vec2 step)
{
    return (bounds){ { box.low.x + min_of(step.x, 0), box.low.y + min_of(step.y, 0) },
                     { box.high.x + max_of(step.x, 0), box.high.y + max_of(step.y, 0) } };
}

static inline bool bounds_meet(bounds a, bounds b)
{
    return (a.low.x <= b.high.x) & (b.low.x <= a.high.x) & (a.low.y <= b.high.y) &
           (b.low.y <= a.high.y);
}

static inline bool bounds_hold(bounds outer, bounds inner)
{
    return (outer.low.x <= inner.low.x) & (outer.low.y <= inner.low.y) &
           (inner.high.x <= outer.high.x) & (inner.high.y <= outer.high.y);
}

static inline double bounds_side(bounds box)
{
    return max_of(box.high.x - box.low.x, box.high.y - box.low.y);
}

// The points may run either way round. The outline counts as inside.
static inline bool convex_holds(const vec2 *points, int count, vec2 point)
{
    bool left = false, right = false;
    for (int i = 0; i < count; i++) {
        vec2 edge = vec2_sub(points[i + 1 < count ? i + 1 : 0], points[i]);
        double side = vec2_cross(edge, vec2_sub(point, points[i]));
        left |= side < 0;
        right |= side > 0;
    }
    return !(left && right);
}
