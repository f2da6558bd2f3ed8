// Moving shapes and rays. A hit counts only if the shapes would come to overlap by more than the
// tolerance, but it is reported where they first touch. So a shape can rest exactly on a surface,
// with no skin around it, and still glide over the seams between tiles.
#include "engine/physics/hull.h"

static bool ray_circle(vec2 from, vec2 step, vec2 center, double radius, hull_hit *hit)
{
    vec2 offset = vec2_sub(from, center);
    double length = vec2_length(step);
    double ahead = -vec2_dot(offset, step) / length;
    double aside = vec2_cross(offset, step) / length;
    if (!(ahead > 0) || fabs(aside) > radius || radius <= 0) {
        return false;
    }
    double fraction = (ahead - sqrt(radius * radius - aside * aside)) / length;
    vec2 outward = vec2_along(offset, step, fraction);
    *hit = (hull_hit){ fraction, vec2_scale(outward, 1 / radius), .face = -1 };
    return fraction <= 1;
}

static bool ray_rounded(vec2 from, vec2 step, const hull *shape, double radius, hull_hit *best);

bool hull_ray(vec2 from, vec2 step, const hull *target, hull_hit *hit)
{
    if (target->count == 2 && target->radius > 0) {
        return !hull_holds(target, from) && ray_rounded(from, step, target, target->radius, hit) &&
               hit->fraction >= 0;
    }
    if (target->count == 1) {
        return ray_circle(from, step, target->points[0], target->radius, hit) && hit->fraction >= 0;
    }
    double leave = 1;
    *hit = (hull_hit){ .fraction = -1 };
    for (int face = 0; face < target->count; face++) {
        double gap = vec2_dot(vec2_sub(from, target->points[face]), target->normals[face]);
        double closing = -vec2_dot(step, target->normals[face]);
        if (closing > 0 && gap / closing > hit->fraction) {
            *hit = (hull_hit){ gap / closing, target->normals[face], face };
        } else if (closing < 0) {
            leave = min_of(leave, gap / closing);
        } else if (closing == 0 && gap > 0) {
            return false;
        }
    }
    return hit->fraction >= 0 && hit->fraction <= leave;
}

// The first meeting of a ray with a shape grown by `radius`. It may lie a little behind the start.
static bool ray_rounded(vec2 from, vec2 step, const hull *shape, double radius, hull_hit *best)
{
    best->fraction = INFINITY;
    for (int i = 0; i < shape->count; i++) {
        hull_hit hit;
        if (ray_circle(from, step, shape->points[i], radius, &hit) &&
            hit.fraction < best->fraction) {
            *best = hit;
        }
    }
    for (int face = 0; shape->count > 1 && face < shape->count; face++) {
        vec2 normal = shape->normals[face];
        vec2 offset = vec2_sub(from, shape->points[face]);
        double closing = -vec2_dot(step, normal);
        if (closing <= 0 || vec2_dot(offset, normal) < radius - 2 * HULL_TOLERANCE) {
            continue;
        }
        double fraction = (vec2_dot(offset, normal) - radius) / closing;
        vec2 edge = vec2_sub(shape->points[hull_next(shape, face)], shape->points[face]);
        double along = vec2_dot(vec2_along(offset, step, fraction), edge);
        if (along >= 0 && along <= vec2_dot(edge, edge) && fraction <= min_of(best->fraction, 1)) {
            *best = (hull_hit){ fraction, normal, face };
        }
    }
    return best->fraction <= 1;
}

// All that the core of `shape` covers as it moves by `step`.
static hull smear(const hull *shape, vec2 step)
{
    vec2 points[2 * HULL_MAX_POINTS];
    int count = 0;
    double least = 1e-9 * vec2_length(step);
    for (int i = 0; i < shape->count; i++) {
        // Faces that look along the step move with it, and the rest stay.
        bool before = vec2_dot(shape->normals[(i ? i : shape->count) - 1], step) > least;
        bool after = vec2_dot(shape->normals[i], step) > least;
        points[count++] = vec2_along(shape->points[i], step, before);
        if (before != after) {
            points[count++] = vec2_along(shape->points[i], step, after);
        }
    }
    if (shape->count <= 2 && count == shape->count) { // It is a point, or a line along the step.
        points[0] = hull_support(shape, vec2_scale(step, -1));
        points[1] = vec2_add(hull_support(shape, step), step);
        count = 2;
    }
    return hull_polygon(points, count);
}

