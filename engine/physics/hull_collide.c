// Where two hulls touch.
#include "engine/physics/hull.h"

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
    vec2 from = b->points[hull_next(b, opposite)];
    vec2 edge = vec2_sub(b->points[opposite], from);
    double first = vec2_dot(vec2_sub(from, start), tangent);
    double reach = vec2_dot(edge, tangent);
    double ends[] = { max_of(first, 0), min_of(first + reach, length) };
    for (int i = 0; i < 2 && ends[1] - ends[0] > 1e-6; i++) {
        vec2 point = vec2_along(from, edge, (ends[i] - first) / reach);
        add_point(m, point, vec2_dot(vec2_sub(point, start), m->normal), margin);
    }
    bool barely = ends[1] - ends[0] < HULL_LEAST_FACING * min_of(min_of(length, reach), 1);
    m->count = barely && manifold_separation(m) > -HULL_TOLERANCE ? 0 : m->count;
}

static double face_length(const hull *shape, int face)
{
    vec2 edge = vec2_sub(shape->points[hull_next(shape, face)], shape->points[face]);
    return vec2_dot(edge, vec2_perp(shape->normals[face]));
}

// The ends of a circle's or a capsule's core, as far as it lies alongside the face.
static void clip_core(manifold *m, vec2 start, double length, const hull *b, double margin)
{
    vec2 tangent = vec2_perp(m->normal);
    vec2 edge = vec2_sub(b->points[b->count - 1], b->points[0]);
    double first = vec2_dot(vec2_sub(b->points[0], start), tangent);
    double reach = vec2_dot(edge, tangent);
    if (max_of(first, first + reach) < 0 || min_of(first, first + reach) > length) {
        return;
    }
    for (int i = 0; i < b->count; i++) {
        double share =
            fabs(reach) > 1e-9 ? (clamp(first + reach * i, 0, length) - first) / reach : i;
        vec2 point = vec2_along(vec2_along(b->points[0], edge, share), m->normal, -b->radius);
        add_point(m, point, vec2_dot(vec2_sub(point, start), m->normal), margin);
    }
}

manifold hull_collide_face(const hull *a, int face, const hull *b, double margin)
{
    manifold m = { .normal = a->normals[face], .face = face };
    vec2 start = vec2_along(a->points[face], m.normal, a->radius);
    (b->radius > 0 || b->count == 1 ? clip_core : clip_opposite_face)(
        &m, start, face_length(a, face), b, margin);
    return m;
}

static manifold collide_with_circle(const hull *a, const hull *circle, double margin)
{
    if (a->count == 1 || a->radius > 0) {
        return collide_round(hull_nearest_on_face(a, 0, circle->points[0]), a->radius, circle,
                             margin);
    }
    double separation;
    int face = furthest_face(a, circle, &separation);
    double along =
        vec2_dot(vec2_sub(circle->points[0], a->points[face]), vec2_perp(a->normals[face]));
    if (separation > -circle->radius && (along < 0 || along > face_length(a, face))) {
        return collide_round(a->points[along < 0 ? face : hull_next(a, face)], 0, circle, margin);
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

// The nearest points of two cores that are apart.
typedef struct closest {
    vec2 on_a, on_b;
    double square;
} closest;

static closest find_closest(const hull *a, const hull *b)
{
    closest best = { .square = INFINITY };
    for (int side = 0; side < 2; side++) {
        const hull *faces = side ? b : a, *corners = side ? a : b;
        for (int face = 0; face < (faces->count == 2 ? 1 : faces->count); face++) {
            for (int i = 0; i < corners->count; i++) {
                vec2 corner = corners->points[i], near = hull_nearest_on_face(faces, face, corner);
                double square = vec2_dot(vec2_sub(corner, near), vec2_sub(corner, near));
                if (square < best.square) {
                    best = (closest){ side ? corner : near, side ? near : corner, square };
                }
            }
        }
    }
    return best;
}

// Round ends may be nearest in a direction that no face has. `gap` is that of the furthest face.
static bool collide_ends(const hull *a, const hull *b, double gap, double margin, manifold *m)
{
    double radius = a->radius + b->radius;
    closest near = gap + radius > -1e-9 ? find_closest(a, b) : (closest){ 0 };
    if (sqrt(near.square) - radius < gap + HULL_TOLERANCE || near.square < 1e-18) {
        return false;
    }
    hull end = hull_circle(near.on_b, b->radius);
    *m = collide_round(near.on_a, a->radius, &end, margin);
    return true;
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
    double gap = max_of(gap_a, gap_b);
    manifold m;
    bool round = a->radius + b->radius > 0;
    if (round && collide_ends(a, b, gap, margin, &m)) {
        return m;
    }
    // Favouring the first keeps the choice steady when two faces are parallel.
    m = gap_b > gap_a + HULL_TOLERANCE ? reversed(hull_collide_face(b, face_b, a, margin))
                                       : hull_collide_face(a, face_a, b, margin);
    // An end has just passed the face, which is still nearly the nearest.
    if (round && gap > -a->radius - b->radius &&
        manifold_separation(&m) > gap + 3 * HULL_TOLERANCE) {
        collide_ends(a, b, -a->radius - b->radius, margin, &m);
    }
    return m;
}

vec2 hull_touch_point(const hull *mover, const hull *target, vec2 normal)
{
    manifold m = hull_collide(target, mover, 10 * HULL_TOLERANCE);
    vec2 front = vec2_along(hull_support(mover, vec2_scale(normal, -1)), normal, -mover->radius);
    return m.count > 0 ? manifold_middle(&m) : front;
}
