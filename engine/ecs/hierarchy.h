// Parents and children. Children are kept in id order. Every entity passed in must exist.
#pragma once

#include "engine/ecs/world.h"

enum { HIERARCHY_MAX_DEPTH = 100 };

// These three give ENTITY_NONE when there is none. They include the dead that are not yet removed.
static inline entity hierarchy_parent(const world *w, entity e)
{
    return w->records.items[w->records.items[entity_slot(e)].parent].handle;
}

static inline entity hierarchy_first_child(const world *w, entity e)
{
    return w->records.items[w->records.items[entity_slot(e)].first_child].handle;
}

static inline entity hierarchy_next_sibling(const world *w, entity e)
{
    return w->records.items[w->records.items[entity_slot(e)].next_sibling].handle;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `child` is a name to declare.
#define world_each_child(w, parent, child)                       \
    for (entity child = hierarchy_first_child(w, parent); child; \
         child = hierarchy_next_sibling(w, child))
// NOLINTEND(bugprone-macro-parentheses)

entity hierarchy_root(const world *w, entity e);
// The first living child with that name, or ENTITY_NONE.
entity hierarchy_find_child(const world *w, entity parent, const char *name);

// Moves `e` under `parent`, or to the top given ENTITY_NONE. Its transform's own fields stay as
// they are. Refuses a cycle, and nesting deeper than the limit.
bool hierarchy_set_parent(world *w, entity e, entity parent, diag *err);
// For world.c: takes `e` out of its parent's children.
void hierarchy_unlink(world *w, entity e);
