#include "engine/scene/origin.h"

// What is opaque is only lent for the length of the spawn.
static void drop_opaque(value *item)
{
    item->kind = item->kind == VALUE_OPAQUE ? VALUE_NULL : item->kind;
    for (int i = 0; i < item->count; i++) {
        drop_opaque(item->kind == VALUE_LIST ? &item->items[i] : &item->members[i].value);
    }
}

static const value *keep(arena *memory, const value *item)
{
    value *copy = item ? value_copy(memory, item) : NULL;
    if (copy) {
        drop_opaque(copy);
    }
    return copy;
}

void origin_set(world *w, entity e, const origin *from)
{
    if (w->context->reloadable) {
        origin kept = *from;
        kept.source = keep(w->memory, from->source);
        kept.overrides = keep(w->memory, from->overrides);
        *(origin *)world_add(w, e, &origin_type) = kept;
    }
}

static void release(world *w, entity e UNUSED, void *data)
{
    const origin *from = data;
    value_free(w->memory, from->source);
    value_free(w->memory, from->overrides);
}

const component_type origin_type = {
    .name = "origin",
    .size = sizeof(origin),
    .fields = (const field[]){ { 0 } },
    .internal = true,
    .release = release,
};
