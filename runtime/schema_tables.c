#include "runtime/schema_tables.h"

#include <ctype.h>
#include <string.h>

#include "engine/input/controls.h"

enum { MOST_KEYWORDS = 8 };

static value object_of(scratch *space, const char *key, value item)
{
    value object = value_object(space, MOST_KEYWORDS);
    value_put(&object, key, item);
    return object;
}

static value list_of_names(scratch *space, const char *const *names)
{
    int count = 0;
    while (names[count]) {
        count++;
    }
    value list = value_list(space, count);
    for (int i = 0; i < count; i++) {
        list.items[i] = VALUE_OF_TEXT(names[i]);
    }
    return list;
}

static value either(scratch *space, value first, value second)
{
    value choices = value_list(space, 2);
    choices.items[0] = first;
    choices.items[1] = second;
    return object_of(space, "anyOf", choices);
}

static value schema_of_kind(scratch *space, const field *f)
{
    static const char *const defined[] = {
        [FIELD_ANGLE] = "#/$defs/angle",         [FIELD_COLOR] = "#/$defs/color",
        [FIELD_ASSET] = "#/$defs/path_field",    [FIELD_ENTITY] = "#/$defs/entity_field",
        [FIELD_RECT] = "#/$defs/rect_field",     [FIELD_LAYER] = "#/$defs/layer",
        [FIELD_LAYERS] = "#/$defs/layers_field",
    };
    static const char *const text[] = { "string", "number", NULL };
    static const char *const container[] = { "array", "object", NULL };
    switch (f->kind) {
    case FIELD_BOOL:
        return object_of(space, "type", VALUE_OF_TEXT("boolean"));
    case FIELD_INTEGER:
        return object_of(space, "type", VALUE_OF_TEXT("integer"));
    case FIELD_NUMBER:
        return object_of(space, "type", VALUE_OF_TEXT("number"));
    case FIELD_STRING:
        return object_of(space, "type", list_of_names(space, text));
    case FIELD_LIST:
        return object_of(space, "type", list_of_names(space, container));
    case FIELD_ENUM:
        return object_of(space, "enum", list_of_names(space, f->names));
    default:
        break;
    }
    bool in_place = f->kind == FIELD_ASSET && f->asset == ASSET_TILESET;
    return object_of(space, "$ref",
                     VALUE_OF_TEXT(in_place ? "#/$defs/tileset_field" : defined[f->kind]));
}

static value schema_of_field(catalog *known, const component_type *type, const field *f)
{
    value schema = schema_of_kind(&known->space, f);
    value usual = catalog_default(known, type, f);
    bool bounded = f->min != 0 || f->max != 0;
    if (f->doc) {
        value_put(&schema, "description", VALUE_OF_TEXT(f->doc));
    }
    if (bounded || f->flags & FIELD_ABOVE_MIN) {
        value_put(&schema, f->flags & FIELD_ABOVE_MIN ? "exclusiveMinimum" : "minimum",
                  VALUE_OF_NUMBER(f->min));
    }
    if (bounded) {
        value_put(&schema, "maximum", VALUE_OF_NUMBER(f->max));
    }
    if (usual.kind != VALUE_NULL) {
        value_put(&schema, "default", usual);
    }
    return schema;
}

static value schema_of_component(catalog *known, const component_type *type)
{
    scratch *space = &known->space;
    value fields = value_object(space, component_field_count(type));
    for (const field *f = type->fields; f->name; f++) {
        if (!(f->flags & FIELD_READ_ONLY)) {
            value_put(&fields, f->name, schema_of_field(known, type, f));
        }
    }
    value schema = object_of(space, "type", VALUE_OF_TEXT("object"));
    value_put(&schema, "additionalProperties", VALUE_OF_BOOL(false));
    value_put(&schema, "properties", fields);
    if (type != known->types[0]) { // The transform cannot be removed.
        value removable =
            object_of(space, "if", object_of(space, "$ref", VALUE_OF_TEXT("#/$defs/none")));
        value_put(&removable, "else", schema);
        schema = removable;
    }
    value_put(&schema, "description", VALUE_OF_TEXT(catalog_doc(type)));
    return schema;
}

value schema_of_entity(catalog *known, const value *plain)
{
    scratch *space = &known->space;
    const value *own_keys = value_get(plain, "properties");
    int type_count = 0;
    while (known->types[type_count]) {
        type_count++;
    }
    value keys = value_object(space, own_keys->count + type_count);
    for (int i = 0; i < own_keys->count; i++) {
        value_put(&keys, own_keys->members[i].key, own_keys->members[i].value);
    }
    for (int i = 0; i < type_count; i++) {
        value_put(&keys, known->types[i]->name, schema_of_component(known, known->types[i]));
    }
    value schema = object_of(space, "description", *value_get(plain, "description"));
    value_put(&schema, "type", *value_get(plain, "type"));
    value_put(&schema, "additionalProperties",
              known->complete
                  ? VALUE_OF_BOOL(false)
                  : object_of(space, "$ref", VALUE_OF_TEXT("#/$defs/unknown_component")));
    value_put(&schema, "properties", keys);
    return schema;
}

value schema_of_layer(catalog *known)
{
    scratch *space = &known->space;
    return known->complete ? object_of(space, "enum", list_of_names(space, known->layers->names))
                           : object_of(space, "type", VALUE_OF_TEXT("string"));
}

// JSON Schema has no flag to ignore case, so "a+" becomes "[aA]\+". Returns the new end.
static char *append_in_any_case(char *end, const char *name)
{
    for (; *name; name++) {
        if (isalpha((unsigned char)*name)) {
            end += sprintf(end, "[%c%c]", tolower(*name), toupper(*name));
        } else {
            end += sprintf(end, "%s%c", strchr("\\^$.|?*+()[]{}", *name) ? "\\" : "", *name);
        }
    }
    return end;
}

// The list is what an editor offers, and the pattern lets the same names be written in any case.
value schema_of_binding(scratch *space)
{
    int count = 0;
    size_t size = sizeof "^()$";
    for (; binding_spelling(count); count++) {
        size += strlen("[aA]") * strlen(binding_spelling(count)) + 1;
    }
    value names = value_list(space, count);
    char *pattern = scratch_alloc(space, size);
    char *end = pattern;
    for (int i = 0; i < count; i++) {
        names.items[i] = VALUE_OF_TEXT(binding_spelling(i));
        end = append_in_any_case(stpcpy(end, i ? "|" : "^("), binding_spelling(i));
    }
    stpcpy(end, ")$");
    value any_case = object_of(space, "type", VALUE_OF_TEXT("string"));
    value_put(&any_case, "pattern", VALUE_OF_TEXT(pattern));
    return either(space, object_of(space, "enum", names), any_case);
}
