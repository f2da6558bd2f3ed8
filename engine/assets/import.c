#include "engine/assets/import.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void import_fail(importer *im, source_pos at, const char *format, ...)
{
    char message[sizeof im->err->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    im->failed = im->failed || !diag_fail(im->err, at, "%s", message);
}

bool import_check(importer *im, bool ok)
{
    im->failed |= !ok;
    return ok;
}

static void mismatch(importer *im, const value *item, const char *what, const char *wanted)
{
    im->failed = im->failed || !value_mismatch(item, what, wanted, im->err);
}

const value *import_get(const value *object, const char *key)
{
    const value *item = value_get(object, key);
    return item && item->kind != VALUE_NULL ? item : NULL;
}

bool import_is(const value *object, const char *key, const char *text)
{
    const value *item = value_get(object, key);
    return item && item->kind == VALUE_TEXT && strcmp(item->text, text) == 0;
}

double import_as_number(importer *im, const value *item, const char *what, double usual)
{
    if (!item || item->kind == VALUE_NUMBER) {
        return item ? item->number : usual;
    }
    char *end = NULL;
    double number = item->kind == VALUE_TEXT ? strtod(item->text, &end) : 0;
    if (!end || end == item->text || *end || !isfinite(number)) {
        mismatch(im, item, what, "a number");
        return usual;
    }
    return number;
}

static double within(importer *im, const value *item, const char *key, double usual, double min,
                     double max)
{
    value number = VALUE_OF_NUMBER(import_as_number(im, item, key, usual));
    number.at = item ? item->at : NOWHERE;
    if (item && !im->failed) {
        import_check(im, value_read_number(&number, key, min, max, &usual, im->err));
    }
    return usual;
}

double import_number(importer *im, const value *object, const char *key, double usual)
{
    return within(im, import_get(object, key), key, usual, -IMPORT_REACH, IMPORT_REACH);
}

int import_int(importer *im, const value *object, const char *key, int usual, int min, int max)
{
    const value *item = import_get(object, key);
    double number = within(im, item, key, usual, min, max);
    if (item && number != floor(number)) {
        mismatch(im, item, key, "a whole number");
    }
    return (int)number;
}

int import_size(importer *im, const value *object, const char *key, int min, int max)
{
    if (!import_get(object, key)) {
        import_fail(im, object->at, "this lacks '%s'", key);
    }
    return import_int(im, object, key, min, min, max);
}

bool import_flag(importer *im, const value *object, const char *key, bool usual)
{
    const value *item = import_get(object, key);
    if (!item || item->kind == VALUE_BOOL) {
        return item ? item->flag : usual;
    }
    if (item->kind == VALUE_NUMBER) {
        return item->number != 0;
    }
    bool yes = import_is(object, key, "1") || import_is(object, key, "true");
    if (!yes && !import_is(object, key, "0") && !import_is(object, key, "false")) {
        mismatch(im, item, key, "true or false");
    }
    return yes;
}

const char *import_text(importer *im, const value *object, const char *key, const char *usual)
{
    const value *item = import_get(object, key);
    if (item && item->kind != VALUE_TEXT) {
        mismatch(im, item, key, "a string");
    }
    return item && item->kind == VALUE_TEXT && item->text[0] ? item->text : usual;
}

int import_choice(importer *im, const value *object, const char *key, const char *const *names)
{
    int index = 0;
    if (import_text(im, object, key, NULL) && !im->failed) {
        import_check(im, value_option_enum(object, key, names, &index, im->err));
    }
    return index;
}

color import_color(importer *im, const value *item, color usual)
{
    if (!item || (item->kind == VALUE_TEXT && !item->text[0])) {
        return usual;
    }
    const char *digits = item->kind == VALUE_TEXT ? item->text + (item->text[0] == '#') : "";
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if ((count != 6 && count != 8) || digits[count]) {
        mismatch(im, item, "a colour", "\"#rrggbb\" or \"#aarrggbb\"");
        return usual;
    }
    unsigned long bits = strtoul(digits, NULL, 16);
    return (color){ (uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits,
                    (uint8_t)(count == 8 ? bits >> 24 : 255) };
}

vec2 import_point(importer *im, const value *object, const char *x, const char *y, double usual)
{
    double first = import_number(im, object, x, usual);
    return (vec2){ first, import_number(im, object, y, usual) };
}

vec2 import_pair(importer *im, const value *object, const char *key, double usual)
{
    const value *list = import_list(im, object, key);
    double first = within(im, list->count > 0 ? &list->items[0] : NULL, key, usual, -IMPORT_REACH,
                          IMPORT_REACH);
    return (vec2){ first, within(im, list->count > 1 ? &list->items[1] : NULL, key, usual,
                                 -IMPORT_REACH, IMPORT_REACH) };
}

rect import_rect(importer *im, const value *object)
{
    vec2 corner = import_point(im, object, "x", "y", 0),
         size = import_point(im, object, "w", "h", 0);
    return (rect){ corner.x, corner.y, size.x, size.y };
}

const value *import_list(importer *im, const value *object, const char *key)
{
    static const value nothing;
    static const value empty = { .kind = VALUE_LIST, .items = (value *)&nothing };
    const value *item = import_get(object, key);
    if (item && item->kind != VALUE_LIST) {
        mismatch(im, item, key, "a list");
    }
    return item && item->kind == VALUE_LIST && item->count > 0 ? item : &empty;
}

const char *import_path(importer *im, const char *from, const char *written, source_pos at)
{
    char joined[FILE_PATH_SIZE];
    if (!file_path_follow(from, written, joined)) {
        import_fail(im, at, "this path is too long");
    } else if (file_path_leaves(joined) && assets_are_confined(im->cache)) {
        import_fail(
            im, at,
            "'%s' is outside the game's folder: move the file in, and point the editor at it",
            written);
    }
    return im->failed ? NULL : import_format(im, "%s", joined);
}

const value *import_document(importer *im, const char *path, source_pos from)
{
    asset_id id = im->failed ? 0 : assets_load(im->cache, ASSET_DOCUMENT, path, from, im->err);
    return import_check(im, id) ? assets_get(im->cache, id, ASSET_DOCUMENT) : NULL;
}

asset_id import_image(importer *im, const char *path, source_pos from)
{
    asset_id id = im->failed ? 0 : assets_load(im->cache, ASSET_IMAGE, path, from, im->err);
    import_check(im, id);
    return id;
}

const char *import_format(importer *im, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = scratch_alloc(im->space, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void *import_keep(importer *im, const void *items, int count, size_t size)
{
    return count > 0
               ? memcpy(scratch_alloc(im->space, size * (size_t)count), items, size * (size_t)count)
               : NULL;
}

value import_color_value(importer *im, color shade)
{
    char *text = scratch_alloc(im->space, COLOR_TEXT_SIZE);
    color_format(shade, text);
    return VALUE_OF_TEXT(text);
}

value import_reference(importer *im, const char *id)
{
    value target = value_object(im->space, 1), reference = value_object(im->space, 1);
    value_put(&target, "object", VALUE_OF_TEXT(id));
    value_put(&reference, "$entity", target);
    return reference;
}

level_item *import_add_item(importer *im, level_item_kind kind, int parent, const char *id,
                            source_pos at)
{
    level_item *item = array_add(assets_memory(im->cache), &im->items);
    *item = (level_item){ kind,
                          at,
                          id,
                          .tags.kind = VALUE_LIST,
                          .properties.kind = VALUE_OBJECT,
                          .parent = parent,
                          .scale = 1,
                          .alpha = 1,
                          .visible = true,
                          .tint = COLOR_WHITE,
                          .parallax = { 1, 1 } };
    if (parent >= 0) {
        item->tint = im->items.items[parent].tint;
        item->parallax = im->items.items[parent].parallax;
        item->blend = im->items.items[parent].blend;
    }
    return item;
}

uint32_t *import_add_cells(importer *im, level_grid *grid, source_pos at)
{
    im->cells += (double)grid->width * grid->height;
    if (im->cells > LEVEL_CELL_LIMIT) {
        import_fail(im, at,
                    "with this layer of %d by %d, the map is past the limit of %d million cells",
                    grid->width, grid->height, LEVEL_CELL_LIMIT / 1000000);
    }
    uint32_t *cells =
        im->failed ? NULL : scratch_new(im->space, uint32_t, grid->width * grid->height + 1);
    grid->cells = cells;
    return cells;
}

void import_add_level(importer *im, level_map *world, const char *path, const char *name,
                      rect place, source_pos at)
{
    level_item *item = import_add_item(
        im, ITEM_MAP, -1, import_format(im, "%s at %g, %g", name, place.x, place.y), at);
    item->name = name;
    item->path = path;
    item->position = (vec2){ place.x, place.y };
    rect all = im->items.count > 1 ? world->canvas : place;
    vec2 low = { min_of(all.x, place.x), min_of(all.y, place.y) };
    world->canvas = (rect){ low.x, low.y, max_of(all.x + all.width, place.x + place.width) - low.x,
                            max_of(all.y + all.height, place.y + place.height) - low.y };
}
