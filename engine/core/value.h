// A tree of plain data that remembers where each part was written. JSON files and Lua tables both
// become values, so one loader serves both.
#pragma once

#include <stdint.h>

#include "engine/core/diag.h"
#include "engine/core/geometry.h"
#include "engine/core/scratch.h"

enum { VALUE_MAX_DEPTH = 100 };

typedef enum value_kind {
    VALUE_NULL,
    VALUE_BOOL,
    VALUE_NUMBER,
    VALUE_TEXT,
    VALUE_LIST,
    VALUE_OBJECT,
    VALUE_ENTITY, // From a script: an entity's handle.
    VALUE_OPAQUE, // From a script: something that only the script host can read.
} value_kind;

// What an opaque value is, for messages. It is the top byte of its handle.
typedef enum opaque_kind {
    OPAQUE_TABLE,
    OPAQUE_FUNCTION,
    OPAQUE_COROUTINE,
    OPAQUE_HANDLE
} opaque_kind;
enum { OPAQUE_KIND_SHIFT = 56 };

typedef struct value value;
typedef struct member member;

struct value {
    value_kind kind;
    int count; // Of items or members.
    source_pos at;
    union {
        bool flag;
        double number;
        const char *text;
        value *items;
        member *members;
        uint64_t handle;
    };
};

struct member {
    const char *key;
    source_pos at; // Of the key.
    value value;
};

#define VALUE_OF_NULL ((value){ .kind = VALUE_NULL })
#define VALUE_OF_BOOL(x) ((value){ .kind = VALUE_BOOL, .flag = (x) })
#define VALUE_OF_NUMBER(x) ((value){ .kind = VALUE_NUMBER, .number = (x) })
#define VALUE_OF_TEXT(x) ((value){ .kind = VALUE_TEXT, .text = (x) })
#define VALUE_OF_ENTITY(x) ((value){ .kind = VALUE_ENTITY, .handle = (x) })

// A list of `count` nulls.
value value_list(scratch *space, int count);
// An empty object with room for `capacity` calls of value_put, which borrows its key.
value value_object(scratch *space, int capacity);
void value_put(value *object, const char *key, value item);
// [x, y, width, height]
value value_of_rect(scratch *space, rect box);

// An item of a list, or the value of a member of an object.
static inline const value *value_part(const value *item, int index)
{
    return item->kind == VALUE_LIST ? &item->items[index] : &item->members[index].value;
}

// NULL when `object` is NULL, is no object, or lacks the key.
const value *value_get(const value *object, const char *key);
// "a number", "a list" and so on, for messages.
const char *value_kind_name(value_kind kind);
bool value_equal(const value *a, const value *b);
// As value_equal, but either may be NULL.
static inline bool value_is_same(const value *a, const value *b)
{
    return a == b || (a && b && value_equal(a, b));
}
uint64_t value_hash(uint64_t hash, const value *item);

// A deep copy in one block, for value_free.
value *value_copy(arena *memory, const value *item);
void value_free(arena *memory, const value *copy);
value value_copy_to(scratch *space, const value *item);

// Each reader checks one value. `what` names it in the message: "view.width must be a number, got
// the string "12"". On failure `out` is unchanged.
bool value_mismatch(const value *item, const char *what, const char *wanted, diag *err);
bool value_read_bool(const value *item, const char *what, bool *out, diag *err);
bool value_read_number(const value *item, const char *what, double min, double max, double *out,
                       diag *err);
bool value_read_int(const value *item, const char *what, int min, int max, int *out, diag *err);
// Radians, or text such as "90deg".
bool value_read_angle(const value *item, const char *what, double *out, diag *err);
// `out` borrows from the value.
bool value_read_text(const value *item, const char *what, const char **out, diag *err);
bool value_read_color(const value *item, const char *what, color *out, diag *err);
// `names` ends with NULL; `out` is the index of the one given.
bool value_read_enum(const value *item, const char *what, const char *const *names, int *out,
                     diag *err);
// A list of exactly `count` finite numbers. `shape` shows it in the message, as in "[x, y]".
bool value_read_numbers(const value *item, const char *what, const char *shape, int count,
                        double *out, diag *err);
// An empty Lua table is both, so each of these accepts an empty one of the other kind.
bool value_expect_list(const value *item, const char *what, diag *err);
bool value_expect_object(const value *item, const char *what, diag *err);
// Expects an object whose keys are all in `keys`, which ends with NULL.
bool value_expect_keys(const value *item, const char *what, const char *const *keys, diag *err);

// The member that `object` must have, or NULL with a fault that says so.
const value *value_require(const value *object, const char *what, const char *key, diag *err);

// These read a member that may be absent, as may `object`; then `out` keeps its default.
bool value_option_number(const value *object, const char *key, double min, double max, double *out,
                         diag *err);
bool value_option_int(const value *object, const char *key, int min, int max, int *out, diag *err);
bool value_option_bool(const value *object, const char *key, bool *out, diag *err);
bool value_option_text(const value *object, const char *key, const char **out, diag *err);
bool value_option_color(const value *object, const char *key, color *out, diag *err);
bool value_option_enum(const value *object, const char *key, const char *const *names, int *out,
                       diag *err);
