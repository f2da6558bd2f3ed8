// What the importers share. Editors' files are read loosely: unknown keys are skipped, null is
// absent, and a number or a flag may be written as text, as all are in XML.
//
// The first fault sticks. After it every reader gives its default, so a caller checks only where it
// would otherwise do needless work.
#pragma once

#include "engine/assets/level.h"
#include "engine/core/array.h"

// Of any coordinate or size.
#define IMPORT_REACH 1e9

typedef struct importer {
    assets *cache;
    scratch *space; // The cache's.
    diag *err;
    bool failed;
    ARRAY(level_item) items;
    double cells; // In all the layers so far; for a sheet, its frames.
} importer;

void import_fail(importer *im, source_pos at, const char *format, ...) PRINTF_LIKE(3);
// Notes that `im->err` has been filled, unless `ok`. Call nothing that fills it once it has failed.
bool import_check(importer *im, bool ok);

// NULL if it is absent or null.
const value *import_get(const value *object, const char *key);
bool import_is(const value *object, const char *key, const char *text);
double import_as_number(importer *im, const value *item, const char *what, double usual);
double import_number(importer *im, const value *object, const char *key, double usual);
int import_int(importer *im, const value *object, const char *key, int usual, int min, int max);
// As import_int, but it must be there.
int import_size(importer *im, const value *object, const char *key, int min, int max);
bool import_flag(importer *im, const value *object, const char *key, bool usual);
// Empty text is absent too.
const char *import_text(importer *im, const value *object, const char *key, const char *usual);
// The index among `names`, which ends with NULL; 0 if it is absent.
int import_choice(importer *im, const value *object, const char *key, const char *const *names);
// "#rrggbb" or "#aarrggbb", with or without the '#'.
color import_color(importer *im, const value *item, color usual);
// From two keys, or from a list of two.
vec2 import_point(importer *im, const value *object, const char *x, const char *y, double usual);
vec2 import_pair(importer *im, const value *object, const char *key, double usual);
// From "x", "y", "w" and "h".
rect import_rect(importer *im, const value *object);
// Never NULL: an absent one is empty.
const value *import_list(importer *im, const value *object, const char *key);

// NOLINTBEGIN(bugprone-macro-parentheses): `item` is a name that it declares.
#define import_each(item, im, object, key)                                                    \
    for (const value *item##_list = import_list(im, object, key), *item = item##_list->items; \
         item != item##_list->items + item##_list->count && !(im)->failed; item++)
// NOLINTEND(bugprone-macro-parentheses)

// The game's path for one that is written in the file `from`. NULL on failure.
const char *import_path(importer *im, const char *from, const char *written, source_pos at);
// A JSON file, or one of Tiled's XML files in the shape of its JSON twin. NULL on failure.
const value *import_document(importer *im, const char *path, source_pos from);
// 0 on failure.
asset_id import_image(importer *im, const char *path, source_pos from);

const char *import_format(importer *im, const char *format, ...) PRINTF_LIKE(2);
// A copy that lasts as long as the cache.
void *import_keep(importer *im, const void *items, int count, size_t size);
value import_color_value(importer *im, color shade);
value import_reference(importer *im, const char *id);

// A visible item with its parent's tint, parallax and blend. It moves when another is added.
level_item *import_add_item(importer *im, level_item_kind kind, int parent, const char *id,
                            source_pos at);
// Zeroed cells for `grid`. NULL on failure.
uint32_t *import_add_cells(importer *im, level_grid *grid, source_pos at);
// Adds a level to a world, whose canvas grows to hold it.
void import_add_level(importer *im, level_map *world, const char *path, const char *name,
                      rect place, source_pos at);
