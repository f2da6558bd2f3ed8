// A pair lasts for as long as the boxes under which its parts are filed meet, so only a proxy that
// was filed anew has to look for new ones.
#include "engine/physics/physics_internal.h"

#include "engine/core/hash.h"

// Fewer pairs than this stay in the cache in any order.
enum { MANY_PAIRS = 2048 };
enum { AHEAD = 4, FEW_NEIGHBOURS = 4 };

static bool is_trigger(const physics *p, const proxy *shape, part other)
{
    return shape->skin.trigger || part_surface(p, other).trigger;
}

// Solid shapes matter to each other only if one of them can be stopped.
static bool can_matter(const physics *p, const proxy *a, const proxy *b, bool trigger)
{
    return trigger || actor_of(p, a)->kind >= ACTOR_DYNAMIC ||
           actor_of(p, b)->kind >= ACTOR_DYNAMIC;
}

static bool has_character(const physics *p, const proxy *a, const proxy *b)
{
    return actor_of(p, a)->kind == ACTOR_CHARACTER || actor_of(p, b)->kind == ACTOR_CHARACTER;
}

// It covers all that a pair is made for, so one that no longer holds never stands in for a new one.
static uint64_t key_of(const pair *link, const pair_details *about)
{
    uint64_t key = hash_integer(hash_integer(HASH_START, about->a), about->b);
    key = hash_integer(key, (uint64_t)(uint32_t)link->proxy_a << 32 |
                                (uint32_t)(4 * link->proxy_b + 2 * link->trigger + link->sensed));
    if (link->with_tile) {
        key = hash_integer(key, (uint64_t)about->cell.col << 32 | (uint32_t)about->cell.row);
        key = hash_integer(key, (uint64_t)about->cell.tile << 32 | (uint64_t)about->cell.piece);
    }
    return key | 1;
}

static void add(physics *p, const pair *link, const contact *rows, const pair_details *about)
{
    int *present = key_table_add(p->memory, &p->pair_keys, about->key);
    if (!*present) {
        *present = true;
        array_push(p->memory, &p->pairs, *link);
        array_push(p->memory, &p->contacts, *rows);
        array_push(p->memory, &p->details, *about);
        p->disorder++;
    }
}

uint64_t pairs_include(physics *p, int index, part other)
{
    const proxy *a = &p->proxies.items[index];
    const proxy *b = &p->proxies.items[other.proxy];
    bool trigger = is_trigger(p, a, other);
    if (!can_matter(p, a, b, trigger)) {
        return 0;
    }
    bool swap = !other.cell.tile && a->owner > b->owner;
    pair link = { swap ? other.proxy : index, swap ? index : other.proxy, .trigger = trigger,
                  .with_tile = other.cell.tile != 0, .sensed = trigger || has_character(p, a, b) };
    pair_details about = { (swap ? b : a)->owner, (swap ? a : b)->owner, .cell = other.cell };
    about.key = key_of(&link, &about);
    add(p, &link, &(contact){ 0 }, &about);
    return about.key;
}

void pairs_put_back(physics *p, const resting_pair *rested)
{
    add(p, &rested->link, &rested->rows, &rested->details);
}

bool pair_still_holds(const physics *p, int index)
{
    const pair *link = &p->pairs.items[index];
    const pair_details *about = &p->details.items[index];
    const proxy *a = &p->proxies.items[link->proxy_a];
    const proxy *b = &p->proxies.items[link->proxy_b];
    if (a->owner != about->a || b->owner != about->b || a->kind == PROXY_MAP ||
        (b->kind == PROXY_MAP) != link->with_tile || !proxies_interact(a, b)) {
        return false;
    }
    part other = { link->proxy_b, about->cell };
    bounds room = room_of(p, link->proxy_a);
    bool near = link->with_tile ? part_still_meets(p, other, room)
                                : bounds_meet(room, room_of(p, link->proxy_b));
    return near && is_trigger(p, a, other) == link->trigger && can_matter(p, a, b, link->trigger) &&
           link->sensed == (link->trigger || has_character(p, a, b));
}

void pairs_remove(physics *p, int index)
{
    key_table_remove(&p->pair_keys, p->details.items[index].key);
    p->pairs.items[index] = p->pairs.items[--p->pairs.count];
    p->contacts.items[index] = p->contacts.items[--p->contacts.count];
    p->details.items[index] = p->details.items[--p->details.count];
}

