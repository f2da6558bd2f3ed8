// Paints a quad one pixel at a time, as simply as it can be done. This defines the CPU back end's
// picture: the fast paths are tested against it, and leave it the freaks that they cannot take.
#pragma once

#include "engine/render/raster_quad.h"

void raster_plain(const band *target, const draw_quad *quad, const atlas *images, bool smooth);
