// Reading edited files anew, while the old assets stay.
#include "engine/assets/assets_internal.h"

#include <limits.h>

#include "engine/assets/level.h"
#include "engine/assets/tileset.h"

// The kinds from here on are made from other assets, and not from a file.
enum { FIRST_DERIVED_KIND = ASSET_SHEET };

const asset_file *assets_files(const assets *cache, int *count)
{
    *count = cache->files.count;
    return cache->files.items;
}

bool assets_were_tried(const assets *cache, const char *path)
{
    return map_get(&cache->files_by_path, path) != NULL;
}

bool assets_is_outdated(const assets *cache, const char *path)
{
    uint64_t hash = assets_hash_on_disk(cache, path);
    int known = 0, same = 0;
    for (int kind = 0; kind < FIRST_DERIVED_KIND; kind++) {
        const asset *found = assets_find_in(cache, cache->edition, (asset_kind)kind, path);
        known += found != NULL;
        same += found && found->file_hash == hash;
    }
    return known == 0 || same < known;
}

int assets_edition(const assets *cache)
{
    return cache->edition;
}

int assets_view(assets *cache, int edition)
{
    int before = cache->view;
    cache->view = edition;
    return before;
}

bool assets_is_current(const assets *cache, asset_id id)
{
    const asset *one = cache->by_id.items[id - 1];
    return cache->view >= one->from && cache->view < one->until;
}

bool assets_changed_since(const assets *cache, const char *path, int edition)
{
    for (int kind = 0; kind < FIRST_DERIVED_KIND; kind++) {
        const asset *found = assets_find_in(cache, edition, (asset_kind)kind, path);
        if (found && !assets_is_current(cache, found->id)) {
            return true;
        }
    }
    return false;
}

void assets_note_ingredients(assets *cache, asset *made, uint64_t since)
{
    for (int i = 0; cache->loads > since && i < cache->by_id.count; i++) {
        if (cache->by_id.items[i]->last_load > since) {
            array_push(cache->memory, &made->ingredients, cache->by_id.items[i]);
        }
    }
}

static bool lost_an_ingredient(const asset *one)
{
    for (int i = 0; i < one->ingredients.count; i++) {
        if (one->ingredients.items[i]->until != INT_MAX) {
            return true;
        }
    }
    return false;
}

// These are made from values, and not by assets_load, so their ingredients are not known.
static bool is_made_elsewhere(const assets *cache, const asset *one)
{
    return one->kind == ASSET_PREFAB ||
           (one->kind == ASSET_TILESET && assets_tileset(cache, one->id)->inline_source);
}

static void retire(assets *cache, const char *const *paths, int count)
{
    bool data_changed = false;
    for (int i = 0; i < count; i++) {
        for (int kind = 0; kind < FIRST_DERIVED_KIND; kind++) {
            asset *found = assets_find_in(cache, cache->edition, (asset_kind)kind, paths[i]);
            if (found) {
                found->until = cache->edition;
                data_changed |= kind == ASSET_JSON || kind == ASSET_DOCUMENT || kind == ASSET_IMAGE;
            }
        }
    }
    // In the order of ids, an asset's ingredients are judged before it is.
    for (int i = 0; i < cache->by_id.count; i++) {
        asset *one = cache->by_id.items[i];
        if (one->until == INT_MAX &&
            (is_made_elsewhere(cache, one) ? data_changed : lost_an_ingredient(one))) {
            one->until = cache->edition;
        }
    }
}

bool assets_revise(assets *cache, const char *const *paths, int count, diag *err)
{
    cache->view = ++cache->edition;
    retire(cache, paths, count);
    // At once, so that a fault shows now and not when the game next needs the file.
    for (int i = 0, end = cache->by_id.count; i < end; i++) {
        const asset *one = cache->by_id.items[i];
        // A level may have been renamed or deleted, which is a fault only if it is still named.
        bool loadable = !is_made_elsewhere(cache, one) &&
                        !(one->kind == ASSET_LEVEL && level_name_in(one->path));
        if (one->until == cache->edition && loadable &&
            !assets_load(cache, one->kind, one->path, NOWHERE, err)) {
            return false;
        }
    }
    return true;
}

void assets_revert(assets *cache)
{
    for (int i = 0; i < cache->by_id.count; i++) {
        asset *one = cache->by_id.items[i];
        if (one->from == cache->edition) {
            one->from = one->until = -1;
        } else if (one->until == cache->edition) {
            one->until = INT_MAX;
        }
    }
    cache->view = --cache->edition;
}
