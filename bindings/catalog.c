#include "bindings/catalog.h"

#include "engine/game/registry.h"
#include "engine/scene/fields.h"

enum { CATALOG_MEMORY = 1 << 28 };

catalog *catalog_create(const project *source, diag *err)
{
    static const layer_table only_default = { .names = { "default" } };
    arena *memory = arena_create(CATALOG_MEMORY);
    if (!memory) {
        diag_set(err, NOWHERE, "the system has no memory to spare");
        return NULL;
    }
    catalog *known = arena_new(memory, catalog);
    known->layers = source ? &source->layers : &only_default;
    known->complete = source != NULL;
    known->space.memory = memory;
    known->types = scratch_new(&known->space, const component_type *, REGISTRY_TYPE_LIMIT + 1);

    world_context *context = arena_new(memory, world_context);
    *context =
        (world_context){ memory, source ? source->types : registry_builtin_types, known->layers };
    known->w = world_create(context);
    for (int i = 0, count = 0; context->types[i]; i++) {
        if (!context->types[i]->internal) {
            known->types[count++] = context->types[i];
        }
    }
    return known;
}

void catalog_destroy(catalog *known)
{
    if (known) {
        arena_destroy(known->space.memory);
    }
}

value catalog_default(catalog *known, const component_type *type, const field *f)
{
    if (f->get || f->flags & FIELD_READ_ONLY) {
        return VALUE_OF_NULL;
    }
    const void *data = type->defaults ? type->defaults : scratch_alloc(&known->space, type->size);
    return field_read(known->w, ENTITY_NONE, f, data, &known->space);
}

const char *catalog_doc(const component_type *type)
{
    return type->doc ? type->doc : "One of the game's own components, from game.json.";
}
