// The view is the picture that a game draws. These say how it is shown in a window.
#pragma once

#include <stdbool.h>

// What is left over is black.
typedef enum view_scaling {
    SCALING_FIT,     // As large as keeps its shape.
    SCALING_INTEGER, // The largest whole multiple; as SCALING_FIT in a window too small for one.
    SCALING_STRETCH,
} view_scaling;

typedef enum view_filter {
    FILTER_NEAREST, // Drawn at the view's size, then enlarged with sharp pixels.
    FILTER_LINEAR,  // Images are smoothed, and GL draws at the window's own resolution.
} view_filter;

typedef enum renderer_kind {
    RENDERER_AUTOMATIC, // GL in a window on a real GPU, else the CPU.
    RENDERER_GL,
    RENDERER_CPU,
} renderer_kind;

typedef struct view_desc {
    int width, height; // From 1 to IMAGE_MAX_SIDE.
    view_scaling scaling;
    view_filter filter;
} view_desc;

typedef struct window_desc {
    const char *title;
    int width, height; // In points, and reduced to fit the desktop. 0 suits it to the view.
    bool vsync, fullscreen;
} window_desc;
