// Finds the light that reaches each cell of a grid, by holographic radiance cascades (Freeman,
// Sannikov and Margel, 2025). The work depends on the size of the grid alone.
//
// Each quarter of the compass is solved by itself. Cascade n has probes in every 2^n-th column and
// every row, and from each a fan of rays to the next such column: so the further light comes from,
// the finer its direction is known. Long rays are joined from two short ones, and then light is
// handed down from the longest to the shortest. Every path is unbroken, so none crosses a wall; and
// columns are counted from the world's origin, so nothing changes as the grid slides over it.
#pragma once

#include "engine/render/gl_kit.h"

enum { MOST_CASCADES = 13, MOST_CELLS = 1 << (MOST_CASCADES - 2) }; // Along a side.

typedef struct light_grid {
    int cols, rows;
    vec2 first;      // The top-left cell's place among the world's.
    double clarity;  // The part of light that crosses half a cell of air.
    GLuint cells;    // For half of each: the light that it gives, and in alpha what it lets pass.
    GLuint returned; // For each, the light that walls beside it reflect; 0 for none.
} light_grid;

// Zero it.
typedef struct gl_cascades {
    GLuint start, extend, merge;
    gl_target rays[MOST_CASCADES], cones[2];
    gl_target fans; // The result. Read it with gl_cascades_reader.
} gl_cascades;

// GLSL that defines `vec3 arriving(ivec2 cell, int cone)` and `vec2 heading(int cone)`, for 8 cones
// of equal width. It needs `fans`, and the columns and rows in `grid`.
extern const char gl_cascades_reader[];

// Does what has not yet been done to make it ready for a grid of this size.
bool gl_cascades_prepare(const gl_api *gl, gl_cascades *all, int cols, int rows, diag *err);
void gl_cascades_solve(const gl_api *gl, const gl_cascades *all, const light_grid *grid);
