#include "runtime/file_kinds.h"

#include <string.h>
#include <strings.h>

#include "engine/assets/aseprite.h"
#include "engine/assets/level.h"
#include "engine/scene/blueprint.h"

static bool has_extension(const char *path, const char *const *extensions)
{
    const char *dot = strrchr(path, '.');
    while (dot && *extensions && strcasecmp(dot + 1, *extensions) != 0) {
        extensions++;
    }
    return dot && *extensions;
}

#define HAS_EXTENSION(path, ...) has_extension(path, (const char *const[]){ __VA_ARGS__, NULL })

static bool is_in(const char *path, const char *folder)
{
    const char *found = strstr(path, folder);
    return found && (found == path || found[-1] == '/');
}

// Data may well have a "name" or "tags", so it takes a key that only an entity has.
static bool looks_like_entity(const project *source, const value *root)
{
    world_context context = { .types = source->types };
    int known = 0, telling = 0;
    for (int i = 0; root->kind == VALUE_OBJECT && i < root->count; i++) {
        const member *entry = &root->members[i];
        bool is_component =
            blueprint_find_type(&context, entry->key) >= 0 && entry->value.kind == VALUE_OBJECT;
        bool is_key = false;
        for (const char *const *key = blueprint_keys; *key; key++) {
            is_key |= strcmp(*key, entry->key) == 0;
        }
        known += is_component || is_key;
        telling +=
            is_component || strcmp(entry->key, "prefab") == 0 || strcmp(entry->key, "scripts") == 0;
    }
    return telling > 0 && 2 * known > root->count;
}

static file_kind kind_of_json(const project *source, const char *path, const value *root)
{
    if (level_is_foreign(root)) {
        return level_is_map(root) ? FILE_MAP : FILE_DATA;
    }
    const value *tiles = value_get(root, "tiles"), *clips = value_get(root, "clips");
    if (aseprite_is_sheet(root) || (value_get(root, "frame_width") && value_get(root, "image")) ||
        (clips && clips->kind == VALUE_OBJECT && root->count > 1)) {
        return FILE_SHEET;
    }
    bool has_settings =
        value_get(root, "tile_size") || value_get(root, "extends") || value_get(root, "image");
    bool is_variant = value_get(root, "extends") && value_get(root, "image");
    if (is_variant ||
        (tiles && tiles->kind == VALUE_OBJECT && (has_settings || root->count == 1))) {
        return FILE_TILESET;
    }
    if (is_in(path, "prefabs/") ||
        (!value_get(root, "entities") && looks_like_entity(source, root))) {
        return FILE_PREFAB;
    }
    const value *entities = value_get(root, "entities");
    bool lists_entities = entities && entities->kind == VALUE_LIST && entities->count == 0;
    for (int i = 0;
         entities && entities->kind == VALUE_LIST && i < entities->count && !lists_entities; i++) {
        lists_entities = looks_like_entity(source, &entities->items[i]);
    }
    return is_in(path, "scenes/") || lists_entities ? FILE_SCENE : FILE_DATA;
}

file_kind file_kind_of(const project *source, const char *path)
{
    bool is_json = HAS_EXTENSION(path, "json");
    if (!is_json &&
        !HAS_EXTENSION(path, "tmx", "tmj", "tsx", "tsj", "tx", "tj", "world", "ldtk", "ldtkl")) {
        return HAS_EXTENSION(path, "lua")                                        ? FILE_LUA
               : HAS_EXTENSION(path, "png", "jpg", "jpeg", "gif", "bmp", "webp") ? FILE_IMAGE
               : HAS_EXTENSION(path, "wav", "ogg", "mp3", "flac")                ? FILE_SOUND
                                                                                 : FILE_OTHER;
    }
    diag err;
    asset_kind kind = is_json ? ASSET_JSON : ASSET_DOCUMENT;
    asset_id id = assets_load(source->cache, kind, path, (source_pos){ path }, &err);
    if (!id) {
        assets_tolerate(source->cache, &err);
        return FILE_OTHER;
    }
    if (!is_json) {
        return HAS_EXTENSION(path, "tmx", "tmj", "world", "ldtk") ? FILE_MAP : FILE_DATA;
    }
    return strcmp(path, "game.json") == 0
               ? FILE_OTHER
               : kind_of_json(source, path, assets_get(source->cache, id, kind));
}
