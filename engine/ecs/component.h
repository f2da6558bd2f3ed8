// Field tables. Each component is described once, and loading, Lua access, dumps, the state hash
// and the reference manual all walk that description, so they cannot disagree.
#pragma once

#include <stddef.h>

#include "engine/core/value.h"
#include "engine/ecs/entity.h"

typedef struct world world;
typedef struct field field;

// Each kind with the C type that stores it.
typedef enum field_kind {
    FIELD_BOOL,    // bool
    FIELD_INTEGER, // int
    FIELD_NUMBER,  // double
    FIELD_ANGLE,   // double, in radians
    FIELD_COLOR,   // color
    FIELD_ENUM,    // int: an index into `names`
    FIELD_STRING,  // char *, owned by the component; NULL reads as ""
    FIELD_ASSET,   // asset_id of the kind in `asset`; 0 reads as null
    FIELD_ENTITY,  // entity
    FIELD_RECT,    // rect; all zero reads as null
    FIELD_LAYER,   // int: the index of one collision layer
    FIELD_LAYERS,  // uint32_t: a bit for each collision layer
    FIELD_LIST,    // value *, owned by the component; NULL reads as empty
} field_kind;

enum {
    FIELD_READ_ONLY = 1,    // The engine writes it; files and scripts cannot.
    FIELD_LOAD_ONLY = 2,    // Given when the component is added, and fixed from then on.
    FIELD_ABOVE_MIN = 4,    // `min` itself is out of range.
    FIELD_DERIVED = 8,      // Follows from other state, so the hash skips it.
    FIELD_TRACKED = 16,     // Giving it sets its bit in the component's `given`.
    FIELD_FOR_DUMPS = 32,   // Only a dump would write it, so no editor offers it.
    FIELD_SPECIAL_MIN = 64, // `min` is no amount, but stands for something such as "all".
};

struct field {
    const char *name, *doc;
    field_kind kind;
    unsigned flags;
    size_t offset;
    double min, max;          // Inclusive. Both zero allows any finite number.
    const char *const *names; // Of an enum's choices; ends with NULL.
    int asset;                // An asset_kind.
    // Optional, in place of the member at `offset`. A `set` that fails changes nothing.
    value (*get)(world *w, entity e, const void *data, scratch *space);
    bool (*set)(world *w, entity e, void *data, const value *item, diag *err);
};

// The offset of `member`, which does not compile unless it has the C type that its kind needs.
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses.
#define FIELD_OFFSET(type, member, c_type) \
    _Generic(((type *)0)->member, c_type : offsetof(type, member))
// NOLINTEND(bugprone-macro-parentheses)

// FIELD(NUMBER, light, radius, .max = 64, .doc = "Reach in pixels.")
#define FIELD(field_kind, type, member, ...)                                         \
    {                                                                                \
        .name = #member, .kind = FIELD_##field_kind,                                 \
        .offset = FIELD_OFFSET(type, member, FIELD_C_TYPE_##field_kind), __VA_ARGS__ \
    }

// A field that is only read, through the function get_<name>.
#define FIELD_COMPUTED(field_kind, field_name, about)                             \
    {                                                                             \
        .name = #field_name, .kind = FIELD_##field_kind, .get = get_##field_name, \
        .flags = FIELD_READ_ONLY | FIELD_DERIVED, .doc = (about)                  \
    }

#define WITHIN(limit) .min = -(limit), .max = (limit)
#define POSITIVE(limit) .max = (limit), .flags = FIELD_ABOVE_MIN

// What every component that is drawn has.
#define LOOK_FIELDS(type)                                                                      \
    FIELD(COLOR, type, color, .doc = "Multiplies its colours."),                               \
        FIELD(NUMBER, type, alpha, .max = 1, .doc = "Opacity. Children inherit it."),          \
        FIELD(NUMBER, type, z, WITHIN(1e12), .doc = "Lower draws first. Children add to it."), \
        FIELD(BOOL, type, visible, .doc = "False hides it, and its children.")

#define FIELD_C_TYPE_BOOL bool
#define FIELD_C_TYPE_INTEGER int
#define FIELD_C_TYPE_NUMBER double
#define FIELD_C_TYPE_ANGLE double
#define FIELD_C_TYPE_COLOR color
#define FIELD_C_TYPE_ENUM int
#define FIELD_C_TYPE_STRING char *
#define FIELD_C_TYPE_ASSET uint32_t
#define FIELD_C_TYPE_ENTITY entity
#define FIELD_C_TYPE_RECT rect
#define FIELD_C_TYPE_LAYER int
#define FIELD_C_TYPE_LAYERS uint32_t
#define FIELD_C_TYPE_LIST value *

// Every hook is optional. None may add or remove components or entities.
typedef struct component_type {
    const char *name, *doc;
    size_t size;
    const void *defaults; // NULL means zeroes. Strings and lists in it are copied for each entity.
    size_t given;         // The offset of a uint32_t with a bit for each field, if any is tracked.
    const field *fields;  // Ends at an entry without a name. Files assign them in this order.
    const struct component_type *needs; // Optional: one that is added along with it.
    bool internal; // The engine's own bookkeeping, which files and scripts never see.

    // Checks a new component, once it has all of its first fields. Failure undoes the adding.
    bool (*validate)(world *w, entity e, const void *data, diag *err);
    // Follows each write of a field and, with `written` NULL, the adding.
    void (*changed)(world *w, entity e, void *data, const field *written);
    // Precedes removal. Strings and lists in the field table are freed without it.
    void (*release)(world *w, entity e, void *data);
    // Mixes in state that no field shows.
    uint64_t (*hash)(uint64_t hash, const void *data);
} component_type;

int component_field_count(const component_type *type);
// NULL when `type` has no such field.
const field *component_find_field(const component_type *type, const char *name);
// Fills `err` with "body has no field 'mas' (did you mean 'mass'?)" and returns false.
bool component_no_such_field(const component_type *type, const char *name, source_pos at,
                             diag *err);
// The numbers that `f` accepts, inclusive and finite.
void field_range(const field *f, double *min, double *max);
