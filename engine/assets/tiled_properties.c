#include "engine/assets/tiled.h"

#include <string.h>

// A few classes that hold each other could otherwise make a vast value.
enum { DEEPEST_CLASS = 32, CLASS_MEMBER_LIMIT = 4000000 };

void tiled_find_classes(tiled_reader *r, const char *map_path)
{
    importer *im = r->im;
    char path[FILE_PATH_SIZE];
    r->class_budget = CLASS_MEMBER_LIMIT;
    if (file_find_above(assets_tree(im->cache), map_path, ".tiled-project", path)) {
        const value *project = import_document(im, path, NOWHERE);
        r->classes = import_list(im, project, "propertyTypes");
        if (import_text(im, project, "objectTypesFile", NULL)) {
            assets_warn(im->cache, value_get(project, "objectTypesFile")->at,
                        "an object types file is not read: open the project in Tiled 1.9 or later, "
                        "which turns it into classes");
        }
    }
}

const char *tiled_class_of(tiled_reader *r, const value *source)
{
    return import_text(r->im, source, "class", import_text(r->im, source, "type", NULL));
}

static const value *find_named(const value *list, const char *name)
{
    for (int i = 0; name && list && i < list->count; i++) {
        if (import_is(&list->items[i], "name", name)) {
            return &list->items[i];
        }
    }
    return NULL;
}

value tiled_merge(tiled_reader *r, value base, const value *over)
{
    if (base.count == 0 || over->count == 0) {
        return base.count ? base : *over;
    }
    value merged = value_object(r->im->space, base.count + over->count);
    memcpy(merged.members, base.members, sizeof(member) * (size_t)base.count);
    merged.count = base.count;
    for (const member *entry = over->members; entry < over->members + over->count; entry++) {
        int same = 0;
        while (same < base.count && strcmp(base.members[same].key, entry->key) != 0) {
            same++;
        }
        merged.members[same < base.count ? same : merged.count++] = *entry;
    }
    return merged;
}

static value read_list(tiled_reader *r, const value *list, int depth);
static value read_typed(tiled_reader *r, const value *declared, const value *given, int depth);

static value defaults_of(tiled_reader *r, const value *class, int depth)
{
    return read_list(r, import_list(r->im, class, "members"), depth);
}

// In JSON its members have no types, but for those that the project gives.
static value read_class(tiled_reader *r, const value *declared, const value *given, int depth)
{
    importer *im = r->im;
    const char *name =
        import_text(im, declared, "propertytype", import_text(im, declared, "propertyType", NULL));
    const value *class = find_named(r->classes, name);
    value own = read_list(r, import_list(im, declared, "properties"), depth);
    if (given && given->kind == VALUE_OBJECT) {
        own = value_object(im->space, given->count);
        for (const member *entry = given->members; entry < given->members + given->count; entry++) {
            const value *known = find_named(import_list(im, class, "members"), entry->key);
            value_put(&own, entry->key,
                      known ? read_typed(r, known, &entry->value, depth) : entry->value);
        }
    }
    return tiled_merge(r, defaults_of(r, class, depth), &own);
}

static value read_plain(tiled_reader *r, const char *type, const value *given)
{
    importer *im = r->im;
    value holder = { VALUE_OBJECT, 1, .members = &(member){ "value", given->at, *given } };
    if (strcmp(type, "int") == 0 || strcmp(type, "float") == 0) {
        return VALUE_OF_NUMBER(import_as_number(im, given, "this property", 0));
    }
    if (strcmp(type, "bool") == 0) {
        return VALUE_OF_BOOL(import_flag(im, &holder, "value", false));
    }
    if (strcmp(type, "object") == 0) {
        int id = import_int(im, &holder, "value", 0, 0, INT32_MAX);
        return id ? import_reference(im, import_format(im, "%d", id)) : VALUE_OF_NULL;
    }
    bool is_color = strcmp(type, "color") == 0;
    if (!is_color && strcmp(type, "file") != 0) {
        return *given;
    }
    const char *text = import_text(im, &holder, "value", NULL);
    char path[FILE_PATH_SIZE];
    if (text && is_color) {
        return import_color_value(im, import_color(im, given, COLOR_WHITE));
    }
    // One that leaves the game is refused by whatever tries to load it.
    return text && file_path_follow(given->at.file, text, path)
               ? VALUE_OF_TEXT(import_format(im, "%s", path))
               : VALUE_OF_NULL;
}

static value read_typed(tiled_reader *r, const value *declared, const value *given, int depth)
{
    importer *im = r->im;
    const char *type = import_text(im, declared, "type", "string");
    value result = strcmp(type, "string") == 0 ? VALUE_OF_TEXT("") : VALUE_OF_NULL;
    if (++depth > DEEPEST_CLASS || --r->class_budget < 0) {
        import_fail(im, declared->at,
                    "these properties hold each other, or go past the limit of %d deep and %d "
                    "million in all",
                    DEEPEST_CLASS, CLASS_MEMBER_LIMIT / 1000000);
    } else if (strcmp(type, "class") == 0) {
        result = read_class(r, declared, given, depth);
    } else if (strcmp(type, "list") == 0) {
        result = value_list(im->space, given && given->kind == VALUE_LIST ? given->count : 0);
        for (int i = 0; given && i < result.count; i++) {
            result.items[i] =
                read_typed(r, &given->items[i], import_get(&given->items[i], "value"), depth);
        }
    } else if (given) {
        result = read_plain(r, type, given);
    }
    result.at = given ? given->at : declared->at;
    return result;
}

static value read_list(tiled_reader *r, const value *list, int depth)
{
    value all = value_object(r->im->space, list->count);
    for (const value *one = list->items; one < list->items + list->count && !r->im->failed; one++) {
        value_put(&all, import_text(r->im, one, "name", ""),
                  read_typed(r, one, import_get(one, "value"), depth));
    }
    return all;
}

value tiled_class_defaults(tiled_reader *r, const char *class)
{
    return defaults_of(r, find_named(r->classes, class), 0);
}

value tiled_add_properties(tiled_reader *r, value base, const value *source)
{
    const value *given = import_get(source, "properties");
    if (!given || given->kind != VALUE_OBJECT) {
        value own = read_list(r, import_list(r->im, source, "properties"), 0);
        return tiled_merge(r, base, &own);
    }
    // Before 1.2, the types stood beside the values.
    value own = value_object(r->im->space, given->count);
    for (const member *entry = given->members; entry < given->members + given->count; entry++) {
        value item = read_plain(
            r, import_text(r->im, import_get(source, "propertytypes"), entry->key, "string"),
            &entry->value);
        item.at = entry->value.at;
        value_put(&own, entry->key, item);
    }
    return tiled_merge(r, base, &own);
}
