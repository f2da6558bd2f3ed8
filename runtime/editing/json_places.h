// Finds where the parts of a JSON text are written, as offsets in bytes. The text must be valid, as
// json_scan has it, and end with a NUL.
#pragma once

#include <stddef.h>

#include "engine/core/diag.h"

// A member of an object, or an element of a list. One whose `end` is 0 is none.
typedef struct json_item {
    size_t start; // Of its key, if it has one.
    size_t value;
    size_t end; // Just past its value.
} json_item;

// Just past the comment that starts at `at`, and before any line end.
size_t json_comment_end(const char *text, size_t at);
// Passes over blanks and comments.
size_t json_skip(const char *text, size_t at);
json_item json_root(const char *text);
// The value that starts at `at`, as if it were an element.
json_item json_value_at(const char *text, size_t at);

// `container` is the offset of a bracket. Any other value has no items.
json_item json_first(const char *text, size_t container);
json_item json_next(const char *text, size_t container, json_item item);
// The one before `item`; or, given none, the last.
json_item json_before(const char *text, size_t container, json_item item);
json_item json_element(const char *text, size_t list, int index);
json_item json_member(const char *text, size_t object, const char *key);
// Whether the string at `at` reads as `wanted`.
bool json_string_is(const char *text, size_t at, const char *wanted);

// NOLINTBEGIN(bugprone-macro-parentheses): `item` is a name to declare.
#define json_each(text, container, item)                         \
    for (json_item item = json_first(text, container); item.end; \
         item = json_next(text, container, item))
// NOLINTEND(bugprone-macro-parentheses)

// From lines and columns, as faults have them, and back. These take any text.
size_t json_offset_of(const char *text, source_pos at);
source_pos json_position_of(const char *text, size_t offset);
