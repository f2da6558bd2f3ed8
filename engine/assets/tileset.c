#include "engine/assets/tileset.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

#include "engine/core/array.h"
#include "engine/core/hash.h"
#include "engine/core/utf8.h"

enum { DEFAULT_TILE_SIZE = 16, TILE_LIMIT = 4096, LONGEST_CHAIN = 100 };

// A tileset's own JSON, and then that of each one it extends.
typedef struct chain {
    const value *sources[LONGEST_CHAIN];
    int count;
} chain;

typedef struct reader {
    assets *cache;
    scratch *space;
    const tileset *set;
    int last_picture;
    diag *err;
} reader;

int tileset_find(const tileset *set, const char *symbol, size_t length)
{
    if (length == 1 && *symbol == ' ') {
        return 0;
    }
    for (int i = 0; i < set->tile_count && length < sizeof set->tiles->symbol; i++) {
        const char *own = set->tiles[i].symbol;
        if (own[0] == symbol[0] && own[length] == '\0' && memcmp(own, symbol, length) == 0) {
            return i;
        }
    }
    return -1;
}

bool tileset_no_such_tile(const tileset *set, const char *symbol, size_t length, source_pos at,
                          diag *err)
{
    diag_set(err, at, "the tileset has no tile '%.*s' (it has", (int)length, symbol);
    for (int i = 0; i < set->tile_count && i < 100; i++) {
        diag_append(err, " %s", set->tiles[i].symbol);
    }
    diag_append(err, ")");
    return false;
}

// One picture, or a list to choose from.
static bool read_variants(reader *r, const value *item, const char *what, tile_variants *out)
{
    bool listed = item->kind == VALUE_LIST && item->count > 0;
    out->count = listed ? item->count : 1;
    int *pictures = scratch_new(r->space, int, out->count);
    out->pictures = pictures;
    for (int i = 0; i < out->count; i++) {
        const value *one = listed ? &item->items[i] : item;
        if (!value_read_int(one, what, 0, r->last_picture, &pictures[i], r->err)) {
            return false;
        }
    }
    return true;
}

static bool read_look_list(reader *r, const value *list, const char *what, tile *out)
{
    tile_variants *looks = scratch_new(r->space, tile_variants, list->count);
    for (int i = 0; i < list->count; i++) {
        if (!read_variants(r, &list->items[i], what, &looks[i])) {
            return false;
        }
    }
    // Only now, since the editor draws a tile whose fault was tolerated.
    out->looks = looks;
    out->look_count = list->count;
    return true;
}

// A count stands for that many pictures in a row, from `index`.
static bool read_autotile(reader *r, const value *source, const value *autotile, tile *out)
{
    double count = autotile->kind == VALUE_NUMBER ? autotile->number : autotile->count;
    if (autotile->kind == VALUE_OBJECT || (count != 4 && count != 16 && count != 47)) {
        return value_mismatch(autotile, "autotile", "4, 16, 47 or a list of that many pictures",
                              r->err);
    }
    value list = value_list(r->space, (int)count);
    int first = 0;
    if (!value_option_int(source, "index", 0, r->last_picture, &first, r->err)) {
        return false;
    }
    for (int i = 0; i < list.count; i++) {
        value counted = { .kind = VALUE_NUMBER, .at = autotile->at, .number = first + i };
        list.items[i] = autotile->kind == VALUE_LIST ? autotile->items[i] : counted;
    }
    const value *interior = value_get(source, "interior");
    if (interior) {
        list.items[list.count == 4 ? 2 : list.count - 1] = *interior;
    }
    return read_look_list(r, &list, "each picture of an autotile", out);
}

static bool read_joins(reader *r, const value *source, tile *out)
{
    const char *symbols = "";
    if (!value_option_text(source, "joins", &symbols, r->err)) {
        return false;
    }
    bool *joins = scratch_new(r->space, bool, r->set->tile_count);
    joins[out - r->set->tiles] = true;
    out->joins = joins;
    for (size_t length = 0; *symbols; symbols += length) {
        uint32_t codepoint;
        length = (size_t)utf8_decode(symbols, &codepoint);
        int other = tileset_find(r->set, symbols, length);
        if (other < 0) {
            source_pos at = value_get(source, "joins")->at;
            return tileset_no_such_tile(r->set, symbols, length, at, r->err);
        }
        joins[other] = true;
    }
    return true;
}

static bool read_looks(reader *r, const value *source, tile *out)
{
    const value *index = value_get(source, "index");
    const value *autotile = value_get(source, "autotile");
    const value *frames = value_get(source, "frames");
    if (frames && (index || autotile)) {
        return diag_fail(r->err, frames->at, "a tile with 'frames' has no 'index' or 'autotile'");
    }
    if (frames) {
        out->fps = 8;
        if (frames->kind != VALUE_LIST || frames->count == 0) {
            return value_mismatch(frames, "frames", "a list of at least one picture", r->err);
        }
        return value_option_number(source, "fps", 0.001, 1000, &out->fps, r->err) &&
               read_look_list(r, frames, "a frame", out);
    }
    if (autotile) {
        return read_joins(r, source, out) && read_autotile(r, source, autotile, out);
    }
    value alone = { .kind = VALUE_LIST, .count = 1, .items = (value *)index };
    return !index || read_look_list(r, &alone, "index", out);
}

