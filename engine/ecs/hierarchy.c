// Siblings form a list whose first `previous_sibling` is the last of them, so adding the newest
// child takes one step.
#include "engine/ecs/hierarchy.h"

#include <string.h>

#include "engine/ecs/labels.h"
#include "engine/ecs/transform.h"

entity hierarchy_root(const world *w, entity e)
{
    while (hierarchy_parent(w, e)) {
        e = hierarchy_parent(w, e);
    }
    return e;
}

entity hierarchy_find_child(const world *w, entity parent, const char *name)
{
    world_each_child (w, parent, child) {
        const char *own = labels_name(w, child);
        if (own && strcmp(own, name) == 0 && world_is_alive(w, child)) {
            return child;
        }
    }
    return ENTITY_NONE;
}

void hierarchy_unlink(world *w, entity e)
{
    entity_record *records = w->records.items;
    entity_record *self = &records[entity_slot(e)];
    if (!self->parent) {
        return;
    }
    entity_record *parent = &records[self->parent];
    uint32_t after = self->next_sibling ? self->next_sibling : parent->first_child;
    records[after].previous_sibling = self->previous_sibling;
    if (parent->first_child == entity_slot(e)) {
        parent->first_child = self->next_sibling;
    } else {
        records[self->previous_sibling].next_sibling = self->next_sibling;
    }
    self->parent = self->next_sibling = self->previous_sibling = 0;
}

static void link_child(world *w, entity e, entity parent)
{
    entity_record *records = w->records.items;
    uint32_t slot = entity_slot(e);
    uint32_t *first = &records[entity_slot(parent)].first_child;
    uint32_t last = *first ? records[*first].previous_sibling : slot;
    uint32_t next = 0;
    if (*first && records[last].handle > e) {
        for (next = *first; records[next].handle < e;) {
            next = records[next].next_sibling;
        }
    }
    uint32_t before = next ? records[next].previous_sibling : last;
    records[slot].parent = entity_slot(parent);
    records[slot].next_sibling = next;
    records[slot].previous_sibling = before;
    if (*first) {
        records[next ? next : *first].previous_sibling = slot;
    }
    if (next == *first) {
        *first = slot;
    } else {
        records[before].next_sibling = slot;
    }
}

static int height_of(const world *w, entity e)
{
    int tallest = 0;
    world_each_child (w, e, child) {
        int height = height_of(w, child);
        tallest = height > tallest ? height : tallest;
    }
    return tallest + 1;
}

static bool report_cycle(const world *w, entity e, entity parent, diag *err)
{
    char name[LABELS_DESCRIPTION_SIZE];
    diag_set(err, NOWHERE, "this parent would make a cycle: %s", labels_describe(w, e, name));
    for (entity above = parent;; above = hierarchy_parent(w, above)) {
        diag_append(err, " -> %s", labels_describe(w, above, name));
        if (above == e) {
            return false;
        }
    }
}

// Which body a collider belongs to depends on every link above it.
static void note_subtree(world *w, entity e)
{
    world_note_change(w, e);
    world_stir(w, e);
    world_each_child (w, e, child) {
        note_subtree(w, child);
    }
}

bool hierarchy_set_parent(world *w, entity e, entity parent, diag *err)
{
    int depth = height_of(w, e);
    for (entity above = parent; above; above = hierarchy_parent(w, above), depth++) {
        if (above == e) {
            return report_cycle(w, e, parent, err);
        }
    }
    if (depth > HIERARCHY_MAX_DEPTH) {
        return diag_fail(err, NOWHERE, "children are nested deeper than the limit of %d",
                         HIERARCHY_MAX_DEPTH);
    }
    hierarchy_unlink(w, e);
    if (parent) {
        link_child(w, e, parent);
    }
    // If it is stale already, that may be on account of the parent that it has left.
    transform *t = transform_of(w, e);
    t->stale = false;
    transform_touch(w, e, t);
    note_subtree(w, e);
    if (parent && !world_is_alive(w, parent)) {
        world_destroy(w, e);
    }
    return true;
}
