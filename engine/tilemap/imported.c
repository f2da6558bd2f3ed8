#include "engine/tilemap/imported.h"

#include <limits.h>
#include <string.h>

#include "engine/core/array.h"
#include "engine/ecs/hierarchy.h"

// What follows the name of `item`, or of a group above it, in a rule: "" or ":value". Else NULL.
static const char *after_layer(const char *rule, const level_map *source, const level_item *item)
{
    if (rule[0] == '*' && (!rule[1] || rule[1] == ':')) {
        return rule + 1;
    }
    for (; item; item = item->parent < 0 ? NULL : &source->items[item->parent]) {
        size_t length = item->name && item->kind != ITEM_OBJECT ? strlen(item->name) : 0;
        if (length > 0 && strncmp(rule, item->name, length) == 0 &&
            (!rule[length] || rule[length] == ':')) {
            return rule + length;
        }
    }
    return NULL;
}

static bool has_tag(const value *tags, const char *name)
{
    for (int i = 0; i < tags->count; i++) {
        if (tags->items[i].kind == VALUE_TEXT && strcmp(tags->items[i].text, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool answers_to(const char *name, const level_item *item, const level_tile *kind, int number)
{
    if (!kind) {
        return (item->class && strcmp(item->class, name) == 0) || has_tag(&item->tags, name);
    }
    char digits[16];
    snprintf(digits, sizeof digits, "%d", number);
    return has_tag(&kind->tags, name) || strcmp(digits, name) == 0;
}

tile_collision imported_collision(const tile_rules *rules, const level_map *source,
                                  const level_item *item, const level_tile *kind, int number)
{
    bool shaped =
        kind ? kind->piece_count > 0 : item->shape == OBJECT_TILE && item->outline_count > 0;
    const value *lists[] = { shaped ? rules->shapes : NULL, rules->solid, rules->one_way,
                             rules->trigger };
    static const tile_collision meanings[] = { TILE_SOLID, TILE_SOLID, TILE_ONE_WAY, TILE_TRIGGER };
    // One that names a value comes before one for a whole layer, and else the later list wins.
    tile_collision general = TILE_PASSABLE, particular = TILE_PASSABLE;
    for (int i = 0; i < COUNT_OF(lists); i++) {
        for (int j = 0; lists[i] && j < lists[i]->count; j++) {
            const char *rest = after_layer(lists[i]->items[j].text, source, item);
            general = rest && !*rest ? meanings[i] : general;
            particular = rest && *rest && answers_to(rest + 1, item, kind, number) ? meanings[i]
                                                                                   : particular;
        }
    }
    return particular != TILE_PASSABLE ? particular : general;
}

// Whether a tile of this layer answers to it. The classes of objects come and go as a map is
// edited.
static bool knows_value(const level_item *item, suggestion *search)
{
    const level_palette *palette = item->grid ? item->grid->palette : NULL;
    for (int number = 1; palette && number < palette->count; number++) {
        const level_tile *kind = palette->tiles[number];
        if (kind && answers_to(search->wrong, item, kind, number)) {
            return true;
        }
        for (int i = 0; kind && i < kind->tags.count; i++) {
            suggestion_offer(search, kind->tags.items[i].text);
        }
    }
    return item->kind == ITEM_OBJECTS;
}

// In a world, one level that has it is enough. One that does not load has a fault of its own.
static bool names_something(assets *cache, asset_id id, const char *rule, suggestion *layers,
                            suggestion *values)
{
    const level_map *source = id ? assets_level(cache, id) : NULL;
    for (int i = 0; source && i < source->item_count; i++) {
        const level_item *item = &source->items[i];
        if (item->kind == ITEM_MAP) {
            diag unused;
            asset_id part = assets_load(cache, ASSET_LEVEL, item->path, NOWHERE, &unused);
            if (names_something(cache, part, rule, layers, values)) {
                return true;
            }
        } else if (item->kind != ITEM_OBJECT) {
            const char *rest = after_layer(rule, source, item);
            values->wrong = rest && *rest ? rest + 1 : values->wrong;
            if (rest && (!*rest || knows_value(item, values))) {
                return true;
            }
            if (item->name) {
                suggestion_offer(layers, item->name);
            }
        }
    }
    return !source;
}

static bool check_rule(assets *cache, asset_id id, const value *rule, diag *err)
{
    char layer[256];
    snprintf(layer, sizeof layer, "%.*s", (int)strcspn(rule->text, ":"), rule->text);
    suggestion layers = { .wrong = layer }, values = { 0 };
    if (names_something(cache, id, rule->text, &layers, &values)) {
        return true;
    }
    if (values.wrong) {
        diag_set(err, rule->at, "no tile of the layer '%s' is a '%s'", layer, values.wrong);
    } else {
        diag_set(err, rule->at, "%s has no layer '%s'", assets_path(cache, id), layer);
    }
    return diag_suggest(err, values.wrong ? &values : &layers);
}

// The maps of a world need not all have the same layers.
static bool is_in_world(const world *w, entity e)
{
    const tilemap *above =
        hierarchy_parent(w, e) ? world_get(w, hierarchy_parent(w, e), &tilemap_type) : NULL;
    const level_map *source =
        above && above->map ? assets_level(w->context->assets, above->map) : NULL;
    return source && source->item_count > 0 && source->items[0].kind == ITEM_MAP;
}

// What in a field names a layer.
typedef enum layer_naming { NAMED_BY_ITEMS, NAMED_BY_KEYS, NOT_NAMED } layer_naming;

typedef struct map_field {
    const char *name;
    const value *given;
    layer_naming naming;
} map_field;

// `strict` is whether each layer that it names must be there.
static bool check_field(assets *cache, asset_id id, const map_field *f, bool strict, diag *err)
{
    const value *given = f->given;
    bool listed = f->naming == NAMED_BY_ITEMS;
    if (!id) {
        return diag_fail(err, given->at,
                         "tilemap.%s is for a 'map'; a tileset says how its own tiles collide",
                         f->name);
    }
    if (!(listed ? value_expect_list : value_expect_object)(given, f->name, err)) {
        return false;
    }
    for (int i = 0; f->naming != NOT_NAMED && i < given->count; i++) {
        value rule = listed ? given->items[i]
                            : (value){ VALUE_TEXT, .at = given->members[i].at,
                                       .text = given->members[i].key };
        if (rule.kind != VALUE_TEXT) {
            return value_mismatch(&rule, f->name, "a list of \"Layer\" or \"Layer:value\"", err);
        }
        if (strict && !check_rule(cache, id, &rule, err) && !assets_tolerate(cache, err)) {
            return false;
        }
    }
    return true;
}

bool imported_check_rules(world *w, entity e, const tilemap *grid, diag *err)
{
    const map_field fields[] = {
        { "shapes", grid->rules.shapes, NAMED_BY_ITEMS },
        { "solid", grid->rules.solid, NAMED_BY_ITEMS },
        { "one_way", grid->rules.one_way, NAMED_BY_ITEMS },
        { "trigger", grid->rules.trigger, NAMED_BY_ITEMS },
        { "prefabs", grid->prefabs, NOT_NAMED },
        { "layers", grid->layers, NAMED_BY_KEYS },
    };
    bool strict = tilemap_is_whole_map(grid) && !is_in_world(w, e);
    for (const map_field *f = fields; f < fields + COUNT_OF(fields); f++) {
        if (f->given && f->given->count > 0 &&
            !check_field(w->context->assets, grid->map, f, strict, err)) {
            return false;
        }
    }
    return true;
}

void imported_free_collisions(arena *memory, tilemap *grid)
{
    if (grid->part && grid->collisions) {
        arena_free(memory, grid->collisions, (size_t)grid->part->grid->palette->count);
        grid->collisions = NULL;
    }
}

void imported_complete(world *w, tilemap *grid)
{
    const level_map *source = assets_level(w->context->assets, grid->map);
    const level_grid *given = grid->part ? grid->part->grid : NULL;
    imported_free_collisions(w->memory, grid);
    if (!given) {
        grid->layout = source->layout;
        grid->first_col = source->first_col;
        grid->first_row = source->first_row;
        grid->width = source->width;
        grid->height = source->height;
    }
    for (int number = 1; given && number < given->palette->count; number++) {
        const level_tile *kind = given->palette->tiles[number];
        tile_collision how =
            kind ? imported_collision(&grid->rules, source, grid->part, kind, number)
                 : TILE_PASSABLE;
        if (how != TILE_PASSABLE) {
            grid->collisions = grid->collisions
                                   ? grid->collisions
                                   : arena_alloc(w->memory, (size_t)given->palette->count);
            grid->collisions[number] = (uint8_t)how;
        }
    }
}

value imported_get_part(world *w UNUSED, entity e UNUSED, const void *data, scratch *space UNUSED)
{
    const tilemap *grid = data;
    return VALUE_OF_TEXT(grid->part ? grid->part->id : "");
}

static void copy_cells(arena *memory, tilemap *grid, const level_grid *given)
{
    grid->layout = given->layout;
    grid->first_col = given->first_col;
    grid->first_row = given->first_row;
    grid->width = given->width;
    grid->height = given->height;
    tilemap_make_cells(memory, grid);
    const uint32_t *cell = given->cells;
    for (int row = grid->first_row; row < grid->first_row + grid->height; row++) {
        for (int col = grid->first_col; col < grid->first_col + grid->width; col++, cell++) {
            if (*cell) {
                tilemap_put(grid, col, row, (int)*cell);
            }
        }
    }
}

bool imported_set_part(world *w, entity e UNUSED, void *data, const value *item, diag *err)
{
    tilemap *grid = data;
    const char *id;
    if (!value_read_text(item, "tilemap.part", &id, err)) {
        return false;
    }
    const level_item *part =
        grid->map && *id ? level_find_item(assets_level(w->context->assets, grid->map), id) : NULL;
    if (!part) {
        return !*id || diag_fail(err, item->at, "the map has no part '%s'", id);
    }
    imported_free_collisions(w->memory, grid);
    tilemap_free_cells(w->memory, grid);
    grid->cells = NULL;
    grid->part = part;
    if (part->grid) {
        copy_cells(w->memory, grid, part->grid);
    }
    return true;
}

// A column, a row and a cell for each, in one flat list.
value imported_get_edits(world *w UNUSED, entity e UNUSED, const void *data, scratch *space)
{
    const tilemap *grid = data;
    int total = grid->part && grid->cells ? grid->width * grid->height : 0, count = 0;
    for (int i = 0; i < total; i++) {
        count += grid->cells[i] != grid->part->grid->cells[i];
    }
    value edits = value_list(space, 3 * count);
    for (int i = 0, written = 0; i < total && written < edits.count; i++) {
        const int parts[] = { grid->first_col + i % grid->width, grid->first_row + i / grid->width,
                              (int)grid->cells[i] };
        for (int j = 0; j < 3 && grid->cells[i] != grid->part->grid->cells[i]; j++) {
            edits.items[written++] = VALUE_OF_NUMBER(parts[j]);
        }
    }
    return edits;
}

// Those that the map no longer has a place or a tile for are passed over.
bool imported_set_edits(world *w UNUSED, entity e UNUSED, void *data, const value *item, diag *err)
{
    tilemap *grid = data;
    bool ok = value_expect_list(item, "tilemap.edits", err);
    for (int i = 0; ok && i + 2 < item->count; i += 3) {
        int parts[3] = { 0 };
        for (int j = 0; ok && j < 3; j++) {
            ok = value_read_int(&item->items[i + j], "each of tilemap.edits", j < 2 ? -INT_MAX : 0,
                                INT_MAX, &parts[j], err);
        }
        if (ok && grid->part && grid->cells && tilemap_holds(grid, parts[0], parts[1]) &&
            (!parts[2] || level_tile_of(grid->part->grid->palette, (uint32_t)parts[2]))) {
            tilemap_put(grid, parts[0], parts[1], parts[2]);
        }
    }
    return ok;
}
