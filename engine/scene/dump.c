#include "engine/scene/dump.h"

#include "engine/core/sort.h"
#include "engine/ecs/hierarchy.h"
#include "engine/ecs/labels.h"
#include "engine/scene/fields.h"
#include "engine/scene/spawn.h"

typedef struct dumper {
    world *w;
    const dump_desc *desc;
    scratch *space;
    int *numbers; // By slot: each entity's place in the file.
    int count;
} dumper;

static void number_family(dumper *d, entity e)
{
    if (world_is_alive(d->w, e)) {
        d->numbers[entity_slot(e)] = d->count++;
        world_each_child (d->w, e, child) {
            number_family(d, child);
        }
    }
}

// By name if that would find it again, and otherwise by number.
static value reference_to(const dumper *d, entity holder, entity target)
{
    if (!world_is_alive(d->w, target)) {
        return VALUE_OF_NULL;
    }
    const char *name = labels_name(d->w, target);
    value reference = value_object(d->space, 1);
    diag ignored;
    value_put(&reference, "$entity", VALUE_OF_TEXT(name));
    if (!name || spawn_resolve(&(spawn_batch){ d->w }, holder, &reference, &ignored) != target) {
        reference.members[0].value = VALUE_OF_NUMBER(d->numbers[entity_slot(target)]);
    }
    return reference;
}

static value with_references(const dumper *d, entity holder, const value *item)
{
    if (item->kind == VALUE_ENTITY) {
        return reference_to(d, holder, item->handle);
    }
    value copy = *item;
    if (item->kind == VALUE_LIST) {
        copy = value_list(d->space, item->count);
        for (int i = 0; i < item->count; i++) {
            copy.items[i] = with_references(d, holder, &item->items[i]);
        }
    } else if (item->kind == VALUE_OBJECT) {
        copy = value_object(d->space, item->count);
        for (int i = 0; i < item->count; i++) {
            value_put(&copy, item->members[i].key,
                      with_references(d, holder, &item->members[i].value));
        }
    }
    return copy;
}

static value describe_component(const dumper *d, entity e, const component_type *type,
                                const void *data)
{
    int count = component_field_count(type);
    value object = value_object(d->space, count);
    for (const field *f = type->fields; f->name; f++) {
        if (!(f->flags & FIELD_READ_ONLY)) {
            value_put(&object, f->name, field_read(d->w, e, f, data, d->space));
        }
    }
    return object;
}

static value describe(const dumper *d, entity e);

static value describe_children(const dumper *d, entity e)
{
    int count = 0;
    world_each_child (d->w, e, child) {
        count += world_is_alive(d->w, child);
    }
    value list = value_list(d->space, count);
    value *item = list.items;
    world_each_child (d->w, e, child) {
        if (world_is_alive(d->w, child)) {
            *item++ = describe(d, child);
        }
    }
    return list;
}

static value describe(const dumper *d, entity e)
{
    world *w = d->w;
    int room = 5; // For the keys that are not components.
    for (int i = 0; i < w->pool_count; i++) {
        room += pool_get(&w->pools[i], e) != NULL;
    }
    value object = value_object(d->space, room);
    value tags = labels_tags(w, e, d->space);
    if (labels_name(w, e)) {
        value_put(&object, "name", VALUE_OF_TEXT(labels_name(w, e)));
    }
    if (tags.count > 0) {
        value_put(&object, "tags", tags);
    }
    for (const pool *p = w->pools; p < w->pools + w->pool_count; p++) {
        if (!p->type->internal && pool_get(p, e)) {
            value_put(&object, p->type->name, describe_component(d, e, p->type, pool_get(p, e)));
        }
    }
    if (d->desc->add_scripts) {
        d->desc->add_scripts(d->desc->context, e, &object, d->space);
    }
    for (int i = 0; i < object.count; i++) {
        object.members[i].value = with_references(d, e, &object.members[i].value);
    }
    value children = describe_children(d, e);
    if (children.count > 0) {
        value_put(&object, "children", children);
    }
    return object;
}

value dump_entities(world *w, const dump_desc *desc, scratch *space)
{
    dumper d = { w, desc, space, scratch_new(space, int, w->records.count) };
    entity *roots = scratch_new(space, entity, w->alive_count);
    int count = 0;
    for (int slot = 1; slot < w->records.count; slot++) {
        if (w->records.items[slot].alive && !w->records.items[slot].parent) {
            roots[count++] = w->records.items[slot].handle;
        }
    }
    sort_integers(roots, count);
    for (int i = 0; i < count; i++) {
        number_family(&d, roots[i]);
    }
    value list = value_list(space, count);
    for (int i = 0; i < count; i++) {
        list.items[i] = describe(&d, roots[i]);
    }
    return list;
}
