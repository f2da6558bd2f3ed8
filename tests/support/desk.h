// The editor, open on the game of sample.h, on a clock that the test winds.
#pragma once

#include "tests/support/hand.h"
#include "tests/support/sample.h"

#include "runtime/editor/editor.h"

typedef struct desk {
    fixture f;
    options asked;
    char saves[FILE_PATH_SIZE];
    editor *ed;
    workspace *ws;
    hand h;
    int64_t now;
} desk;

// Change its files, `asked` or `h.is_real` before opening it.
desk *desk_create(void);
void desk_open(desk *d);
void desk_destroy(desk *d);
// Where a point of the world, or the middle of a cell, is in the window.
vec2 desk_at(desk *d, double x, double y);
vec2 desk_cell(desk *d, int col, int row);
