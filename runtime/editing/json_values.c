// Writes values into a JSON text.
#include "runtime/editing/json_text.h"

#include <stdlib.h>
#include <string.h>

#include "engine/core/json.h"

enum { LONGEST_LINE = 100 };

static const value *child_at(const value *item, int index)
{
    return item->kind == VALUE_LIST ? &item->items[index] : &item->members[index].value;
}

// Roughly, and no more than a little past the limit.
static size_t width_of(const value *item)
{
    size_t width = item->kind == VALUE_TEXT ? strlen(item->text) + 4 : 5;
    for (int i = 0; i < item->count && width <= LONGEST_LINE; i++) {
        width += item->kind == VALUE_OBJECT ? strlen(item->members[i].key) + 4 : 0;
        width += width_of(child_at(item, i));
    }
    return width;
}

static void write_line_end(const json_style *style, int depth, FILE *out)
{
    fputc('\n', out);
    for (; depth > 0; depth--) {
        fputs(style->indent, out);
    }
}

static void write_value(const value *item, const json_style *style, int depth, FILE *out);

static void write_container(const value *item, const json_style *style, int depth, FILE *out)
{
    bool keyed = item->kind == VALUE_OBJECT;
    bool of_numbers = !keyed && item->count > 0 && item->items[0].kind == VALUE_NUMBER;
    bool on_lines = !style->flat && !of_numbers && width_of(item) > LONGEST_LINE;
    const char *gap = style->spaced ? " " : "";
    const char *padding = keyed && style->padded && item->count > 0 && !on_lines ? " " : "";
    fprintf(out, "%c%s", keyed ? '{' : '[', padding);
    for (int i = 0; i < item->count; i++) {
        fprintf(out, "%s%s", i ? "," : "", i && !on_lines ? gap : "");
        if (on_lines) {
            write_line_end(style, depth + 1, out);
        }
        if (keyed) {
            json_write_text(item->members[i].key, out);
            fprintf(out, ":%s", gap);
        }
        write_value(child_at(item, i), style, depth + 1, out);
    }
    if (on_lines) {
        write_line_end(style, depth, out);
    }
    fprintf(out, "%s%c", padding, keyed ? '}' : ']');
}

static void write_value(const value *item, const json_style *style, int depth, FILE *out)
{
    if (item->kind == VALUE_LIST || item->kind == VALUE_OBJECT) {
        write_container(item, style, depth, out);
    } else if (item->kind == VALUE_TEXT) {
        json_write_text(item->text, out);
    } else if (item->kind == VALUE_NUMBER) {
        json_write_number(item->number, out);
    } else {
        fputs(item->kind != VALUE_BOOL ? "null" : item->flag ? "true" : "false", out);
    }
}

const char *json_format(const value *item, const json_style *style, scratch *space)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out) {
        abort(); // As an arena does without memory. The work is in the recovery copy.
    }
    write_value(item, style, 0, out);
    fclose(out);
    const char *literal = scratch_copy_text(space, text, size);
    free(text);
    return literal;
}

// However it is spelt.
static bool reads_as(const json_text *t, json_item old, const value *item, scratch *space)
{
    if (item->kind == VALUE_TEXT) {
        return json_string_is(t->bytes, old.value, item->text);
    }
    diag ignored;
    const value *parsed =
        json_parse(t->bytes + old.value, old.end - old.value, "", space, &ignored);
    return parsed && value_equal(parsed, item);
}

static void assign(json_text *t, json_item old, const value *item, scratch *space);

