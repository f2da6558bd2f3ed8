// A sheet names clips: runs of frames.
#pragma once

#include "engine/assets/assets.h"

typedef struct clip_frame {
    int number; // In the sheet, row by row from 0.
    asset_id image;
    rect source;
    double seconds;
    int16_t trim[4]; // What was cut from its left, top, right and bottom.
} clip_frame;

typedef struct clip {
    const char *name;
    const clip_frame *frames; // At least one.
    int frame_count;
    double seconds; // Of all its frames.
    bool loop;
} clip;

// A named box, which holds from its frame until the next key of that name.
typedef struct slice_key {
    const char *name, *data; // The second may be NULL.
    int frame;
    rect box;    // In the whole frame.
    rect center; // From the top-left of that, as is the pivot.
    vec2 pivot;
    bool has_pivot;
} slice_key;

typedef struct sheet {
    const clip *clips; // At least one.
    int clip_count;
    const slice_key *slice_keys;
    int slice_key_count;
} sheet;

static inline const sheet *assets_sheet(const assets *cache, asset_id id)
{
    return assets_get(cache, id, ASSET_SHEET);
}

// The index of a clip, or -1.
int sheet_find_clip(const sheet *frames, const char *name);

// For the cache. It keeps parts of `source`, which must be the cache's own.
const sheet *sheet_parse(assets *cache, const value *source, diag *err);
// The same for an animated tile of a map, whose one clip is named "tile".
const sheet *sheet_of_tile(assets *cache, const char *map_path, long number, diag *err);
