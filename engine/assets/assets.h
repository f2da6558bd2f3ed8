// The asset cache: everything that a game reads from its files, loaded once and then immutable.
// Assets live outside the simulation, which names them by id. Their data never moves, and lasts
// until the cache is destroyed.
//
// A file that is edited becomes a new asset, in a new edition of the cache. The old editions stay,
// so that a game which is rewound sees its files as they were.
#pragma once

#include <stdint.h>

#include "engine/core/files.h"
#include "engine/core/value.h"

typedef struct assets assets;

// 0 is none. Ids depend on the order of loading, so a game must never see one.
typedef uint32_t asset_id;

typedef enum asset_kind {
    ASSET_TEXT,     // file_data
    ASSET_JSON,     // value
    ASSET_DOCUMENT, // value; an editor's file, in JSON or XML
    ASSET_IMAGE,    // image
    ASSET_SOUND,    // sound_file
    ASSET_FONT,     // font_file
    ASSET_SHEET,    // sheet
    ASSET_TILESET,  // tileset
    ASSET_LEVEL,    // level_map
    ASSET_PREFAB,   // blueprint; stored by the scene loader
    ASSET_KIND_COUNT,
} asset_kind;

enum { IMAGE_MAX_SIDE = 16384 };
#define TILE_DEFAULT_FRICTION 0.6

// After an image's path, this and "rrggbb" make that colour clear.
#define ASSET_CLEAR_MARK "#clear="
// After a map's path, this and a number name an animated tile as a sheet.
#define ASSET_TILE_MARK "#tile="

// The built-in font's picture, white on clear. Every cache starts with it.
enum { ASSET_FONT_IMAGE = 1 };

typedef struct image {
    int width, height;
    const color *pixels; // Row by row from the top, with no padding.
} image;

// Decodes an image file, allocating its pixels in `memory`. A fault's place is filled in later.
typedef bool image_decoder(file_data file, arena *memory, image *out, diag *err);

// See font_file.h.
typedef struct font_rasterizer font_rasterizer;

// A file as an editor has it, which may not be on the disk at all.
typedef struct unsaved_file {
    const char *path;
    file_data data;
} unsaved_file;

typedef struct assets_desc {
    const char *root;             // The game's folder.
    image_decoder *decode_image;  // Without it, no image loads.
    bool unconfined;              // Whether paths may lead out of the root. No game is played so.
    const font_rasterizer *fonts; // Without it, no font loads.
    const unsaved_file *unsaved;  // These are copied, and read in place of the disk's.
    int unsaved_count;
    const struct pack *packed; // If there is one, no folder is read. It must outlive the cache.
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
bool assets_exists(assets *cache, const char *path);

// Reads a file and caches nothing. A fault has no place.
bool assets_read_file(const assets *cache, const char *path, arena *memory, file_data *out,
                      diag *err);
// The paths of all its files, sorted, in `space`.
const char **assets_list(const assets *cache, scratch *space, int *count);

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

// A hash of the file that it was read from; 0 for one that is made from other assets.
uint64_t assets_file_hash(const assets *cache, asset_id id);
// The same for a file as it is now; 0 if it cannot be read.
uint64_t assets_hash_on_disk(const assets *cache, const char *path);

// A file that the cache has read or tried to, as it was the first time.
typedef struct asset_file {
    const char *path;
    file_stamp stamp;
} asset_file;

// The list only grows, and may move when it does.
const asset_file *assets_files(const assets *cache, int *count);
bool assets_were_tried(const assets *cache, const char *path);
// Whether the file differs from the newest edition's, or that has none of it.
bool assets_is_outdated(const assets *cache, const char *path);

// The newest. Editions count from 0.
int assets_edition(const assets *cache);
// Chooses the edition in which paths are looked up, and returns the one chosen before.
int assets_view(assets *cache, int edition);
// Whether the edition in view has this very asset.
bool assets_is_current(const assets *cache, asset_id id);
// Whether a file that an older edition had read has changed by the one in view.
bool assets_changed_since(const assets *cache, const char *path, int edition);
// Starts and views an edition in which these files are read anew. If it fails, call assets_revert.
bool assets_revise(assets *cache, const char *const *paths, int count, diag *err);
// Forgets the newest edition, and views the one before.
void assets_revert(assets *cache);

// What was understood, and could not be done as it asks.
typedef struct asset_note {
    source_pos at;
    const char *text;
    bool is_fault;
} asset_note;

// The list only grows, holds nothing twice, and may move when it does.
const asset_note *assets_notes(const assets *cache, int *count);
// From now on, loaders note a fault and go on where they can, so that one pass finds all.
void assets_become_tolerant(assets *cache);

// For loaders.

// The cache is busy while it reads or changes, and must not then be interrupted. Setting it returns
// what it was.
bool assets_set_busy(assets *cache, bool busy);
bool assets_is_busy(const assets *cache);

void assets_warn(assets *cache, source_pos at, const char *format, ...) PRINTF_LIKE(3);
// Whether a loader may go on after this fault, which is then noted.
bool assets_tolerate(assets *cache, const diag *fault);
// As value_expect_keys, but a tolerant cache notes every key that is wrong.
bool assets_expect_keys(assets *cache, const value *item, const char *what, const char *const *keys,
                        diag *err);
bool assets_are_tolerant(const assets *cache);
bool assets_are_confined(const assets *cache);
const char *assets_root(const assets *cache);
file_tree assets_tree(const assets *cache);
// NULL for a folder.
const struct pack *assets_pack(const assets *cache);
arena *assets_memory(const assets *cache);
// Never rewound: what is allocated here lasts as long as the cache.
scratch *assets_space(assets *cache);
// 0 unless it is cached.
asset_id assets_find(const assets *cache, asset_kind kind, const char *path);
// Caches `data` under a copy of `path`.
asset_id assets_store(assets *cache, asset_kind kind, const char *path, const void *data);
