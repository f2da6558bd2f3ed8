#include "engine/physics/hull.h"

// These fill in no more than they must, since a step makes thousands.

hull hull_circle(vec2 center, double radius)
{
    hull shape;
    shape.count = 1;
    shape.radius = radius;
    shape.points[0] = center;
    shape.normals[0] = (vec2){ 0 };
    return shape;
}

hull hull_box(vec2 center, vec2 half, vec2 turn)
{
    vec2 down = vec2_perp(turn);
    vec2 top = vec2_along(center, down, -half.y);
    vec2 bottom = vec2_along(center, down, half.y);
    hull shape;
    shape.count = 4;
    shape.radius = 0;
    shape.points[0] = vec2_along(top, turn, -half.x);
    shape.points[1] = vec2_along(top, turn, half.x);
    shape.points[2] = vec2_along(bottom, turn, half.x);
    shape.points[3] = vec2_along(bottom, turn, -half.x);
    shape.normals[0] = vec2_scale(down, -1);
    shape.normals[1] = turn;
    shape.normals[2] = down;
    shape.normals[3] = vec2_scale(turn, -1);
    return shape;
}

hull hull_capsule(vec2 center, vec2 half, vec2 turn)
{
    vec2 axis = half.x > half.y ? turn : vec2_perp(turn);
    double reach = fabs(half.x - half.y);
    hull shape;
    shape.count = reach > 1e-6 ? 2 : 1;
    shape.radius = min_of(half.x, half.y);
    shape.points[0] = vec2_along(center, axis, -reach);
    shape.points[1] = vec2_along(center, axis, reach);
    shape.normals[1] = vec2_perp(axis);
    shape.normals[0] = vec2_scale(shape.normals[1], -1);
    return shape;
}

hull hull_polygon(const vec2 *points, int count)
{
    double area = 0;
    for (int i = 1; i + 1 < count; i++) {
        area += vec2_cross(vec2_sub(points[i], points[0]), vec2_sub(points[i + 1], points[0]));
    }
    hull shape;
    shape.count = 0;
    shape.radius = 0;
    for (int i = 0; i < count; i++) {
        vec2 from = points[area < 0 ? count - 1 - i : i];
        vec2 to = points[(area < 0 ? 2 * count - 2 - i : i + 1) % count];
        vec2 edge = vec2_sub(to, from);
        double length = vec2_length(edge);
        if (length > 0) {
            shape.points[shape.count] = from;
            shape.normals[shape.count++] = (vec2){ edge.y / length, -edge.x / length };
        }
    }
    if (shape.count < 2) {
        shape.count = 1;
        shape.points[0] = points[0];
    }
    return shape;
}

void hull_move(hull *shape, vec2 step)
{
    for (int i = 0; i < shape->count; i++) {
        shape->points[i] = vec2_add(shape->points[i], step);
    }
}

hull hull_placed(const hull *shape, vec2 position, vec2 turn)
{
    hull placed;
    placed.count = shape->count;
    placed.radius = shape->radius;
    for (int i = 0; i < shape->count; i++) {
        placed.points[i] = vec2_add(position, vec2_rotate(shape->points[i], turn));
        placed.normals[i] = vec2_rotate(shape->normals[i], turn);
    }
    return placed;
}

void hull_shrink(hull *shape, double skin)
{
    if (shape->radius > 0) {
        shape->radius -= skin;
        return;
    }
    for (int face = 0; shape->count > 2 && face < shape->count; face++) {
        int next = hull_next(shape, face);
        vec2 outward = vec2_add(shape->normals[face], shape->normals[next]);
        double sharpness = max_of(vec2_dot(outward, shape->normals[face]), 1e-6);
        shape->points[next] = vec2_along(shape->points[next], outward, -skin / sharpness);
    }
}

vec2 hull_nearest_on_face(const hull *shape, int face, vec2 point)
{
    vec2 start = shape->points[face];
    vec2 edge = vec2_sub(shape->points[hull_next(shape, face)], start);
    double square = vec2_dot(edge, edge);
    return vec2_along(
        start, edge, square > 0 ? clamp(vec2_dot(vec2_sub(point, start), edge) / square, 0, 1) : 0);
}

bool hull_holds(const hull *shape, vec2 point)
{
    if (shape->count <= 2) {
        return vec2_length(vec2_sub(point, hull_nearest_on_face(shape, 0, point))) <= shape->radius;
    }
    int face = 0;
    while (face < shape->count &&
           vec2_dot(vec2_sub(point, shape->points[face]), shape->normals[face]) <= 0) {
        face++;
    }
    return face == shape->count;
}

bounds hull_bounds(const hull *shape)
{
    bounds box = { shape->points[0], shape->points[0] };
    for (int i = 1; i < shape->count; i++) {
        box = bounds_include(box, shape->points[i]);
    }
    return bounds_grow(box, shape->radius);
}

vec2 hull_support(const hull *shape, vec2 direction)
{
    vec2 best = shape->points[0];
    for (int i = 1; i < shape->count; i++) {
        best = vec2_dot(vec2_sub(shape->points[i], best), direction) > 0 ? shape->points[i] : best;
    }
    return best;
}

double hull_face_separation(const hull *shape, int face, const hull *other)
{
    double least = INFINITY;
    for (int i = 0; i < other->count; i++) {
        vec2 offset = vec2_sub(other->points[i], shape->points[face]);
        least = min_of(least, vec2_dot(offset, shape->normals[face]));
    }
    return least - other->radius - shape->radius;
}
