// Paints draw lists, with GL or on the CPU, and owns the window that shows them. The two back ends
// give the same picture. Use a renderer from the main thread only.
//
// It starts SDL's video when it needs to. Headless on the CPU, it needs nothing of SDL at all.
#pragma once

#include "engine/graphics/draw_list.h"

typedef struct renderer renderer;

typedef enum renderer_kind {
    RENDERER_AUTOMATIC, // GL in a window on a real GPU, else the CPU.
    RENDERER_GL,
    RENDERER_CPU,
} renderer_kind;

// How the view is fitted to the window. What is left over is black.
typedef enum view_scaling {
    SCALING_FIT,     // As large as keeps its shape.
    SCALING_INTEGER, // The largest whole multiple; as SCALING_FIT in a window too small for one.
    SCALING_STRETCH,
} view_scaling;

typedef enum view_filter {
    FILTER_NEAREST, // Drawn at the view's size, then enlarged with sharp pixels of even size.
    FILTER_LINEAR,  // Images are smoothed, and GL draws at the window's own resolution.
} view_filter;

typedef struct renderer_desc {
    const assets *cache;         // Required. Must outlive the renderer.
    int view_width, view_height; // Required. From 1 to IMAGE_MAX_SIDE.
    view_scaling scaling;
    view_filter filter;
    renderer_kind kind;
    bool headless; // No window, and the members below are ignored.

    const char *title;
    // In points, and reduced to fit the desktop. Default: a whole multiple of the view.
    int window_width, window_height;
    bool vsync;
} renderer_desc;

// Whether a window would be seen: SDL falls back on drivers that show nothing, and those count only
// if SDL_VIDEODRIVER asks for them. After a yes, SDL's video stays started until SDL_Quit.
bool renderer_display_exists(void);

// On failure, returns NULL and fills `err`.
renderer *renderer_create(const renderer_desc *desc, diag *err);
void renderer_destroy(renderer *r);

// RENDERER_GL or RENDERER_CPU.
renderer_kind renderer_kind_in_use(const renderer *r);
// If GL failed and the CPU took over, a sentence that says why, to print once. Otherwise NULL.
const char *renderer_warning(const renderer *r);

// Paints a frame. The list must have the view's size. New images in the cache are packed first.
void renderer_draw(renderer *r, const draw_list *list);
// Shows the frame in the window, waiting for the display if there is vsync. Headless, waits until
// it is painted.
void renderer_present(renderer *r);
// Paints `list` at the view's size, whatever the window's, and reads it back. It takes the place of
// renderer_draw. The pixels are opaque, and last until the next capture.
image renderer_capture(renderer *r, const draw_list *list);
// How many batches the last frame took, which is the same on both back ends.
int renderer_draw_calls(const renderer *r);

// Whether renderer_present was set to wait for the display. A hidden window may still not wait.
bool renderer_has_vsync(const renderer *r);
// Of the window's display, in frames a second; 60 when that is unknown.
int renderer_refresh_rate(const renderer *r);
void renderer_toggle_fullscreen(renderer *r);
// From the window's points, as in SDL's mouse events. The bars give points outside the view.
vec2 renderer_window_to_view(const renderer *r, vec2 point);

// Forgets the cache's images and takes those of another, which must outlive the renderer.
void renderer_set_assets(renderer *r, const assets *cache);
