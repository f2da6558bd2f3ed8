// Fits a view into a window, and a window onto a desktop.
#pragma once

#include "engine/graphics/view.h"

// Whole pixels of a window, from its top-left corner.
typedef struct pixel_box {
    int x, y, width, height;
} pixel_box;

// Where the view is shown in a window of this size. It is never empty.
pixel_box view_fit(const view_desc *view, int width, int height);
// The size to open a window at, on a desktop with this much room.
pixel_box view_fit_window(const view_desc *view, const window_desc *window, int room_width,
                          int room_height);
