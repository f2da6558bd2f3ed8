// The readers of value.h: each checks one value, and says what was wanted in its place.
#include "engine/core/value.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/core/maths.h"

// What has no file came from a script, and goes by Lua's names.
static const char *kind_in_words(const value *item)
{
    static const char *const opaque[] = {
        [OPAQUE_TABLE] = "a table that is neither a list nor named fields",
        [OPAQUE_FUNCTION] = "a function",
        [OPAQUE_COROUTINE] = "a coroutine",
        [OPAQUE_HANDLE] = "a component, task or voice",
    };
    return item->kind == VALUE_OPAQUE   ? opaque[item->handle >> OPAQUE_KIND_SHIFT]
           : item->at.file              ? value_kind_name(item->kind)
           : item->kind == VALUE_NULL   ? "nil"
           : item->kind == VALUE_OBJECT ? "a table"
                                        : value_kind_name(item->kind);
}

bool value_mismatch(const value *item, const char *what, const char *wanted, diag *err)
{
    diag_set(err, item->at, "%s must be %s, got ", what, wanted);
    if (item->kind == VALUE_TEXT) {
        diag_append(err, "the string \"%.60s%s\"", item->text,
                    strlen(item->text) > 60 ? "..." : "");
    } else if (item->kind == VALUE_NUMBER && isnan(item->number)) {
        diag_append(err, "NaN");
    } else if (item->kind == VALUE_NUMBER) {
        diag_append(err, "%.14g", item->number);
    } else if (item->kind == VALUE_BOOL) {
        diag_append(err, "%s", item->flag ? "true" : "false");
    } else if (item->kind == VALUE_LIST) {
        diag_append(err, "a list of %d", item->count);
    } else {
        diag_append(err, "%s", kind_in_words(item));
    }
    return false;
}

bool value_read_bool(const value *item, const char *what, bool *out, diag *err)
{
    if (item->kind != VALUE_BOOL) {
        return value_mismatch(item, what, "true or false", err);
    }
    *out = item->flag;
    return true;
}

bool value_read_number(const value *item, const char *what, double min, double max, double *out,
                       diag *err)
{
    if (item->kind != VALUE_NUMBER) {
        return value_mismatch(item, what, "a number", err);
    }
    if (!isfinite(item->number)) {
        return value_mismatch(item, what, "a finite number", err);
    }
    if (item->number < min || item->number > max) {
        char range[80];
        if (max >= DBL_MAX || (max == INT_MAX && item->number < min)) {
            snprintf(range, sizeof range, "at least %.10g", min);
        } else {
            snprintf(range, sizeof range, "from %.10g to %.10g", min, max);
        }
        return value_mismatch(item, what, range, err);
    }
    *out = item->number;
    return true;
}

bool value_read_int(const value *item, const char *what, int min, int max, int *out, diag *err)
{
    double number = 0;
    if (item->kind != VALUE_NUMBER || item->number != floor(item->number)) {
        return value_mismatch(item, what, "a whole number", err);
    }
    if (!value_read_number(item, what, min, max, &number, err)) {
        return false;
    }
    *out = (int)number;
    return true;
}

bool value_read_angle(const value *item, const char *what, double *out, diag *err)
{
    if (item->kind == VALUE_NUMBER) {
        return value_read_number(item, what, -DBL_MAX, DBL_MAX, out, err);
    }
    if (item->kind == VALUE_TEXT) {
        char *unit;
        double degrees = strtod(item->text, &unit);
        if (unit != item->text && strcmp(unit, "deg") == 0 && isfinite(degrees)) {
            *out = degrees / 180 * MATHS_PI;
            return true;
        }
    }
    return value_mismatch(item, what, "radians, or degrees such as \"90deg\"", err);
}

bool value_read_text(const value *item, const char *what, const char **out, diag *err)
{
    if (item->kind != VALUE_TEXT) {
        return value_mismatch(item, what, "a string", err);
    }
    *out = item->text;
    return true;
}

