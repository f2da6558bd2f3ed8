// Convex shapes in the world, and how two of them meet: at rest, moving, or along a ray.
#pragma once

#include "engine/core/bounds.h"
#include "engine/core/outline.h"

// Sweeping a piece along a capsule adds two.
enum { HULL_MAX_POINTS = OUTLINE_PIECE_POINTS + 2 };

// Shapes that overlap by less than this only touch, and slide past each other.
#define HULL_TOLERANCE 1e-3
// Faces must lie alongside each other by this much before a gap between them counts as a contact.
// Otherwise a box that rests a hair deep in one floor would catch on the side of the next.
#define HULL_LEAST_FACING 0.05

// A polygon, clockwise; or one or two points with a radius, for a circle or a capsule. Face i runs
// from point i to the next. What lies past `count` is not initialised.
typedef struct hull {
    int count;
    double radius;
    vec2 points[HULL_MAX_POINTS];
    vec2 normals[HULL_MAX_POINTS];
} hull;

static inline int hull_next(const hull *of, int point)
{
    return point + 1 < of->count ? point + 1 : 0;
}

hull hull_circle(vec2 center, double radius);
hull hull_box(vec2 center, vec2 half, vec2 turn);
// The largest that fits in such a box.
hull hull_capsule(vec2 center, vec2 half, vec2 turn);
// The points may run either way round, and may repeat.
hull hull_polygon(const vec2 *points, int count);
void hull_move(hull *shape, vec2 step);
// A copy that is turned about the origin, and then moved.
hull hull_placed(const hull *shape, vec2 position, vec2 turn);
// Moves its whole outline inwards.
void hull_shrink(hull *shape, double skin);
// Its outline counts as inside.
bool hull_holds(const hull *shape, vec2 point);
bounds hull_bounds(const hull *shape);
// The point of its polygon that lies furthest in `direction`.
vec2 hull_support(const hull *shape, vec2 direction);
// The same, of those on one face that lies nearest to `point`.
vec2 hull_nearest_on_face(const hull *shape, int face, vec2 point);
// How far `other` lies beyond a face of `shape`. Negative if it reaches behind it.
double hull_face_separation(const hull *shape, int face, const hull *other);

typedef struct manifold {
    vec2 normal; // From the first shape to the second.
    int face;    // Of the first shape that gave the normal, or -1.
    int count;
    vec2 points[2];        // Midway between the surfaces.
    double separations[2]; // Negative where they overlap.
} manifold;

// The points at which the shapes are no more than `margin` apart.
manifold hull_collide(const hull *a, const hull *b, double margin);
// As hull_collide, but only across one face of `a`.
manifold hull_collide_face(const hull *a, int face, const hull *b, double margin);

static inline vec2 manifold_middle(const manifold *m)
{
    return vec2_scale(vec2_add(m->points[0], m->points[m->count - 1]), 0.5);
}

// Where `mover` touches `target`, having been cast at it and met a surface with this normal.
vec2 hull_touch_point(const hull *mover, const hull *target, vec2 normal);

static inline double manifold_separation(const manifold *m)
{
    return m->count == 0 ? INFINITY : min_of(m->separations[0], m->separations[m->count - 1]);
}

typedef struct hull_hit {
    double fraction; // Of the way.
    vec2 normal;     // Of the surface that was met.
    int face;        // For a ray: the face that it met, or -1.
    bool inside;     // They overlapped from the start, and the move would deepen it.
    bool corner;     // Corner met corner, so another normal would do as well.
} hull_hit;

// Whether `mover`, moved by `step`, runs into `target`. Sliding along a surface is no hit.
bool hull_cast(const hull *mover, vec2 step, const hull *target, hull_hit *hit);
// Misses a target that holds `from`.
bool hull_ray(vec2 from, vec2 step, const hull *target, hull_hit *hit);
