// The inside of the asset cache, for its own files.
#pragma once

#include "engine/assets/assets.h"
#include "engine/core/array.h"
#include "engine/core/map.h"

typedef struct asset {
    asset_id id;
    asset_kind kind;
    const char *path;
    const void *data;
    uint64_t file_hash;
    int from, until;     // The first edition that has it, and the first after that without it.
    struct asset *older; // Of the same kind and path.
    uint64_t last_load;  // The cache's count of loads when it was last asked for.
    // What was asked for while it was made. Each has a lower id.
    ARRAY(const struct asset *) ingredients;
} asset;

struct assets {
    arena *memory;
    scratch space;
    const char *root;
    const struct pack *packed;
    image_decoder *decode_image;
    const font_rasterizer *fonts;
    _Atomic bool busy;
    ARRAY(asset *) by_id; // From id 1.
    map by_path[ASSET_KIND_COUNT];
    int edition, view;
    uint64_t loads;
    ARRAY(asset_file) files;
    map files_by_path;
    ARRAY(unsaved_file) unsaved;
    bool unconfined, tolerant;
    ARRAY(asset_note) notes;
    map note_keys;
};

// NULL if that edition has none.
asset *assets_find_in(const assets *cache, int edition, asset_kind kind, const char *path);
// Notes what `made` was made from: all that has been loaded since the count of loads was `since`.
void assets_note_ingredients(assets *cache, asset *made, uint64_t since);
