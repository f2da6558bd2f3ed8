#include "runtime/editing/subject.h"

#include <string.h>

#include "engine/core/json.h"
#include "engine/ecs/hierarchy.h"

// The first of the inherited children with this name, as the loader has it; or -1.
static int inherited_index(const blueprint *base, const char *name)
{
    for (int i = 0; base && name && i < base->child_count; i++) {
        if (base->children[i].name && strcmp(base->children[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

bool subject_inherits_child(const subject *who, const char *name)
{
    return who && inherited_index(who->base, name) >= 0;
}

static void find_base(preview *p, subject *who)
{
    const value *prefab = value_get(who->own, "prefab");
    diag ignored;
    if (prefab) {
        who->base = blueprint_read(&p->g->context, prefab, NULL, &p->space, &ignored);
    }
}

// Gives each child that the parent's text lists its place. `children` is in the blueprint's order.
static void match_children(preview *p, const subject *parent, subject **children)
{
    const char *text = p->shown->text.bytes;
    const value *listed = value_get(parent->own, "children");
    if (!listed || listed->kind != VALUE_LIST) {
        return;
    }
    size_t list = json_member(text, parent->place.value, "children").value;
    int index = 0, next_new = parent->base ? parent->base->child_count : 0;
    json_each (text, list, place) {
        const value *own = &listed->items[index++], *name = value_get(own, "name");
        int which =
            inherited_index(parent->base, name && name->kind == VALUE_TEXT ? name->text : NULL);
        which = which < 0 && own->kind == VALUE_OBJECT ? next_new++ : which;
        if (which >= 0 && which < parent->plan->child_count && children[which]) {
            subject *child = children[which];
            child->kind = child->own ? SUBJECT_REPEATED : child->kind;
            child->own = own;
            child->place = place;
            child->list = list;
            child->index = index - 1;
        }
    }
}

static void describe_children(preview *p, subject *all, const subject *parent)
{
    const blueprint *plan = parent->plan, *base = parent->base;
    subject **children = scratch_new(&p->space, subject *, plan->child_count);
    world_each_child (p->w, preview_entity(p, parent->id), e) {
        const origin *from = world_get(p->w, e, &origin_type);
        if (from && from->kind == ORIGIN_LISTED && from->index < plan->child_count) {
            children[from->index] = &all[spot_part(entity_id(e))];
        }
    }
    match_children(p, parent, children);
    for (int i = 0; i < plan->child_count; i++) {
        subject *child = children[i];
        if (!child) {
            continue;
        }
        child->parent = parent;
        child->plan = &plan->children[i];
        child->base = base && i < base->child_count ? &base->children[i] : NULL;
        child->kind = child->kind == SUBJECT_REPEATED || parent->kind == SUBJECT_REPEATED
                          ? SUBJECT_REPEATED
                      : !subject_is_editable(parent)                  ? SUBJECT_NAMELESS
                      : !child->base                                  ? SUBJECT_OWN
                      : inherited_index(base, child->base->name) == i ? SUBJECT_INHERITED
                                                                      : SUBJECT_NAMELESS;
        find_base(p, child);
        describe_children(p, all, child);
    }
}

static subject *describe_root(preview *p, int index)
{
    const preview_root *root = &p->roots.items[index];
    subject *all = scratch_new(&p->space, subject, root->parts.count);
    for (int part = 0; part < root->parts.count; part++) {
        const origin *from = world_get(p->w, root->parts.items[part], &origin_type);
        all[part] = (subject){ spot_of(index, part),
                               from && from->kind == ORIGIN_TILE ? SUBJECT_TILE : SUBJECT_FOREIGN };
    }
    diag ignored; // The preview has read the same text.
    const value *own =
        json_parse(p->shown->text.bytes + root->place.start, root->place.end - root->place.start,
                   p->shown->path, &p->space, &ignored);
    all[0] = (subject){ all[0].id, SUBJECT_OWN, .own = own, root->place, p->list, index };
    all[0].plan = blueprint_read(&p->g->context, own, NULL, &p->space, &ignored);
    find_base(p, &all[0]);
    describe_children(p, all, &all[0]);
    return all;
}

const subject *subject_of(preview *p, spot id)
{
    preview_root *root = &p->roots.items[spot_root(id)];
    root->subjects = root->subjects ? root->subjects : describe_root(p, spot_root(id));
    return &root->subjects[spot_part(id)];
}

spot subject_at(preview *p, size_t offset)
{
    int low = 0, high = p->roots.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (p->roots.items[middle].place.end <= offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low == p->roots.count || p->roots.items[low].place.start > offset) {
        return 0;
    }
    if (p->roots.items[low].place.start == offset) {
        return spot_of(low, 0);
    }
    const subject *all = subject_of(p, spot_of(low, 0)), *best = all;
    for (const subject *one = all; one < all + p->roots.items[low].parts.count; one++) {
        best = one->own && one->place.start <= offset && offset < one->place.end ? one : best;
    }
    return best->id;
}

const char *subject_excuse(const subject *who)
{
    static const char *const excuses[] = {
        [SUBJECT_OWN] = "is the prefab itself",
        [SUBJECT_INHERITED] = "is a part of a prefab, so do this in that prefab",
        [SUBJECT_NAMELESS] = "is a part of a prefab, and needs a name there to be changed here",
        [SUBJECT_REPEATED] = "is overridden twice in this file, so first merge those by hand",
        [SUBJECT_TILE] = "is made by a tile, so first turn it into an entity",
        [SUBJECT_FOREIGN] = "is made by a map or a tileset, so change it where that is written",
    };
    return excuses[who->kind];
}

const value *subject_own(const subject *who, const char *section, const char *key)
{
    return value_get(value_get(who->own, section), key);
}

const value *subject_given(const preview *p, const blueprint *plan, const char *section,
                           const char *key)
{
    int index = blueprint_find_type(&p->g->context, section);
    if (!plan || index < 0) {
        return plan ? value_get(&plan->properties, key) : NULL;
    }
    const component_type *type = p->g->context.types[index];
    const field *f = component_find_field(type, key);
    const value **given = plan->components[index].fields;
    return f && given ? given[f - type->fields] : NULL;
}

static size_t claim_by_name(json_text *text, size_t parent, const char *name)
{
    size_t list = json_open(text, parent, "children", "[]"), found = 0;
    json_each (text->bytes, list, one) {
        json_item own = json_member(text->bytes, one.value, "name");
        found = own.end && json_string_is(text->bytes, own.value, name) ? one.value : found;
    }
    if (!found) {
        found = json_append(text, list, NULL, "{}").value;
        json_put(text, found, "name", &VALUE_OF_TEXT(name));
    }
    return found;
}

size_t subject_claim(const subject *who, json_text *text)
{
    if (!who->parent) {
        return who->place.value;
    }
    size_t parent = subject_claim(who->parent, text);
    return who->own ? json_element(text->bytes, json_member(text->bytes, parent, "children").value,
                                   who->index)
                          .value
                    : claim_by_name(text, parent, who->plan->name);
}

const subject *subject_instance(const subject *who)
{
    while (!value_get(who->own, "prefab") && who->kind == SUBJECT_INHERITED) {
        who = who->parent;
    }
    return prefab_path_of(who->own) && who->base ? who : NULL;
}

size_t subject_claim_in_prefab(const subject *who, json_text *text)
{
    return who == subject_instance(who)
               ? json_root(text->bytes).value
               : claim_by_name(text, subject_claim_in_prefab(who->parent, text), who->plan->name);
}
