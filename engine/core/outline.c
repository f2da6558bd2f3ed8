// Ears are clipped off, the fattest first, and neighbours are then merged while they stay convex.
#include "engine/core/outline.h"

#include <string.h>

static double turn_at(vec2 before, vec2 corner, vec2 after)
{
    return vec2_cross(vec2_sub(corner, before), vec2_sub(after, corner));
}

static bool is_straight(vec2 before, vec2 corner, vec2 after)
{
    double lengths = vec2_length(vec2_sub(corner, before)) * vec2_length(vec2_sub(after, corner));
    return fabs(turn_at(before, corner, after)) <= 1e-9 * lengths;
}

static bool same_point(vec2 a, vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

static int find_crossing(const vec2 *points, int count)
{
    for (int i = 0; i < count; i++) {
        vec2 a = points[i], b = points[(i + 1) % count];
        for (int j = i + 2; j < count; j++) {
            vec2 c = points[j], d = points[(j + 1) % count];
            if (turn_at(a, b, c) * turn_at(a, b, d) < 0 &&
                turn_at(c, d, a) * turn_at(c, d, b) < 0) {
                return i;
            }
        }
    }
    return -1;
}

typedef struct ring {
    vec2 *points;
    int count;
} ring;

static vec2 point_at(const ring *r, int index)
{
    return r->points[(index + r->count) % r->count];
}

static void remove_point(ring *r, int index)
{
    memmove(r->points + index, r->points + index + 1, sizeof(vec2) * (size_t)(--r->count - index));
}

static void drop_straight_corners(ring *r)
{
    for (int i = 0; i < r->count && r->count > 2; i++) {
        if (is_straight(point_at(r, i - 1), r->points[i], point_at(r, i + 1))) {
            remove_point(r, i);
            i = -1;
        }
    }
}

static bool holds_other_point(const ring *r, vec2 a, vec2 b, vec2 c)
{
    for (const vec2 *p = r->points; p < r->points + r->count; p++) {
        if (turn_at(a, b, *p) >= 0 && turn_at(b, c, *p) >= 0 && turn_at(c, a, *p) >= 0 &&
            !same_point(*p, a) && !same_point(*p, b) && !same_point(*p, c)) {
            return true;
        }
    }
    return false;
}

// The ear that is cut off by the shortest line, which avoids slivers; or -1.
static int find_ear(const ring *r)
{
    int best = -1;
    double shortest = INFINITY;
    for (int i = 0; i < r->count; i++) {
        vec2 a = point_at(r, i - 1), b = r->points[i], c = point_at(r, i + 1);
        double cut = vec2_dot(vec2_sub(c, a), vec2_sub(c, a));
        if (cut < shortest && turn_at(a, b, c) > 0 && !holds_other_point(r, a, b, c)) {
            shortest = cut;
            best = i;
        }
    }
    return best;
}

// Joins `other` to `piece` along an edge that they share, if the result will do as a piece.
static bool merge(outline_piece *piece, const outline_piece *other)
{
    for (int i = 0; i < piece->count * other->count; i++) {
        int own = i / other->count, its = i % other->count;
        if (!same_point(piece->points[own], other->points[(its + 1) % other->count]) ||
            !same_point(piece->points[(own + 1) % piece->count], other->points[its])) {
            continue;
        }
        vec2 points[2 * OUTLINE_PIECE_POINTS];
        ring joined = { points };
        for (int j = 1; j < piece->count; j++) {
            points[joined.count++] = piece->points[(own + j) % piece->count];
        }
        for (int j = 1; j < other->count; j++) {
            points[joined.count++] = other->points[(its + j) % other->count];
        }
        drop_straight_corners(&joined);
        bool convex = joined.count <= OUTLINE_PIECE_POINTS;
        for (int j = 0; j < joined.count; j++) {
            convex &= turn_at(point_at(&joined, j - 1), points[j], point_at(&joined, j + 1)) > 0;
        }
        if (convex) {
            piece->count = joined.count;
            memcpy(piece->points, points, sizeof(vec2) * (size_t)joined.count);
        }
        return convex;
    }
    return false;
}

// Each new piece takes in whichever of the earlier ones it can. Returns how many there are, or 0.
static int clip_ears(ring *r, outline_piece *pieces)
{
    int count = 0;
    for (; r->count > 2; drop_straight_corners(r)) {
        int ear = find_ear(r);
        if (ear < 0) {
            return 0;
        }
        outline_piece cut = { 3, { point_at(r, ear - 1), r->points[ear], point_at(r, ear + 1) } };
        remove_point(r, ear);
        for (int i = count - 1; i >= 0; i--) {
            if (merge(&cut, &pieces[i])) {
                pieces[i] = pieces[--count];
            }
        }
        pieces[count++] = cut;
    }
    return count;
}

static size_t size_for(int pieces)
{
    return sizeof(outline) + sizeof(outline_piece) * (size_t)pieces;
}

outline *outline_split(arena *memory, const vec2 *points, int count, int *crossing)
{
    double area = 0;
    for (int i = 1; i + 1 < count; i++) {
        area += turn_at(points[0], points[i], points[i + 1]) / 2;
    }
    *crossing = find_crossing(points, count);
    if (*crossing >= 0 || fabs(area) < 1e-9) {
        return NULL;
    }
    scratch space = { memory };
    ring r = { scratch_new(&space, vec2, count), count };
    for (int i = 0; i < count; i++) {
        r.points[i] = points[area < 0 ? count - 1 - i : i];
    }
    drop_straight_corners(&r);
    outline_piece *pieces = scratch_new(&space, outline_piece, count);
    int piece_count = clip_ears(&r, pieces);
    outline *shape = piece_count > 0 ? arena_alloc(memory, size_for(piece_count)) : NULL;
    if (shape) {
        *shape = (outline){ piece_count, fabs(area) };
        memcpy(shape->pieces, pieces, sizeof *pieces * (size_t)piece_count);
    }
    scratch_free(&space);
    return shape;
}

void outline_free(arena *memory, outline *shape)
{
    arena_free(memory, shape, shape ? size_for(shape->count) : 0);
}
