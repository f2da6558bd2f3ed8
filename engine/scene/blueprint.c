#include "engine/scene/blueprint.h"

#include <string.h>

#include "engine/assets/assets.h"
#include "engine/ecs/hierarchy.h"
#include "engine/scene/fields.h"

const char *const blueprint_keys[] = { "name",       "tags",     "prefab", "scripts",
                                       "properties", "children", NULL };

// A prefab file that is being read, on account of the one before.
typedef struct prefab_link {
    const char *path;
    const struct prefab_link *before;
    int length;
} prefab_link;

typedef struct reader {
    const world_context *context;
    scratch *space;
    const prefab_link *chain;
    int depth; // Of children, through every file of the chain.
    diag *err;
} reader;

int blueprint_find_type(const world_context *context, const char *name)
{
    for (int i = 0; context->types[i]; i++) {
        if (!context->types[i]->internal && strcmp(context->types[i]->name, name) == 0) {
            return i;
        }
    }
    return -1;
}

void blueprint_offer_types(const world_context *context, suggestion *search)
{
    for (int i = 0; context->types[i]; i++) {
        if (!context->types[i]->internal) {
            suggestion_offer(search, context->types[i]->name);
        }
    }
}

// Room for `room` items, starting with a copy of `count`. What a blueprint inherits is never
// changed.
static void *copy_of(scratch *space, const void *items, size_t size, int count, int room)
{
    void *copy = scratch_alloc(space, size * (size_t)room);
    return items && count > 0 ? memcpy(copy, items, size * (size_t)count) : copy;
}

bool blueprint_read_component(const world_context *context, const component_type *type,
                              const value *source, scratch *space, blueprint_component *out,
                              diag *err)
{
    if (!value_expect_object(source, type->name, err)) {
        return false;
    }
    int count = component_field_count(type);
    out->fields = copy_of(space, out->fields, sizeof(const value *), count, count + 1);
    out->at = source->at;
    for (int i = 0; i < source->count; i++) {
        const member *entry = &source->members[i];
        const field *f = component_find_field(type, entry->key);
        if (f ? field_check_writable(type, f, entry->at, err)
              : component_no_such_field(type, entry->key, entry->at, err)) {
            out->fields[f - type->fields] = &entry->value;
        } else if (!assets_tolerate(context->assets, err)) {
            return false;
        }
    }
    return true;
}

static bool no_such_key(const reader *r, const member *entry)
{
    suggestion search = { .wrong = entry->key };
    suggestion_offer_all(&search, blueprint_keys);
    blueprint_offer_types(r->context, &search);
    diag_set(r->err, entry->at, "an entity has no key or component '%s'", entry->key);
    if (strcmp(entry->key, "parent") == 0) {
        diag_append(r->err, " (list it in its parent's \"children\", or call set_parent on it)");
        return false;
    }
    for (int i = 0; r->context->types[i]; i++) {
        if (component_find_field(r->context->types[i], entry->key)) {
            diag_append(r->err, " (it is a field of '%s')", r->context->types[i]->name);
            return false;
        }
    }
    return diag_suggest(r->err, &search);
}

static bool read_component(const reader *r, const member *entry, blueprint *plan)
{
    int index = blueprint_find_type(r->context, entry->key);
    const value *source = &entry->value;
    if (index < 0) {
        return no_such_key(r, entry);
    }
    if (source->kind != VALUE_NULL && (source->kind != VALUE_BOOL || source->flag)) {
        return blueprint_read_component(r->context, r->context->types[index], source, r->space,
                                        &plan->components[index], r->err);
    }
    plan->components[index] = (blueprint_component){ 0 };
    return index != 0 || diag_fail(r->err, source->at, "the transform cannot be removed");
}

static bool add_names(const reader *r, const member *entry, const char *each, value *list)
{
    const value *source = &entry->value;
    if (!value_expect_list(source, entry->key, r->err)) {
        return false;
    }
    list->items =
        copy_of(r->space, list->items, sizeof(value), list->count, list->count + source->count);
    for (int i = 0; i < source->count; i++) {
        const char *text;
        if (!value_read_text(&source->items[i], each, &text, r->err)) {
            return false;
        }
        int same = 0;
        while (same < list->count && strcmp(list->items[same].text, text) != 0) {
            same++;
        }
        if (same == list->count) {
            list->items[list->count++] = source->items[i];
        }
    }
    return true;
}

