#include "engine/scene/spawn.h"

#include <string.h>

#include "engine/ecs/hierarchy.h"
#include "engine/ecs/labels.h"
#include "engine/ecs/transform.h"
#include "engine/scene/fields.h"
#include "engine/tilemap/tilemap.h"

// A field that waits for the rest of the batch.
typedef struct spawn_reference {
    entity holder;
    const component_type *type;
    const field *f;
    const value *item;
    struct spawn_reference *next;
} spawn_reference;

bool spawn_tolerate(const spawn_batch *batch, const diag *fault)
{
    return !batch->hopeless && assets_tolerate(batch->w->context->assets, fault);
}

bool spawn_is_reference(const value *item)
{
    return item->count == 1 && value_get(item, "$entity");
}

static entity find_in_family(const world *w, entity e, const char *name)
{
    const char *own = labels_name(w, e);
    if (own && strcmp(own, name) == 0 && world_is_alive(w, e)) {
        return e;
    }
    world_each_child (w, e, child) {
        entity found = find_in_family(w, child, name);
        if (found) {
            return found;
        }
    }
    return ENTITY_NONE;
}

static entity find_by_number(const spawn_batch *batch, const value *number, diag *err)
{
    int left = -1;
    value_read_int(number, "$entity", 0, ENTITY_LIMIT, &left, err);
    for (const spawned *made = batch->first; made && left >= 0; made = made->next) {
        if (left-- == 0) {
            return made->e;
        }
    }
    value_mismatch(number, "$entity", "a name, or the number of an entity in this file", err);
    return ENTITY_NONE;
}

entity spawn_resolve(const spawn_batch *batch, entity holder, const value *reference, diag *err)
{
    const value *name = &reference->members[0].value;
    if (name->kind != VALUE_TEXT) {
        return find_by_number(batch, name, err);
    }
    entity found = ENTITY_NONE;
    for (entity above = holder; above && !found; above = hierarchy_parent(batch->w, above)) {
        found = find_in_family(batch->w, above, name->text);
    }
    found = found ? found : labels_find(batch->w, name->text);
    if (!found) {
        suggestion search = { .wrong = name->text };
        labels_offer_names(batch->w, &search);
        diag_set(err, name->at, "no entity is named '%s'", name->text);
        diag_suggest(err, &search);
    }
    return found;
}

static bool holds_reference(const value *item)
{
    bool found = spawn_is_reference(item);
    for (int i = 0; i < item->count && !found; i++) {
        found =
            holds_reference(item->kind == VALUE_LIST ? &item->items[i] : &item->members[i].value);
    }
    return found;
}

static bool put_off(spawn_batch *batch, entity e, const component_type *type, const field *f,
                    const value *item)
{
    if ((f->kind != FIELD_ENTITY && f->kind != FIELD_LIST) || f->set || !holds_reference(item)) {
        return false;
    }
    spawn_reference *waiting = scratch_new(batch->space, spawn_reference, 1);
    *waiting = (spawn_reference){ e, type, f, item, batch->references };
    batch->references = waiting;
    return true;
}

// Replaces the references in `item` with entities, copying what it has to change.
static bool resolve_within(const spawn_batch *batch, entity holder, value *item, diag *err)
{
    if (spawn_is_object_reference(item)) {
        entity found = spawn_resolve_object(batch->w, holder, item);
        *item = found ? VALUE_OF_ENTITY(found) : VALUE_OF_NULL;
        return true;
    }
    if (spawn_is_reference(item)) {
        source_pos at = item->at;
        entity found = spawn_resolve(batch, holder, item, err);
        *item = found ? VALUE_OF_ENTITY(found) : VALUE_OF_NULL;
        item->at = at;
        return found || batch->in_isolation;
    }
    if (item->count > 0) {
        size_t size =
            (size_t)item->count * (item->kind == VALUE_LIST ? sizeof(value) : sizeof(member));
        item->items = memcpy(scratch_alloc(batch->space, size), item->items, size);
    }
    bool ok = true;
    for (int i = 0; ok && i < item->count; i++) {
        ok = resolve_within(batch, holder,
                            item->kind == VALUE_LIST ? &item->items[i] : &item->members[i].value,
                            err);
    }
    return ok;
}

