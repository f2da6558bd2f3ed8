#include "engine/assets/assets_internal.h"

#include <assert.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "engine/assets/aseprite.h"
#include "engine/assets/font.h"
#include "engine/assets/font_file.h"
#include "engine/assets/pack.h"
#include "engine/assets/sheet.h"
#include "engine/assets/sound_file.h"
#include "engine/assets/tiled.h"
#include "engine/assets/tileset.h"
#include "engine/core/hash.h"
#include "engine/core/json.h"
#include "engine/core/sort.h"
#include "engine/core/utf8.h"

// Address space, not memory: pages count only once they are used.
#define ASSET_MEMORY_LIMIT (SIZE_MAX > UINT32_MAX ? (size_t)4096 << 20 : (size_t)1536 << 20)

assets *assets_create(const assets_desc *desc)
{
    arena *memory = arena_create(ASSET_MEMORY_LIMIT);
    if (!memory) {
        return NULL;
    }
    assets *cache = arena_new(memory, assets);
    cache->memory = cache->space.memory = memory;
    cache->root = arena_copy_text(memory, desc->root);
    cache->decode_image = desc->decode_image;
    cache->fonts = desc->fonts;
    cache->packed = desc->packed;
    cache->unconfined = desc->unconfined;
    for (const unsaved_file *file = desc->unsaved;
         file && file < desc->unsaved + desc->unsaved_count; file++) {
        array_push(
            memory, &cache->unsaved,
            (unsaved_file){ arena_copy_text(memory, file->path), file_copy(memory, file->data) });
    }
    image *font = arena_new(memory, image);
    *font = font_build_image(memory);
    assets_store(cache, ASSET_IMAGE, "builtin:font", font);
    return cache;
}

void assets_destroy(assets *cache)
{
    if (!cache) {
        return;
    }
    for (asset_id id = 1; id <= assets_count(cache); id++) {
        if (assets_kind(cache, id) == ASSET_FONT) {
            font_file_close(assets_font(cache, id));
        }
    }
    arena_destroy(cache->memory);
}

static const char *keep_text(assets *cache, const char *text)
{
    return scratch_copy_text(&cache->space, text, strlen(text));
}

static const image *decode_image(assets *cache, file_data file, diag *err)
{
    image *picture = scratch_new(&cache->space, image, 1);
    if (!cache->decode_image) {
        diag_set(err, NOWHERE, "this program reads no images");
        return NULL;
    }
    image_decoder *decoder = aseprite_is_image(file) ? aseprite_decode : cache->decode_image;
    return decoder(file, cache->memory, picture, err) ? picture : NULL;
}

// Notepad calls it "Unicode". Returns whether the file was so.
static bool convert_utf16(assets *cache, file_data *file)
{
    size_t size = utf8_from_utf16(file->bytes, file->size, NULL);
    if (size == SIZE_MAX) {
        return false;
    }
    char *bytes = arena_alloc(cache->memory, size + 1);
    utf8_from_utf16(file->bytes, file->size, bytes);
    file_free(cache->memory, file);
    *file = (file_data){ bytes, size };
    return true;
}

static bool is_xml(file_data file)
{
    return file.bytes[strspn(file.bytes, "\xef\xbb\xbf \t\r\n")] == '<';
}

// NULL on failure. `converted` is as for tiled_parse_xml.
static const void *parse(assets *cache, asset_kind kind, const char *path, file_data file,
                         bool converted, diag *err)
{
    switch (kind) {
    case ASSET_TEXT:
        return memcpy(scratch_new(&cache->space, file_data, 1), &file, sizeof file);
    case ASSET_SOUND: {
        sound_file *sound = scratch_new(&cache->space, sound_file, 1);
        return sound_file_probe(file, sound, err) ? sound : NULL;
    }
    case ASSET_FONT:
        return font_file_open(cache, cache->fonts, file, err);
    case ASSET_IMAGE:
        return decode_image(cache, file, err);
    default:
        return kind == ASSET_DOCUMENT && is_xml(file)
                   ? tiled_parse_xml(file, converted, keep_text(cache, path), &cache->space, err)
                   : json_parse(file.bytes, file.size, keep_text(cache, path), &cache->space, err);
    }
}

// Takes over `file`.
static const void *decode(assets *cache, asset_kind kind, const char *path, file_data file,
                          diag *err)
{
    const char *dot = strrchr(path, '.');
    bool is_source =
        kind == ASSET_JSON || kind == ASSET_DOCUMENT || (dot && strcmp(dot, ".lua") == 0);
    bool converted = is_source && convert_utf16(cache, &file);
    const void *data = parse(cache, kind, path, file, converted, err);
    if (!data && !err->file[0]) {
        diag_set(err, NOWHERE, "cannot load '%s': %s", path, err->message);
    }
    bool borrows_file = kind == ASSET_TEXT || kind == ASSET_SOUND || kind == ASSET_FONT;
    if (!data || !borrows_file) {
        file_free(cache->memory, &file);
    }
    return data;
}