// A circle or a capsule is cast as its first point, at a target that has grown by all the rest.
static bool cast_round(const hull *mover, vec2 step, const hull *target, hull_hit *hit)
{
    manifold start = hull_collide(target, mover, -HULL_TOLERANCE);
    if (start.count > 0) {
        *hit = (hull_hit){ .normal = start.normal, .inside = true };
        return vec2_dot(step, start.normal) < -1e-9;
    }
    vec2 from = mover->points[0];
    double radius = mover->radius + target->radius;
    hull grown;
    if (mover->count == 2) {
        grown = smear(target, vec2_sub(from, mover->points[1]));
        target = &grown;
    }
    hull_hit deep;
    // Looking a little further, so that a series of tiny steps cannot creep in.
    vec2 further = vec2_scale(step, 1 + 4 * HULL_TOLERANCE / vec2_length(step));
    if (!ray_rounded(from, further, target, radius - HULL_TOLERANCE, &deep) ||
        !ray_rounded(from, step, target, radius, hit)) {
        return false;
    }
    // A grazing circle first touches a corner, though it is a face that stops it.
    hit->corner = hit->face < 0;
    hit->fraction = max_of(hit->fraction, 0);
    return true;
}

// What the separating axes of two polygons have shown so far.
typedef struct passage {
    hull_hit first_touch;
    double enter, leave; // The part of the way for which they overlap by more than the tolerance.
    double widest_gap;
    vec2 widest_normal;
} passage;

static void add_axis(passage *way, vec2 normal, double gap, vec2 step)
{
    double closing = -vec2_dot(step, normal);
    if (gap > way->widest_gap) {
        way->widest_gap = gap;
        way->widest_normal = normal;
    }
    if (closing <= 1e-9) {
        double leave = closing < 0 ? (gap + HULL_TOLERANCE) / closing : INFINITY;
        way->leave = gap >= -HULL_TOLERANCE ? -INFINITY : min_of(way->leave, leave);
        return;
    }
    way->enter = max_of(way->enter, (gap + HULL_TOLERANCE) / closing);
    if (gap < -HULL_TOLERANCE) {
        return;
    }
    hull_hit *touch = &way->first_touch;
    double fraction = max_of(gap / closing, 0);
    bool tie = fabs(fraction - touch->fraction) * closing < 1e-7;
    if (tie && vec2_dot(normal, touch->normal) < 0.999) {
        touch->corner = true;
        touch->normal = normal.y < touch->normal.y ? normal : touch->normal; // It lands, if it can.
    } else if (!tie && fraction > touch->fraction) {
        *touch = (hull_hit){ fraction, normal };
    }
}

static bool cast_polygon(const hull *mover, vec2 step, const hull *target, hull_hit *hit)
{
    passage way = { { -INFINITY }, -INFINITY, INFINITY, -INFINITY };
    for (int face = 0; face < target->count; face++) {
        add_axis(&way, target->normals[face], hull_face_separation(target, face, mover), step);
    }
    for (int face = 0; face < mover->count; face++) {
        add_axis(&way, vec2_scale(mover->normals[face], -1),
                 hull_face_separation(mover, face, target), step);
    }
    if (way.widest_gap < -HULL_TOLERANCE) {
        *hit = (hull_hit){ .normal = way.widest_normal, .inside = true };
        return vec2_dot(step, way.widest_normal) < -1e-9;
    }
    *hit = way.first_touch;
    return way.enter < way.leave && hit->fraction >= 0 && hit->fraction <= 1;
}

bool hull_cast(const hull *mover, vec2 step, const hull *target, hull_hit *hit)
{
    if (vec2_dot(step, step) < 1e-20) {
        return false;
    }
    if (mover->count == 1 || mover->radius > 0) {
        return cast_round(mover, step, target, hit);
    }
    if (target->count > 1 && target->radius == 0) {
        return cast_polygon(mover, step, target, hit);
    }
    if (!cast_round(target, vec2_scale(step, -1), mover, hit)) {
        return false;
    }
    hit->normal = vec2_scale(hit->normal, -1);
    return true;
}
