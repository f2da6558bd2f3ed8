// A draft of a scene or a prefab, loaded by the engine's own loader into a game that runs no
// scripts and never ticks. After an edit, only the entities whose text has changed are loaded
// again.
//
// Each entity that the file lists is a root, and its parts are all that it makes: itself, its
// children, and what their tiles and maps stand for. A part's id follows from its place, so an
// entity that is loaded again keeps both its id and its place in the order of drawing.
#pragma once

#include "engine/game/game.h"
#include "runtime/editing/draft.h"

// The id of an entity in a preview. 0 is none.
typedef uint64_t spot;

enum { PREVIEW_ROOT_LIMIT = (1 << 20) - 1 };

static inline spot spot_of(int root, int part)
{
    return ((uint64_t)root << ENTITY_SLOT_BITS) + (uint64_t)part + 1;
}

static inline int spot_root(spot id)
{
    return (int)((id - 1) >> ENTITY_SLOT_BITS);
}

static inline int spot_part(spot id)
{
    return (int)entity_slot(id - 1);
}

typedef struct preview_root {
    json_item place;
    uint64_t hash; // Of the text that it was loaded from; 0 if it must be loaded again.
    entity_list parts;
    const char *prefab;       // The path that it names, if any; owned.
    struct subject *subjects; // By part, once they have been asked for.
} preview_root;

// Set `memory` and `source`, whose cache must be tolerant, and zero the rest.
typedef struct preview {
    arena *memory;
    const project *source;
    game *g;
    world *w;

    const draft *shown;
    bool is_prefab;
    uint64_t revision, settings_hash;
    bool stale;
    uint64_t generation; // Counts the times that anything was loaded.
    scratch space;       // Lasts for one of those.

    bool readable; // If not it has no roots, for `fault`.
    diag fault;
    size_t top;  // The offset of the file's own object,
    size_t list; // and of a scene's entities; 0 if it has none.
    ARRAY(preview_root) roots;
} preview;

// Brings it up to date with a draft. That costs nothing unless something has changed.
void preview_follow(preview *p, const draft *shown, bool is_prefab);
// Frees it, and leaves it ready for another source.
void preview_close(preview *p);

// ENTITY_NONE if there is no such thing.
entity preview_entity(const preview *p, spot id);
// For a caller that has changed an entity behind the text's back.
void preview_spoil(preview *p, spot id);
// The stage's own settings, such as "background". NULL for one that is not given.
const value *preview_setting(const preview *p, const char *key);
