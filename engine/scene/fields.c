#include "engine/scene/fields.h"

#include <limits.h>
#include <string.h>

#include "engine/assets/tileset.h"

// The C type of any field.
typedef union stored {
    bool flag;
    int integer;
    double number;
    color shade;
    char *text;
    uint32_t bits; // An asset or a set of layers.
    entity handle;
    rect box;
    value *list;
} stored;

size_t field_size(field_kind kind)
{
    static const size_t sizes[] = {
        [FIELD_BOOL] = sizeof(bool),     [FIELD_INTEGER] = sizeof(int),
        [FIELD_NUMBER] = sizeof(double), [FIELD_ANGLE] = sizeof(double),
        [FIELD_COLOR] = sizeof(color),   [FIELD_ENUM] = sizeof(int),
        [FIELD_STRING] = sizeof(char *), [FIELD_ASSET] = sizeof(asset_id),
        [FIELD_ENTITY] = sizeof(entity), [FIELD_RECT] = sizeof(rect),
        [FIELD_LAYER] = sizeof(int),     [FIELD_LAYERS] = sizeof(uint32_t),
        [FIELD_LIST] = sizeof(value *),
    };
    return sizes[kind];
}

static value asset_value(const assets *cache, asset_id id)
{
    if (id && assets_kind(cache, id) == ASSET_TILESET && assets_tileset(cache, id)->inline_source) {
        return *assets_tileset(cache, id)->inline_source;
    }
    return id ? VALUE_OF_TEXT(assets_path(cache, id)) : VALUE_OF_NULL;
}

static value rect_value(rect box, scratch *space)
{
    bool none = box.x == 0 && box.y == 0 && box.width == 0 && box.height == 0;
    return none ? VALUE_OF_NULL : value_of_rect(space, box);
}

static value layers_value(const layer_table *layers, uint32_t mask, scratch *space)
{
    value list = value_list(space, __builtin_popcount(mask));
    for (value *item = list.items; mask; mask &= mask - 1) {
        *item++ = VALUE_OF_TEXT(layers->names[__builtin_ctz(mask)]);
    }
    return list;
}

static value color_value(color shade, scratch *space)
{
    char *text = scratch_alloc(space, COLOR_TEXT_SIZE);
    color_format(shade, text);
    return VALUE_OF_TEXT(text);
}

value field_read(world *w, entity e, const field *f, const void *data, scratch *space)
{
    if (f->get) {
        return f->get(w, e, data, space);
    }
    stored own;
    memcpy(&own, (const char *)data + f->offset, field_size(f->kind));
    switch (f->kind) {
    case FIELD_BOOL:
        return VALUE_OF_BOOL(own.flag);
    case FIELD_INTEGER:
        return VALUE_OF_NUMBER(own.integer);
    case FIELD_COLOR:
        return color_value(own.shade, space);
    case FIELD_ENUM:
        return VALUE_OF_TEXT(f->names[own.integer]);
    case FIELD_STRING:
        return VALUE_OF_TEXT(own.text ? own.text : "");
    case FIELD_ASSET:
        return asset_value(w->context->assets, own.bits);
    case FIELD_ENTITY:
        return world_record(w, own.handle) ? VALUE_OF_ENTITY(own.handle) : VALUE_OF_NULL;
    case FIELD_RECT:
        return rect_value(own.box, space);
    case FIELD_LAYER:
        return VALUE_OF_TEXT(w->context->layers->names[own.integer]);
    case FIELD_LAYERS:
        return layers_value(w->context->layers, own.bits, space);
    case FIELD_LIST:
        return own.list ? *own.list : (value){ .kind = VALUE_LIST };
    default:
        return VALUE_OF_NUMBER(own.number);
    }
}

static bool parse_number(const field *f, const value *item, const char *what, stored *out,
                         diag *err)
{
    double min, max;
    value number = *item;
    field_range(f, &min, &max);
    if (f->kind == FIELD_INTEGER) {
        return value_read_int(item, what, (int)max_of(min, -INT_MAX), (int)min_of(max, INT_MAX),
                              &out->integer, err);
    }
    if (f->kind == FIELD_ANGLE) {
        number.kind = VALUE_NUMBER;
        if (!value_read_angle(item, what, &number.number, err)) {
            return false;
        }
    }
    if (f->flags & FIELD_ABOVE_MIN && number.kind == VALUE_NUMBER && number.number < min) {
        char wanted[48];
        snprintf(wanted, sizeof wanted, "above %g", f->min);
        return value_mismatch(item, what, wanted, err);
    }
    return value_read_number(&number, what, min, max, &out->number, err);
}

static bool parse_text(arena *memory, const value *item, const char *what, char **out, diag *err)
{
    char digits[32];
    const char *text = digits;
    if (item->kind == VALUE_NUMBER && isfinite(item->number)) {
        snprintf(digits, sizeof digits, "%.14g", item->number + 0.0);
    } else if (!value_read_text(item, what, &text, err)) {
        return false;
    }
    *out = arena_copy_text(memory, text);
    return true;
}

