#include "engine/physics/hull.h"

// Faces must lie alongside each other by this much before a gap between them counts as a contact.
// Otherwise a box that rests a hair deep in one floor would catch on the side of the next.
#define LEAST_FACING 0.05

hull hull_circle(vec2 center, double radius)
{
    return (hull){ .points = { center }, .count = 1, .radius = radius };
}

hull hull_box(vec2 center, vec2 half, vec2 turn)
{
    vec2 down = vec2_perp(turn);
    vec2 top = vec2_along(center, down, -half.y);
    vec2 bottom = vec2_along(center, down, half.y);
    return (hull){ { vec2_along(top, turn, -half.x), vec2_along(top, turn, half.x),
                     vec2_along(bottom, turn, half.x), vec2_along(bottom, turn, -half.x) },
                   { vec2_scale(down, -1), turn, down, vec2_scale(turn, -1) },
                   .count = 4 };
}

hull hull_polygon(const vec2 *points, int count)
{
    double area = 0;
    for (int i = 1; i + 1 < count; i++) {
        area += vec2_cross(vec2_sub(points[i], points[0]), vec2_sub(points[i + 1], points[0]));
    }
    hull shape = { 0 };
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
    return shape.count < 2 ? hull_circle(points[0], 0) : shape;
}

void hull_move(hull *shape, vec2 step)
{
    for (int i = 0; i < shape->count; i++) {
        shape->points[i] = vec2_add(shape->points[i], step);
    }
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
    return least - other->radius;
}

static int furthest_face(const hull *shape, const hull *other, double *separation)
{
    int best = 0;
    *separation = -INFINITY;
    for (int face = 0; face < shape->count; face++) {
        double gap = hull_face_separation(shape, face, other);
        if (gap > *separation) {
            *separation = gap;
            best = face;
        }
    }
    return best;
}

// `on_second` lies on the second shape's surface.
static void add_point(manifold *m, vec2 on_second, double separation, double margin)
{
    if (separation <= margin) {
        m->points[m->count] = vec2_along(on_second, m->normal, -separation / 2);
        m->separations[m->count++] = separation;
    }
}

static manifold collide_round(vec2 center, double radius, const hull *circle, double margin)
{
    vec2 offset = vec2_sub(circle->points[0], center);
    double distance = vec2_length(offset);
    manifold m = { .normal = distance > 1e-9 ? vec2_scale(offset, 1 / distance) : (vec2){ 0, -1 },
                   .face = -1 };
    add_point(&m, vec2_along(circle->points[0], m.normal, -circle->radius),
              distance - radius - circle->radius, margin);
    return m;
}

// Clips the face of `b` that looks most nearly back at the given one to that face's length.
static void clip_opposite_face(manifold *m, vec2 start, double length, const hull *b, double margin)
{
    int opposite = 0;
    for (int i = 1; i < b->count; i++) {
        bool more = vec2_dot(b->normals[i], m->normal) < vec2_dot(b->normals[opposite], m->normal);
        opposite = more ? i : opposite;
    }
    vec2 tangent = vec2_perp(m->normal);
    vec2 from = b->points[(opposite + 1) % b->count];
    vec2 edge = vec2_sub(b->points[opposite], from);
    double first = vec2_dot(vec2_sub(from, start), tangent);
    double reach = vec2_dot(edge, tangent);
    double ends[] = { max_of(first, 0), min_of(first + reach, length) };
    for (int i = 0; i < 2 && ends[1] - ends[0] > 1e-6; i++) {
        vec2 point = vec2_along(from, edge, (ends[i] - first) / reach);
        add_point(m, point, vec2_dot(vec2_sub(point, start), m->normal), margin);
    }
    bool barely = ends[1] - ends[0] < LEAST_FACING * min_of(min_of(length, reach), 1);
    m->count = barely && manifold_separation(m) > -HULL_TOLERANCE ? 0 : m->count;
}

static double face_length(const hull *shape, int face)
{
    vec2 edge = vec2_sub(shape->points[(face + 1) % shape->count], shape->points[face]);
    return vec2_dot(edge, vec2_perp(shape->normals[face]));
}

manifold hull_collide_face(const hull *a, int face, const hull *b, double margin)
{
    manifold m = { .normal = a->normals[face], .face = face };
    if (b->count > 1) {
        clip_opposite_face(&m, a->points[face], face_length(a, face), b, margin);
        return m;
    }
    double along = vec2_dot(vec2_sub(b->points[0], a->points[face]), vec2_perp(m.normal));
    if (along >= 0 && along <= face_length(a, face)) {
        add_point(&m, vec2_along(b->points[0], m.normal, -b->radius),
                  hull_face_separation(a, face, b), margin);
    }
    return m;
}

static manifold collide_with_circle(const hull *a, const hull *circle, double margin)
{
    if (a->count == 1) {
        return collide_round(a->points[0], a->radius, circle, margin);
    }
    double separation;
    int face = furthest_face(a, circle, &separation);
    double along =
        vec2_dot(vec2_sub(circle->points[0], a->points[face]), vec2_perp(a->normals[face]));
    if (separation > -circle->radius && (along < 0 || along > face_length(a, face))) {
        return collide_round(a->points[along < 0 ? face : (face + 1) % a->count], 0, circle,
                             margin);
    }
    manifold m = { .normal = a->normals[face], .face = face };
    add_point(&m, vec2_along(circle->points[0], m.normal, -circle->radius), separation, margin);
    return m;
}

static manifold reversed(manifold m)
{
    m.normal = vec2_scale(m.normal, -1);
    m.face = -1;
    return m;
}

manifold hull_collide(const hull *a, const hull *b, double margin)
{
    if (b->count == 1) {
        return collide_with_circle(a, b, margin);
    }
    if (a->count == 1) {
        return reversed(collide_with_circle(b, a, margin));
    }
    double gap_a, gap_b;
    int face_a = furthest_face(a, b, &gap_a);
    if (gap_a > margin) {
        return (manifold){ 0 };
    }
    int face_b = furthest_face(b, a, &gap_b);
    // Favouring the first keeps the choice steady when two faces are parallel.
    return gap_b > gap_a + HULL_TOLERANCE ? reversed(hull_collide_face(b, face_b, a, margin))
                                          : hull_collide_face(a, face_a, b, margin);
}
