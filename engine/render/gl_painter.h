// The GL back end. It draws in the current context, and leaves its objects to go with that.
#pragma once

#include "engine/render/atlas.h"
#include "engine/render/view_fit.h"

typedef struct gl_painter gl_painter;

// NULL on failure.
gl_painter *gl_painter_create(arena *memory, const assets *cache, const view_desc *view, diag *err);
void gl_painter_destroy(gl_painter *painter);
// Whether GL is itself being drawn on the CPU.
bool gl_painter_is_software(const gl_painter *painter);
// Whether its context has gone, as it does when a driver is reset. This may wait for the driver.
bool gl_painter_is_lost(const gl_painter *painter);

void gl_painter_set_view(gl_painter *painter, const view_desc *view);
// Forgets every image and shader, and takes them from this cache and a new atlas from now on.
void gl_painter_set_cache(gl_painter *painter, const assets *cache);

// Sends GL the images that the atlas has gained. False if it could not take one.
bool gl_painter_upload(gl_painter *painter, const atlas *images);
// Both need the atlas split for `list`. The first paints a picture of the view's size; the second
// fills a window of this height, with the view in `place`.
void gl_painter_draw(gl_painter *painter, const draw_list *list, const atlas *images);
void gl_painter_show(gl_painter *painter, const draw_list *list, const atlas *images,
                     pixel_box place, int window_height);
// Paints a list that has the window's size, and no passes, over what that left.
void gl_painter_show_over(gl_painter *painter, const draw_list *list, const atlas *images);
// Each is given out once, and is otherwise NULL: why there can be no light or bloom, and what is
// wrong with a shader of the game's.
const char *gl_painter_take_warning(gl_painter *painter);
const diag *gl_painter_take_fault(gl_painter *painter);
// Copies out what gl_painter_draw painted.
void gl_painter_read(gl_painter *painter, color *pixels);
void gl_painter_finish(gl_painter *painter);