static bool parse_rect(const value *item, const char *what, rect *out, diag *err)
{
    double parts[4];
    if (!value_read_numbers(item, what, "[x, y, width, height]", 4, parts, err)) {
        return false;
    }
    *out = (rect){ parts[0], parts[1], parts[2], parts[3] };
    if (out->width < 0 || out->height < 0) {
        return diag_fail(err, item->at, "%s cannot have a negative width or height", what);
    }
    return max_of(max_of(fabs(out->x), fabs(out->y)), max_of(out->width, out->height)) <= 1e12 ||
           diag_fail(err, item->at, "%s goes past the limit of 1e12 pixels", what);
}

static bool is_plain(const value *item)
{
    for (int i = 0; i < item->count; i++) {
        if (!is_plain(item->kind == VALUE_LIST ? &item->items[i] : &item->members[i].value)) {
            return false;
        }
    }
    return item->kind != VALUE_OPAQUE;
}

static bool parse_list(arena *memory, const value *item, const char *what, value **out, diag *err)
{
    if (item->kind != VALUE_LIST && item->kind != VALUE_OBJECT) {
        return value_mismatch(item, what, "a list or an object", err);
    }
    if (!is_plain(item)) {
        return diag_fail(err, item->at, "%s can hold only plain data and entities", what);
    }
    *out = value_copy(memory, item);
    return true;
}

static bool parse(world *w, const field *f, const value *item, const char *what, stored *out,
                  diag *err)
{
    bool none = item->kind == VALUE_NULL || (item->kind == VALUE_BOOL && !item->flag);
    switch (f->kind) {
    case FIELD_BOOL:
        return value_read_bool(item, what, &out->flag, err);
    case FIELD_COLOR:
        return value_read_color(item, what, &out->shade, err);
    case FIELD_ENUM:
        return value_read_enum(item, what, f->names, &out->integer, err);
    case FIELD_STRING:
        return parse_text(w->memory, item, what, &out->text, err);
    case FIELD_ASSET:
        out->bits = none ? 0 : assets_load_value(w->context->assets, f->asset, item, what, err);
        return none || out->bits;
    case FIELD_ENTITY:
        out->handle = item->kind == VALUE_ENTITY ? item->handle : ENTITY_NONE;
        return none || out->handle || value_mismatch(item, what, "an entity", err);
    case FIELD_RECT:
        return none || parse_rect(item, what, &out->box, err);
    case FIELD_LAYER:
        return layers_read_one(w->context->layers, item, what, &out->integer, err);
    case FIELD_LAYERS:
        return layers_read_mask(w->context->layers, item, what, &out->bits, err);
    case FIELD_LIST:
        return parse_list(w->memory, item, what, &out->list, err);
    default:
        return parse_number(f, item, what, out, err);
    }
}

static void replace(world *w, const field *f, char *data, const stored *parsed)
{
    if (f->kind == FIELD_STRING) {
        arena_free_text(w->memory, *(char **)(data + f->offset));
    } else if (f->kind == FIELD_LIST) {
        value_free(w->memory, *(value **)(data + f->offset));
    }
    memcpy(data + f->offset, parsed, field_size(f->kind));
}

bool field_check_writable(const component_type *type, const field *f, source_pos at, diag *err)
{
    return !(f->flags & FIELD_READ_ONLY) ||
           diag_fail(err, at, "%s.%s is read-only", type->name, f->name);
}

bool field_initialize(world *w, entity e, const component_type *type, const field *f,
                      const value *item, diag *err)
{
    void *data = world_get(w, e, type);
    if (f->set) {
        return f->set(w, e, data, item, err);
    }
    stored parsed = { .box = { 0 } };
    if (parse(w, f, item, "", &parsed, err)) {
        replace(w, f, data, &parsed);
        if (f->flags & FIELD_TRACKED) {
            *(uint32_t *)((char *)data + type->given) |= 1U << (f - type->fields);
        }
        return true;
    }
    // Naming the field costs more than parsing it, so that waits for a failure.
    char what[160];
    snprintf(what, sizeof what, "%s.%s", type->name, f->name);
    parse(w, f, item, what, &parsed, err);
    return false;
}

bool field_write(world *w, entity e, const component_type *type, const field *f, const value *item,
                 diag *err)
{
    if (f->flags & FIELD_LOAD_ONLY) {
        return diag_fail(err, item->at, "%s.%s can be given only when the %s is added", type->name,
                         f->name, type->name);
    }
    if (!field_check_writable(type, f, item->at, err) ||
        !field_initialize(w, e, type, f, item, err)) {
        return false;
    }
    if (type->changed) {
        type->changed(w, e, world_get(w, e, type), f);
    }
    return true;
}
