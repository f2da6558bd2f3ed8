// The CPU back end. It follows GL's rules for which pixels a quad covers and which texels they
// show.
//
// The view is cut into bands, which are tiles as wide as it is. Each is painted whole, in the
// list's order, by one thread, and stays in that thread's cache meanwhile. No pixel depends on the
// threads or on the width of the vectors: all are those of raster_plain.
#pragma once

#include "engine/core/jobs.h"
#include "engine/render/atlas.h"
#include "engine/render/raster_blitter.h"

// Set `memory` and `blitter`, and zero the rest.
typedef struct raster {
    arena *memory;
    const blitter *blitter;
    job_pool *jobs; // Used only for a frame that is worth waking it.
    ARRAY(struct quad_group) groups;
} raster;

// Paints `list` into `pixels`, which has its size. Their colours are premultiplied.
void raster_draw(raster *painter, color *pixels, const draw_list *list, const atlas *images,
                 bool smooth);
// The same, over what `pixels` holds.
void raster_draw_over(raster *painter, color *pixels, const draw_list *list, const atlas *images);
void raster_free(raster *painter);
