// What lies behind an entity in a preview: where it is written, and what it inherits.
#pragma once

#include "runtime/editing/prefab_path.h"
#include "runtime/editing/preview.h"

typedef enum subject_kind {
    SUBJECT_OWN,       // The file lists it.
    SUBJECT_INHERITED, // A child that a prefab gives. The file may override it, by its name.
    SUBJECT_NAMELESS,  // Such a child with no name of its own, or one below that.
    SUBJECT_REPEATED,  // Such a child that the file overrides more than once.
    SUBJECT_TILE,      // A tile stands for it.
    SUBJECT_FOREIGN,   // It is in a map from Tiled or LDtk, or below what a tile stands for.
} subject_kind;

// It lasts until the preview next loads anything.
typedef struct subject {
    spot id;
    subject_kind kind;
    const struct subject *parent; // NULL for a root, and for the last two kinds.
    const blueprint *plan;        // Likewise NULL for those.
    const blueprint *base;        // What it would be without its own text; NULL for nothing.

    const value *own; // NULL if the file has no text for it. If it has:
    json_item place;
    size_t list; // The list that it is in, or 0.
    int index;   // In that.
} subject;

// `id` must exist.
const subject *subject_of(preview *p, spot id);
// The innermost entity whose text holds this offset, or 0.
spot subject_at(preview *p, size_t offset);

static inline bool subject_is_editable(const subject *who)
{
    return who->kind <= SUBJECT_INHERITED;
}

// Why it is not, as the end of a sentence that begins with its name.
const char *subject_excuse(const subject *who);

// In these, a section is a component's name or "properties". They give NULL for what is not given.
const value *subject_own(const subject *who, const char *section, const char *key);
const value *subject_given(const preview *p, const blueprint *plan, const char *section,
                           const char *key);

// Whether its prefab gives it a child with this name, which any other would be merged into.
bool subject_inherits_child(const subject *who, const char *name);

// The offset of its text, which is first written if need be. Only the offset of its root need be up
// to date.
size_t subject_claim(const subject *who, json_text *text);
// The subject, at or above this one, that names the prefab which it is made from; or NULL.
const subject *subject_instance(const subject *who);
// The same as subject_claim, in the text of that prefab.
size_t subject_claim_in_prefab(const subject *who, json_text *text);