bool value_read_color(const value *item, const char *what, color *out, diag *err)
{
    return (item->kind == VALUE_TEXT && color_parse(item->text, out)) ||
           value_mismatch(item, what, "a colour: \"#rgb\", \"#rrggbb\" or \"#rrggbbaa\"", err);
}

static int index_in(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++) {
        if (strcmp(names[i], name) == 0) {
            return i;
        }
    }
    return -1;
}

static bool suggest_from(diag *err, const char *wrong, const char *const *names)
{
    suggestion search = { .wrong = wrong };
    suggestion_offer_all(&search, names);
    return diag_suggest(err, &search);
}

bool value_read_enum(const value *item, const char *what, const char *const *names, int *out,
                     diag *err)
{
    if (item->kind != VALUE_TEXT) {
        value_mismatch(item, what, "a string", err);
        return suggest_from(err, "", names);
    }
    int index = index_in(names, item->text);
    if (index < 0) {
        diag_set(err, item->at, "%s cannot be '%s'", what, item->text);
        return suggest_from(err, item->text, names);
    }
    *out = index;
    return true;
}

bool value_read_numbers(const value *item, const char *what, const char *shape, int count,
                        double *out, diag *err)
{
    if (item->kind != VALUE_LIST || item->count != count) {
        return value_mismatch(item, what, shape, err);
    }
    for (int i = 0; i < count; i++) {
        const value *part = &item->items[i];
        if (part->kind != VALUE_NUMBER || !isfinite(part->number)) {
            char label[160];
            snprintf(label, sizeof label, "each part of %s", what);
            return value_mismatch(part, label, "a finite number", err);
        }
    }
    for (int i = 0; i < count; i++) {
        out[i] = item->items[i].number;
    }
    return true;
}

bool value_expect_list(const value *item, const char *what, diag *err)
{
    return item->kind == VALUE_LIST || (item->kind == VALUE_OBJECT && item->count == 0) ||
           value_mismatch(item, what, "a list", err);
}

bool value_expect_object(const value *item, const char *what, diag *err)
{
    return item->kind == VALUE_OBJECT || (item->kind == VALUE_LIST && item->count == 0) ||
           value_mismatch(item, what, item->at.file ? "an object" : "a table of named fields", err);
}

bool value_expect_keys(const value *item, const char *what, const char *const *keys, diag *err)
{
    if (!value_expect_object(item, what, err)) {
        return false;
    }
    for (int i = 0; i < item->count; i++) {
        const member *entry = &item->members[i];
        if (index_in(keys, entry->key) < 0) {
            diag_set(err, entry->at, "%s has no key '%s'", what, entry->key);
            return suggest_from(err, entry->key, keys);
        }
    }
    return true;
}

const value *value_require(const value *object, const char *what, const char *key, diag *err)
{
    const value *item = value_get(object, key);
    if (!item) {
        diag_set(err, object->at, "%s needs the key '%s'", what, key);
    }
    return item;
}

bool value_option_number(const value *object, const char *key, double min, double max, double *out,
                         diag *err)
{
    const value *item = value_get(object, key);
    return !item || value_read_number(item, key, min, max, out, err);
}

bool value_option_int(const value *object, const char *key, int min, int max, int *out, diag *err)
{
    const value *item = value_get(object, key);
    return !item || value_read_int(item, key, min, max, out, err);
}

bool value_option_bool(const value *object, const char *key, bool *out, diag *err)
{
    const value *item = value_get(object, key);
    return !item || value_read_bool(item, key, out, err);
}

bool value_option_text(const value *object, const char *key, const char **out, diag *err)
{
    const value *item = value_get(object, key);
    return !item || value_read_text(item, key, out, err);
}

bool value_option_color(const value *object, const char *key, color *out, diag *err)
{
    const value *item = value_get(object, key);
    return !item || value_read_color(item, key, out, err);
}

bool value_option_enum(const value *object, const char *key, const char *const *names, int *out,
                       diag *err)
{
    const value *item = value_get(object, key);
    return !item || value_read_enum(item, key, names, out, err);
}