static bool add_properties(const reader *r, const value *source, value *object)
{
    if (!value_expect_object(source, "properties", r->err)) {
        return false;
    }
    int inherited = object->count;
    object->members =
        copy_of(r->space, object->members, sizeof(member), inherited, inherited + source->count);
    for (int i = 0; i < source->count; i++) {
        int same = 0;
        while (same < inherited && strcmp(object->members[same].key, source->members[i].key) != 0) {
            same++;
        }
        object->members[same < inherited ? same : object->count++] = source->members[i];
    }
    return true;
}

static bool overlay(const reader *r, const value *source, blueprint *plan);

static blueprint *inherited_child(blueprint *plan, int inherited, const value *source)
{
    const value *name = value_get(source, "name");
    for (int i = 0; i < inherited && name && name->kind == VALUE_TEXT; i++) {
        if (plan->children[i].name && strcmp(plan->children[i].name, name->text) == 0) {
            return &plan->children[i];
        }
    }
    return NULL;
}

// A child with a new name is added, though it may have been meant to override one.
static void warn_of_near_child(const reader *r, const blueprint *plan, int inherited,
                               const value *name)
{
    for (int i = 0; i < inherited && name && name->kind == VALUE_TEXT; i++) {
        const char *own = plan->children[i].name;
        bool numbered = strpbrk(name->text, "0123456789") != NULL;
        if (own && !numbered && strlen(own) > 2 && diag_edit_distance(own, name->text) <= 1) {
            assets_warn(r->context->assets, name->at,
                        "the prefab has no child '%s', so this adds one (did you mean '%s'?)",
                        name->text, own);
        }
    }
}

static bool too_deep(const reader *r, source_pos at)
{
    return diag_fail(r->err, at, "children are nested deeper than the limit of %d",
                     HIERARCHY_MAX_DEPTH);
}

static bool add_children(const reader *r, const value *source, blueprint *plan)
{
    if (!value_expect_list(source, "children", r->err)) {
        return false;
    }
    reader inner = *r;
    if (++inner.depth > HIERARCHY_MAX_DEPTH) {
        return too_deep(r, source->at);
    }
    int inherited = plan->child_count;
    plan->children =
        copy_of(r->space, plan->children, sizeof(blueprint), inherited, inherited + source->count);
    for (int i = 0; i < source->count; i++) {
        blueprint *child = inherited_child(plan, inherited, &source->items[i]);
        if (!child && assets_are_tolerant(r->context->assets)) {
            warn_of_near_child(r, plan, inherited, value_get(&source->items[i], "name"));
        }
        blueprint revised = child ? *child : (blueprint){ 0 };
        if (overlay(&inner, &source->items[i], &revised)) {
            *(child ? child : &plan->children[plan->child_count++]) = revised;
        } else if (!assets_tolerate(r->context->assets, r->err)) {
            return false;
        }
    }
    return true;
}

static bool read_member(const reader *r, const member *entry, blueprint *plan)
{
    const char *key = entry->key;
    if (strcmp(key, "name") == 0) {
        return value_read_text(&entry->value, "name", &plan->name, r->err);
    }
    if (strcmp(key, "tags") == 0) {
        return add_names(r, entry, "a tag", &plan->tags);
    }
    if (strcmp(key, "scripts") == 0) {
        return add_names(r, entry, "a script's path", &plan->scripts);
    }
    if (strcmp(key, "properties") == 0) {
        return add_properties(r, &entry->value, &plan->properties);
    }
    if (strcmp(key, "children") == 0) {
        return add_children(r, &entry->value, plan);
    }
    return strcmp(key, "prefab") == 0 || read_component(r, entry, plan);
}

static void append_cycle(const prefab_link *link, const char *first, diag *err)
{
    if (strcmp(link->path, first) != 0) {
        append_cycle(link->before, first, err);
    }
    diag_append(err, "%s -> ", link->path);
}