static void pair_with_tiles(physics *p, int index, int map_index)
{
    p->parts.count = 0;
    parts_add(p, map_index, room_of(p, index), p->memory, &p->parts);
    for (int i = 0; i < p->parts.count; i++) {
        pairs_include(p, index, p->parts.items[i]);
    }
}

// This is quicker than looking for its key.
static bool is_paired_already(const physics *p, int index, int other)
{
    const proxy *a = &p->proxies.items[index], *b = &p->proxies.items[other];
    return a->kind != PROXY_MAP && b->kind != PROXY_MAP && !proxy_is_altered(p, a) &&
           !proxy_is_altered(p, b) &&
           bounds_meet(p->searched.items[index], p->searched.items[other]);
}

static void find_pairs_of(physics *p, int index)
{
    proxy *shape = &p->proxies.items[index];
    grid_search(&p->places, room_of(p, index), GRID_ALL, p->memory, &p->found);
    proxy_note_crowding(shape, p->found.count);
    bool is_dense = p->found.count > FEW_NEIGHBOURS;
    for (int i = 0; i < p->found.count; i++) {
        int other = p->found.items[i];
        const proxy *near = &p->proxies.items[other];
        // One that has yet to look will find this one.
        if (near->refiled || (is_dense && is_paired_already(p, index, other)) ||
            !proxies_interact(shape, near)) {
            continue;
        }
        if (shape->kind != PROXY_MAP && near->kind != PROXY_MAP) {
            pairs_include(p, index, (part){ other });
        } else if (shape->kind != PROXY_MAP) {
            pair_with_tiles(p, index, other);
        } else if (near->kind != PROXY_MAP) {
            pair_with_tiles(p, other, index);
        }
    }
}

void pairs_find_new(physics *p)
{
    array_resize(p->memory, &p->searched, p->proxies.count);
    grid_warm(&p->places, p->refiled.count);
    key_table_warm(&p->pair_keys, p->refiled.count);
    for (int i = 0; i < p->refiled.count; i++) {
        if (i + AHEAD < p->refiled.count) {
            prefetch(&p->proxies.items[p->refiled.items[i + AHEAD]], sizeof(proxy));
            prefetch(&p->places.nodes.items[p->refiled.items[i + AHEAD]], sizeof(bounds));
        }
        proxy *shape = &p->proxies.items[p->refiled.items[i]];
        if (shape->owner) {
            find_pairs_of(p, p->refiled.items[i]);
        }
        shape->refiled = false;
    }
    for (int i = 0; i < p->refiled.count; i++) {
        p->searched.items[p->refiled.items[i]] = room_of(p, p->refiled.items[i]);
    }
    p->refiled.count = 0;
}

// Puts each pair where `order` has it, a cycle at a time.
static void reorder(physics *p, sort_item *order)
{
    for (int start = 0; start < p->pairs.count; start++) {
        resting_pair held = { p->pairs.items[start], p->contacts.items[start],
                              p->details.items[start] };
        int to = start;
        for (int from; (from = (int)order[to].index) != to; to = from) {
            order[to].index = (uint32_t)to;
            if (from == start) {
                break;
            }
            p->pairs.items[to] = p->pairs.items[from];
            p->contacts.items[to] = p->contacts.items[from];
            p->details.items[to] = p->details.items[from];
        }
        p->pairs.items[to] = held.link;
        p->contacts.items[to] = held.rows;
        p->details.items[to] = held.details;
    }
}

void pairs_tidy(physics *p)
{
    int count = p->pairs.count;
    if (count < MANY_PAIRS || p->disorder < count / 8 || p->step % 32 != 0) {
        return;
    }
    array_reserve(p->memory, &p->order, 2 * count);
    for (int i = 0; i < count; i++) {
        const pair *link = &p->pairs.items[i];
        // A wall is usually older than the crowd that it holds.
        int later = link->proxy_a > link->proxy_b ? link->proxy_a : link->proxy_b;
        p->order.items[i] = (sort_item){ (uint64_t)later, (uint32_t)i };
    }
    sort_items(p->order.items, p->order.items + count, count);
    reorder(p, p->order.items);
    p->disorder = 0;
}
