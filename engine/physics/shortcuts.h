// The commonest pairs in a crowd, collided as hull_collide would but without making hulls.
#pragma once

#include "engine/core/attributes.h"
#include "engine/physics/hull.h"

typedef struct turned_box {
    vec2 center, half, turn;
} turned_box;

static ALWAYS_INLINE void collide_circles(vec2 a, double radius_a, vec2 b, double radius_b,
                                          double margin, manifold *m)
{
    vec2 offset = vec2_sub(b, a);
    double distance = vec2_length(offset), separation = distance - radius_a - radius_b;
    m->normal = distance > 1e-9 ? vec2_scale(offset, 1 / distance) : (vec2){ 0, -1 };
    m->face = -1;
    m->count = separation <= margin;
    m->points[0] = vec2_along(a, m->normal, radius_a + separation / 2);
    m->separations[0] = separation;
}

// Clips the face of `b` that looks most nearly back at a face of `a` to that face's length.
static ALWAYS_INLINE void clip_box(const turned_box *a, bool upright, const turned_box *b,
                                   double margin, manifold *m)
{
    vec2 offset = vec2_sub(b->center, a->center), axis = upright ? vec2_perp(a->turn) : a->turn;
    vec2 normal = vec2_scale(axis, copysign(1, vec2_dot(offset, axis))),
         tangent = vec2_perp(normal);
    double depth = upright ? a->half.y : a->half.x, width = upright ? a->half.x : a->half.y;
    // From here on, x is along the face and y is out from it.
    vec2 across = { vec2_dot(b->turn, tangent), vec2_dot(b->turn, normal) };
    vec2 down = { across.y, -across.x };
    bool flat = fabs(across.x) > fabs(across.y);
    vec2 out = vec2_scale(flat ? down : across, flat ? b->half.y : b->half.x);
    vec2 edge = vec2_scale(flat ? across : down, flat ? b->half.x : b->half.y);
    vec2 middle = vec2_along((vec2){ vec2_dot(offset, tangent), vec2_dot(offset, normal) - depth },
                             out, -copysign(1, out.y));
    double ends[] = { max_of(middle.x - fabs(edge.x), -width),
                      min_of(middle.x + fabs(edge.x), width) };
    double slope = edge.y / edge.x, least = INFINITY;
    int count = 0;
    for (int i = 0; i < 2; i++) {
        double separation = middle.y + (ends[i] - middle.x) * slope;
        m->points[count] =
            vec2_along(vec2_along(a->center, tangent, ends[i]), normal, depth + separation / 2);
        m->separations[count] = separation;
        count += separation <= margin;
        least = min_of(least, separation);
    }
    bool barely =
        ends[1] - ends[0] < HULL_LEAST_FACING * min_of(2 * min_of(width, fabs(edge.x)), 1);
    m->normal = normal;
    m->count = ends[1] - ends[0] <= 1e-6 || (barely && least > -HULL_TOLERANCE) ? 0 : count;
}

// It does not say which face gave the normal.
static ALWAYS_INLINE void collide_boxes(const turned_box *a, const turned_box *b, double margin,
                                        manifold *m)
{
    vec2 offset = vec2_sub(b->center, a->center);
    double along = fabs(vec2_dot(a->turn, b->turn)), across = fabs(vec2_cross(a->turn, b->turn));
    vec2 gaps_a = {
        fabs(vec2_dot(a->turn, offset)) - a->half.x - b->half.x * along - b->half.y * across,
        fabs(vec2_cross(a->turn, offset)) - a->half.y - b->half.x * across - b->half.y * along
    };
    vec2 gaps_b = {
        fabs(vec2_dot(b->turn, offset)) - b->half.x - a->half.x * along - a->half.y * across,
        fabs(vec2_cross(b->turn, offset)) - b->half.y - a->half.x * across - a->half.y * along
    };
    double gap_a = max_of(gaps_a.x, gaps_a.y), gap_b = max_of(gaps_b.x, gaps_b.y);
    m->face = -1;
    if (max_of(gap_a, gap_b) > margin) {
        m->count = 0;
    } else if (gap_b > gap_a + HULL_TOLERANCE) {
        clip_box(b, gaps_b.y >= gaps_b.x, a, margin, m);
        m->normal = vec2_scale(m->normal, -1);
    } else {
        clip_box(a, gaps_a.y >= gaps_a.x, b, margin, m);
    }
}
