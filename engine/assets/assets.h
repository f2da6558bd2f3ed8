// The asset cache: everything that a game reads from its files, loaded once and then immutable.
// Assets live outside the simulation, which names them by id. Their data never moves, and lasts
// until the cache is destroyed.
#pragma once

#include <stdint.h>

#include "engine/core/files.h"
#include "engine/core/value.h"

typedef struct assets assets;

// 0 is none. Ids depend on the order of loading, so a game must never see one.
typedef uint32_t asset_id;

typedef enum asset_kind {
    ASSET_TEXT,    // file_data
    ASSET_JSON,    // value
    ASSET_IMAGE,   // image
    ASSET_SOUND,   // sound_file
    ASSET_SHEET,   // sheet
    ASSET_TILESET, // tileset
    ASSET_PREFAB,  // blueprint; stored by the scene loader
    ASSET_KIND_COUNT,
} asset_kind;

enum { IMAGE_MAX_SIDE = 16384 };

// The built-in font's picture, white on clear. Every cache starts with it.
enum { ASSET_FONT_IMAGE = 1 };

typedef struct image {
    int width, height;
    const color *pixels; // Row by row from the top, with no padding.
} image;

// Decodes an image file, allocating its pixels in `memory`. A fault's place is filled in later.
typedef bool image_decoder(file_data file, arena *memory, image *out, diag *err);

typedef struct assets_desc {
    const char *root;            // The game's folder.
    image_decoder *decode_image; // Without it, no image loads.
} assets_desc;

// NULL when there is no memory.
assets *assets_create(const assets_desc *desc);
void assets_destroy(assets *cache);

// Loads `path`, from the game's root, unless it is cached. Returns 0 on failure. A fault inside the
// file is reported there; one with the file as a whole is reported `from` where it was named.
asset_id assets_load(assets *cache, asset_kind kind, const char *path, source_pos from, diag *err);
// As assets_load, for a value that should hold a path. `what` names the value in a message.
// A tileset may be written out in place of its path.
asset_id assets_load_value(assets *cache, asset_kind kind, const value *path, const char *what,
                           diag *err);
// As assets_load, but gives the data, or NULL.
const value *assets_load_json(assets *cache, const char *path, source_pos from, diag *err);
// Whether the game has this file, in this letter case.
bool assets_exists(const assets *cache, const char *path);

// The data, whose type stands beside `kind` above. `id` must be of that kind.
const void *assets_get(const assets *cache, asset_id id, asset_kind kind);
const char *assets_path(const assets *cache, asset_id id);
asset_kind assets_kind(const assets *cache, asset_id id);
// Ids run from 1 to this, and it only grows.
asset_id assets_count(const assets *cache);

static inline const image *assets_image(const assets *cache, asset_id id)
{
    return assets_get(cache, id, ASSET_IMAGE);
}

// For loaders.

const char *assets_root(const assets *cache);
arena *assets_memory(const assets *cache);
// Never rewound: what is allocated here lasts as long as the cache.
scratch *assets_space(assets *cache);
// 0 unless it is cached.
asset_id assets_find(const assets *cache, asset_kind kind, const char *path);
// Caches `data` under a copy of `path`.
asset_id assets_store(assets *cache, asset_kind kind, const char *path, const void *data);
