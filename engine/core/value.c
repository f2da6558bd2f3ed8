#include "engine/core/value.h"

#include "engine/core/hash.h"

value value_list(scratch *space, int count)
{
    return (value){ .kind = VALUE_LIST, .count = count, .items = scratch_new(space, value, count) };
}

value value_object(scratch *space, int capacity)
{
    return (value){ .kind = VALUE_OBJECT, .members = scratch_new(space, member, capacity) };
}

void value_put(value *object, const char *key, value item)
{
    object->members[object->count++] = (member){ .key = key, .at = item.at, .value = item };
}

value value_of_rect(scratch *space, rect box)
{
    const double parts[] = { box.x, box.y, box.width, box.height };
    value list = value_list(space, 4);
    for (int i = 0; i < 4; i++) {
        list.items[i] = VALUE_OF_NUMBER(parts[i]);
    }
    return list;
}

const value *value_get(const value *object, const char *key)
{
    for (int i = 0; object && object->kind == VALUE_OBJECT && i < object->count; i++) {
        if (strcmp(object->members[i].key, key) == 0) {
            return &object->members[i].value;
        }
    }
    return NULL;
}

const char *value_kind_name(value_kind kind)
{
    static const char *const names[] = {
        [VALUE_NULL] = "null",        [VALUE_BOOL] = "a boolean",
        [VALUE_NUMBER] = "a number",  [VALUE_TEXT] = "a string",
        [VALUE_LIST] = "a list",      [VALUE_OBJECT] = "an object",
        [VALUE_ENTITY] = "an entity", [VALUE_OPAQUE] = "something that is not plain data",
    };
    return names[kind];
}

bool value_equal(const value *a, const value *b)
{
    if (a->kind != b->kind || a->count != b->count) {
        return false;
    }
    switch (a->kind) {
    case VALUE_BOOL:
        return a->flag == b->flag;
    case VALUE_NUMBER:
        return a->number == b->number;
    case VALUE_TEXT:
        return strcmp(a->text, b->text) == 0;
    case VALUE_ENTITY:
    case VALUE_OPAQUE:
        return a->handle == b->handle;
    default:
        break;
    }
    for (int i = 0; i < a->count; i++) {
        bool same_key = a->kind == VALUE_LIST || strcmp(a->members[i].key, b->members[i].key) == 0;
        if (!same_key || !value_equal(value_part(a, i), value_part(b, i))) {
            return false;
        }
    }
    return true;
}

uint64_t value_hash(uint64_t hash, const value *item)
{
    hash = hash_integer(hash, (uint64_t)item->count << 8 | item->kind);
    switch (item->kind) {
    case VALUE_BOOL:
        return hash_integer(hash, item->flag);
    case VALUE_NUMBER:
        return hash_number(hash, item->number);
    case VALUE_TEXT:
        return hash_text(hash, item->text);
    case VALUE_ENTITY:
        return hash_integer(hash, item->handle);
    default:
        break;
    }
    for (int i = 0; i < item->count; i++) {
        hash = item->kind == VALUE_OBJECT ? hash_text(hash, item->members[i].key) : hash;
        hash = value_hash(hash, value_part(item, i));
    }
    return hash;
}

static size_t text_size(const char *text)
{
    return (strlen(text) + 8) & ~(size_t)7;
}

// Of all that `item` points to.
static size_t contents_size(const value *item)
{
    size_t size = item->kind == VALUE_TEXT ? text_size(item->text) : 0;
    for (int i = 0; i < item->count; i++) {
        size += item->kind == VALUE_LIST ? sizeof(value)
                                         : sizeof(member) + text_size(item->members[i].key);
        size += contents_size(value_part(item, i));
    }
    return size;
}

static void *place(char **cursor, const void *bytes, size_t size, size_t room)
{
    *cursor += room;
    return size ? memcpy(*cursor - room, bytes, size) : NULL;
}

static const char *place_text(char **cursor, const char *text)
{
    return place(cursor, text, strlen(text) + 1, text_size(text));
}

// Points `item` at copies of its contents.
static void place_contents(char **cursor, value *item)
{
    if (item->kind == VALUE_TEXT) {
        item->text = place_text(cursor, item->text);
    } else if (item->kind == VALUE_LIST) {
        size_t size = sizeof(value) * (size_t)item->count;
        item->items = place(cursor, item->items, size, size);
        for (int i = 0; i < item->count; i++) {
            place_contents(cursor, &item->items[i]);
        }
    } else if (item->kind == VALUE_OBJECT) {
        size_t size = sizeof(member) * (size_t)item->count;
        item->members = place(cursor, item->members, size, size);
        for (int i = 0; i < item->count; i++) {
            item->members[i].key = place_text(cursor, item->members[i].key);
            place_contents(cursor, &item->members[i].value);
        }
    }
}

value *value_copy(arena *memory, const value *item)
{
    value *copy = arena_alloc(memory, sizeof(value) + contents_size(item));
    char *cursor = (char *)(copy + 1);
    *copy = *item;
    place_contents(&cursor, copy);
    return copy;
}

void value_free(arena *memory, const value *copy)
{
    if (copy) {
        arena_free(memory, (value *)copy, sizeof(value) + contents_size(copy));
    }
}

value value_copy_to(scratch *space, const value *item)
{
    value copy = item->kind == VALUE_LIST     ? value_list(space, item->count)
                 : item->kind == VALUE_OBJECT ? value_object(space, item->count)
                                              : *item;
    copy.at = item->at;
    copy.count = item->count;
    if (item->kind == VALUE_TEXT) {
        copy.text = scratch_copy_text(space, item->text, strlen(item->text));
    }
    for (int i = 0; i < item->count; i++) {
        if (item->kind == VALUE_OBJECT) {
            const char *key = item->members[i].key;
            copy.members[i] =
                (member){ scratch_copy_text(space, key, strlen(key)), item->members[i].at };
        }
        *(value *)value_part(&copy, i) = value_copy_to(space, value_part(item, i));
    }
    return copy;
}