static void list_file(assets *cache, const char *path)
{
    if (!map_get(&cache->files_by_path, path) && file_path_is_valid(path)) {
        asset_file added = { keep_text(cache, path), file_stamp_of(cache->root, path) };
        array_push(cache->memory, &cache->files, added);
        map_put(cache->memory, &cache->files_by_path, added.path, cache);
    }
}

static bool locate(const assets *cache, const char *path, char full[FILE_PATH_SIZE], diag *err)
{
    return cache->unconfined ? file_locate_anywhere(cache->root, path, full, err)
                             : file_locate(cache->root, path, full, err);
}

static const file_data *find_unsaved(const assets *cache, const char *path)
{
    for (int i = 0; i < cache->unsaved.count; i++) {
        if (strcmp(cache->unsaved.items[i].path, path) == 0) {
            return &cache->unsaved.items[i].data;
        }
    }
    return NULL;
}

bool assets_read_file(const assets *cache, const char *path, arena *memory, file_data *out,
                      diag *err)
{
    char full[FILE_PATH_SIZE];
    const file_data *unsaved = find_unsaved(cache, path);
    if (unsaved) {
        *out = file_copy(memory, *unsaved);
        return true;
    }
    return cache->packed
               ? pack_read(cache->packed, path, memory, out, err)
               : locate(cache, path, full, err) && file_read(full, path, memory, out, err);
}

static uint64_t read_and_hash(const assets *cache, const char *path, file_data *file, diag *err)
{
    bool ok = assets_read_file(cache, path, cache->memory, file, err);
    return ok ? hash_bytes(HASH_START, file->bytes, file->size) | 1 : 0;
}

uint64_t assets_hash_on_disk(const assets *cache, const char *path)
{
    file_data file = { 0 };
    diag ignored;
    uint64_t hash = read_and_hash(cache, path, &file, &ignored);
    file_free(cache->memory, &file);
    return hash;
}

static const image *clear_color(assets *cache, const char *path, const char *mark, diag *err)
{
    asset_id id =
        assets_load(cache, ASSET_IMAGE,
                    scratch_copy_text(&cache->space, path, (size_t)(mark - path)), NOWHERE, err);
    if (!id) {
        return NULL;
    }
    unsigned long key = strtoul(mark + strlen(ASSET_CLEAR_MARK), NULL, 16);
    image *copy = scratch_new(&cache->space, image, 1);
    *copy = *assets_image(cache, id);
    color *pixels = scratch_new(&cache->space, color, copy->width * copy->height);
    for (int i = 0; i < copy->width * copy->height; i++) {
        color own = copy->pixels[i];
        pixels[i] = (unsigned long)(own.r << 16 | own.g << 8 | own.b) == key ? (color){ 0 } : own;
    }
    copy->pixels = pixels;
    return copy;
}

static const void *read_asset(assets *cache, asset_kind kind, const char *path, uint64_t *hash,
                              diag *err)
{
    const char *mark = strstr(path, kind == ASSET_IMAGE ? ASSET_CLEAR_MARK : ASSET_TILE_MARK);
    if (mark && kind == ASSET_IMAGE) {
        return clear_color(cache, path, mark, err);
    }
    if (mark && kind == ASSET_SHEET) {
        return sheet_of_tile(cache, scratch_copy_text(&cache->space, path, (size_t)(mark - path)),
                             strtol(mark + strlen(ASSET_TILE_MARK), NULL, 10), err);
    }
    if (kind == ASSET_LEVEL) {
        return level_load(cache, path, err);
    }
    if (kind == ASSET_SHEET || kind == ASSET_TILESET) {
        const value *source = assets_load_json(cache, path, NOWHERE, err);
        if (!source) {
            return NULL;
        }
        return kind == ASSET_SHEET ? (const void *)sheet_parse(cache, source, err)
                                   : (const void *)tileset_parse(cache, source, err);
    }
    file_data file;
    list_file(cache, path);
    *hash = read_and_hash(cache, path, &file, err);
    return *hash ? decode(cache, kind, path, file, err) : NULL;
}

static asset *make_asset(assets *cache, asset_kind kind, const char *path, diag *err)
{
    bool was_busy = assets_set_busy(cache, true);
    uint64_t hash = 0, since = cache->loads;
    const void *data = read_asset(cache, kind, path, &hash, err);
    asset *made = NULL;
    if (data) {
        asset_id id = assets_store(cache, kind, path, data);
        made = cache->by_id.items[id - 1];
        made->file_hash = hash;
        assets_note_ingredients(cache, made, since);
    }
    assets_set_busy(cache, was_busy);
    return made;
}