static bool read_slope(reader *r, const value *item, tile *out)
{
    out->collision = TILE_SLOPE;
    if (item->count != 2) {
        return value_mismatch(item, "a slope", "[left height, right height]", r->err);
    }
    return value_read_number(item->items, "a slope's height", 0, 1, &out->left_height, r->err) &&
           value_read_number(item->items + 1, "a slope's height", 0, 1, &out->right_height, r->err);
}

static bool read_collision(reader *r, const value *item, tile *out)
{
    static const char *const names[] = { "none", "solid", "one_way", "trigger", NULL };
    static const tile_collision kinds[] = { TILE_PASSABLE, TILE_SOLID, TILE_ONE_WAY, TILE_TRIGGER };
    int index = 0;
    if (item && item->kind == VALUE_LIST) {
        return read_slope(r, item, out);
    }
    bool ok = !item || value_read_enum(item, "collision", names, &index, r->err);
    out->collision = kinds[index];
    return ok;
}

static bool read_box(reader *r, const value *item, tile *out)
{
    double size = r->set->tile_size;
    double box[4] = { 0, 0, size, size };
    if (item && !value_read_numbers(item, "box", "[x, y, width, height]", 4, box, r->err)) {
        return false;
    }
    if (item && (box[0] < 0 || box[1] < 0 || box[2] <= 0 || box[3] <= 0 || box[0] + box[2] > size ||
                 box[1] + box[3] > size)) {
        return diag_fail(r->err, item->at,
                         "a box must have a size, and lie inside its %g-pixel tile", size);
    }
    if (item && out->collision == TILE_SLOPE) {
        return diag_fail(r->err, item->at, "a slope fills its cell, and has no 'box'");
    }
    out->box = (rect){ box[0], box[1], box[2], box[3] };
    return true;
}

static bool read_tags(reader *r, const value *item, tile *out)
{
    out->tags = (value){ .kind = VALUE_LIST };
    if (!item || !value_expect_list(item, "tags", r->err)) {
        return !item;
    }
    for (int i = 0; i < item->count; i++) {
        const char *tag;
        if (!value_read_text(&item->items[i], "a tag", &tag, r->err)) {
            return false;
        }
    }
    out->tags.items = item->items;
    out->tags.count = item->count;
    return true;
}

// Such a key would have no effect, which is never what was meant.
static bool check_companion(reader *r, const value *source, const char *key, const char *needed)
{
    const value *item = value_get(source, key);
    return !item || value_get(source, needed) ||
           diag_fail(r->err, item->at, "'%s' is only for a tile with '%s'", key, needed);
}

static bool read_tile(reader *r, const value *source, tile *out)
{
    static const char *const keys[] = {
        "index",    "autotile",    "interior",      "joins", "frames", "fps",    "collision", "box",
        "friction", "restitution", "surface_speed", "tags",  "cost",   "prefab", NULL
    };
    if (value_get(source, "prefab")) {
        out->spawn = *source; // It is an entity, which the scene loader checks.
        return true;
    }
    out->friction = TILE_DEFAULT_FRICTION;
    return assets_expect_keys(r->cache, source, "a tile", keys, r->err) &&
           check_companion(r, source, "interior", "autotile") &&
           check_companion(r, source, "joins", "autotile") &&
           check_companion(r, source, "fps", "frames") && read_looks(r, source, out) &&
           read_collision(r, value_get(source, "collision"), out) &&
           read_box(r, value_get(source, "box"), out) &&
           read_tags(r, value_get(source, "tags"), out) &&
           value_option_number(source, "friction", 0, 1000, &out->friction, r->err) &&
           value_option_number(source, "cost", 1, TILE_MOST_COST, &out->cost, r->err) &&
           value_option_number(source, "surface_speed", -1e6, 1e6, &out->surface_speed, r->err) &&
           value_option_number(source, "restitution", 0, 1, &out->restitution, r->err);
}

static bool follow_chain(assets *cache, const value *source, chain *out, diag *err)
{
    static const char *const keys[] = { "image", "tile_size", "tiles", "extends", NULL };
    for (out->count = 0; source;) {
        const value *tiles = value_get(source, "tiles");
        const char *path = NULL;
        if (!assets_expect_keys(cache, source, "a tileset", keys, err) ||
            (tiles && !value_expect_object(tiles, "tiles", err)) ||
            !value_option_text(source, "extends", &path, err)) {
            return false;
        }
        out->sources[out->count++] = source;
        if (!path) {
            return true;
        }
        source_pos at = value_get(source, "extends")->at;
        if (out->count == LONGEST_CHAIN) {
            return diag_fail(err, at, "'%s' extends itself, or goes past the limit of %d tilesets",
                             path, LONGEST_CHAIN);
        }
        source = assets_load_json(cache, path, at, err);
    }
    return false;
}