bool spawn_finish(spawn_batch *batch, diag *err)
{
    for (const spawn_reference *waiting = batch->references; waiting; waiting = waiting->next) {
        value item = *waiting->item;
        bool ok = !world_get(batch->w, waiting->holder, waiting->type) ||
                  (resolve_within(batch, waiting->holder, &item, err) &&
                   field_write(batch->w, waiting->holder, waiting->type, waiting->f, &item, err));
        if (!ok && !spawn_tolerate(batch, err)) {
            return false;
        }
    }
    batch->references = NULL;
    return true;
}

static bool add_component(spawn_batch *batch, entity e, const component_type *type,
                          const blueprint_component *given, diag *err)
{
    world *w = batch->w;
    bool bring_needed = type->needs && !world_get(w, e, type->needs);
    if (bring_needed && !add_component(batch, e, type->needs, &(blueprint_component){ 0 }, err)) {
        return false;
    }
    world_add(w, e, type);
    bool ok = true, flawed = false;
    for (int i = 0; ok && given->fields && type->fields[i].name; i++) {
        const value *item = given->fields[i];
        // A field with a hook of its own leans on those before it, so its fault would be an echo.
        if (item && !(flawed && type->fields[i].set) &&
            !put_off(batch, e, type, &type->fields[i], item) &&
            !field_initialize(w, e, type, &type->fields[i], item, err)) {
            diag_locate(err, given->at);
            flawed = true;
            ok = spawn_tolerate(batch, err);
        }
    }
    if (!flawed && world_commit(w, e, type, err)) {
        return true;
    }
    if (type != &transform_type) {
        world_remove(w, e, type);
    }
    if (bring_needed) {
        world_remove(w, e, type->needs);
    }
    // What is missing from a prefab may be given where it is used.
    bool incomplete = !flawed &&
                      (batch->in_isolation || (batch->last && batch->last->plan->partial)) &&
                      !err->file[0];
    diag_locate(err, given->at);
    return incomplete || spawn_tolerate(batch, err);
}

bool spawn_component(spawn_batch *batch, entity e, const component_type *type, const value *fields,
                     diag *err)
{
    blueprint_component given = { 0 };
    if (!blueprint_read_component(batch->w->context, type, fields, batch->space, &given, err)) {
        return false;
    }
    if (!world_get(batch->w, e, type)) {
        return add_component(batch, e, type, &given, err) &&
               (type != &tilemap_type || spawn_from_tiles(batch, e, err));
    }
    bool ok = true;
    for (int i = 0; ok && type->fields[i].name; i++) {
        const value *item = given.fields[i];
        ok = !item || put_off(batch, e, type, &type->fields[i], item) ||
             field_write(batch->w, e, type, &type->fields[i], item, err);
    }
    return ok;
}

static bool fill_in(spawn_batch *batch, entity e, const blueprint *plan, diag *err)
{
    world *w = batch->w;
    if (plan->name) {
        labels_set_name(w, e, plan->name);
    }
    for (int i = 0; i < plan->tags.count; i++) {
        labels_add_tag(w, e, plan->tags.items[i].text);
    }
    for (int i = 0; i < w->pool_count; i++) {
        const blueprint_component *given = &plan->components[i];
        if (given->fields && !add_component(batch, e, w->pools[i].type, given, err)) {
            return false;
        }
    }
    return true;
}

