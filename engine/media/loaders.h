// All the decoders that this build has, for an asset cache.
#pragma once

#include "engine/media/font_raster.h"
#include "engine/media/image_decode.h"

static inline assets_desc loaders_for(const char *root)
{
    return (assets_desc){ root, image_decode, .fonts = font_raster() };
}
