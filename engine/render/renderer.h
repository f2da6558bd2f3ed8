// Paints draw lists, with GL or on the CPU, and owns the window that shows them. The two back ends
// give the same picture, but only GL has light, bloom and shaders. Use a renderer from the main
// thread only.
//
// It starts SDL's video when it needs to. Headless on the CPU, it needs nothing of SDL at all.
#pragma once

#include "engine/core/jobs.h"
#include "engine/graphics/draw_list.h"
#include "engine/render/view_fit.h"

typedef struct renderer renderer;

typedef struct renderer_desc {
    const assets *cache; // Must outlive the renderer.
    arena *memory;       // The presentation's.
    view_desc view;
    renderer_kind kind;
    const window_desc *window; // NULL for none.
} renderer_desc;

// Whether a window would be seen: SDL falls back on drivers that show nothing, and those count only
// if SDL_VIDEODRIVER asks for them. After a yes, SDL's video stays started until SDL_Quit.
bool renderer_display_exists(void);

// On failure, returns NULL and fills `err`.
renderer *renderer_create(const renderer_desc *desc, diag *err);
void renderer_destroy(renderer *r);
// Lets the CPU paint heavy frames on these threads, which must last while it paints. NULL for none.
void renderer_use_jobs(renderer *r, job_pool *jobs);

// RENDERER_GL or RENDERER_CPU.
renderer_kind renderer_kind_in_use(const renderer *r);
// Each is given out once, and is otherwise NULL: a sentence on what it cannot show and why, and the
// fault of a shader that did not compile.
const char *renderer_take_warning(renderer *r);
const diag *renderer_take_fault(renderer *r);

// Packs the cache's new images, and counts the draw calls of `list`. Painting begins with this.
int renderer_prepare(renderer *r, const draw_list *list);
// Paints a frame. The list must have the view's size.
void renderer_draw(renderer *r, const draw_list *list);
// Shows the frame in the window, waiting for the display if there is vsync. Headless, waits until
// it is painted.
void renderer_present(renderer *r);
// Paints `list` at the view's size, whatever the window's, and reads it back. It takes the place of
// renderer_draw. The pixels are premultiplied, and last until the next capture.
image renderer_capture(renderer *r, const draw_list *list);
// How many batches the last frame took, which is the same on both back ends.
int renderer_draw_calls(const renderer *r);

// Whether renderer_present was set to wait for the display. A hidden window may still not wait.
bool renderer_has_vsync(const renderer *r);
// Of the window's display, in frames a second; 60 when that is unknown.
int renderer_refresh_rate(const renderer *r);
// How many pixels renderer_draw paints across one of the view.
double renderer_density(const renderer *r);
void renderer_toggle_fullscreen(renderer *r);
// From the window's points, as in SDL's mouse events. The bars give points outside the view.
vec2 renderer_window_to_view(const renderer *r, vec2 point);

// For tools, which share a window with the game.

// Forgets every image and shader, and takes them from this cache from now on.
void renderer_set_cache(renderer *r, const assets *cache);
void renderer_set_view(renderer *r, const view_desc *view);
// Fits the view into this part of the window's pixels. An empty one is the whole window.
void renderer_confine(renderer *r, pixel_box area);
// In the window's pixels: all of it, and where the view is.
pixel_box renderer_window_box(const renderer *r);
pixel_box renderer_view_box(const renderer *r);
// Between renderer_draw and renderer_present: paints a list that has the window's size, and needs
// no GL, over the frame.
void renderer_draw_over(renderer *r, const draw_list *list);
const struct atlas *renderer_atlas(const renderer *r);
// It is replaced if GL fails.
struct SDL_Window *renderer_window(const renderer *r);
