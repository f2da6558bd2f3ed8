#include "engine/core/json.h"

#include <cJSON.h>
#include <string.h>

#include "engine/core/json_scan.h"
#include "engine/core/map.h"

typedef struct converter {
    const char *file;
    const json_mark *next_mark;
    scratch *space;
    diag *err;
    bool loose;
    const char *next, *end; // Of the text, which is strict JSON by now.
} converter;

static source_pos take_position(converter *c)
{
    const json_mark *mark = c->next_mark++;
    return (source_pos){ c->file, mark->line, mark->col };
}

static const char *keep_text(converter *c, const char *text)
{
    return scratch_copy_text(c->space, text, strlen(text));
}

static bool check_keys_differ(converter *c, const value *object)
{
    map seen = { 0 };
    bool ok = true;
    for (int i = 0; ok && i < object->count; i++) {
        member *entry = &object->members[i];
        const member *first = map_get(&seen, entry->key);
        ok = !first || diag_fail(c->err, entry->at, "the key '%s' is repeated (first on line %d)",
                                 entry->key, first->at.line);
        map_put(c->space->memory, &seen, entry->key, entry);
    }
    map_free(c->space->memory, &seen);
    return ok;
}

static bool convert(converter *c, const cJSON *node, value *out);

static bool convert_children(converter *c, const cJSON *node, value *out)
{
    bool keyed = cJSON_IsObject(node);
    int count = cJSON_GetArraySize(node);
    *out = keyed ? value_object(c->space, count) : value_list(c->space, count);
    out->count = count;
    int i = 0;
    for (const cJSON *child = node->child; child; child = child->next, i++) {
        if (keyed) {
            out->members[i].key = keep_text(c, child->string);
            out->members[i].at = take_position(c);
        }
        if (!convert(c, child, keyed ? &out->members[i].value : &out->items[i])) {
            return false;
        }
    }
    return !keyed || c->loose || check_keys_differ(c, out);
}

static bool convert(converter *c, const cJSON *node, value *out)
{
    source_pos at = take_position(c);
    bool ok = true;
    if (cJSON_IsBool(node)) {
        *out = VALUE_OF_BOOL(cJSON_IsTrue(node));
    } else if (cJSON_IsNumber(node)) {
        *out = VALUE_OF_NUMBER(node->valuedouble);
    } else if (cJSON_IsString(node)) {
        *out = VALUE_OF_TEXT(keep_text(c, node->valuestring));
    } else if (!cJSON_IsNull(node)) {
        ok = convert_children(c, node, out);
    }
    out->at = at;
    return ok;
}

static void drop_schema(value *root)
{
    for (int i = 0; root->kind == VALUE_OBJECT && i < root->count; i++) {
        if (strcmp(root->members[i].key, "$schema") == 0) {
            size_t later = (size_t)(--root->count - i);
            memmove(&root->members[i], &root->members[i + 1], sizeof(member) * later);
        }
    }
}

static void delete_tree(void *tree)
{
    cJSON_Delete(tree);
}

static bool parse_whole(converter *c, value *out)
{
    cJSON *tree = cJSON_ParseWithLengthOpts(c->next, (size_t)(c->end - c->next), &c->next, false);
    if (!tree) {
        return diag_fail(c->err, (source_pos){ c->file },
                         "this file needs more memory than the system's limit allows");
    }
    arena_hold(c->space->memory, delete_tree, tree);
    bool ok = convert(c, tree, out);
    arena_let_go(c->space->memory);
    return ok;
}

static void skip_punctuation(converter *c)
{
    c->next += strspn(c->next, " \t\r\n") + 1;
}

// A tree of cJSON's takes forty times the room of a list of digits, so it is given a very long list
// or object one part at a time.
static bool parse(converter *c, value *out)
{
    int count = c->next_mark->parts;
    if (count == 0) {
        return parse_whole(c, out);
    }
    skip_punctuation(c);
    bool keyed = c->next[-1] == '{';
    *out = keyed ? value_object(c->space, count) : value_list(c->space, count);
    out->count = count;
    out->at = take_position(c);
    for (int i = 0; i < count; i++) {
        if (keyed) {
            value key = VALUE_OF_NULL;
            if (!parse_whole(c, &key)) {
                return false;
            }
            out->members[i] = (member){ key.text, key.at };
            skip_punctuation(c);
        }
        if (!parse(c, keyed ? &out->members[i].value : &out->items[i])) {
            return false;
        }
        skip_punctuation(c);
    }
    return !keyed || c->loose || check_keys_differ(c, out);
}

const value *json_parse(const char *text, size_t size, const char *file, scratch *space, diag *err)
{
    char *strict = memcpy(arena_alloc(space->memory, size + 1), text, size);
    value *root = scratch_new(space, value, 1);
    json_marks marks = { 0 };
    bool ok = json_scan(strict, size, file, space->memory, &marks, err) &&
              parse(&(converter){ file, marks.items, space, err, json_is_loose(strict), strict,
                                  strict + size + 1 },
                    root);
    if (ok) {
        drop_schema(root);
    }
    array_free(space->memory, &marks);
    arena_free(space->memory, strict, size + 1);
    return ok ? root : NULL;
}