asset_id assets_load(assets *cache, asset_kind kind, const char *path, source_pos from, diag *err)
{
    assert(kind != ASSET_PREFAB);
    asset *found = assets_find_in(cache, cache->view, kind, path);
    found = found ? found : make_asset(cache, kind, path, err);
    if (!found) {
        diag_locate(err, from);
        return 0;
    }
    found->last_load = ++cache->loads;
    return found->id;
}

asset_id assets_load_value(assets *cache, asset_kind kind, const value *path, const char *what,
                           diag *err)
{
    if (kind == ASSET_TILESET && path->kind == VALUE_OBJECT) {
        bool was_busy = assets_set_busy(cache, true);
        asset_id id = tileset_load_inline(cache, path, err);
        assets_set_busy(cache, was_busy);
        return id;
    }
    if (path->kind != VALUE_TEXT) {
        value_mismatch(path, what, "the path of a file", err);
        return 0;
    }
    return assets_load(cache, kind, path->text, path->at, err);
}

const value *assets_load_json(assets *cache, const char *path, source_pos from, diag *err)
{
    asset_id id = assets_load(cache, ASSET_JSON, path, from, err);
    return id ? assets_get(cache, id, ASSET_JSON) : NULL;
}

bool assets_exists(assets *cache, const char *path)
{
    char full[FILE_PATH_SIZE];
    diag ignored;
    bool was_busy = assets_set_busy(cache, true);
    bool exists = cache->packed
                      ? pack_find(cache->packed, path) != NULL
                      : find_unsaved(cache, path) ||
                            (locate(cache, path, full, &ignored) && !file_is_folder(full));
    assets_set_busy(cache, was_busy);
    return exists;
}

const char **assets_list(const assets *cache, scratch *space, int *count)
{
    if (cache->packed) {
        return pack_list(cache->packed, space, count);
    }
    const char **on_disk = file_list(cache->root, "", "", space, count);
    const char **paths = scratch_new(space, const char *, *count + cache->unsaved.count);
    for (int i = 0; i < *count; i++) {
        paths[i] = on_disk[i];
    }
    for (int i = 0; i < cache->unsaved.count; i++) {
        if (!file_stamp_of(cache->root, cache->unsaved.items[i].path)) {
            paths[(*count)++] = cache->unsaved.items[i].path;
        }
    }
    text_sort(paths, *count);
    return paths;
}

const void *assets_get(const assets *cache, asset_id id, asset_kind kind UNUSED)
{
    assert(assets_kind(cache, id) == kind);
    return cache->by_id.items[id - 1]->data;
}

const char *assets_path(const assets *cache, asset_id id)
{
    return cache->by_id.items[id - 1]->path;
}

asset_kind assets_kind(const assets *cache, asset_id id)
{
    return cache->by_id.items[id - 1]->kind;
}

uint64_t assets_file_hash(const assets *cache, asset_id id)
{
    return cache->by_id.items[id - 1]->file_hash;
}

asset_id assets_count(const assets *cache)
{
    return (asset_id)cache->by_id.count;
}

bool assets_set_busy(assets *cache, bool busy)
{
    return atomic_exchange(&cache->busy, busy);
}

bool assets_is_busy(const assets *cache)
{
    return cache->busy;
}

bool assets_are_confined(const assets *cache)
{
    return !cache->unconfined;
}

file_tree assets_tree(const assets *cache)
{
    return cache->packed ? pack_tree(cache->packed) : file_tree_on_disk(cache->root);
}

const struct pack *assets_pack(const assets *cache)
{
    return cache->packed;
}

const char *assets_root(const assets *cache)
{
    return cache->root;
}

arena *assets_memory(const assets *cache)
{
    return cache->memory;
}

scratch *assets_space(assets *cache)
{
    return &cache->space;
}

asset *assets_find_in(const assets *cache, int edition, asset_kind kind, const char *path)
{
    asset *found = map_get(&cache->by_path[kind], path);
    while (found && (edition < found->from || edition >= found->until)) {
        found = found->older;
    }
    return found;
}

asset_id assets_find(const assets *cache, asset_kind kind, const char *path)
{
    const asset *found = assets_find_in(cache, cache->view, kind, path);
    return found ? found->id : 0;
}

asset_id assets_store(assets *cache, asset_kind kind, const char *path, const void *data)
{
    asset *stored = scratch_new(&cache->space, asset, 1);
    *stored = (asset){ assets_count(cache) + 1,
                       kind,
                       keep_text(cache, path),
                       data,
                       .from = cache->view,
                       .until = cache->view == cache->edition ? INT_MAX : cache->view + 1,
                       .older = map_get(&cache->by_path[kind], path) };
    array_push(cache->memory, &cache->by_id, stored);
    map_put(cache->memory, &cache->by_path[kind], stored->path, stored);
    return stored->id;
}
