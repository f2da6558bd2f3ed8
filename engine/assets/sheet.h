// A sheet names clips: runs of frames in one image.
#pragma once

#include "engine/assets/assets.h"

typedef struct clip_frame {
    int number;  // In the sheet, row by row from 0.
    rect source; // In the image.
    double seconds;
} clip_frame;

typedef struct clip {
    const char *name;
    const clip_frame *frames; // At least one.
    int frame_count;
    double seconds; // Of all its frames.
    bool loop;
} clip;

typedef struct sheet {
    asset_id image;
    const clip *clips; // At least one.
    int clip_count;
} sheet;

static inline const sheet *assets_sheet(const assets *cache, asset_id id)
{
    return assets_get(cache, id, ASSET_SHEET);
}

// The index of a clip, or -1.
int sheet_find_clip(const sheet *frames, const char *name);

// For the cache. It keeps parts of `source`, which must be the cache's own.
const sheet *sheet_parse(assets *cache, const value *source, diag *err);