static bool check_chain(const reader *r, const value *path)
{
    for (const prefab_link *link = r->chain; link; link = link->before) {
        if (strcmp(link->path, path->text) == 0) {
            diag_set(r->err, path->at, "these prefabs form a cycle: ");
            append_cycle(r->chain, path->text, r->err);
            diag_append(r->err, "%s", path->text);
            return false;
        }
    }
    return !r->chain || r->chain->length < PREFAB_CHAIN_LIMIT ||
           diag_fail(r->err, path->at, "a chain of prefabs is longer than the limit of %d",
                     PREFAB_CHAIN_LIMIT);
}

static const blueprint *read_prefab(const reader *r, const value *path)
{
    assets *cache = r->context->assets;
    const value *source =
        check_chain(r, path) ? assets_load_json(cache, path->text, path->at, r->err) : NULL;
    prefab_link link = { path->text, r->chain, r->chain ? r->chain->length + 1 : 1 };
    reader inner = { r->context, assets_space(cache), &link, r->depth, r->err };
    blueprint *plan = source ? scratch_new(inner.space, blueprint, 1) : NULL;
    if (!plan || !overlay(&inner, source, plan)) {
        return NULL;
    }
    assets_store(cache, ASSET_PREFAB, path->text, plan);
    return plan;
}

static const blueprint *load_prefab(const reader *r, const value *path)
{
    assets *cache = r->context->assets;
    asset_id id = assets_find(cache, ASSET_PREFAB, path->text);
    if (id) {
        return assets_get(cache, id, ASSET_PREFAB);
    }
    bool was_busy = assets_set_busy(cache, true);
    const blueprint *plan = read_prefab(r, path);
    assets_set_busy(cache, was_busy);
    return plan;
}

// Naming a prefab starts afresh from it, even for a child that was inherited.
static bool inherit(const reader *r, const value *prefab, blueprint *plan)
{
    if (prefab->kind == VALUE_OBJECT) {
        *plan = (blueprint){ 0 };
        return overlay(r, prefab, plan);
    }
    if (prefab->kind != VALUE_TEXT) {
        return value_mismatch(prefab, "prefab", "the path of a file", r->err);
    }
    const blueprint *base = load_prefab(r, prefab);
    if (base) {
        *plan = *base;
    }
    return base != NULL;
}

static bool measure(const reader *r, blueprint *plan)
{
    plan->height = 1;
    plan->weight = 1;
    for (int i = 0; i < plan->child_count; i++) {
        plan->height = (int)max_of(plan->height, plan->children[i].height + 1);
        plan->weight += plan->children[i].weight;
    }
    return plan->height <= HIERARCHY_MAX_DEPTH || too_deep(r, plan->at);
}

static bool overlay(const reader *r, const value *source, blueprint *plan)
{
    const value *prefab = value_get(source, "prefab");
    if (!value_expect_object(source, "an entity", r->err)) {
        return false;
    }
    if (prefab && !inherit(r, prefab, plan)) {
        if (r->depth >= HIERARCHY_MAX_DEPTH || !assets_tolerate(r->context->assets, r->err)) {
            return false;
        }
        plan->partial = true;
    }
    int type_count = 0;
    while (r->context->types[type_count]) {
        type_count++;
    }
    plan->at = source->at;
    plan->tags.kind = plan->scripts.kind = VALUE_LIST;
    plan->properties.kind = VALUE_OBJECT;
    plan->components =
        copy_of(r->space, plan->components, sizeof(blueprint_component), type_count, type_count);
    for (int i = 0; i < source->count; i++) {
        if (!read_member(r, &source->members[i], plan) &&
            (r->depth >= HIERARCHY_MAX_DEPTH || !assets_tolerate(r->context->assets, r->err))) {
            return false;
        }
    }
    return measure(r, plan);
}

const blueprint *blueprint_read(const world_context *context, const value *source,
                                const value *overrides, scratch *space, diag *err)
{
    reader r = { context, space, .err = err };
    blueprint *plan = scratch_new(space, blueprint, 1);
    bool ok = source->kind == VALUE_TEXT ? inherit(&r, source, plan) : overlay(&r, source, plan);
    return ok && (!overrides || overlay(&r, overrides, plan)) ? plan : NULL;
}