static const value *inherited(const chain *family, const char *key)
{
    const value *found = NULL;
    for (int i = 0; i < family->count && !found; i++) {
        found = value_get(family->sources[i], key);
    }
    return found;
}

static bool check_symbol(const member *entry, diag *err)
{
    uint32_t codepoint;
    if (!entry->key[0] || entry->key[utf8_decode(entry->key, &codepoint)]) {
        return diag_fail(err, entry->at, "a tile's name must be one character, got '%s'",
                         entry->key);
    }
    return (codepoint != '.' && codepoint != ' ') ||
           diag_fail(err, entry->at, "'%s' always stands for an empty cell", entry->key);
}

// Names the tiles, so that they can refer to each other, and finds the source of each.
static bool list_tiles(const chain *family, tileset *set, tile *tiles, const value **sources,
                       diag *err)
{
    tiles[set->tile_count++] = (tile){ .symbol = ".", .tags.kind = VALUE_LIST };
    for (int i = 0; i < family->count; i++) {
        const value *own = value_get(family->sources[i], "tiles");
        for (int j = 0; own && j < own->count; j++) {
            const member *entry = &own->members[j];
            if (!check_symbol(entry, err)) {
                return false;
            }
            if (tileset_find(set, entry->key, strlen(entry->key)) >= 0) {
                continue;
            }
            if (set->tile_count == TILE_LIMIT) {
                return diag_fail(err, entry->at, "more tiles than the limit of %d", TILE_LIMIT);
            }
            sources[set->tile_count] = &entry->value;
            memcpy(tiles[set->tile_count++].symbol, entry->key, strlen(entry->key));
        }
    }
    return true;
}

static bool read_image(assets *cache, const chain *family, tileset *set, reader *r)
{
    const value *size = inherited(family, "tile_size");
    const value *path = inherited(family, "image");
    if (size && !value_read_int(size, "tile_size", 1, IMAGE_MAX_SIDE, &set->tile_size, r->err)) {
        return false;
    }
    if (!path || path->kind == VALUE_NULL) {
        return true;
    }
    set->image = assets_load_value(cache, ASSET_IMAGE, path, "image", r->err);
    if (!set->image) {
        return false;
    }
    const image *picture = assets_image(cache, set->image);
    set->columns = picture->width / set->tile_size;
    r->last_picture = set->columns * (picture->height / set->tile_size) - 1;
    return r->last_picture >= 0 ||
           diag_fail(r->err, path->at, "this image is %d by %d pixels, too small for a tile of %d",
                     picture->width, picture->height, set->tile_size);
}

const tileset *tileset_parse(assets *cache, const value *source, diag *err)
{
    scratch *space = assets_space(cache);
    tileset *set = scratch_new(space, tileset, 1);
    reader r = { cache, space, set, INT_MAX / 2, err };
    chain family;
    set->tile_size = DEFAULT_TILE_SIZE;
    if (!follow_chain(cache, source, &family, err) || !read_image(cache, &family, set, &r)) {
        return NULL;
    }
    int room = 1;
    for (int i = 0; i < family.count; i++) {
        const value *own = value_get(family.sources[i], "tiles");
        room += own ? own->count : 0;
    }
    room = room < TILE_LIMIT ? room : TILE_LIMIT;
    tile *tiles = scratch_new(space, tile, room);
    const value **sources = scratch_new(space, const value *, room);
    set->tiles = tiles;
    bool ok = list_tiles(&family, set, tiles, sources, err);
    for (int i = 1; ok && i < set->tile_count; i++) {
        ok = read_tile(&r, sources[i], &tiles[i]) || assets_tolerate(cache, err);
    }
    return ok ? set : NULL;
}

asset_id tileset_load_inline(assets *cache, const value *source, diag *err)
{
    // Named by its contents, so that spawning the same one again and again costs no memory.
    char name[32];
    snprintf(name, sizeof name, "inline:%016" PRIx64, value_hash(HASH_START, source));
    asset_id id = assets_find(cache, ASSET_TILESET, name);
    if (id && value_equal(assets_tileset(cache, id)->inline_source, source)) {
        return id;
    }
    const value *copy = value_copy(assets_memory(cache), source);
    tileset *set = (tileset *)tileset_parse(cache, copy, err);
    if (!set) {
        value_free(assets_memory(cache), copy);
        return 0;
    }
    set->inline_source = copy;
    return assets_store(cache, ASSET_TILESET, name, set);
}
