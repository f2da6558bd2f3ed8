// A JSON text that is edited in place. An edit changes only the bytes that it must, and writes in
// the style of those around it, so comments, order, indentation and line ends all survive.
//
// An edit moves whatever follows it, so offsets past it are then stale, except those in `marks`.
// A literal is JSON as text: its lines end with "\n", and are indented as if it began a line.
#pragma once

#include "engine/core/array.h"
#include "engine/core/files.h"
#include "engine/core/value.h"
#include "runtime/editing/json_places.h"

typedef struct json_style {
    const char *line_end;
    char indent[9]; // One level.
    bool padded;    // { "a": 1 } and not {"a": 1}
    bool spaced;    // [1, 2] and not [1,2]
    bool flat;      // It is all on one line.
} json_style;

// Set `memory`, zero the rest, and give it a text.
typedef struct json_text {
    arena *memory;
    char *bytes; // With a NUL after the last.
    size_t size, capacity;
    json_style style;
    uint64_t revision;   // Counts the changes.
    ARRAY(size_t) marks; // Offsets that move with the text that they point at.
} json_text;

// These three take any bytes. The first also learns their style.
void json_text_set(json_text *t, file_data text);
void json_text_splice(json_text *t, size_t at, size_t removed, file_data inserted);
void json_text_free(json_text *t);

static inline file_data json_text_data(const json_text *t)
{
    return (file_data){ t->bytes, t->size };
}

// The text from `start` to `end` as a literal, in `space`.
const char *json_text_cut(const json_text *t, size_t start, size_t end, scratch *space);

// Adds an item after `previous`, or first given none. `key` is NULL in a list. In an empty one, an
// object or a literal of several lines gets a line of its own.
json_item json_insert(json_text *t, size_t container, json_item previous, const char *key,
                      const char *literal);
json_item json_append(json_text *t, size_t container, const char *key, const char *literal);
// Comments around the item stay.
void json_remove(json_text *t, size_t container, json_item item);
void json_replace(json_text *t, json_item item, const char *literal);

// json_values.c

// `item` as a literal in this style, in `space`. It is one line, unless that would be long.
const char *json_format(const value *item, const json_style *style, scratch *space);
// Gives an object's member this value, down to changing only the parts that differ. A new member is
// put where it changes the fewest lines.
void json_put(json_text *t, size_t object, const char *key, const value *item);
// Harmless if there is no such member.
void json_drop(json_text *t, size_t object, const char *key);
// The offset of a member, which is made "{}" or "[]", as `empty` is, unless it is of that kind.
size_t json_open(json_text *t, size_t object, const char *key, const char *empty);
// Drops a member that holds nothing, not even a comment.
void json_drop_if_empty(json_text *t, size_t object, const char *key);
