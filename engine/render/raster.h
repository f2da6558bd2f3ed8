// The CPU back end. It follows GL's rules for which pixels a quad covers and which texels they
// show.
#pragma once

#include "engine/render/atlas.h"

// Paints `list` into `pixels`, which has its size. Their colours are premultiplied.
void raster_draw(color *pixels, const draw_list *list, const atlas *images, bool smooth);
