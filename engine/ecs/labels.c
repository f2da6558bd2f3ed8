#include "engine/ecs/labels.h"

#include <inttypes.h>
#include <string.h>

#include "engine/core/sort.h"

typedef struct label_link label_link;

// One name or tag, and all who bear it. It is freed with the last of them.
typedef struct label {
    char *text;
    label_link *first, *last;
    int count;
    bool shuffled; // Whether the links may be out of id order.
} label;

struct label_link {
    label *label;
    entity bearer;
    label_link *previous, *next; // Among the label's bearers.
    label_link *next_tag;        // Among the bearer's tags.
};

static entity_labels labels_of(const world *w, entity e)
{
    uint32_t slot = entity_slot(e);
    return slot < (uint32_t)w->labels.count ? w->labels.items[slot] : (entity_labels){ 0 };
}

static entity_labels *labels_to_change(world *w, entity e)
{
    int slot = (int)entity_slot(e);
    if (slot >= w->labels.count) {
        array_resize(w->memory, &w->labels, slot + 1);
    }
    return &w->labels.items[slot];
}

static label_link *attach(world *w, map *labels, entity e, const char *text)
{
    label *shared = map_get(labels, text);
    if (!shared) {
        shared = arena_new(w->memory, label);
        shared->text = arena_copy_text(w->memory, text);
        map_put(w->memory, labels, shared->text, shared);
    }
    label_link *link = arena_new(w->memory, label_link);
    *link = (label_link){ .label = shared, .bearer = e, .previous = shared->last };
    shared->shuffled |= shared->last && shared->last->bearer > e;
    *(shared->last ? &shared->last->next : &shared->first) = link;
    shared->last = link;
    shared->count++;
    return link;
}

static void detach(world *w, map *labels, label_link *link)
{
    label *shared = link->label;
    *(link->previous ? &link->previous->next : &shared->first) = link->next;
    *(link->next ? &link->next->previous : &shared->last) = link->previous;
    arena_free(w->memory, link, sizeof *link);
    if (--shared->count == 0) {
        map_remove(labels, shared->text);
        arena_free_text(w->memory, shared->text);
        arena_free(w->memory, shared, sizeof *shared);
    }
}

const char *labels_name(const world *w, entity e)
{
    const label_link *link = labels_of(w, e).name;
    return link ? link->label->text : NULL;
}

void labels_set_name(world *w, entity e, const char *name)
{
    entity_labels *own = labels_to_change(w, e);
    label_link *old = own->name; // Dropped last, since `name` may be its text.
    own->name = name ? attach(w, &w->names, e, name) : NULL;
    if (old) {
        detach(w, &w->names, old);
    }
}

entity labels_find(const world *w, const char *name)
{
    const label *shared = map_get(&w->names, name);
    entity oldest = ENTITY_NONE;
    for (const label_link *link = shared ? shared->first : NULL; link; link = link->next) {
        if ((!oldest || link->bearer < oldest) && world_is_alive(w, link->bearer)) {
            oldest = link->bearer;
            if (!shared->shuffled) {
                break;
            }
        }
    }
    return oldest;
}

void labels_offer_names(const world *w, suggestion *search)
{
    for (int slot = 1; slot < w->labels.count; slot++) {
        const label_link *name = w->labels.items[slot].name;
        if (w->records.items[slot].alive && name && !name->previous) {
            suggestion_offer(search, name->label->text);
        }
    }
}

// Where the link to `tag` is held among an entity's tags, or else their end.
static label_link **find_tag(label_link **link, const char *tag)
{
    while (*link && strcmp((*link)->label->text, tag) != 0) {
        link = &(*link)->next_tag;
    }
    return link;
}

bool labels_has_tag(const world *w, entity e, const char *tag)
{
    label_link *first = labels_of(w, e).tags;
    return *find_tag(&first, tag) != NULL;
}

void labels_add_tag(world *w, entity e, const char *tag)
{
    label_link **link = find_tag(&labels_to_change(w, e)->tags, tag);
    if (!*link) {
        *link = attach(w, &w->tags, e, tag);
    }
}

static void drop_tag(world *w, label_link **link)
{
    label_link *dropped = *link;
    *link = dropped->next_tag;
    detach(w, &w->tags, dropped);
}

void labels_remove_tag(world *w, entity e, const char *tag)
{
    label_link **link = find_tag(&labels_to_change(w, e)->tags, tag);
    if (*link) {
        drop_tag(w, link);
    }
}

const char *labels_first_tag(const world *w, entity e)
{
    const label_link *first = labels_of(w, e).tags;
    return first ? first->label->text : NULL;
}

value labels_tags(const world *w, entity e, scratch *space)
{
    const label_link *first = labels_of(w, e).tags;
    int count = 0;
    for (const label_link *link = first; link; link = link->next_tag) {
        count++;
    }
    value list = value_list(space, count);
    value *item = list.items;
    for (const label_link *link = first; link; link = link->next_tag) {
        *item++ = VALUE_OF_TEXT(link->label->text);
    }
    return list;
}

entity *labels_tagged(const world *w, const char *tag, scratch *space, int *count)
{
    const label *shared = map_get(&w->tags, tag);
    entity *found = scratch_new(space, entity, shared ? shared->count : 0);
    *count = 0;
    for (const label_link *link = shared ? shared->first : NULL; link; link = link->next) {
        if (world_is_alive(w, link->bearer)) {
            found[(*count)++] = link->bearer;
        }
    }
    sort_integers(found, *count);
    return found;
}

void labels_clear(world *w, entity e)
{
    labels_set_name(w, e, NULL);
    for (label_link **tags = &labels_to_change(w, e)->tags; *tags;) {
        drop_tag(w, tags);
    }
}

const char *labels_describe(const world *w, entity e, char text[LABELS_DESCRIPTION_SIZE])
{
    const char *name = world_record(w, e) ? labels_name(w, e) : NULL;
    if (name) {
        snprintf(text, LABELS_DESCRIPTION_SIZE, "'%.60s' (id %" PRIu64 ")", name, entity_id(e));
    } else {
        snprintf(text, LABELS_DESCRIPTION_SIZE, "entity %" PRIu64, entity_id(e));
    }
    return text;
}
