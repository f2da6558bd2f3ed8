// Names and tags. An entity has at most one name and any number of tags, and either may be shared.
// Searches see only the living, in id order. Every entity passed in must exist.
#pragma once

#include "engine/ecs/world.h"

// NULL when it has none. The text lasts while some entity bears it.
const char *labels_name(const world *w, entity e);
// NULL removes the name.
void labels_set_name(world *w, entity e, const char *name);
// The oldest living entity with that name, or ENTITY_NONE.
entity labels_find(const world *w, const char *name);
// Offers the name of every living entity.
void labels_offer_names(const world *w, suggestion *search);

bool labels_has_tag(const world *w, entity e, const char *tag);
void labels_add_tag(world *w, entity e, const char *tag);
void labels_remove_tag(world *w, entity e, const char *tag);
// NULL when it has none.
const char *labels_first_tag(const world *w, entity e);
// The tags of `e` as a list of text, in the order they were added.
value labels_tags(const world *w, entity e, scratch *space);
// The living entities with `tag`, allocated in `space`.
entity *labels_tagged(const world *w, const char *tag, scratch *space, int *count);

// Takes away its name and all its tags.
void labels_clear(world *w, entity e);

enum { LABELS_DESCRIPTION_SIZE = 96 };
// For messages: "'hero' (id 3)", or "entity 3" without a name. `e` may be stale. Returns `text`.
const char *labels_describe(const world *w, entity e, char text[LABELS_DESCRIPTION_SIZE]);