static entity create(spawn_batch *batch, const blueprint *plan, const origin *from, diag *err)
{
    entity parent =
        from->kind == ORIGIN_LISTED || from->kind == ORIGIN_IMPORTED ? from->maker : ENTITY_NONE;
    spawned *made = scratch_new(batch->space, spawned, 1);
    *made = (spawned){ world_spawn(batch->w), plan };
    *(batch->last ? &batch->last->next : &batch->first) = made;
    batch->last = made;
    origin_set(batch->w, made->e, from);
    bool ok = (!parent || hierarchy_set_parent(batch->w, made->e, parent, err)) &&
              fill_in(batch, made->e, plan, err);
    for (int i = 0; ok && i < plan->child_count; i++) {
        ok = create(batch, &plan->children[i], &(origin){ ORIGIN_LISTED, made->e, i }, err);
    }
    *(batch->last_to_start ? &batch->last_to_start->next_to_start : &batch->first_to_start) = made;
    batch->last_to_start = made;
    return ok ? made->e : ENTITY_NONE;
}

// `position` may be NULL.
static entity create_family(spawn_batch *batch, const blueprint *plan, const origin *from,
                            const vec2 *position, diag *err)
{
    world *w = batch->w;
    if (w->alive_count + w->dead.count + plan->weight > ENTITY_LIMIT) {
        batch->hopeless = true;
        diag_set(err, plan->at, "more entities than the limit of %d million",
                 ENTITY_LIMIT / 1000000);
        return ENTITY_NONE;
    }
    spawned *const *first = batch->last ? &batch->last->next : &batch->first;
    entity root = create(batch, plan, from, err);
    if (root && position) {
        transform_teleport(w, root, *position);
    }
    const spawned *last = batch->last;
    for (const spawned *made = *first; root; made = made->next) {
        if (world_get(w, made->e, &tilemap_type) && !spawn_from_tiles(batch, made->e, err)) {
            return ENTITY_NONE;
        }
        if (made == last) {
            break;
        }
    }
    return root;
}

entity spawn_entity(spawn_batch *batch, const blueprint *plan, const origin *from, diag *err)
{
    return create_family(batch, plan, from, NULL, err);
}

vec2 spawn_tile_offset(const tile *kind)
{
    const value *source = &kind->spawn;
    const value *x = value_get(value_get(source, "transform"), "x");
    const value *y = value_get(value_get(source, "transform"), "y");
    return (vec2){ x && x->kind == VALUE_NUMBER ? x->number : 0,
                   y && y->kind == VALUE_NUMBER ? y->number : 0 };
}

static bool spawn_from_rows(spawn_batch *batch, entity e, diag *err)
{
    int count;
    const tile_spawn *spawns = tilemap_take_spawns(batch->w, e, batch->space, &count);
    const blueprint *plan = NULL;
    bool ok = true;

    for (int i = 0; ok && i < count; i++) {
        if (i == 0 || spawns[i].kind != spawns[i - 1].kind) {
            plan =
                blueprint_read(batch->w->context, &spawns[i].kind->spawn, NULL, batch->space, err);
        }
        vec2 position = vec2_add(spawns[i].position, spawn_tile_offset(spawns[i].kind));
        origin from = { ORIGIN_TILE, e, .stood_for = spawns[i].kind, .col = spawns[i].col,
                        .row = spawns[i].row };
        ok = (plan && create_family(batch, plan, &from, &position, err)) ||
             spawn_tolerate(batch, err);
    }
    return ok;
}

bool spawn_from_tiles(spawn_batch *batch, entity e, diag *err)
{
    if (batch->depth == PREFAB_CHAIN_LIMIT) {
        batch->hopeless = true;
        return diag_fail(err, batch->last ? batch->last->plan->at : NOWHERE,
                         "maps spawn maps deeper than the limit of %d", PREFAB_CHAIN_LIMIT);
    }
    batch->depth++;
    bool imported = ((const tilemap *)world_get(batch->w, e, &tilemap_type))->map;
    bool ok = (imported ? spawn_from_map : spawn_from_rows)(batch, e, err);
    batch->depth--;
    return ok;
}

void spawn_undo(spawn_batch *batch)
{
    for (const spawned *made = batch->first; made; made = made->next) {
        world_destroy(batch->w, made->e);
    }
}