// What is the same at the end stays put, so that rows can be added or taken at either end.
static void assign_list(json_text *t, size_t list, const value *item, scratch *space)
{
    ARRAY(json_item) old = { 0 };
    json_each (t->bytes, list, one) {
        array_push(t->memory, &old, one);
    }
    int wanted = item->count, had = old.count, same_start = 0;
    while (same_start < had && same_start < wanted &&
           reads_as(t, old.items[same_start], &item->items[same_start], space)) {
        same_start++;
    }
    while (had > same_start && wanted > same_start &&
           reads_as(t, old.items[had - 1], &item->items[wanted - 1], space)) {
        had--, wanted--;
    }
    for (; had > same_start && had > wanted; had--) {
        json_remove(t, list, old.items[had - 1]);
    }
    json_item last = had > 0 ? old.items[had - 1] : (json_item){ 0 };
    for (int i = had; i < wanted; i++) {
        last = json_insert(t, list, last, NULL, json_format(&item->items[i], &t->style, space));
    }
    for (int i = had - 1; i >= same_start; i--) {
        assign(t, old.items[i], &item->items[i], space);
    }
    array_free(t->memory, &old);
}

static bool has_key(const json_text *t, json_item old, const value *object)
{
    for (int i = 0; i < object->count; i++) {
        if (json_string_is(t->bytes, old.start, object->members[i].key)) {
            return true;
        }
    }
    return false;
}

static void assign_object(json_text *t, size_t object, const value *item)
{
    for (int i = 0; i < item->count; i++) {
        json_put(t, object, item->members[i].key, &item->members[i].value);
    }
    for (json_item old = json_first(t->bytes, object); old.end;) {
        if (has_key(t, old, item)) {
            old = json_next(t->bytes, object, old);
        } else {
            json_remove(t, object, old);
            old = json_first(t->bytes, object);
        }
    }
}

static void assign(json_text *t, json_item old, const value *item, scratch *space)
{
    bool has_items = json_first(t->bytes, old.value).end != 0;
    if (has_items && item->kind == VALUE_LIST && t->bytes[old.value] == '[') {
        assign_list(t, old.value, item, space);
    } else if (has_items && item->kind == VALUE_OBJECT && t->bytes[old.value] == '{') {
        assign_object(t, old.value, item);
    } else if (!reads_as(t, old, item, space)) {
        json_replace(t, old, json_format(item, &t->style, space));
    }
}

// A line after the last member would change that one's line too, for its comma.
static json_item add_member(json_text *t, size_t object, const char *key, const char *literal)
{
    json_item previous = json_before(t->bytes, object, (json_item){ 0 });
    size_t next = previous.end ? json_skip(t->bytes, previous.end) : 0;
    if (strcmp(key, "name") == 0) {
        previous = (json_item){ 0 };
    } else if (previous.end && t->bytes[next] != ',' &&
               previous.end + strcspn(t->bytes + previous.end, "\r\n}") < next &&
               strcmp(key, "children") != 0) {
        previous = json_before(t->bytes, object, previous);
    }
    return json_insert(t, object, previous, key, literal);
}

void json_put(json_text *t, size_t object, const char *key, const value *item)
{
    scratch space = { t->memory };
    json_item old = json_member(t->bytes, object, key);
    if (old.end) {
        assign(t, old, item, &space);
    } else {
        add_member(t, object, key, json_format(item, &t->style, &space));
    }
    scratch_free(&space);
}

void json_drop(json_text *t, size_t object, const char *key)
{
    json_item old = json_member(t->bytes, object, key);
    if (old.end) {
        json_remove(t, object, old);
    }
}

size_t json_open(json_text *t, size_t object, const char *key, const char *empty)
{
    json_item old = json_member(t->bytes, object, key);
    if (old.end && t->bytes[old.value] != empty[0]) {
        json_replace(t, old, empty);
    }
    return old.end ? old.value : add_member(t, object, key, empty).value;
}

void json_drop_if_empty(json_text *t, size_t object, const char *key)
{
    json_item old = json_member(t->bytes, object, key);
    const char *text = t->bytes + old.value;
    if (old.end && (*text == '{' || *text == '[') &&
        strspn(text + 1, " \t\r\n") == old.end - old.value - 2) {
        json_remove(t, object, old);
    }
}
