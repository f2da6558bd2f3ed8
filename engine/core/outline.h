// Splits the outline of a polygon, concave or not, into convex pieces.
#pragma once

#include "engine/core/geometry.h"
#include "engine/core/scratch.h"

enum { OUTLINE_POINT_LIMIT = 1024, OUTLINE_PIECE_POINTS = 8 };

typedef struct outline_piece {
    int count;
    vec2 points[OUTLINE_PIECE_POINTS]; // Clockwise.
} outline_piece;

typedef struct outline {
    int count;
    double area;
    outline_piece pieces[];
} outline;

// The points may run either way round, and may repeat. NULL if they enclose nothing, or if the
// outline crosses itself; `*crossing` is then the point at which an offending edge starts, or -1.
outline *outline_split(arena *memory, const vec2 *points, int count, int *crossing);
// `shape` may be NULL.
void outline_free(arena *memory, outline *shape);
