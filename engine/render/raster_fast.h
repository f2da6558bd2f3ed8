// Paints a quad with a blitter: as one block if it is unscaled, and otherwise cut into spans.
#pragma once

#include "engine/render/raster_blitter.h"

void raster_fast(const blitter *tools, const band *target, const draw_quad *quad,
                 const atlas *images, bool smooth);
